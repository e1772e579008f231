//! Sound, heard through a speaker that captures the mix.

use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::support::*;

const FRAME: f64 = 1.0 / 60.0;

/// 16-bit mono, at 8 kHz.
fn wav(samples: &[i16]) -> Vec<u8> {
    let size = 2 * samples.len() as u32;
    let format = [16, 1 | 1 << 16, 8000, 16_000, 2 | 16 << 16].map(u32::to_le_bytes).concat();
    let data: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let sizes = [size + 36, size].map(u32::to_le_bytes);
    [b"RIFF", &sizes[0][..], b"WAVEfmt ", &format, b"data", &sizes[1], &data].concat()
}

struct Studio {
    tree: Tree,
    speaker: Speaker,
    folder: tempfile::TempDir,
}

impl Studio {
    /// Has `step.wav`: a quarter of a second at 0.25, and then as long at 0.5.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let samples = [[8192; 2000], [16_384; 2000]].concat();
        std::fs::write(folder.path().join("step.wav"), wav(&samples)).unwrap();
        let (mut tree, speaker) = (tree_in(folder.path()), Speaker::capturing());
        tree.set_speaker(Some(speaker.clone()));
        Self { tree, speaker, folder }
    }

    fn player(&mut self, set_up: impl FnOnce(&mut AudioPlayer)) -> NodeId {
        let stream = self.tree.library().load_resource("step.wav").unwrap().cast();
        let mut player = AudioPlayer { stream, autoplay: true, ..Default::default() };
        set_up(&mut player);
        top(&mut self.tree, player)
    }

    /// The level that is heard after so many frames, in hundredths.
    fn level_after(&mut self, frames: u32) -> i32 {
        let last = (0..frames).fold(0.0, |_, _| {
            self.tree.advance_tree(FRAME).unwrap();
            self.speaker.capture(FRAME).map_or(0.0, |samples| samples[samples.len() - 1])
        });
        (last * 100.0).round() as i32
    }

    fn finishes(&mut self, player: NodeId) -> Arc<Mutex<Option<u64>>> {
        let frame = Arc::new(Mutex::new(None));
        let noted = frame.clone();
        let note = move |tree: &mut Tree, _: &[Value]| {
            assert_eq!(noted.lock().replace(tree.frame_count()), None, "it finishes once");
            Ok(())
        };
        self.tree.connect_closure(player, AudioPlayer::FINISHED, note).unwrap();
        frame
    }
}

#[test]
fn the_speaker_opens_at_the_first_sound_and_closes_with_the_tree() {
    let mut studio = Studio::new();
    let player = studio.player(|player| player.autoplay = false);
    studio.level_after(3);
    assert!(studio.speaker.capture(FRAME).is_none());
    studio.tree.call(player, "play", &[]).unwrap();
    assert_eq!([5, 15, 15].map(|frames| studio.level_after(frames)), [25, 50, 0]);
    drop(studio.tree);
    assert!(studio.speaker.capture(FRAME).is_none());
}

#[test]
fn sounds_add_up_and_follow_their_volume() {
    let mut studio = Studio::new();
    studio.player(|_| {});
    let quiet = studio.player(|player| player.volume_db = -14.0);
    assert_eq!(studio.level_after(3), 30);
    studio.tree.set_property(quiet, "volume-db", Value::Double(-60.0)).unwrap();
    assert_eq!(studio.level_after(3), 25);
}

#[test]
fn finished_follows_the_trees_clock_with_or_without_a_speaker() {
    for has_speaker in [true, false] {
        let mut studio = Studio::new();
        if !has_speaker {
            studio.tree.set_speaker(None);
        }
        let player = studio.player(|player| player.pitch_scale = 1.9);
        let finished = studio.finishes(player);
        assert_eq!(studio.level_after(12), if has_speaker { 50 } else { 0 });
        assert_eq!(studio.tree.call(player, "is-playing", &[]).unwrap(), Value::True);
        assert_eq!(studio.level_after(20), 0);
        assert_eq!(*finished.lock(), Some(16));
        assert_eq!(studio.tree.call(player, "is-playing", &[]).unwrap(), Value::Nil);
    }
}

#[test]
fn a_loop_comes_round_until_it_is_stopped() {
    let mut studio = Studio::new();
    let player = studio.player(|player| player.r#loop = true);
    let finished = studio.finishes(player);
    assert_eq!([20, 15, 15].map(|frames| studio.level_after(frames)), [50, 25, 50]);
    studio.tree.call(player, "stop", &[]).unwrap();
    assert_eq!((studio.level_after(2), *finished.lock()), (0, None));
}

#[test]
fn a_one_shot_outlives_its_node_and_a_loop_does_not() {
    for (looping, level) in [(false, 50), (true, 0)] {
        let mut studio = Studio::new();
        let player = studio.player(|player| player.r#loop = looping);
        studio.level_after(1);
        studio.tree.free(player).unwrap();
        assert_eq!([20, 20].map(|frames| studio.level_after(frames)), [level, 0]);
    }
}

#[test]
fn a_pause_holds_the_sound_where_it_is() {
    let mut studio = Studio::new();
    studio.player(|_| {});
    studio.level_after(5);
    studio.speaker.set_paused(true);
    assert!(studio.speaker.capture(1.0).unwrap().iter().all(|sample| *sample == 0.0));
    studio.speaker.set_paused(false);
    assert_eq!([5, 10].map(|frames| studio.level_after(frames)), [25, 50]);
}

#[test]
fn a_speaker_that_comes_after_a_silent_replay_joins_in_at_the_trees_place() {
    let mut studio = Studio::new();
    studio.tree.set_speaker(None);
    studio.player(|player| player.r#loop = true);
    assert_eq!(studio.level_after(48), 0);
    studio.tree.set_speaker(Some(studio.speaker.clone()));
    assert_eq!(studio.level_after(2), 50);
}

#[test]
fn edit_mode_is_silent() {
    let mut studio = Studio::new();
    studio.tree.set_mode(Mode::Edit);
    let player = studio.player(|_| {});
    studio.tree.call(player, "play", &[]).unwrap();
    studio.level_after(3);
    assert!(studio.speaker.capture(FRAME).is_none());
}

#[test]
fn an_ogg_file_is_decoded() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scene_2d/sine.ogg");
    let (sound, speaker) = (Sound::load(&file).unwrap(), Speaker::capturing());
    assert!((sound.length() - 0.5).abs() < 0.02, "{}", sound.length());
    let mut mixer = Mixer::new(speaker.clone());
    mixer.play(&sound, Tone::PLAIN, 0.1).unwrap();
    let left: Vec<_> = speaker.capture(0.25).unwrap().into_iter().step_by(2).collect();
    let cycles = left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!((109..=111).contains(&cycles), "{cycles} cycles of 440 Hz in a quarter of a second");
}

#[test]
fn a_missing_or_corrupt_sound_is_named_and_finishes_at_once() {
    for bytes in [None, Some(b"RIFF\xff\xff\xff\xffWAVEfmt ".to_vec()), Some(wav(&[]))] {
        let mut studio = Studio::new();
        bytes.iter().for_each(|b| std::fs::write(studio.folder.path().join("x.wav"), b).unwrap());
        let scene = r#"(:scene :format 1 :resources ((1 :file "x.wav")) :root
            (pyssel/scene-2d:audio-player :name "x" :stream (:resource 1) :loop t :autoplay t))"#;
        std::fs::write(studio.folder.path().join("x.scene"), scene).unwrap();
        studio.tree.set_output(drop);
        let scene = studio.tree.library().load_scene("x.scene").unwrap();
        let player = studio.tree.instantiate(&scene).unwrap();
        studio.tree.start_scene(player).unwrap();
        let finished = studio.finishes(player);
        assert_eq!((studio.level_after(3), *finished.lock()), (0, Some(1)));
        assert!(frame(&mut studio.tree).batches.is_empty());

        studio.tree.set_mode(Mode::Edit);
        assert_eq!(frame(&mut studio.tree).texts.len(), 1, "its name is drawn");
        let warnings = AudioPlayer::class().callbacks.setup_warnings.unwrap()(&studio.tree, player);
        assert_eq!(warnings, ["The sound x.wav is missing or cannot be read."]);
    }
}

#[test]
fn damaged_files_load_or_are_refused_by_name() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(5));
    let file = folder.path().join("damaged.wav");
    for original in [wav(&[100; 64]), include_bytes!("sine.ogg").to_vec()] {
        for _ in 0..300 {
            let mut bytes = original.clone();
            bytes[random.usize(..64)] = [0, 255, random.u8(..)][random.usize(..3)];
            bytes.truncate(random.usize(..2 * original.len()));
            std::fs::write(&file, bytes).unwrap();
            match Sound::load(&file) {
                Ok(sound) => assert!(sound.length() > 0.0),
                Err(error) => assert!(error.to_string().contains("damaged.wav"), "{error}"),
            }
        }
    }
}

#[test]
fn a_wav_that_was_written_to_a_pipe_runs_to_the_end_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut bytes) = (folder.path().join("piped.wav"), wav(&[100; 4000]));
    for [whole, data] in [[u32::MAX; 2], [0x7FFF_F024, 0x7FFF_F000], [36, 0], [0, 0]] {
        bytes[4..8].copy_from_slice(&whole.to_le_bytes());
        bytes[40..44].copy_from_slice(&data.to_le_bytes());
        std::fs::write(&file, &bytes).unwrap();
        assert_eq!(Sound::load(&file).unwrap().length(), 0.5);
    }
}
