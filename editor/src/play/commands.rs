//! The Play menu's commands.

use egui::Key;
use pyssel::{Node2D, Result, refuse};
use pyssel_replay::{Address, Session, State};
use strum::EnumIter;

use self::PlayCommand::*;
use crate::commands::Command::Play;
use crate::commands::{CTRL, Menu, PLAIN, Row, SHIFT};
use crate::dialogs;
use crate::docks::{self, Dock};
use crate::icons::Icon;
use crate::shell::Shell;

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumIter)]
pub enum PlayCommand {
    PlayProject,
    PlayScene,
    PlayFromPointer,
    PlayAgain,
    Pause,
    PreviousFrame,
    NextFrame,
    Rewind,
    Watch,
    Stop,
    Slower,
    Faster,
    SelectInGame,
    FreeCamera,
    ShowShapes,
    GameBesideViewport,
    MaximiseGame,
    ShowTrail,
    TrackSelected,
    ReviewTunings,
    SaveAsTest,
    CloseTimeline,
}

impl PlayCommand {
    pub const MENU: Menu = &[
        &[Play(PlayProject), Play(PlayScene), Play(PlayFromPointer), Play(PlayAgain)],
        &[Play(Pause), Play(NextFrame), Play(Stop), Play(Slower), Play(Faster)],
        &[Play(PreviousFrame), Play(Rewind), Play(Watch)],
        &[Play(ShowTrail), Play(TrackSelected), Play(ReviewTunings), Play(SaveAsTest)],
        &[Play(GameBesideViewport), Play(MaximiseGame)],
    ];

    #[rustfmt::skip]
    pub fn describe(self) -> Row {
        match self {
            PlayProject => ("Play Project", Icon::Play, Some((PLAIN, Key::F5))),
            PlayScene => ("Play This Scene", Icon::Clapperboard, Some((PLAIN, Key::F6))),
            PlayFromPointer => ("Play From Pointer", Icon::MapPin, Some((SHIFT, Key::F6))),
            PlayAgain => ("Play Again", Icon::RotateCw, Some((SHIFT, Key::F5))),
            Pause => ("Pause", Icon::Pause, Some((PLAIN, Key::F7))),
            PreviousFrame => ("Previous Frame", Icon::StepBack, Some((SHIFT, Key::F9))),
            NextFrame => ("Next Frame", Icon::StepForward, Some((PLAIN, Key::F10))),
            Rewind => ("Rewind One Second", Icon::Rewind, Some((PLAIN, Key::F9))),
            Watch => ("Watch the Run", Icon::CirclePlay, Some((PLAIN, Key::F4))),
            Stop => ("Stop", Icon::Square, Some((PLAIN, Key::F8))),
            Slower => ("Slower", Icon::Turtle, Some((CTRL, Key::OpenBracket))),
            Faster => ("Faster", Icon::Rabbit, Some((CTRL, Key::CloseBracket))),
            SelectInGame => ("Select in the Game", Icon::MousePointerClick, None),
            FreeCamera => ("Free Camera", Icon::Video, None),
            ShowShapes => ("Show Shapes", Icon::Shapes, None),
            GameBesideViewport => ("Game Beside Viewport", Icon::Columns2, None),
            MaximiseGame => ("Maximise Game", Icon::Maximize, Some((SHIFT, Key::F11))),
            ShowTrail => ("Show Trail", Icon::Footprints, None),
            TrackSelected => ("Track Selected Node", Icon::LocateFixed, None),
            ReviewTunings => ("Keep or Discard Tuned Values…", Icon::SlidersHorizontal, None),
            SaveAsTest => ("Save Run as Test…", Icon::FlaskConical, None),
            CloseTimeline => ("Close Timeline", Icon::X, None),
        }
    }

    /// These work in a dialog too, and with whatever modifier the game has the player holding.
    pub fn always_works(self) -> bool {
        matches!(self, Pause | NextFrame | Stop)
    }

    pub fn can_run(self, shell: &Shell) -> bool {
        let (play, session) = (&shell.play, shell.play.session.as_ref());
        let has = |test: fn(&Session) -> bool| session.is_some_and(test);
        match self {
            PlayProject | PlayScene | PlayFromPointer | ShowShapes | ShowTrail => true,
            GameBesideViewport | MaximiseGame | SelectInGame => true,
            PlayAgain => play.last_start.is_some(),
            Stop | FreeCamera => play.is_running(),
            Pause | NextFrame | CloseTimeline => session.is_some(),
            PreviousFrame | Rewind => has(|session| session.playhead() > 0),
            Watch | SaveAsTest => has(|session| session.recording().frames > 0),
            Slower => has(|session| session.speed > SPEEDS[0]),
            Faster => has(|session| session.speed < SPEEDS[SPEEDS.len() - 1]),
            TrackSelected => {
                has(|session| session.tracked().is_some())
                    || session.is_some() && selected(shell).is_some()
            }
            ReviewTunings => !shell.tunings().is_empty(),
        }
    }

    pub fn is_on(self, shell: &Shell) -> bool {
        let (play, session) = (&shell.play, shell.play.session.as_ref());
        match self {
            Pause => play.state() == Some(State::Paused),
            Watch => play.state() == Some(State::Watching),
            SelectInGame => play.selects,
            FreeCamera => session.is_some_and(|session| session.look.view.is_some()),
            ShowShapes => play.shows_shapes,
            GameBesideViewport => play.is_beside_viewport,
            MaximiseGame => play.is_maximised,
            ShowTrail => play.shows_trail,
            TrackSelected => session.is_some_and(|session| session.tracked().is_some()),
            _ => false,
        }
    }

    pub fn run(self, shell: &mut Shell) -> Result<()> {
        let (play, active) = (&mut shell.play, shell.workspace.active().path().cloned());
        match self {
            PlayProject => {
                shell.start_run(shell.workspace.project().main_scene.clone().or(active), None)
            }
            PlayScene => shell.start_run(active, None),
            PlayFromPointer => match play.pointer_in_level {
                Some(position) => shell.play_from(position)?,
                None => {
                    (play.asks_where_to_start, shell.dock_to_show) = (true, Some(Dock::Viewport))
                }
            },
            PlayAgain => play
                .last_start
                .clone()
                .into_iter()
                .for_each(|(scene, start)| shell.start_run(scene, start)),
            Stop => shell.stop(),
            SelectInGame => play.selects ^= true,
            ShowShapes => play.shows_shapes ^= true,
            ShowTrail => play.shows_trail ^= true,
            MaximiseGame => play.is_maximised ^= true,
            // The window has done it, as the layout is its own.
            GameBesideViewport => {}
            ReviewTunings => {
                shell.stop();
                dialogs::review_tunings(shell);
            }
            SaveAsTest => dialogs::save_test(shell)?,
            CloseTimeline => shell.close_run(),
            _ => return self.run_in_session(shell),
        }
        Ok(())
    }

    fn run_in_session(self, shell: &mut Shell) -> Result<()> {
        let selected = selected(shell);
        let Some(session) = &mut shell.play.session else { return Ok(()) };
        let speed = SPEEDS.iter().position(|speed| *speed >= session.speed).unwrap_or(0);
        match (self, session.state()) {
            (Pause, State::Playing | State::Watching) | (Watch, State::Watching) => session.pause(),
            (Pause, _) => {
                session.resume();
                shell.dock_to_show = Some(Dock::Game);
                docks::give_game_keyboard(&shell.context);
            }
            (Watch, _) => session.watch(),
            (NextFrame, State::Stopped) => session.seek(session.playhead() + 1),
            (NextFrame, _) => session.step(),
            (PreviousFrame, _) => session.seek(session.playhead().saturating_sub(1)),
            (Rewind, _) => session.seek(session.playhead().saturating_sub(60)),
            (Slower, _) => session.speed = SPEEDS[speed.saturating_sub(1)],
            (Faster, _) => session.speed = SPEEDS[(speed + 1).min(SPEEDS.len() - 1)],
            (FreeCamera, _) => {
                let own = session.sight.shot.as_ref().and_then(|shot| shot.view);
                session.look.view = own.filter(|_| session.look.view.is_none());
            }
            (TrackSelected, _) => match selected {
                Some((node, false)) if session.tracked().is_none() => {
                    refuse!("\"{node}\" is not a 2D node, so it leaves no trail")
                }
                // The same again, or nothing, goes back to the player.
                other => {
                    let node =
                        other.filter(|(node, is_2d)| *is_2d && Some(node) != session.tracked());
                    session.track(node.map(|(node, _)| node));
                    shell.play.shows_trail = true;
                }
            },
            _ => {}
        }
        Ok(())
    }
}

/// The node that is selected in the game or else in the scene, and whether it is a 2D node.
fn selected(shell: &Shell) -> Option<(Address, bool)> {
    use pyssel::Declared;
    if let Some(node) = shell.play.remote_node() {
        return Some((node.address.clone(), node.class.is_a(Node2D::class().name)));
    }
    let document = shell.workspace.active();
    let (id, mirror) = (document.selection.last()?, document.mirror());
    let address = Address { scene: document.path().cloned(), path: document.records().path_of(id) };
    Some((address, mirror.tree().get::<Node2D>(mirror.node(id)?).is_some()))
}
