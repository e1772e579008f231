//! A recorded test, and its file: one S-expression on each line.
//!
//! Numbers with fractions are inside strings, as lexpr does not read every double back exactly.

use std::path::Path;

use pyssel_scene::{
    Button, DVec2, Error, InputEvent, Place, ProjectPath, Result, Symbol, Value, dvec2, file,
    refuse,
};
use serde::{Deserialize, Serialize};

use crate::{Address, Change, Comparison, Cue, Goal, Recording, Start};

const HEADER: &str = ";;;; A Pyssel recorded test.  -*- mode: lisp -*-";
const FORMAT: u32 = 1;
/// Six hours.
const MOST_FRAMES: u32 = 6 * 60 * 60 * 60;
const MOST_GOALS: usize = 1000;

/// Input, and what it must achieve in the project as that is when the test is run. So of the
/// recording's changes it keeps only console lines.
#[derive(Clone)]
pub struct Test {
    pub scene: ProjectPath,
    pub recording: Recording,
    pub goals: Vec<Goal>,
}

/// A goal's strings start with its scene and its node's path. Events start with their frame.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    Format(u32),
    Scene(String),
    Seed(u64),
    Start(String, String),
    Emits(String, String, String),
    Enters(String, String),
    Exactly(String, String, String, String),
    AtLeast(String, String, String, String),
    AtMost(String, String, String, String),
    Press(u32, String),
    Release(u32, String),
    ReleaseAll(u32),
    Mouse(u32, String),
    Wheel(u32, String),
    Type(u32, String),
    Stick(u32, String, String),
    Console(u32, String),
    End(u32),
}

impl Test {
    pub const EXTENSION: &str = "replay";

    pub fn read(path: &Path) -> Result<Self> {
        Self::from_text(&file::read_text(path)?, path)
    }

    pub fn from_text(text: &str, path: &Path) -> Result<Self> {
        let (mut reader, mut last) = (Reader::default(), 1);
        let place = |line| Place { file: path.into(), position: Some((line, 1)) };
        for (number, line) in (1..).zip(file::lines(text.trim_end())) {
            last = number;
            if line.trim().is_empty() || line.trim_start().starts_with(';') {
                continue;
            }
            let read = parse(line).and_then(|line| reader.take(line));
            read.map_err(|error| error.at(place(number)))?;
        }
        let cause = match reader {
            Reader { scene: Some(scene), has_ended: true, recording, goals, .. } => {
                return Ok(Self { scene, recording, goals });
            }
            Reader { has_ended: true, .. } => "the recording names no scene",
            _ => "the recording is cut off: it has no (end . FRAMES) line",
        };
        Err(Error::new(cause).at(place(last)))
    }

    pub fn text(&self) -> Result<String> {
        let Recording { seed, start, frames, changes, cues } = &self.recording;
        check_frame(*frames)?;
        let mut lines = vec![Line::Format(FORMAT), Line::Scene(self.scene.to_string())];
        lines.push(Line::Seed(*seed));
        lines.extend(start.iter().map(|s| Line::Start(s.node.clone(), spell_vector(s.position))));
        lines.extend(self.goals.iter().map(|goal| self.goal_line(goal)));
        let typed = changes.iter().filter_map(|(at, change)| match change {
            Change::Console(line) => Some((*at, Line::Console(*at, line.to_string()))),
            _ => None,
        });
        let cues =
            cues.iter().filter(|(at, _)| at < frames).map(|&(at, cue)| (at, cue_line(at, cue)));
        let mut events: Vec<_> = typed.chain(cues).collect();
        events.sort_by_key(|(at, _)| *at);
        lines.extend(events.into_iter().map(|(_, line)| line).chain([Line::End(*frames)]));
        lines.iter().try_fold(format!("{HEADER}\n"), |text, line| {
            let line =
                serde_lexpr::to_string(line).map_err(|error| Error::new(error.to_string()))?;
            Ok(text + &line + "\n")
        })
    }

    fn goal_line(&self, goal: &Goal) -> Line {
        let Address { scene, path } = goal.node().clone();
        let scene = scene.as_ref().unwrap_or(&self.scene).to_string();
        match goal {
            Goal::Emits { signal, .. } => Line::Emits(scene, path, signal.clone()),
            Goal::Enters { .. } => Line::Enters(scene, path),
            Goal::Has { property, comparison, value, .. } => {
                let line = match comparison {
                    Comparison::Exactly => Line::Exactly,
                    Comparison::AtLeast => Line::AtLeast,
                    Comparison::AtMost => Line::AtMost,
                };
                line(scene, path, property.name().into(), value.to_string())
            }
        }
    }
}

fn cue_line(at: u32, cue: Cue) -> Line {
    let Cue::Input(event) = cue else { return Line::ReleaseAll(at) };
    match event {
        InputEvent::Button { button, pressed: true } => Line::Press(at, spell_button(button)),
        InputEvent::Button { button, pressed: false } => Line::Release(at, spell_button(button)),
        InputEvent::MouseMoved(position) => Line::Mouse(at, spell_vector(position)),
        InputEvent::Stick { stick, position } => {
            Line::Stick(at, stick.to_string(), spell_vector(position))
        }
        InputEvent::Text(letter) => Line::Type(at, letter.into()),
        InputEvent::Wheel(notches) => Line::Wheel(at, spell_vector(notches)),
    }
}

#[derive(Default)]
struct Reader {
    has_format: bool,
    has_ended: bool,
    scene: Option<ProjectPath>,
    recording: Recording,
    goals: Vec<Goal>,
}

impl Reader {
    fn take(&mut self, line: Line) -> Result<()> {
        let address = |scene: &str, path| {
            Ok::<_, Error>(Address { scene: Some(ProjectPath::new(scene)?), path })
        };
        let press = |name: &str, pressed| {
            Ok::<_, Error>(InputEvent::Button { button: button(name)?, pressed })
        };
        let has = |comparison, scene: &str, path, property: &str, text: &str| {
            let (node, property) = (address(scene, path)?, Symbol::keyword(property));
            Ok::<_, Error>(Goal::Has { node, property, comparison, value: value(text)? })
        };
        match line {
            _ if self.has_ended => refuse!("there is more after the recording's end"),
            Line::Format(FORMAT) => self.has_format = true,
            Line::Format(other) => {
                refuse!("its format is {other}, and this version reads {FORMAT}")
            }
            _ if !self.has_format => refuse!("a recording starts with (format . {FORMAT})"),
            Line::Scene(path) => self.scene = Some(ProjectPath::new(&path)?),
            Line::Seed(seed) => self.recording.seed = seed,
            Line::Start(node, at) => {
                self.recording.start = Some(Start { node, position: vector(&at)? })
            }
            Line::Emits(scene, path, signal) => {
                self.goals.push(Goal::Emits { node: address(&scene, path)?, signal })
            }
            Line::Enters(scene, path) => {
                self.goals.push(Goal::Enters { area: address(&scene, path)? })
            }
            Line::Exactly(s, n, p, v) => self.goals.push(has(Comparison::Exactly, &s, n, &p, &v)?),
            Line::AtLeast(s, n, p, v) => self.goals.push(has(Comparison::AtLeast, &s, n, &p, &v)?),
            Line::AtMost(s, n, p, v) => self.goals.push(has(Comparison::AtMost, &s, n, &p, &v)?),
            Line::Press(at, name) => self.cue(at, Cue::Input(press(&name, true)?))?,
            Line::Release(at, name) => self.cue(at, Cue::Input(press(&name, false)?))?,
            Line::ReleaseAll(at) => self.cue(at, Cue::ReleaseAll)?,
            Line::Mouse(at, to) => {
                self.cue(at, Cue::Input(InputEvent::MouseMoved(vector(&to)?)))?
            }
            Line::Type(at, text) => text
                .chars()
                .try_for_each(|letter| self.cue(at, Cue::Input(InputEvent::Text(letter))))?,
            Line::Wheel(at, by) => self.cue(at, Cue::Input(InputEvent::Wheel(vector(&by)?)))?,
            Line::Stick(at, name, to) => {
                let Ok(stick) = name.parse() else { refuse!("there is no stick \"{name}\"") };
                self.cue(at, Cue::Input(InputEvent::Stick { stick, position: vector(&to)? }))?
            }
            Line::Console(at, line) => {
                self.reach(at)?;
                self.recording.changes.push((at, Change::Console(line.into())));
            }
            Line::End(at) => self.has_ended = self.reach(at).map(|()| true)?,
        }
        if self.goals.len() > MOST_GOALS {
            refuse!("it is past the limit of {MOST_GOALS} goals");
        }
        Ok(())
    }

    fn cue(&mut self, at: u32, cue: Cue) -> Result<()> {
        self.reach(at).map(|()| self.recording.cues.push((at, cue)))
    }

    fn reach(&mut self, frame: u32) -> Result<()> {
        match std::mem::replace(&mut self.recording.frames, frame) {
            last if last > frame => refuse!("frame {frame} comes after frame {last}, out of order"),
            _ => check_frame(frame),
        }
    }
}

fn check_frame(frame: u32) -> Result<()> {
    if frame > MOST_FRAMES {
        refuse!("the run is past the limit of {MOST_FRAMES} frames, which is six hours");
    }
    Ok(())
}

fn parse(line: &str) -> Result<Line> {
    // lexpr frees a list by recursion, so a long one must not reach it.
    const LONGEST: usize = 16 << 10;
    if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker)) {
        refuse!("it has git's conflict markers; keep one side's run");
    }
    if line.len() > LONGEST {
        refuse!("the line is past the limit of {} KiB", LONGEST >> 10);
    }
    Error::catch(|| {
        serde_lexpr::from_str(line).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.split(" at line 1").next().unwrap_or_default();
            Error::new(format!("this is no line of a recording: {cause}"))
        })
    })
}

fn spell_button(button: Button) -> String {
    match button {
        Button::Key(key) => key.to_string(),
        Button::Mouse(button) => format!("mouse {button}"),
        Button::Gamepad(button) => format!("gamepad {button}"),
        Button::Stick(direction) => format!("stick {direction}"),
    }
}

fn button(name: &str) -> Result<Button> {
    let button = match name.split_once(' ') {
        None => name.parse().map(Button::Key).ok(),
        Some(("mouse", name)) => name.parse().map(Button::Mouse).ok(),
        Some(("gamepad", name)) => name.parse().map(Button::Gamepad).ok(),
        Some(("stick", name)) => name.parse().map(Button::Stick).ok(),
        Some(_) => None,
    };
    button.ok_or_else(|| Error::new(format!("there is no key or button \"{name}\"")))
}

fn spell_vector(vector: DVec2) -> String {
    format!("{} {}", vector.x, vector.y)
}

fn vector(text: &str) -> Result<DVec2> {
    let parts =
        text.split_once(' ').and_then(|(x, y)| Some(dvec2(x.parse().ok()?, y.parse().ok()?)));
    parts
        .filter(|v| v.is_finite())
        .ok_or_else(|| Error::new(format!("\"{text}\" is not two numbers")))
}

/// As a scene file spells it.
fn value(text: &str) -> Result<Value> {
    let scene = format!("(:scene :format 1 :root (any :value {text}\n))");
    let records = file::read_records(&scene, Path::new("value")).ok();
    match records.as_ref().map(|records| &*records[records.root()].fields) {
        Some([(_, value)]) if !value.any_ref(&mut |_| true) => Ok(value.map_refs(|_| Value::Nil)),
        _ => refuse!("\"{text}\" is not a plain value as a scene spells it"),
    }
}
