//! A tape of each game on each kind of device, with music, through a sleep and a HOME.

use temblor_device::Profile;
use temblor_testkit::{checkout, is_thorough};
use temblor_tests::{Device, TestDir, shared_game};

use super::{BEGUN, TONES, gaps};

/// The screen's frames after the level's start at which the PSP sleeps, and has its HOME menu up.
const SLEEP: u32 = 60;
const HOME: [u32; 2] = [200, 230];
/// The seconds after either in which the sound may break: the stick takes most of one to wake.
const RECOVERY: f64 = 1.3;
/// A list with fewer vertices is a loading screen's. Music waits during a load, as for a lift ride's floor.
const LEAST_VERTICES: u64 = 100;

fn assert_plays(profile: Profile, test_dir: &TestDir, game: &str, tape: &str, start: &str) {
    let Some(device) = Device::find() else { return };
    test_dir.copy(&checkout().join("tests/tapes").join(tape), tape);
    test_dir.write(&format!("{game}/music/tones.mp3"), TONES);
    let arguments = format!("--game {game} --tape {tape} {start} +wait +music tones +echo {BEGUN}");
    let device = device.model(profile).after(BEGUN, SLEEP, "sleep");
    let device = device.after(BEGUN, HOME[0], "home").after(BEGUN, HOME[1], "back");
    let psp = device.run(test_dir, &arguments).succeeded();

    let record = &psp.record;
    assert_eq!((record.underruns, record.sleeps, record.clock_mhz), (0, 1, 333));
    assert!(record.most_open_files <= 8, "{} files were open", record.most_open_files);
    let desktop = test_dir.run_on_desktop(&format!("--no-draw {arguments}")).succeeded();
    assert_eq!(psp.report().state_hash, desktop.report().state_hash);

    let began = record.frame_of(BEGUN).expect("the level begins");
    let first_sound = f64::from(record.frames) / 60.0 - psp.sound.len() as f64 / 44_100.0;
    let time_of = |frame: u32| f64::from(frame) / 60.0 - first_sound;
    let breaks = [SLEEP, HOME[0]].map(|frame| time_of(began + frame));
    // A load lasts from the picture before its screens to the one after.
    let lists = record.lists.windows(3).filter(|lists| lists[0].0 > began);
    let loads = lists.filter(|lists| lists[1].1.vertices < LEAST_VERTICES);
    let loads = Vec::from_iter(loads.map(|it| time_of(it[0].0) - 0.1..time_of(it[2].0) + 0.1));
    assert!(loads.len() < record.lists.len() / 20, "{} loading screens", loads.len());
    let is_excused = |gap: f64| {
        breaks.iter().any(|at| (-0.1..RECOVERY).contains(&(gap - at)))
            || loads.iter().any(|load| load.contains(&gap))
    };
    let music_began = time_of(began + 20);
    let gaps: Vec<_> = gaps(&psp.sound).into_iter().filter(|&gap| gap > music_began).collect();
    assert!(gaps.len() >= 2, "the music did not come back twice: {gaps:?}");
    assert!(gaps.iter().all(|&gap| is_excused(gap)), "gaps at {gaps:?} s, {breaks:?}, {loads:?}");
}

fn quake(profile: Profile) {
    let Some(test_dir) = shared_game() else { return };
    assert_plays(profile, &test_dir, "id1", "lq_e0m1.tape", "+map lq_e0m1");
}

fn strike(profile: Profile) {
    assert_plays(profile, &TestDir::new(), "strike", "strike.tape", "+bots 9 +map kasbah");
}

/// The whole tape takes a minute, so the later models usually play its first tenth.
fn tower(profile: Profile) {
    let limit = if profile == Profile::Psp1000 || is_thorough() { "" } else { "--frames 480" };
    assert_plays(profile, &TestDir::new(), "tower", "tower.tape", &format!("{limit} +tower_new 1"));
}

macro_rules! on_each {
    ($($module:ident: $profile:ident),*) => {$(
        mod $module {
            use temblor_device::Profile::$profile;

            #[test]
            fn librequake_plays_with_no_fault_and_no_underrun() {
                super::quake($profile);
            }

            #[test]
            fn strike_plays_with_no_fault_and_no_underrun() {
                super::strike($profile);
            }

            #[test]
            fn tower_plays_with_no_fault_and_no_underrun() {
                super::tower($profile);
            }
        }
    )*};
}

on_each!(psp_1000: Psp1000, with_plugin: Psp1000WithPlugin, psp_2000: Psp2000, vita: Vita);
