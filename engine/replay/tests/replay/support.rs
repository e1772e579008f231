use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyssel_replay::{
    Address, Change, Edit, FRAME_SECONDS, Recording, Session, Sources, Step, Tuning,
};
use pyssel_scene::{
    InputEvent, Key, Message, Project, ProjectPath, Records, Registry, Value, file,
};
use pyssel_script::Scripts;
use tempfile::TempDir;

const PROJECT: &str = r#"(:project :format 1 :name "t" :main-scene "level.scene" :window-size (320 200)
 :input-map ((:left (:key :left)) (:right (:key :right)) (:jump (:key :space))))"#;

/// Jumps as far as `speed` carries it, and dies unless it comes down on the ground or the ledge.
pub const HOPPER: &str = r#"
local Hopper = class("t::hopper", Node2D)
Hopper.speed = property("number", 60)
Hopper.rise = field("number", 0)
Hopper.jumps = field("integer", 0)
Hopper.jumped = signal()
Hopper.died = signal()
function Hopper:draw(canvas) canvas:rect(vec(-4, -4), vec(8, 8), rgb(1, 0, 0)) end
function Hopper:physics_process(delta)
	self.x += input.axis("left", "right") * self.speed * delta
	local ledge = self:parent():find_node("ledge")
	local has_floor = self.x < 50 or ledge ~= nil and math.abs(self.x - ledge.x) < 30
	if has_floor and self.y >= 0 and self.y < 6 and self.rise <= 0 then
		self.y, self.rise = 0, 0
		if input.just_pressed("jump") then
			self.rise = 150
			self.jumps += 1
			self:emit("jumped")
		end
		if ledge and self.x >= 50 then ledge:emit("reached") end
	else
		self.rise -= 400 * delta
	end
	self.y -= self.rise * delta
	if self.y > 100 then
		self:emit("died")
		self.position, self.rise = vec(0, 0), 0
	end
end
local Ledge = class("t::ledge", Node2D)
Ledge.reached = signal()
"#;

pub fn level(ledge: f64) -> String {
    format!(
        r#"(:scene :format 1 :root ((pyssel/scene-2d:node-2d :name "level") :children
 (((t::hopper :name "hopper") :groups (:player))
  (t::ledge :name "ledge" :position (:vector double-float {ledge} 0)))))"#
    )
}

pub fn path(text: &str) -> ProjectPath {
    ProjectPath::new(text).unwrap()
}

pub fn records(text: &str) -> Arc<Records> {
    Arc::new(file::read_records(text, Path::new("text")).unwrap())
}

pub fn edit(file: &str, old: &str, new: &str) -> Option<Change> {
    Edit::between(Some(path(file)), &records(old), &records(new), false)
        .map(|edit| Change::Edit(edit.into()))
}

pub fn address(node: &str) -> Address {
    Address { scene: Some(path("level.scene")), path: node.into() }
}

pub fn tuning(node: &str, property: &str, value: f64) -> Change {
    let (node, way) = (address(node), vec![Step::Property(property.into())]);
    let (before, value) = (Value::Nil, Value::Double(value));
    Change::Tune(Tuning { home: Some(node.clone()), node, way, before, value }.into())
}

pub struct Game {
    pub folder: TempDir,
    pub scripts: Scripts,
}

impl Game {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with_classes(files, pyssel_scene_2d::registry())
    }

    pub fn with_classes(files: &[(&str, &str)], registry: Registry) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files.iter().chain([&(Project::FILE_NAME, PROJECT)]) {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let scripts = Scripts::load(folder.path(), registry);
        assert!(scripts.errors().is_empty(), "{:?}", scripts.errors());
        Self { folder, scripts }
    }

    pub fn hopper(ledge: f64) -> Self {
        Self::new(&[("hopper.luau", HOPPER), ("level.scene", &level(ledge))])
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    pub fn sources(&self) -> Sources {
        let project = Project::containing(self.folder.path()).unwrap();
        Sources::on_disk(project, self.scripts.registry(), path("level.scene"))
    }

    pub fn play(&self) -> Player {
        self.play_with(Recording::default())
    }

    pub fn play_with(&self, recording: Recording) -> Player {
        let session = Session::new(self.sources(), recording, None, Arc::new(|| {}));
        Player { session, now: 0.0, printed: Vec::new() }
    }
}

/// Drives a session as an editor does, on a clock of its own.
pub struct Player {
    pub session: Session,
    now: f64,
    pub printed: Vec<String>,
}

impl Player {
    /// The limit only keeps a failure from hanging.
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            self.now += FRAME_SECONDS;
            self.session.send(self.now).unwrap();
            self.session.receive().unwrap();
            self.printed.extend(self.session.take_messages().into_iter().map(
                |message| match message {
                    Message::Print(text) => text,
                    Message::Warning(warning) => warning.to_string(),
                },
            ));
            if holds(self) {
                return;
            }
            assert!(Instant::now() < deadline, "never; it printed {:?}", self.printed.last());
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    pub fn settle(&mut self) {
        self.session.send(self.now).unwrap();
        self.until(|player| player.session.is_idle());
    }

    pub fn step(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.session.step());
        self.settle();
    }

    pub fn seek(&mut self, frame: u32) {
        self.session.seek(frame);
        self.settle();
    }

    pub fn key(&mut self, key: Key, pressed: bool) {
        self.session.push_input(InputEvent::key(key, pressed));
    }

    /// What a console line prints, which adds that line to the recording.
    pub fn ask(&mut self, line: &str) -> String {
        self.session.change(Change::Console(line.into()));
        self.settle();
        self.printed.last().cloned().unwrap_or_default()
    }

    /// Runs to the edge, jumps, and lets go of the keys: it comes down at about x = 90.
    pub fn jump_the_gap(&mut self) {
        self.key(Key::Right, true);
        self.step(44);
        self.key(Key::Space, true);
        self.step(46);
        self.key(Key::Space, false);
        self.key(Key::Right, false);
        self.step(60);
    }
}
