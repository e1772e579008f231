//! The two sample games: that they can be won, and that their files are as the editor writes them.

use std::path::{Path, PathBuf};

use pyssel::*;
use pyssel_document::Document;
use pyssel_editor::Template;
use pyssel_replay::{Address, Cue, Goal, Recording, Test};

use crate::command_line::{finish, program};
use crate::driver::project;

const CELL: f64 = 16.0;
/// No step of a route takes more frames.
const PATIENCE: u32 = 900;

/// Each level, and the one that its exit leads to.
const LEVELS: [(Template, &str, &str); 6] = [
    (Template::Platformer, "1-hills", "ruins"),
    (Template::Platformer, "2-ruins", "ending"),
    (Template::Platformer, "ending", "hills"),
    (Template::TopDown, "1-glade", "crypt"),
    (Template::TopDown, "2-crypt", "ending"),
    (Template::TopDown, "ending", "glade"),
];

/// Plays a level with the arrow keys and Space, a sixtieth of a second at a time.
struct Player {
    tree: Tree,
    level: NodeId,
    hero: NodeId,
    /// Of the level, until it is left.
    recording: Recording,
}

impl Player {
    fn start(folder: &Path, level: &str) -> Self {
        let project = Project::containing(folder).unwrap();
        let mut tree = Tree::new(Library::new(folder, registry()), (&project).into());
        tree.set_output(|message| panic!("{message:?}"));
        let scene = tree.library().load_scene(&format!("levels/{level}.scene")).unwrap();
        let level = tree.instantiate(&scene).unwrap();
        tree.start_autoloads(&project).and_then(|()| tree.start_scene(level)).unwrap();
        let hero = tree.nodes_in_group("player")[0];
        Self { tree, level, hero, recording: Recording::default() }
    }

    /// One line of a route, with places in cells:
    ///
    /// - `go X` or `go X Y` walks there;
    /// - `jump X` jumps, and steers for that column until the hero lands;
    /// - `await NODE X Y` stands until the node is there.
    fn follow(&mut self, line: &str) {
        let words: Vec<_> = line.split_whitespace().collect();
        let numbers: Vec<_> = words.iter().filter_map(|word| word.parse::<f64>().ok()).collect();
        for frame in 0..PATIENCE {
            if self.tree.current_scene() != Some(self.level) {
                return;
            }
            let watched = self.tree.find_node(self.level, words[1]).unwrap_or(self.hero);
            let at = self.tree.global_transform(watched).translation;
            let way = dvec2(numbers[0] * CELL, numbers.get(1).map_or(at.y, |y| y * CELL)) - at;
            let body: &CharacterBody2D = self.tree.get(self.hero).unwrap();
            let is_done = match words[0] {
                "jump" => frame > 1 && body.contacts.floor.is_some(),
                _ => way.abs().max_element() <= 3.0,
            };
            let way = if words[0] == "await" { DVec2::ZERO } else { way };
            if is_done {
                return;
            }
            self.hold(way, words[0] == "jump" && frame > 0);
        }
        let at = self.tree.global_transform(self.hero).translation / CELL;
        panic!("\"{line}\" never ends: the hero is at {at:.2}");
    }

    fn hold(&mut self, way: DVec2, jumps: bool) {
        let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space];
        let wanted = [way.x < -2.0, way.x > 2.0, way.y < -2.0, way.y > 2.0, jumps];
        let (frame, is_recorded) =
            (self.recording.frames, self.tree.current_scene() == Some(self.level));
        for (key, pressed) in keys.into_iter().zip(wanted) {
            if self.tree.input().held().contains(&Button::Key(key)) != pressed {
                let event = InputEvent::key(key, pressed);
                self.tree.push_input(&event);
                self.recording.cues.extend(is_recorded.then_some((frame, Cue::Input(event))));
            }
        }
        self.tree.advance_tree(1.0 / 60.0).unwrap();
        self.recording.frames += u32::from(is_recorded);
    }

    /// The name of the level that it comes to.
    fn win(&mut self, route: &str) -> String {
        route.lines().filter(|line| !line.starts_with('#')).for_each(|line| self.follow(line));
        (0..60).for_each(|_| self.hold(DVec2::ZERO, false));
        self.tree[self.tree.current_scene().unwrap()].name().into()
    }
}

fn route(template: Template, level: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/e2e/routes");
    std::fs::read_to_string(folder.join(format!("{template}-{level}.route"))).unwrap()
}

fn scene_files(folder: &Path) -> Vec<(ProjectPath, PathBuf)> {
    let files = file::project_entries(folder).map(|(path, entry)| (path, entry.into_path()));
    files.filter(|(path, _)| path.is_scene() || path.has_extension("resource")).collect()
}

#[test]
fn each_level_is_won_by_its_route() {
    for (template, level, next) in LEVELS {
        let folder = project(template);
        let mut player = Player::start(folder.path(), level);
        let Player { tree, level: top, .. } = &player;
        let exit = tree.descendants(*top).find(|&id| tree.get::<LevelExit>(id).is_some()).unwrap();
        let path = tree.path_between(*top, exit).unwrap();
        assert_eq!(player.win(&route(template, level)), next, "after {template}'s {level}");

        // After a change to a level, this makes the test that the template ships anew.
        if std::env::var_os("PYSSEL_RECORD").is_some() {
            let scene = ProjectPath::new(&format!("levels/{level}.scene")).unwrap();
            let node = Address { scene: Some(scene.clone()), path };
            let goals = vec![Goal::Emits { node, signal: "reached".into() }];
            let text = Test { scene, recording: player.recording, goals }.text().unwrap();
            let file = format!("../assets/projects/{template}/tests/{level}.replay");
            std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(file), text).unwrap();
        }
    }
}

#[test]
fn ten_seconds_of_a_level_are_the_same_in_each_process_and_move_its_enemies() {
    for (template, level, _) in LEVELS.into_iter().filter(|(_, level, _)| *level != "ending") {
        let (folder, scene) = (project(template), format!("levels/{level}.scene"));
        let [start, once, again] = ["0", "600", "600"].map(|frames| {
            let ran = finish(program(folder.path()).args(["tree", &scene, "--frames", frames]));
            assert_eq!((ran.status, &*ran.err), (0, ""));
            ran.out
        });
        assert_eq!(once, again);
        let patrols = |printed: &str| -> Vec<f64> {
            let nodes = printed
                .lines()
                .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
            let patrols = nodes.filter(|node| node["class"] == "pyssel/behaviours:patrol");
            patrols
                .map(|node| {
                    [0, 1].map(|i| node["global_position"][i].as_f64().unwrap()).iter().sum()
                })
                .collect()
        };
        let (start, end) = (patrols(&start), patrols(&once));
        assert!(start.len() >= 2 && start.len() == end.len(), "{level}");
        assert!(
            start.iter().zip(&end).all(|(a, b)| (a - b).abs() > 1.0),
            "{level}: {start:?} {end:?}"
        );
    }
}

#[test]
fn their_files_are_as_the_editor_writes_them_and_no_node_lacks_anything() {
    for template in [Template::Platformer, Template::TopDown] {
        let folder = project(template);
        let (project, library) =
            (Project::containing(folder.path()).unwrap(), Library::new(folder.path(), registry()));
        let settings = file::read_text(&folder.path().join(Project::FILE_NAME)).unwrap();
        assert_eq!(file::write_project(&project), settings);
        let files = scene_files(folder.path());
        let formatted = finish(
            program(folder.path()).args(["fmt", "--check"]).args(files.iter().map(|file| &file.1)),
        );
        assert_eq!(formatted.status, 0, "{}{}", formatted.out, formatted.err);

        for (path, _) in files.iter().filter(|(path, _)| path.is_scene()) {
            let document = Document::open(&library, &project, path).unwrap();
            let (records, mirror) = (document.records(), document.mirror());
            for id in records.descendants(records.root()) {
                let problems =
                    [document.setup_warnings(id), Vec::from_iter(document.problem_of(id))].concat();
                assert!(problems.is_empty(), "{path}, {}: {problems:?}", records.path_of(id));
                let Some(layer) = mirror.tree().get::<TileMapLayer>(mirror.node(id).unwrap())
                else {
                    continue;
                };
                let (mut fitted, places) =
                    (layer.cells.clone(), Vec::from_iter(layer.cells.iter().map(|(at, _)| at)));
                layer.catalog().fit_terrain(&mut fitted, &places);
                assert!(
                    fitted == layer.cells,
                    "{path}, {}: painting would tile it otherwise",
                    records.path_of(id)
                );
            }
        }
    }
}
