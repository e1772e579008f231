//! Saves that fail, and editors that are killed. `PYSSEL_KILLS=200` makes a long run of the last.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use egui::Key;
use egui_kittest::kittest::Queryable;
use pyssel_editor::Template;

use crate::driver::*;

#[test]
fn unsaved_work_comes_back_with_a_notice_unless_it_was_given_up() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.select("a");
    editor.key(CTRL, Key::D);
    let mut editor = editor.restart();
    assert!(editor.shows("Recovered unsaved work from the last session: level.scene"));
    assert!(editor.outline() == ["a", "a-2"] && editor.document().is_unsaved());
    editor.key(CTRL, Key::Q);
    editor.click("Don't Save");
    assert_eq!(editor.restart().outline(), ["a"]);
}

#[test]
fn project_settings_come_back_in_their_dialog_and_are_saved_beside_an_outside_change() {
    let mut editor = Driver::with_nodes("");
    editor.command("project settings");
    editor.fill("Project name", "Caves");
    let mut editor = editor.restart();
    let outside = editor.read("project.pyssel").replace(":format 1", ":format 1 :physics-rate 30");
    std::fs::write(editor.file("project.pyssel"), outside).unwrap();
    editor.click("Save");
    let saved = editor.read("project.pyssel");
    assert!(saved.contains("\"Caves\"") && saved.contains(":physics-rate 30"), "{saved}");
    assert!(!editor.restart().shows("Recovered"));
}

/// Every save is `replace_file`, which `fmt` reaches without a window.
#[cfg(target_os = "linux")]
#[test]
fn a_save_that_fails_or_is_killed_at_any_system_call_leaves_the_file_old_or_new() {
    let folder = project(Template::Empty);
    let [file, log] = ["level.scene", ".calls"].map(|name| folder.path().join(name));
    let new = std::fs::read_to_string(&file).unwrap();
    let old = new.replace('\n', "\n ");
    let save = |options: &[&str]| {
        std::fs::write(&file, &old).unwrap();
        let mut command = Command::new("strace");
        command.arg("-o").arg(&log).args(options).args([env!("CARGO_BIN_EXE_pyssel"), "fmt"]);
        command.arg(&file).output().unwrap()
    };
    assert!(save(&[]).status.success());
    let trace = std::fs::read_to_string(&log).unwrap();
    let calls: Vec<_> = trace.lines().filter_map(|line| line.split_once('(')).collect();
    let first = calls.iter().position(|(_, rest)| rest.contains("\".level.scene.")).unwrap() - 4;
    let mut outcomes = Vec::new();
    for (index, (call, _)) in calls.iter().enumerate().skip(first) {
        let count = calls[..=index].iter().filter(|(other, _)| other == call).count();
        let is_of_files = !matches!(*call, "exit_group" | "munmap" | "brk" | "getrandom" | "close");
        for fault in ["signal=KILL", "error=ENOSPC"].into_iter().filter(|_| is_of_files) {
            let ran = save(&["-e", &format!("inject={call}:{fault}:when={count}")]);
            let (now, said) =
                (std::fs::read_to_string(&file).unwrap(), String::from_utf8_lossy(&ran.stderr));
            assert!(now == new || now == old && !ran.status.success(), "{call} {fault}: {now}");
            if ran.status.code() == Some(1) {
                assert!(
                    said.contains("level.scene") && said.contains("No space"),
                    "{call}: {said}"
                );
            }
            outcomes.push((now == new, ran.status.code()));
        }
    }
    for outcome in [(false, None), (true, None), (false, Some(1))] {
        assert!(outcomes.contains(&outcome), "no {outcome:?} in {outcomes:?}");
    }
}

/// The editor of the next test. It nudges a node for ever, saves now and then, and tells where the
/// node is.
#[test]
#[ignore = "it is run to be killed"]
fn victim() {
    let Some(project) = std::env::var_os("PYSSEL_VICTIM") else { return };
    let mut harness = Driver::start(Path::new(&project));
    harness.run_steps(4);
    harness.get_by_label("Viewport canvas").click();
    harness.run_steps(4);
    harness.key_press_modifiers(CTRL_SHIFT, Key::P);
    harness.run_steps(4);
    harness.event(egui::Event::Text("select all".into()));
    harness.run_steps(4);
    let mut press = |modifiers, key| {
        harness.key_press_modifiers(modifiers, key);
        harness.run_steps(2);
        position_in(&harness.state().workspace().active().text())
    };
    println!("\nat {}", press(PLAIN, Key::Enter));
    loop {
        let x = press(PLAIN, Key::ArrowRight);
        println!("at {x}");
        if x % 97 == 0 {
            press(CTRL, Key::S);
        }
    }
}

fn position_in(text: &str) -> u64 {
    let records = pyssel::file::read_records(text, "level.scene".as_ref()).unwrap();
    match records[records[records.root()].children[0]].fields.get("position".into()) {
        Some(pyssel::Value::Vector(position)) => position.x as u64,
        _ => 0,
    }
}

#[test]
fn kills_at_random_moments_damage_no_file_and_lose_at_most_the_last_second() {
    let long_run = std::env::var("PYSSEL_KILLS").ok().map(|count| count.parse().unwrap());
    let (folder, mut random) = (project(Template::Empty), fastrand::Rng::with_seed(8));
    let file = folder.path().join("level.scene");
    let scene = "(:scene :format 1 :root ((test::block) :children ((test::block))))";
    std::fs::write(&file, scene).unwrap();
    // The edits of the last editor, each with how long before its kill it was made.
    let (mut edits, mut surely_kept, mut longest_lost) = (Vec::new(), 0, Duration::ZERO);
    for _ in 0..=long_run.unwrap_or(3) {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["crashes::victim", "--ignored", "--nocapture"])
            .env("PYSSEL_VICTIM", folder.path());
        let mut editor = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(editor.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut told = lines.filter_map(|line| line.strip_prefix("at ")?.parse::<u64>().ok());
        let recovered = told.next().unwrap();
        let listener = std::thread::spawn(|| Vec::from_iter(told.map(|x| (x, Instant::now()))));
        std::thread::sleep(Duration::from_millis(random.u64(..1500)));
        let killed_at = Instant::now();
        editor.kill().unwrap();
        editor.wait().unwrap();

        assert!(recovered >= surely_kept, "it went back from {surely_kept} to {recovered}");
        let lost = edits.iter().filter(|(x, _)| *x > recovered).map(|(_, age)| *age);
        longest_lost = lost.fold(longest_lost, Duration::max);
        edits = listener.join().unwrap().into_iter().map(|(x, at)| (x, killed_at - at)).collect();
        surely_kept = recovered.max(position_in(&std::fs::read_to_string(&file).unwrap()));
    }
    println!("{surely_kept} edits were kept; the oldest that was lost was {longest_lost:?} old");
    // A busy machine can hold up any thread, so only the long run is timed.
    assert!(long_run.is_none() || surely_kept > 0 && longest_lost < Duration::from_secs(1));
}
