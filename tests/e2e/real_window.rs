//! The program in a real window, on an X server of its own.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use pyssel_editor::Template;
use tempfile::TempDir;

use crate::command_line::{finish, program};
use crate::driver::project;

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Display {
    name: String,
    _server: Process,
    /// Where the server keeps its pixels.
    folder: TempDir,
}

impl Display {
    fn start() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"];
        let folder = TempDir::new().unwrap();
        let mut server = Process(
            Command::new("Xvfb")
                .args(arguments)
                .arg("-fbdir")
                .arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server, folder }
    }

    fn pixels(&self) -> Vec<[u8; 3]> {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 1600 * 900 * 4..].as_chunks().0.iter();
        pixels.map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    /// Once they differ from `old`, and have stayed the same for a while.
    fn new_pixels(&self, old: &[[u8; 3]]) -> Vec<[u8; 3]> {
        let (mut last, mut rests) = (self.pixels(), 0);
        wait_until("the picture changes and rests", || {
            let before = std::mem::replace(&mut last, self.pixels());
            rests = if before == last && last != old { rests + 1 } else { 0 };
            rests == 10
        });
        last
    }

    fn xdotool(&self, arguments: &str) -> bool {
        Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.name)
            .output()
            .unwrap()
            .status
            .success()
    }

    /// With no window manager, a window has the keyboard only if it is given it.
    fn focus(&self, title: &str) {
        wait_until(title, || {
            self.xdotool(&format!("search --onlyvisible --name {title} windowfocus --sync"))
        });
    }
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !holds() {
        assert!(Instant::now() < deadline, "never: {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn the_first_start_opens_the_sample_and_keys_typed_at_full_speed_all_count() {
    let (display, folder) = (Display::start(), TempDir::new().unwrap());
    let mut editor = Process(
        program(folder.path()).env("DISPLAY", &display.name).stderr(Stdio::null()).spawn().unwrap(),
    );
    display.focus("1-hills.scene.*Platformer");
    assert!(
        display.xdotool("key --delay 0 ctrl+a c a m e r a Return F2 e y e Return ctrl+s ctrl+q")
    );
    wait_until("it quits", || editor.0.try_wait().unwrap().is_some());
    let saved =
        std::fs::read_to_string(folder.path().join(".home/Platformer/levels/1-hills.scene"))
            .unwrap();
    assert!(saved.contains(r#"(pyssel/scene-2d:camera-2d :name "eye")"#), "{saved}");
}

#[test]
fn a_window_drawn_in_parts_is_the_same_as_one_drawn_whole() {
    let (display, folder) = (Display::start(), project(Template::Arena));
    let mut command = program(folder.path());
    command.arg(".").env("DISPLAY", &display.name).stderr(Stdio::null());
    let _editor = Process(command.spawn().unwrap());
    display.focus("Pyssel");
    let first = display.new_pixels(&[]);
    assert!(display.xdotool(
        "key ctrl+a c a m e r a Return Right mousemove 700 400 mousedown 2 sleep 0.3 \
         mousemove 760 450 sleep 0.3 mouseup 2 sleep 0.3 mousemove 800 3"
    ));
    let in_parts = display.new_pixels(&first);
    assert!(display.xdotool("getwindowfocus windowsize --sync 1599 900"));
    display.new_pixels(&in_parts);
    assert!(display.xdotool("getwindowfocus windowsize --sync 1600 900"));
    wait_until("it is as it was", || display.pixels() == in_parts);
}

/// A GPU takes this way to the screen, and so does Mesa's OpenGL.
#[test]
fn a_swapchain_shows_the_same_editor() {
    let folder = project(Template::Arena);
    let [shared, swapped] = ["vulkan", "gl"].map(|backend| {
        let (display, mut command) = (Display::start(), program(folder.path()));
        command.arg(".").env("DISPLAY", &display.name).env("WGPU_BACKEND", backend);
        let mut editor = Process(command.stderr(Stdio::null()).spawn().unwrap());
        let blank = vec![[0; 3]; 1600 * 900];
        display.focus("Pyssel");
        let pixels = display.new_pixels(&blank);
        assert!(display.xdotool("key ctrl+q"));
        wait_until("it quits", || editor.0.try_wait().unwrap().is_some());
        pixels
    });
    let differs = |(a, b): &(&[u8; 3], &[u8; 3])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 4);
    assert!(shared.iter().zip(&swapped).filter(differs).count() < shared.len() / 200);
}

#[test]
fn work_that_was_never_saved_comes_back_after_a_kill() {
    let (display, folder) = (Display::start(), project(Template::Empty));
    let start = || {
        let mut command = program(folder.path());
        Process(
            command.arg(".").env("DISPLAY", &display.name).stderr(Stdio::null()).spawn().unwrap(),
        )
    };
    let editor = start();
    display.focus("level.scene");
    assert!(display.xdotool("key --delay 0 ctrl+n ctrl+a c a m e r a Return F2 e y e Return"));
    wait_until("it is in the journal", || {
        let mut search = Command::new("grep");
        search.args(["-rq", "--include=*.json", "eye", ".home/journal"]).current_dir(&folder);
        search.status().unwrap().success()
    });
    drop(editor);
    let _editor = start();
    display.focus("Untitled[*]");
}

#[test]
fn play_steers_the_hero_in_a_window_of_its_own() {
    let (display, folder) = (Display::start(), project(Template::Meadow));
    let printed = folder.path().join("printed");
    let mut command = program(folder.path());
    command
        .args(["play", "."])
        .env("DISPLAY", &display.name)
        .stdout(std::fs::File::create(&printed).unwrap());
    let _game = Process(command.stderr(Stdio::null()).spawn().unwrap());
    display.focus("tmp");
    wait_until("it finds a gem", || {
        // A tap at a time, so that no slow frame carries it past.
        display.xdotool("keydown Right sleep 0.1 keyup Right");
        std::fs::read_to_string(&printed).unwrap().contains("Found a gem")
    });
}

#[test]
fn with_a_display_and_no_driver_the_editor_says_what_to_install() {
    let (display, folder) = (Display::start(), project(Template::Empty));
    let ran = finish(
        program(folder.path()).arg(".").env("DISPLAY", &display.name).env("WGPU_BACKEND", "metal"),
    );
    assert!(ran.status == 1 && ran.err.contains("mesa-vulkan-drivers"), "{}", ran.err);
}

#[test]
fn a_broken_last_project_does_not_keep_the_editor_from_opening() {
    let (display, folder) = (Display::start(), TempDir::new().unwrap());
    let sample = folder.path().join(".home/Platformer");
    Template::Platformer.create(&sample).unwrap();
    std::fs::write(sample.join("project.pyssel"), "(").unwrap();
    let mut command = program(folder.path());
    let _editor =
        Process(command.env("DISPLAY", &display.name).stderr(Stdio::null()).spawn().unwrap());
    display.focus("1-hills.scene.*Platformer.2");
}
