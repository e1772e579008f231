use pyssel::*;

use crate::support::*;

fn project(settings: &str) -> Result<Project> {
    let world = World::new();
    world.write("project.pyssel", format!("(:project :format 1\n{settings})"));
    Project::containing(world.folder.path())
}

#[test]
fn a_project_file_gives_its_settings() {
    let project = project(
        r#":name "Walk" :main-scene "levels\one.scene" :window-size (320 200) :physics-rate 120
           :background (:color 0 0 1/2 1)
           :input-map ((:left (:key :left) (:key :a)) (:fire (:key :digit-1) (:key :f1) (:mouse :right)))"#,
    )
    .unwrap();
    let mut input_map = InputMap::default()
        .with_keys("left", &[Key::Left, Key::A])
        .with_keys("fire", &[Key::Digit1, Key::F1]);
    input_map.bind("fire", Button::Mouse(MouseButton::Right));
    let expected = Project {
        directory: project.directory.clone(),
        name: "Walk".into(),
        main_scene: ProjectPath::new("levels/one.scene").ok(),
        window_size: uvec2(320, 200),
        background: Color::rgb(0.0, 0.0, 0.5),
        physics_rate: 120,
        input_map,
        autoloads: Vec::new(),
        warnings: Vec::new(),
        ..project.clone()
    };
    assert_eq!(project, expected);
}

#[test]
fn a_scenes_project_is_the_nearest_folder_with_a_project_file_or_else_its_own() {
    let world = World::new();
    let top = world.library().directory();
    std::fs::create_dir(top.join("levels")).unwrap();
    world.write("levels/a.scene", ARENA);
    let directory = || Project::containing(&top.join("levels/a.scene")).unwrap().directory;
    assert_eq!(directory(), top.join("levels"));
    world.write("project.pyssel", "(:project :format 1)");
    assert_eq!(directory(), top);
}

#[test]
fn an_unknown_setting_is_a_warning() {
    let project = project(r#":gravity (0 (9.8)) :name "x""#).unwrap();
    assert_eq!((&*project.name, project.warnings[0].kind), ("x", WarningKind::UnknownSetting));
}

#[test]
fn a_wrong_setting_is_refused_with_its_place() {
    for (settings, column, cause) in [
        (":window-size (0 1)", 15, "expected an integer from 1 to 16384, but found 0"),
        (":input-map ((:a (:key :any)))", 23, "there is no key :any"),
        (":background 1", 13, ":background is a colour, (:color r g b a)"),
    ] {
        let error = project(settings).unwrap_err();
        assert_eq!((error.place().unwrap().position, error.cause()), (Some((2, column)), cause));
    }
}
