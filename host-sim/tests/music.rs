//! `temblor music`. `tone.ogg` is `oggenc -q 4` of half a second of sine waves that reach 10,000:
//! 440 Hz on the left and 660 Hz on the right, at 44,100 Hz.

use std::f64::consts::TAU;
use std::fs;
use std::path::Path;
use std::process::Command;

const TONE: &[u8] = include_bytes!("tone.ogg");

fn folder_of(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// The exit status and the errors.
fn convert(folder: &Path) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_temblor")).arg("music").arg(folder).output();
    let output = output.unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn every_games_tracks_become_wavs_of_the_same_sound_and_length() {
    let base = folder_of(&[("id1/music/track02.ogg", TONE), ("rogue/MUSIC/Track03.OGG", TONE)]);
    assert_eq!(convert(base.path()), (Some(0), String::new()));
    for name in ["id1/music/track02.wav", "rogue/MUSIC/Track03.wav"] {
        let reader = hound::WavReader::open(base.path().join(name)).unwrap();
        assert_eq!((reader.spec().sample_rate, reader.duration()), (44_100, 22_050));
        for (at, sample) in reader.into_samples::<i16>().enumerate().skip(2000).take(40_000) {
            let wanted = (TAU * [440.0, 660.0][at % 2] * (at / 2) as f64 / 44_100.0).sin() * 1e4;
            assert!((f64::from(sample.unwrap()) - wanted).abs() < 600.0, "at {at}");
        }
    }
    assert_eq!(fs::read(base.path().join("id1/music/track02.ogg")).unwrap(), TONE);
}

#[test]
fn a_track_that_can_be_played_already_is_left_alone() {
    let game = folder_of(&[
        ("music/a.ogg", TONE),
        ("music/a.wav", b"mine"),
        ("music/b.ogg", TONE),
        ("music/B.MP3", b"mine"),
    ]);
    assert_eq!(convert(game.path()).0, Some(0));
    assert_eq!(fs::read(game.path().join("music/a.wav")).unwrap(), b"mine");
    assert_eq!(fs::read_dir(game.path().join("music")).unwrap().count(), 4);
}

#[test]
fn a_damaged_track_is_named_and_leaves_nothing_while_the_rest_are_converted() {
    for damaged in [&b"text"[..], &TONE[..TONE.len() - 100]] {
        let game = folder_of(&[("music/a.ogg", damaged), ("music/b.ogg", TONE)]);
        let (status, errors) = convert(game.path());
        assert!(status == Some(1) && errors.contains("a.ogg: it is damaged"), "{errors}");
        assert!(game.path().join("music/b.wav").exists());
        assert_eq!(fs::read_dir(game.path().join("music")).unwrap().count(), 3);
    }
}

#[test]
fn a_folder_with_no_tracks_is_an_error() {
    let empty = folder_of(&[]);
    for (name, why) in
        [("", "There is no .ogg or .flac file"), ("missing", "missing cannot be read")]
    {
        let (status, errors) = convert(&empty.path().join(name));
        assert!(status == Some(1) && errors.contains(why), "{errors}");
    }
}

/// `ramp.flac` is a tenth of a second at 22,050 Hz, whose left stays at 1,000 and whose right counts up from −1,000.
#[test]
fn a_computer_plays_ogg_and_flac_as_they_are_round_and_round() {
    let hear = |name: &str, bytes: &[u8]| {
        let base = folder_of(&[(&format!("strike/music/{name}"), bytes)]);
        let arguments = [
            "--headless",
            "--frames",
            "70",
            "--game",
            "strike",
            "+volume",
            "0",
            "+bgmvolume",
            "1",
            "+map",
            "start",
        ];
        temblor::on_big_stack(|| {
            let options = temblor_engine::Options::parse(&arguments).unwrap();
            let (mut session, mut sound) =
                (temblor::Session::start(&options, temblor::Desktop::new(base.path())), Vec::new());
            while session.step_unseen(&Default::default(), |it| sound.extend_from_slice(it)).status
                == temblor_engine::Status::Running
            {}
            Vec::from_iter(sound.into_iter().skip_while(|&it| it == [0; 2]))
        })
    };
    let ramp = hear("track00.flac", include_bytes!("ramp.flac"));
    assert_eq!([ramp[0], ramp[200], ramp[4410 + 200]], [[1000, -1000], [1000, -900], [1000, -900]]);
    let tagged = [&include_bytes!("ramp.flac")[..], b"TAG", &[0; 125]].concat();
    assert!(hear("track00.flac", &tagged) == ramp);
    let tone = hear("Track00.OGG", TONE);
    assert!(tone[..22_050] == tone[22_050..44_100] && tone.iter().any(|it| it[1] > 9000));
    assert!(hear("track00.flac", b"text").is_empty());
}

#[test]
fn a_track_that_is_too_long_to_hold_is_refused_with_the_limit() {
    let base = folder_of(&[("strike/music/track00.flac", b"fLaC")]);
    let file = fs::File::options().write(true).open(base.path().join("strike/music/track00.flac"));
    file.unwrap().set_len((256 << 20) + 1).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_temblor"));
    let arguments = "--headless --frames 9 --game strike +map start".split(' ');
    let log = command.args(arguments).current_dir(base.path()).output().unwrap().stdout;
    let log = String::from_utf8_lossy(&log);
    assert!(log.contains("track00.flac has 257 MiB") && log.contains("256"), "{log}");
}
