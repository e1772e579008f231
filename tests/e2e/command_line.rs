use std::fs;
use std::path::Path;
use std::process::Command;

use pyssel_editor::Template;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::project;

/// Its classes are scripts of the arena project, so elsewhere they are unknown.
pub const ARENA: &str = include_str!("../../assets/projects/arena/arena.scene");

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// The program, with no display and a home of its own.
pub fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pyssel"));
    command
        .current_dir(folder)
        .env("PYSSEL_HOME", folder.join(".home"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}

pub fn run(folder: &TempDir, arguments: &str) -> Ran {
    finish(program(folder.path()).args(arguments.split(' ')))
}

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

pub fn nodes(ran: &Ran) -> Vec<Value> {
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn new_makes_each_template_in_the_standard_layout_and_replaces_nothing() {
    for template in <Template as clap::ValueEnum>::value_variants() {
        let folder = TempDir::new().unwrap();
        assert_eq!(run(&folder, &format!("new game --template {template}")).status, 0);
        let project = pyssel::Project::containing(&folder.path().join("game")).unwrap();
        assert_eq!(project.name, "game");
        assert_eq!(
            run(&folder, &format!("fmt --check game/{}", project.main_scene.unwrap())).status,
            0
        );
        let played = run(&folder, "play game --headless --frames 10");
        assert_eq!((played.status, played.err.as_str()), (0, ""));
        let again = run(&folder, &format!("new game --template {template}"));
        assert!(again.status == 1 && again.err.contains("there already"));
    }
}

#[cfg(unix)]
#[test]
fn a_folders_name_stays_text_in_the_project_file() {
    let (folder, name) = (TempDir::new().unwrap(), r#"a")\(:b"#);
    assert_eq!(run(&folder, &format!("new {name}")).status, 0);
    assert_eq!(pyssel::Project::containing(&folder.path().join(name)).unwrap().name, name);
}

#[test]
fn fmt_gives_the_arena_back_from_each_spelling_without_its_classes() {
    let (header, body) = ARENA.split_once('\n').unwrap();
    let sections =
        body.replace(" :format 1\n", "").replace("arena::cheer)))", "arena::cheer)) :format 1)");
    let spellings = [
        ARENA.to_owned(),
        body.to_owned(),
        format!("\u{feff}{}", ARENA.replace('\n', "\r\n")),
        format!("{header}\n{}", body.split_whitespace().collect::<Vec<_>>().join("\t  ")),
        ARENA
            .replace("arena::enemy", "ARENA:Enemy")
            .replace("pyssel/scene-2d:node-2d", "Pyssel/Scene-2D::NODE-2D")
            .replace(":name", ":NAME"),
        ARENA.replace("arena::died", "|ARENA|::|DIED|").replace(":stats", ":|STATS|"),
        ARENA
            .replace("160.0d0", "160")
            .replace("240.0d0", "2.4e2")
            .replace("40.0d0", "40.")
            .replace("100.0d0", "200/2"),
        ARENA.replace("100.0d0", "1f2").replace("160.0d0", ".16d3"),
        ARENA.replace("\"arena\")", "\"arena\") :groups () :meta nil"),
        ARENA.replace("../player", r"..\\player"),
        ARENA.replace(
            r#":name "player" :position (:vector double-float 40.0d0 100.0d0)"#,
            r#":position (:vector double-float 40 100) :name "player""#,
        ),
        format!("{header}\n{sections}"),
    ];
    for spelling in spellings {
        let ran = run(&folder_with("a.scene", &spelling), "fmt --stdout a.scene");
        assert_eq!((ran.out.as_str(), ran.err.as_str()), (ARENA, ""), "from\n{spelling}");
    }
}

#[test]
fn fmt_rewrites_in_class_order_within_instances_too_and_check_changes_nothing() {
    let folder = project(Template::Meadow);
    let text = r#"(:scene :format 1 :resources ((4 :file "actors\gem.scene")) :root
        ;; kept
        ((:instance 4 :reach 2 :odd 1.5 :rotation 1 :name "g") :changes (("picture" :flip-h t :rotation 1/2))))"#;
    let file = folder.path().join("a.scene");
    fs::write(&file, text).unwrap();
    assert_eq!(run(&folder, "fmt --check a.scene").status, 1);
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    assert_eq!(run(&folder, "fmt a.scene").status, 0);
    let expected = r#"
 :resources ((4 :file "actors/gem.scene"))
 :root
 ;; kept
 ((:instance 4 :name "g" :rotation 1.0d0 :reach 2.0d0 :odd 1.5)
  :changes (("picture" :rotation 0.5d0 :flip-h t))))
"#;
    assert_eq!(fs::read_to_string(&file).unwrap().split_once(":format 1").unwrap().1, expected);
}

#[test]
fn a_bad_file_is_named_with_line_column_and_cause_and_left_alone() {
    let cut_off = &ARENA[..ARENA.find(":children").unwrap()];
    let folder = folder_with("a.scene", cut_off);
    for command in
        ["fmt a.scene", "tree a.scene", "play a.scene --headless", "render a.scene -o a.png"]
    {
        let ran = run(&folder, command);
        assert!(
            ran.status == 1
                && ran.out.is_empty()
                && ran.err.contains("a.scene:7:3: the file is cut off"),
            "{command}: {}",
            ran.err
        );
    }
    assert_eq!(fs::read_to_string(folder.path().join("a.scene")).unwrap(), cut_off);
    assert_eq!(run(&folder, "render a.scene -o a.scene").status, 2);
}

#[test]
fn a_wrong_value_stops_tree_and_is_kept_by_fmt() {
    let text = ARENA.replace(":name \"arena\"", ":name \"arena\" :rotation \"left\"");
    let folder = folder_with("a.scene", &text);
    let ran = run(&folder, "tree a.scene");
    assert!(
        ran.status == 1
            && ran.err.contains(
                "a.scene:6:52: pyssel/scene-2d:node-2d's :rotation is a number; not \"left\"."
            ),
        "{}",
        ran.err
    );
    assert_eq!(run(&folder, "fmt --stdout a.scene").out, text);
}

#[test]
fn tree_prints_the_nodes_as_saved_or_after_frames() {
    let folder = project(Template::Meadow);
    let find = |nodes: &[Value], path: &str| {
        nodes.iter().find(|node| node["path"] == path).cloned().unwrap()
    };
    let saved = nodes(&run(&folder, "tree level.scene"));
    assert_eq!(
        (&saved[0]["path"], &saved[0]["class"]),
        (&json!("."), &json!("pyssel/scene-2d:node-2d"))
    );
    assert_eq!(find(&saved, "hero")["groups"], json!(["heroes"]));
    assert_eq!(find(&saved, "hero/camera")["global_position"], json!([200.0, 158.0]));
    assert_eq!(find(&saved, "ground")["properties"]["centered"], json!(false));
    assert_eq!(find(&saved, "slime")["properties"]["target"], json!({ "node": "../hero" }));

    let level = folder.path().join("level.scene");
    fs::write(
        &level,
        fs::read_to_string(&level).unwrap().replace("350.0d0 120.0d0", "200.0d0 100.0d0"),
    )
    .unwrap();
    let played = nodes(&run(&folder, "tree level.scene --frames 60"));
    assert!((find(&played, "slime")["global_position"][1].as_f64().unwrap() - 135.0).abs() < 1e-3);
    assert_eq!(played.len(), saved.len(), "the fence's posts are internal");
}

#[test]
fn render_draws_all_of_the_world_or_a_part_on_a_clear_ground() {
    let folder = project(Template::Meadow);
    let picture = |arguments: &str| {
        assert_eq!(run(&folder, &format!("render {arguments} -o out.png")).status, 0);
        image::open(folder.path().join("out.png")).unwrap().into_rgba8()
    };
    let hero = image::open(folder.path().join("art/hero.png")).unwrap().into_rgba8();
    let whole = picture("actors/hero.scene");
    assert_eq!(whole.dimensions(), hero.dimensions());
    assert!(
        whole
            .pixels()
            .zip(hero.pixels())
            .all(|(ours, theirs)| ours[3] == theirs[3] && (ours[3] < 255 || ours == theirs))
    );

    // Wider than one of the tiles that it is drawn in.
    let part = picture("actors/hero.scene --rect=-1030,-10,1040,20 --scale 2");
    assert_eq!(part.dimensions(), (2080, 40));
    assert_eq!((part.get_pixel(0, 0)[3], part.get_pixel(2060, 4)), (0, hero.get_pixel(8, 2)));
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_or_a_driver_it_says_what_to_install() {
    let folder = project(Template::Meadow);
    for command in [".", "play ."] {
        let ran = run(&folder, command);
        assert!(
            ran.status == 1 && ran.err.contains("no display") && ran.err.contains("apt install"),
            "{}",
            ran.err
        );
    }
    let ran = finish(
        program(folder.path()).args(["render", ".", "-o", "out.png"]).env("WGPU_BACKEND", "metal"),
    );
    assert!(
        ran.status == 1
            && ran.err.contains("no graphics driver")
            && ran.err.contains("mesa-vulkan-drivers"),
        "{}",
        ran.err
    );
}
