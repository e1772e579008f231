use pyssel::*;

use crate::support::*;

const MAP: &str = " :dead-zone 0.2d0
 :input-map ((:left (:key :a) (:stick :left-left))
             (:right (:stick :left-right))
             (:down (:stick :left-down))
             (:jump (:gamepad :south))))
";

fn read(settings: &str) -> Result<Project> {
    let world = World::new();
    world.write("project.pyssel", format!("(:project :format 1\n{settings}"));
    Project::containing(world.folder.path())
}

fn tree() -> Tree {
    Tree::new(Library::new(".", Registry::default()), (&read(MAP).unwrap()).into())
}

fn lean(tree: &mut Tree, x: f64, y: f64) {
    tree.push_input(&InputEvent::Stick { stick: Stick::Left, position: dvec2(x, y) });
}

#[test]
fn bindings_and_the_dead_zone_are_written_as_they_were_read() {
    assert!(file::write_project(&read(MAP).unwrap()).ends_with(MAP));
    assert_eq!(cause(read(":dead-zone 1)")), ":dead-zone is a number from 0 to 0.9");
    assert_eq!(cause(read(":input-map ((:a (:gamepad :x))))")), "there is no gamepad button :x");
}

#[test]
fn a_stick_has_no_strength_in_its_dead_zone_and_rises_evenly_from_there() {
    let mut tree = tree();
    for (x, axis) in [(0.2, 0.0), (0.6, 0.5), (1.0, 1.0), (-0.4, -0.25), (-0.1, 0.0)] {
        lean(&mut tree, x, 0.1);
        assert!((tree.input().axis("left", "right") - axis).abs() < 1e-9, "at {x}");
        assert_eq!(tree.input().action_pressed("right"), axis > 0.0);
        assert!(!tree.input().action_pressed("down"));
    }
    lean(&mut tree, -0.4, 1.0);
    tree.push_input(&InputEvent::key(Key::A, true));
    assert_eq!(tree.input().strength("left"), 1.0, "the strongest counts");
    assert!((tree.input().vector("left", "right", "up", "down").length() - 1.0).abs() < 1e-9);
}

#[test]
fn a_lean_is_one_press_and_losing_the_window_lets_go_of_everything() {
    let mut tree = tree();
    lean(&mut tree, 0.5, 0.0);
    assert!(tree.input().action_just_pressed("right"));
    tree.advance_tree(0.1).unwrap();
    lean(&mut tree, 0.9, 0.0);
    assert!(!tree.input().action_just_pressed("right"));

    let button = Button::Gamepad(GamepadButton::South);
    tree.push_input(&InputEvent::Button { button, pressed: true });
    assert_eq!(tree.input().strength("jump"), 1.0);
    tree.release_input();
    assert_eq!((tree.input().held(), tree.input().stick(Stick::Left)), (&[][..], DVec2::ZERO));
}
