//! The mixer, heard through its output.

use std::f32::consts::TAU;

use temblor_assets::write::wav;
use temblor_base::{Random, Vec3};
use temblor_console::{Command, Console, Row};
use temblor_resources::{Assets, Library};
use temblor_sound::Var;
use temblor_sound::{
    COMMANDS, Channel, Emitter, Listener, MAX_VOICES, Mixer, OUTPUT_RATE, SoundId,
};
use temblor_storage::Phase;
use temblor_testkit::{Block, MemoryPlatform, files_under, shared_data};

const SECOND: usize = OUTPUT_RATE as usize;
/// The listener is entity 1 and faces east, so south is on the right.
const EARS: Listener = Listener { entity: 1, ..Listener::AT_REST };
const HERE: Emitter = Emitter::at(Vec3::ZERO);

struct Rig {
    block: Block,
    library: Box<Library>,
    platform: MemoryPlatform,
    console: Box<Console>,
    mixer: Box<Mixer>,
}

impl Rig {
    fn new() -> Self {
        Self::with_memory(4 << 20)
    }

    fn with_memory(len: usize) -> Self {
        let mut rig = Self {
            block: Block::new(len),
            library: Box::default(),
            platform: MemoryPlatform::default(),
            console: Box::new(Console::new(&[Var::TABLE])),
            mixer: Box::default(),
        };
        rig.platform.put("id1/sound/empty", []);
        rig.with_assets(|_, assets, _| {
            assets.reset();
            assets.mount_folder(b"id1").unwrap();
        });
        rig.console.vars.set_number(Var::Volume, 1.0);
        rig.listen(EARS, 0.0);
        rig
    }

    fn with_assets<T>(
        &mut self,
        work: impl FnOnce(&mut Mixer, &mut Assets<'_>, &mut Console) -> T,
    ) -> T {
        self.library.memory.next_frame();
        let mut assets = Assets::new(self.block.bytes(), &mut self.library, &mut self.platform);
        work(&mut self.mixer, &mut assets, &mut self.console)
    }

    fn listen(&mut self, listener: Listener, seconds: f32) {
        self.mixer.listen(listener, seconds, &self.console.vars);
    }

    fn add(&mut self, name: &str, file: Vec<u8>) -> SoundId {
        self.platform.put(&format!("id1/sound/{name}"), file);
        self.with_assets(|mixer, assets, console| {
            let sound = mixer.register(name.as_bytes(), assets, console).unwrap();
            mixer.preload(sound, assets, console);
            sound
        })
    }

    /// A loop that never moves from one value.
    fn steady(&mut self, value: i16) -> SoundId {
        self.add(&format!("{value}.wav"), wav(11_025, &[value; 100], Some(0)))
    }

    fn mix(&mut self, len: usize) -> Vec<[i16; 2]> {
        let mut frames = vec![[i16::MIN; 2]; len];
        self.with_assets(|mixer, assets, console| mixer.mix(&mut frames, assets, console));
        frames
    }

    /// Where the output settles.
    fn level(&mut self) -> [i16; 2] {
        self.mix(16)[15]
    }

    fn run(&mut self, line: &str) {
        let command = Command::parse(line.as_bytes());
        let row = Row::find(COMMANDS, command.name()).unwrap();
        self.with_assets(|mixer, assets, console| (row.handler)(mixer, &command, assets, console));
    }

    fn log(&mut self) -> String {
        let mut log = String::new();
        self.console.drain_log(|text| log.push_str(text));
        log
    }
}

#[track_caller]
fn assert_near(heard: [i16; 2], wanted: [f32; 2]) {
    // A gain is rounded to 255ths and then to 256ths, the sounds reach 10,000, and sums round down.
    let is_near =
        |side: usize| (f32::from(heard[side]) - wanted[side]).abs() <= 10_000.0 / 255.0 + 1.0;
    assert!(is_near(0) && is_near(1), "{heard:?} is not {wanted:?}");
}

fn sine(rate: u32, hertz: f32, len: usize) -> Vec<i16> {
    (0..len)
        .map(|at| ((at as f32 * hertz / rate as f32).fract() * TAU).sin() * 2e4)
        .map(|x| x as i16)
        .collect()
}

/// The same samples with another number of channels and bytes.
fn reformatted(rate: u32, samples: &[i16], channels: usize, width: usize) -> Vec<u8> {
    let bytes = |&sample: &i16| match width {
        1 => vec![((sample >> 8) + 128) as u8],
        _ => (i32::from(sample) << 16).to_le_bytes()[4 - width..].to_vec(),
    };
    let data: Vec<u8> = samples.iter().flat_map(|sample| bytes(sample).repeat(channels)).collect();
    let mut file = wav(rate, &[], None);
    (file[22], file[34]) = (channels as u8, width as u8 * 8);
    file[40..].copy_from_slice(&(data.len() as u32).to_le_bytes());
    [file, data].concat()
}

#[test]
fn gain_is_volume_times_nearness_times_side() {
    let mut rig = Rig::new();
    let sound = rig.steady(10_000);
    for (origin, volume, attenuation, wanted) in [
        ([0.0, 0.0, 0.0], 255, 1.0, [1.0, 1.0]),
        ([500.0, 0.0, 0.0], 255, 1.0, [0.5, 0.5]),
        ([0.0, -250.0, 0.0], 255, 1.0, [0.0, 1.5]),
        ([160.0, 120.0, 0.0], 102, 2.0, [0.4 * 0.6 * 1.6, 0.4 * 0.6 * 0.4]),
        ([3000.0, 0.0, 0.0], 255, 0.0, [1.0, 1.0]),
        ([0.0, 0.0, 334.0], 255, 3.0, [0.0, 0.0]),
    ] {
        let emitter = Emitter { origin: origin.into(), volume, attenuation };
        rig.mixer.play(sound, Channel::Entity(2, 1), emitter);
        assert_near(rig.level(), wanted.map(|gain| gain * 10_000.0));
    }
}

#[test]
fn a_sound_is_kept_for_the_next_level_unless_its_file_has_changed() {
    let mut rig = Rig::new();
    for (value, is_cooked) in [(1000, true), (1000, false), (5000, true)] {
        let cached = rig.library.memory.cached_bytes();
        rig.with_assets(|mixer, assets, _| mixer.begin_level(assets));
        let sound = rig.add("a.wav", wav(11_025, &[value; 100], Some(0)));
        rig.mixer.play(sound, Channel::Entity(2, 1), HERE);
        assert_near(rig.level(), [value.into(); 2]);
        assert_eq!(rig.library.memory.cached_bytes() > cached, is_cooked);
    }
}

#[test]
fn a_sound_that_was_read_again_in_another_form_is_not_kept_once_its_file_is_as_before() {
    let mut rig = Rig::new();
    let heard = |rig: &mut Rig, value| {
        let sound = rig.add("a.wav", wav(11_025, &[value; 100], Some(0)));
        rig.mixer.play(sound, Channel::Entity(2, 1), HERE);
        rig.level()
    };
    heard(&mut rig, 1000);
    rig.with_assets(|_, assets, _| {
        let memory = &mut assets.library.memory;
        let top = memory.top();
        memory.raise_top(top + memory.size() - memory.taken());
        memory.rewind(top);
    });
    assert_near(heard(&mut rig, 5000), [5000.0; 2]);
    rig.with_assets(|mixer, assets, _| mixer.begin_level(assets));
    assert_near(heard(&mut rig, 1000), [1000.0; 2]);
}

#[test]
fn the_listeners_own_sounds_are_full_and_centred_and_others_stay_where_they_began() {
    let mut rig = Rig::new();
    let (own, other) = (rig.steady(1000), rig.steady(8000));
    rig.mixer.play(own, Channel::Entity(1, 0), Emitter::at(Vec3::new(0.0, 900.0, 0.0)));
    rig.mixer.play(other, Channel::Entity(2, 0), HERE);
    rig.listen(Listener { origin: Vec3::new(0.0, 500.0, 0.0), ..EARS }, 0.0);
    assert_near(rig.level(), [1000.0, 9000.0]);
    rig.console.vars.set_number(Var::Volume, 0.5);
    assert_near(rig.level(), [500.0, 4500.0]);
}

#[test]
fn channel_0_never_replaces_and_the_others_do_even_out_of_earshot() {
    let mut rig = Rig::new();
    let sound = rig.steady(1000);
    for (entity, channel, total) in [(2, 0, 1), (2, 0, 2), (2, 3, 3), (2, 3, 3), (3, 3, 4)] {
        rig.mixer.play(sound, Channel::Entity(entity, channel), HERE);
        assert_eq!(rig.level(), [total * 1000; 2]);
    }
    rig.mixer.play(sound, Channel::Entity(2, 3), Emitter::at(Vec3::splat(2000.0)));
    assert_eq!(rig.level(), [3000; 2]);
    rig.mixer.stop(Channel::Entity(3, 3));
    assert_eq!(rig.level(), [2000; 2]);
}

#[test]
fn the_voice_nearest_its_end_is_stolen_but_never_the_players_for_another() {
    let mut rig = Rig::new();
    let [long, short, own, new] = [(0, 9000), (10, 5000), (100, 1000), (1000, 9000)]
        .map(|(value, len)| rig.add(&format!("{value}.wav"), wav(11_025, &vec![value; len], None)));
    for _ in 2..MAX_VOICES {
        rig.mixer.play(long, Channel::World, HERE);
    }
    rig.mixer.play(own, Channel::Entity(1, 0), HERE);
    rig.mixer.play(short, Channel::World, HERE);
    rig.mixer.play(new, Channel::World, HERE);
    assert_eq!(rig.level(), [1100; 2]);
    rig.mixer.play(new, Channel::Entity(1, 0), HERE);
    assert_eq!(rig.level(), [2000; 2]);
}

#[test]
fn every_rate_and_depth_keeps_its_pitch_and_length() {
    for (rate, channels, width) in [
        (8000, 1, 2),
        (11_025, 1, 1),
        (16_000, 2, 1),
        (22_050, 1, 2),
        (44_100, 2, 2),
        (48_000, 1, 3),
        (64_000, 2, 4),
    ] {
        let mut rig = Rig::new();
        let samples = sine(rate, 100.0, rate as usize);
        let sound = rig.add("tone.wav", reformatted(rate, &samples, channels, width));
        rig.mixer.play(sound, Channel::Local, HERE);
        let heard = rig.mix(SECOND + 100);
        // Interpolation delays the sound by up to three frames, in which the tone moves by 855.
        for (heard, wanted) in heard.iter().zip(sine(OUTPUT_RATE, 100.0, SECOND)) {
            assert!((heard[0] - wanted).abs() < 855 + 256, "{rate} Hz: {heard:?}, not {wanted}");
        }
        assert!(heard[SECOND + 4..].iter().all(|&frame| frame == [0; 2]), "{rate} Hz");
    }
}

#[test]
fn a_loop_goes_back_to_its_cue_without_a_click() {
    for rate in [11_025, 22_050, 44_100, 48_000] {
        // A fiftieth of a second of silence, then 8 whole waves of 150 Hz.
        let cue = rate as usize / 50;
        let samples = [vec![0; cue], sine(rate, 150.0, rate as usize * 8 / 150)].concat();
        let mut rig = Rig::new();
        let sound = rig.add("hum.wav", wav(rate, &samples, Some(cue as u32)));
        rig.mixer.play(sound, Channel::World, HERE);
        let heard = rig.mix(3 * SECOND);
        let steepest = 2e4 * TAU * 150.0 / SECOND as f32;
        let jump = heard.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).max().unwrap();
        assert!(f32::from(jump) < steepest * 1.1, "{rate} Hz jumps by {jump}");
        let waves = heard[SECOND..].windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0);
        assert_eq!(waves.count(), 300, "{rate} Hz");
    }
}

#[test]
fn how_the_output_is_cut_and_whether_it_was_heard_make_no_difference() {
    let [mut whole, mut cut] = [(); 2].map(|()| {
        let mut rig = Rig::new();
        for rate in [11_025, 22_050] {
            let sound =
                rig.add(&format!("{rate}.wav"), wav(rate, &sine(rate, 333.0, 777), Some(70)));
            rig.mixer.play(sound, Channel::World, Emitter::at(Vec3::new(500.0, 90.0, 0.0)));
        }
        rig
    });
    let (mut random, mut pieces) = (Random::new(1), Vec::new());
    while pieces.len() < SECOND {
        let longest = [7, 2500][random.below(2) as usize];
        pieces.extend(cut.mix(random.below(longest) as usize));
    }
    assert!(pieces == whole.mix(pieces.len()));

    cut.listen(Listener { origin: Vec3::splat(4000.0), ..EARS }, 0.0);
    assert_eq!(cut.mix(9999)[9998], [0; 2]);
    whole.mix(9999);
    cut.listen(EARS, 0.0);
    assert_eq!(cut.mix(500)[8..], whole.mix(500)[8..]);
}

#[test]
fn too_much_sound_clips_and_never_wraps() {
    for value in [i16::MAX, i16::MIN] {
        let mut rig = Rig::new();
        let (sound, right) = (rig.steady(value), Emitter::at(Vec3::new(0.0, -0.1, 0.0)));
        assert!(rig.mixer.add_static(sound, right));
        for _ in 0..MAX_VOICES {
            rig.mixer.play(sound, Channel::World, right);
        }
        assert!(rig.mix(2000)[8..].iter().all(|&frame| frame == [0, value]));
    }
}

#[test]
fn static_sounds_of_one_file_add_up_and_need_a_cue() {
    let mut rig = Rig::new();
    let (hum, plain) = (rig.steady(10_000), rig.add("plain.wav", wav(11_025, &[999; 99], None)));
    for (sound, x) in [(hum, 750.0), (plain, 0.0), (hum, -500.0), (hum, 1001.0)] {
        assert!(rig.mixer.add_static(sound, Emitter::at(Vec3::new(x, 0.0, 0.0))));
    }
    assert_near(rig.level(), [7500.0; 2]);
    assert_near(rig.mix(SECOND)[SECOND - 1], [7500.0; 2]);
    assert_eq!(rig.log(), "sound/plain.wav has no cue point, so it cannot loop.\n");
    rig.run("stopsound");
    assert_eq!(rig.level(), [0; 2]);
}

#[test]
fn wind_slews_at_100_a_second_to_three_tenths_of_the_leafs_level() {
    let mut rig = Rig::new();
    rig.platform.put("id1/sound/ambience/wind2.wav", wav(11_025, &[10_000; 50], Some(0)));
    // 0.3 × 26 is below 8, which counts as silence.
    for (leaf, seconds, wanted) in
        [(200, 0.25, 25.0), (200, 1.0, 60.0), (26, 0.5, 10.0), (26, 1.0, 0.0)]
    {
        rig.listen(Listener { ambient: [0, leaf], ..EARS }, seconds);
        assert_near(rig.level(), [wanted / 255.0 * 10_000.0; 2]);
    }
}

#[test]
fn play_and_playvol_take_names_without_their_extension() {
    let mut rig = Rig::new();
    let _ = [1000, 4000].map(|value| rig.steady(value));
    rig.run("play 1000 1000.wav");
    rig.run("playvol 4000 0.5");
    assert_near(rig.level(), [4000.0; 2]);
}

#[test]
fn an_evicted_sound_is_read_again() {
    let mut rig = Rig::with_memory(100_000);
    let sounds = [1, 2, 3, 4, 5, 6].map(|value| {
        rig.mix(0);
        rig.add(&format!("{value}.wav"), wav(22_050, &[value * 100; 10_000], None))
    });
    let read = rig.platform.bytes_read;
    rig.mix(0);
    rig.mixer.play(sounds[0], Channel::World, HERE);
    assert_eq!((rig.level(), rig.log()), ([100; 2], String::new()));
    assert_eq!(rig.platform.bytes_read - read, 44 + 20_000);
}

#[test]
fn a_missing_damaged_or_oversized_sound_is_named_once() {
    let mut rig = Rig::with_memory(10_000);
    rig.platform.put("id1/sound/junk.wav", *b"OggS and so on");
    rig.platform.put("id1/sound/big.wav", wav(11_025, &[1; 6000], None));
    for _ in 0..100 {
        rig.run("play gone junk big");
        assert_eq!(rig.level(), [0; 2]);
    }
    let log = rig.log();
    let starts =
        ["sound/gone.wav is missing", "sound/junk.wav is not a WAV", "sound/big.wav does not fit"];
    assert_eq!(log.lines().count(), 3, "{log}");
    assert!(log.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{log}");
}

#[test]
fn a_corrupted_file_is_played_or_refused_by_name() {
    let (mut random, mut rig) = (Random::new(7), Rig::new());
    let mut refused = 0;
    for _ in 0..3000 {
        let mut file =
            wav(32_000, &sine(32_000, 900.0, random.below(40) as usize), Some(random.below(40)));
        for _ in 0..=random.below(3) {
            file[random.below(80) as usize] =
                [0, 1, 2, 8, 24, random.bits() as u8][random.below(6) as usize];
        }
        rig.with_assets(|mixer, assets, _| {
            mixer.reset();
            assets.reset();
            assets.mount_folder(b"id1").unwrap();
        });
        let sound = rig.add("bad.wav", file);
        rig.mixer.play(sound, Channel::World, HERE);
        rig.mixer.play(sound, Channel::World, HERE);
        rig.mix(300);
        refused += usize::from(rig.log().starts_with("sound/bad.wav"));
    }
    assert!((300..2700).contains(&refused), "{refused}");
}

#[test]
fn every_shared_sound_loads_in_two_megabytes() {
    let Some(data) = shared_data() else { return };
    let mut rig = Rig::with_memory(2 << 20);
    for (index, path) in files_under(&data.join("id1/sound"), "wav").iter().enumerate() {
        rig.mix(0);
        rig.add(&format!("{index}.wav"), std::fs::read(path).unwrap());
        assert_eq!(rig.log(), "", "{}", path.display());
    }
}

#[test]
fn under_water_a_high_note_is_lost_and_a_low_one_is_kept() {
    // One pole with its corner at 453 Hz passes 1/√(1 + (f/453)²).
    for (hertz, setting, share) in [(100.0, 1.0, 0.976), (2000.0, 1.0, 0.221), (2000.0, 0.0, 1.0)] {
        let mut rig = Rig::new();
        let sound = rig.add("note.wav", wav(22_050, &sine(22_050, hertz, 22_050), Some(0)));
        rig.console.vars.set_number(Var::SndMuffle, setting);
        rig.mixer.play(sound, Channel::World, HERE);
        let [dry, wet, dry_again] = [false, true, false].map(|is_submerged| {
            rig.listen(Listener { is_submerged, ..EARS }, 0.0);
            let frames = rig.mix(SECOND / 5);
            frames[SECOND / 10..]
                .iter()
                .map(|frame| f32::from(frame[0]).powi(2))
                .sum::<f32>()
                .sqrt()
        });
        assert!((wet / dry - share).abs() < 0.01, "{hertz} Hz keeps {}", wet / dry);
        assert!((dry_again / dry - 1.0).abs() < 0.001);
    }
}

#[test]
fn a_sound_that_is_converted_a_little_each_frame_starts_late_and_is_the_same() {
    let samples = sine(44_100, 300.0, 40_000);
    for (rate, channels, width) in [
        (11_025, 1, 1),
        (22_050, 1, 2),
        (22_050, 2, 2),
        (44_100, 1, 2),
        (48_000, 2, 1),
        (16_000, 1, 3),
    ] {
        let [at_once, spread] = [None, Some(1000)].map(|slow_tick| {
            let mut rig = Rig::new();
            rig.platform.put("id1/sound/a.wav", reformatted(rate, &samples, channels, width));
            rig.platform.slow_tick = slow_tick;
            rig.with_assets(|mixer, assets, console| mixer.play_local(b"a.wav", assets, console));
            let frames = (0..160).map(|_| {
                rig.with_assets(|_, assets, _| assets.enter(Phase::Playing));
                rig.mix(2048)
            });
            let frames: Vec<_> = frames.collect();
            let late = frames.iter().take_while(|it| it.iter().all(|&it| it == [0; 2])).count();
            (frames[late..late + 100].concat(), late, rig.library.reads_in_play.blocking)
        });
        assert!(at_once.0 == spread.0, "{rate} {channels} {width}");
        assert!(at_once.1 == 0 && spread.1 >= 4 && spread.2 == 0, "{} {}", spread.1, spread.2);
    }
}
