//! Music, heard through its output.
//!
//! The MP3s are half a second of sine waves that reach 10,000: 440 Hz on the left and 660 Hz on
//! the right at 44,100 Hz by `lame -V2 --add-id3v2 --tt Tone`, and 440 Hz alone at 22,050 Hz by
//! `lame -b 64 --scale 1.0526`, which undoes LAME's own scaling.

use std::f64::consts::TAU;
use std::task::Poll;

use temblor_assets::write::{pak, wav};
use temblor_base::{
    EntryKind, File, IoError, MAX_POLLED_LEN, MP3_FRAME_SAMPLES, Path, Platform, WriteMode,
};
use temblor_console::{Command, Console, Row};
use temblor_resources::{Assets, Library};
use temblor_sound::Var;
use temblor_sound::{COMMANDS, Mixer};
use temblor_testkit::{Block, MemoryPlatform, damaged_copies};

const STEREO: &[u8] = include_bytes!("tones/stereo.mp3");
const MONO: &[u8] = include_bytes!("tones/mono.mp3");
/// The samples in a sixtieth of a second.
const FRAME: usize = 735;

/// Storage whose reads take two frames, and a decoder that gives out after some MP3 frames.
#[derive(Default)]
struct Device {
    files: MemoryPlatform,
    frame: u32,
    pending: Option<((File, u32), u32)>,
    hardware_frames: u32,
}

impl Platform for Device {
    fn poll_read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Poll<Result<(), IoError>> {
        assert!(into.len() <= MAX_POLLED_LEN);
        self.pending.take_if(|(read, _)| *read != (file, offset));
        let (_, started) = *self.pending.get_or_insert(((file, offset), self.frame));
        if self.frame < started + 2 {
            return Poll::Pending;
        }
        self.pending = None;
        Poll::Ready(self.read(file, offset, into))
    }
    fn decode_mp3(&mut self, _: &[u8], into: &mut [[i16; 2]; MP3_FRAME_SAMPLES]) -> bool {
        into.fill([7; 2]);
        self.hardware_frames.checked_sub(1).map(|left| self.hardware_frames = left).is_some()
    }
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        self.files.open(path)
    }
    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        self.files.read(file, offset, into)
    }
    fn close(&mut self, file: File) {
        self.files.close(file);
    }
    fn list(&mut self, at: &[u8], visit: &mut dyn FnMut(&[u8], EntryKind)) -> Result<(), IoError> {
        self.files.list(at, visit)
    }
    fn write(&mut self, _: Path<'_>, _: WriteMode, _: &[u8]) -> Result<(), IoError> {
        unreachable!("music changes no file")
    }
    fn rename(&mut self, _: Path<'_>, _: Path<'_>) -> Result<(), IoError> {
        unreachable!("music changes no file")
    }
    fn remove(&mut self, _: Path<'_>) -> Result<(), IoError> {
        unreachable!("music changes no file")
    }
    fn now_micros(&mut self) -> u64 {
        0
    }
    fn log(&mut self, _: &str) {}
}

struct Player {
    block: Block,
    library: Box<Library>,
    device: Device,
    console: Box<Console>,
    mixer: Box<Mixer>,
}

impl Player {
    /// With `mod` over `id1`.
    fn new(files: &[(&str, &[u8])]) -> Self {
        let (mut block, mut library) = (Block::new(1 << 16), Box::<Library>::default());
        let mut device = Device::default();
        files.iter().for_each(|&(name, bytes)| device.files.put(name, bytes));
        let mut assets = Assets::new(block.bytes(), &mut library, &mut device);
        assets.reset();
        for folder in [b"id1", b"mod"] {
            assets.mount_folder(folder).unwrap();
        }
        Self {
            block,
            library,
            device,
            console: Box::new(Console::new(&[Var::TABLE])),
            mixer: Box::default(),
        }
    }

    /// Playing the one file that there is.
    fn of(name: &str, bytes: &[u8]) -> Self {
        let mut player = Self::new(&[(&format!("id1/music/{name}"), bytes)]);
        player.run(&format!("music {name}"));
        player
    }

    /// Runs a command, and gives the storage the time that loading a level would.
    fn start(&mut self, line: &str) {
        let command = Command::parse(line.as_bytes());
        let row = Row::find(COMMANDS, command.name()).unwrap();
        let assets = &mut Assets::new(self.block.bytes(), &mut self.library, &mut self.device);
        (row.handler)(&mut self.mixer, &command, assets, &mut self.console);
    }

    fn run(&mut self, line: &str) {
        self.start(line);
        (0..30).for_each(|_| self.frame(&mut []));
    }

    fn frame(&mut self, samples: &mut [[i16; 2]]) {
        self.device.frame += 1;
        let mut assets = Assets::new(self.block.bytes(), &mut self.library, &mut self.device);
        self.mixer.music.mix(samples, &mut assets, &mut self.console);
    }

    fn hear(&mut self, frames: usize) -> Vec<[i16; 2]> {
        let mut sound = vec![[0; 2]; frames * FRAME];
        sound.chunks_mut(FRAME).for_each(|samples| self.frame(samples));
        sound
    }

    fn log(&mut self) -> String {
        let mut log = String::new();
        self.console.drain_log(|text| log.push_str(text));
        log
    }
}

fn tone(hertz: f64, rate: u32, at: f64) -> f64 {
    10_000.0 * (TAU * hertz * at / f64::from(rate)).sin()
}

/// The most that a sound strays from two tones.
fn worst_error(sound: &[[i16; 2]], hertz: [f64; 2]) -> f64 {
    let error = |at: usize, ear: usize| {
        (f64::from(sound[at][ear]) - tone(hertz[ear], 44_100, at as f64)).abs()
    };
    (0..sound.len()).flat_map(|at| [error(at, 0), error(at, 1)]).fold(0.0, f64::max)
}

/// A WAV whose samples count up from `first`.
fn ramp(first: i16, len: i16) -> Vec<u8> {
    wav(44_100, &(first..first + len).collect::<Vec<_>>(), None)
}

#[test]
fn a_wav_of_any_common_kind_loops_as_its_tone() {
    for rate in [8000, 11_025, 22_050, 44_100, 48_000] {
        for (channels, width) in [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3)] {
            let hertz = [100.0, if channels == 2 { 150.0 } else { 100.0 }];
            let bytes = |at: u32, ear: usize| match tone(hertz[ear], rate, at.into()) as i32 {
                sample if width == 1 => vec![((sample >> 8) + 128) as u8],
                sample => (sample << 16).to_le_bytes()[4 - width..].to_vec(),
            };
            let data = (0..rate).flat_map(|at| (0..channels).flat_map(move |ear| bytes(at, ear)));
            let data: Vec<u8> = data.collect();
            let mut header = wav(rate, &[], None);
            (header[22], header[34]) = (channels as u8, width as u8 * 8);
            header[40..].copy_from_slice(&(data.len() as u32).to_le_bytes());
            let file = [&header[..36], b"LIST\x03\0\0\0odd\0", &header[36..], &data].concat();

            let mut player = Player::of("a.wav", &file);
            // Eight bits are 256 apart, and a straight line strays from 150 Hz at 8,000 Hz by 18.
            let allowed = if width == 1 { 256.0 + 21.0 } else { 21.0 };
            let error = worst_error(&player.hear(150), hertz);
            assert!(error <= allowed, "{rate} Hz, {channels} by {width} bytes: {error}");
            assert_eq!(player.log(), "");
        }
    }
}

#[test]
fn an_mp3_loops_as_its_tone_whatever_tags_are_around_it() {
    let picture = [b"ID3\x03\0\0\0\x08\0\0".as_slice(), &[0xff; 8 << 14]].concat();
    let tagged = [&picture, STEREO].concat();
    for (file, hertz) in [(STEREO, [440.0, 660.0]), (&tagged, [440.0, 660.0]), (MONO, [440.0; 2])] {
        let mut player = Player::of("a.mp3", file);
        // A slip of one sample at a seam would be an error of 627 at 440 Hz.
        let sound = player.hear(100);
        let error = worst_error(&sound, hertz);
        assert!(error < 600.0, "{error}");
        assert_eq!(player.log(), "");
    }
}

#[test]
fn no_frame_reads_more_than_one_piece() {
    let mut player = Player::of("a.wav", &wav(44_100, &vec![1; 200_000], None));
    for _ in 0..400 {
        let before = player.device.files.bytes_read;
        assert_eq!(player.hear(1), [[1; 2]; FRAME]);
        assert!(player.device.files.bytes_read - before <= MAX_POLLED_LEN);
    }
}

#[test]
fn hardware_decodes_until_it_fails_unless_it_is_turned_off() {
    let mut player = Player::of("a.mp3", STEREO);
    player.device.hardware_frames = 5;
    let sound = player.hear(30);
    assert_eq!(sound[..4 * 1152], [[7; 2]; 4 * 1152]);
    assert!(worst_error(&sound[11_025..], [440.0, 660.0]) < 600.0);

    player.device.hardware_frames = 5;
    player.console.vars.set_number(Var::BgmHardware, 0.0);
    player.run("music a");
    assert!(worst_error(&player.hear(10), [440.0, 660.0]) < 600.0);
}

#[test]
fn commands_play_pause_resume_loop_and_stop() {
    let mut player = Player::new(&[("id1/music/track02.wav", &ramp(1, 10_000))]);
    let mut after = |line: &str, frames| {
        player.run(line);
        player.hear(frames).last().unwrap()[0]
    };
    for [play, pause, resume, stop] in [
        ["music track02", "music_pause", "music_resume", "music_stop"],
        ["cd loop 2", "cd pause", "cd resume", "cd stop"],
    ] {
        let heard = [after(play, 1), after(pause, 5), after(resume, 13), after(stop, 1)];
        assert_eq!(heard, [735, 0, 14 * 735 - 10_000, 0]);
    }
    assert_eq!([after("cd play 2", 13), after("stopsound", 1)], [13 * 735, 0]);
    assert_eq!([after("music track02.wav", 1), after("music_loop 0", 13)], [735, 0]);
    assert_eq!(player.device.files.open_files(), 0);
}

#[test]
fn bgmvolume_scales_music_and_volume_does_not() {
    let mut player = Player::of("a.wav", &wav(44_100, &[8000; 9000], None));
    player.console.vars.set_number(Var::Volume, 0.0);
    for (volume, wanted) in [(0.25, 2000), (0.0, 0), (9.0, 8000)] {
        player.console.vars.set_number(Var::BgmVolume, volume);
        assert_eq!(player.hear(1)[0], [wanted; 2]);
    }
    let mut loud = [[30_000, -100]];
    player.frame(&mut loud);
    assert_eq!(loud, [[i16::MAX, 7900]]);
}

#[test]
fn a_mods_track_in_a_pak_comes_before_id1s_of_a_better_kind() {
    let archive = pak(&[("music/track02.wav", ramp(500, 1000))]);
    let mut player = Player::new(&[("id1/music/track02.mp3", STEREO), ("mod/pak0.pak", &archive)]);
    player.run("cd loop 2");
    assert_eq!(player.hear(1)[..2], [[500; 2], [501; 2]]);
}

#[test]
fn a_missing_track_is_silent_and_ogg_tracks_get_one_message() {
    let mut player = Player::new(&[("id1/music/track02.ogg", b""), ("id1/music/track03.ogg", b"")]);
    player.run("cd loop 4");
    assert_eq!((player.hear(1), player.log()), (vec![[0; 2]; FRAME], String::new()));
    player.run("cd loop 2");
    player.run("cd loop 3");
    let advice = "To hear music/track02.ogg, run \"temblor music DIR\" on the game's folder.\n";
    assert_eq!(player.log(), advice);
    player.run("music typo");
    assert_eq!(player.log(), "There is no music called music/typo.\n");
    assert_eq!(player.device.files.open_files(), 0);
}

#[test]
fn a_damaged_track_is_named_once() {
    let whole = ramp(1, 9000);
    for (name, file) in [
        ("a.mp3", &b"not music"[..]),
        ("a.mp3", b""),
        ("a.mp3", &STEREO[..STEREO.len() / 2]),
        ("a.wav", STEREO),
        ("a.wav", &whole[..44]),
        ("a.wav", &whole[..9000]),
        ("a.wav", &ramp(1, 0)),
    ] {
        let mut player = Player::of(name, file);
        player.hear(120);
        let log = player.log();
        assert!(log.starts_with(&format!("music/{name} ")) && log.lines().count() == 1, "{log}");
    }
}

#[test]
fn no_damage_panics_hangs_or_leaves_a_file_open() {
    for (name, whole) in [("a.mp3", STEREO), ("a.mp3", MONO), ("a.wav", &ramp(1, 3000))] {
        for file in damaged_copies(whole).take(400) {
            let mut player = Player::of(name, &file);
            player.hear(40);
            player.run("music_stop");
            assert_eq!(player.device.files.open_files(), 0);
        }
    }
}

#[test]
fn no_frame_waits_for_a_tracks_header() {
    for (name, bytes) in [("a.mp3", STEREO), ("a.wav", &wav(44_100, &[9; 9000], None)[..])] {
        let mut player = Player::new(&[(&format!("id1/music/{name}"), bytes)]);
        player.start("music a");
        player.hear(2);
        assert_eq!(player.device.files.reads, 0);
        assert!(player.hear(20).iter().any(|&frame| frame != [0; 2]));
    }
}
