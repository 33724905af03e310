//! Demos: made up, real and damaged.

use temblor_base::{Angles, Random, Vec3};
use temblor_client::{ClientError, Feed, SignonPhase};
use temblor_protocol::ServerMessage as M;
use temblor_protocol::{Beam, EntityState, Impact, ServerInfo, TempEntity};
use temblor_testkit::{MemoryPlatform, files_under, shared_data};

use crate::rig::{HALL, LEVEL, Rig, assert_close, demo_file, model, state, tick, update};

/// A level in which, a sixteenth of a second apart, an entity is at each `x` and both it and the
/// player face each yaw.
fn tour(stops: &[(f32, f32)]) -> Vec<(Angles, Vec<M<'static>>)> {
    let ticks = stops.iter().zip(0..).map(|(&(x, yaw), index)| {
        let angles = Angles::new(0.0, yaw, 0.0);
        let entity = EntityState { angles, ..state(model::WALKER, Vec3::new(x, 0.0, 0.0)) };
        (angles, tick(1.0 + index as f32 / 16.0, &[update(2, entity, 0, false)]))
    });
    [(Angles::ZERO, vec![M::ServerInfo(LEVEL), M::SetView(1)])].into_iter().chain(ticks).collect()
}

fn count_frames(rig: &mut Rig, name: &str, feed: Feed, seconds: f32) -> Result<usize, ClientError> {
    rig.open(name, feed)?;
    let mut frames = 0;
    while rig.play(seconds)? {
        rig.mix(64);
        frames += 1;
    }
    Ok(frames)
}

fn shared_game() -> Option<Rig> {
    let (data, mut platform) = (shared_data()?, MemoryPlatform::default());
    for extension in ["bsp", "mdl", "spr", "wav", "lmp", "wad", "dem"] {
        for path in files_under(&data.join("id1"), extension) {
            let name = path.strip_prefix(&data).unwrap().to_str().unwrap().replace('\\', "/");
            platform.put(&name, std::fs::read(&path).unwrap());
        }
    }
    Some(Rig::of(platform))
}

#[test]
fn playback_blends_between_ticks_the_short_way_round_but_not_across_a_teleport() {
    let mut rig = Rig::built_in();
    rig.platform
        .put("id1/tour.dem", demo_file(&tour(&[(0.0, 135.0), (40.0, -135.0), (141.0, -135.0)])));
    rig.open("tour", Feed::Demo).unwrap();
    rig.play(0.0).unwrap();
    rig.play(0.1).unwrap();
    for (x, yaw) in [(10.0, 157.5), (20.0, 180.0), (30.0, 202.5), (40.0, 225.0), (141.0, 225.0)] {
        assert!(rig.play(1.0 / 64.0).unwrap());
        let (scene, facing) = (rig.scene(), Angles::new(0.0, yaw, 0.0).axes().forward);
        assert_close(scene.entities[0].origin, [x, 0.0, 0.0]);
        assert_close(scene.entities[0].angles.axes().forward, facing);
        assert_close(scene.camera.angles.axes().forward, facing);
    }
}

#[test]
fn a_demo_can_go_on_to_another_level_in_the_same_memory() {
    let mut rig = Rig::built_in();
    let level = tour(&[(0.0, 0.0); 6]);
    let tops = [1, 3].map(|levels| {
        let blocks: Vec<_> = level.iter().cycle().take(levels * level.len()).cloned().collect();
        rig.platform.put("id1/long.dem", demo_file(&blocks));
        // The tick that completes the joining shares a frame with the next.
        assert_eq!(count_frames(&mut rig, "long.dem", Feed::Timedemo, 0.0), Ok(levels * 5));
        rig.library.memory.top()
    });
    assert_eq!((tops[0], rig.platform.open_files()), (tops[1], 0));
}

#[test]
fn a_block_can_be_longer_than_a_read() {
    let mut rig = Rig::built_in();
    let mut blocks = tour(&[(0.0, 0.0), (0.0, 0.0), (7.0, 0.0)]);
    blocks[3].1.splice(0..0, vec![M::Nop; 60_000]);
    rig.platform.put("id1/wide.dem", demo_file(&blocks));
    rig.open("wide", Feed::Timedemo).unwrap();
    assert_eq!([rig.play(0.0), rig.play(0.0)], [Ok(true); 2]);
    assert_eq!(rig.scene().entities[0].origin.x, 7.0);
}

#[test]
fn other_protocols_and_damaged_demos_are_refused_by_name() {
    let good = demo_file(&tour(&[(0.0, 0.0); 3]));
    let patched =
        |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    let mut rig = Rig::built_in();
    assert_eq!(rig.open("gone", Feed::Demo).unwrap_err().to_string(), "gone.dem is missing.");
    for (file, complaint) in [
        (patched(20, &3504i32.to_le_bytes()), "uses protocol 3504"),
        (patched(19, &[99]), "has a message of unknown kind 99"),
        (patched(3, &[255; 4]), "has a block of"),
        (patched(0, b"PK"), "is not a demo"),
        (Vec::new(), "is not a demo"),
        (good[..3].to_vec(), "is cut short"),
        (good[..good.len() - 1].to_vec(), "is cut short"),
    ] {
        rig.platform.put("id1/bad.dem", file);
        let error = count_frames(&mut rig, "bad", Feed::Timedemo, 0.0).unwrap_err().to_string();
        assert!(error.starts_with(&format!("bad.dem {complaint}")), "{error}");
        assert_eq!(
            (rig.client.signon_phase(), rig.platform.open_files()),
            (SignonPhase::Disconnected, 0)
        );
    }
}

#[test]
fn a_corrupted_demo_plays_or_is_refused() {
    let mut blocks = tour(&[(0.0, 0.0); 8]);
    blocks[0].1[0] = M::ServerInfo(ServerInfo { max_clients: 4, deathmatch: true, ..LEVEL });
    let extras = [
        M::PlayerName { player: 1, name: b"other" },
        M::StaticSound { origin: HALL, sound: 1, volume: 255, attenuation: 64 },
        M::StaticEntity(state(model::PICKUP, HALL)),
        M::LightStyle { index: 0, pattern: b"abc" },
        M::Stat { index: 12, value: i32::MAX },
        M::Damage { armor: 1, blood: 2, from: HALL },
        M::TempEntity(TempEntity::Impact(Impact::Explosion, HALL)),
        M::TempEntity(TempEntity::Beam {
            kind: Beam::Lightning2,
            entity: 3,
            start: HALL,
            end: -HALL,
        }),
        update(9, state(model::ROCKET, HALL), 15, true),
        M::CenterPrint(b"one\ntwo"),
        M::Finale(b"three"),
        M::Intermission,
    ];
    blocks.iter_mut().zip(4..).for_each(|(block, count)| block.1.extend(&extras[..count]));
    let (good, mut rig, mut random) = (demo_file(&blocks), Rig::built_in(), Random::new(11));
    rig.run("+showscores");
    let mut played = 0;
    for round in 0..1500 {
        let mut file = good.clone();
        for _ in 0..=random.below(4) {
            let byte = [0, 127, 255, random.bits() as u8][random.below(4) as usize];
            file[random.below(good.len() as u32) as usize] = byte;
        }
        rig.platform.put("id1/bad.dem", file);
        let feed = [Feed::Demo, Feed::Timedemo][round % 2];
        played += usize::from(count_frames(&mut rig, "bad", feed, 0.04).is_ok());
    }
    assert!((150..1350).contains(&played), "{played}");
}

#[test]
fn random_messages_never_panic() {
    let (mut rig, mut random) = (Rig::playing(&[]), Random::new(13));
    let mut accepted = 0;
    for _ in 0..4000 {
        if rig.client.signon_phase() != SignonPhase::Playing {
            rig.join(LEVEL).unwrap();
            rig.tick(1.0, &[]);
        }
        let mut bytes: Vec<u8> =
            (0..40).map(|_| (random.bits() >> random.below(32)) as u8).collect();
        bytes[0] = if random.below(3) == 0 { bytes[0] | 128 } else { random.below(35) as u8 };
        let mut reader = temblor_protocol::Reader::new(&bytes, temblor_protocol::Protocol::DEMO);
        if let Some(Ok(_)) = reader.next() {
            let first = &bytes[..bytes.len() - reader.rest().len()];
            accepted +=
                usize::from(rig.with(|client, _, host| client.receive(first, host)).is_ok());
            rig.frame(0.02);
            rig.mix(32);
        }
    }
    assert!(accepted > 3000, "{accepted}");
}

#[test]
fn the_shared_timedemos_have_as_many_frames_as_in_other_engines() {
    let Some(mut rig) = shared_game() else { return };
    for (name, frames) in [("demo1", 1357), ("demo2", 1359), ("demo3", 1352)] {
        // The first frame, which includes the loading, is not counted.
        assert_eq!(count_frames(&mut rig, name, Feed::Timedemo, 0.0), Ok(1 + frames));
        let log = rig.log();
        assert!(!log.contains("sound/") && rig.client.take_overflows() == 0, "{log}");
    }
}

#[test]
fn a_shared_demo_lasts_44_seconds_at_any_rate_and_reads_only_itself_meanwhile() {
    let Some(mut rig) = shared_game() else { return };
    for rate in [15, 60, 225] {
        rig.open("demo1", Feed::Demo).unwrap();
        rig.play(0.0).unwrap();
        let (read, mut sound) = (rig.platform.bytes_read, Vec::new());
        while rig.play(1.0 / rate as f32).unwrap() {
            sound.extend(rig.mix(44_100 / rate));
        }
        assert_eq!(sound.len() / 44_100, 44, "{rate} fps");
        assert!(rig.platform.bytes_read - read < rig.platform.get("id1/demo1.dem").unwrap().len());
        let loudest = sound.iter().map(|frame| frame[0].unsigned_abs()).max().unwrap();
        // Every other frame is half way between two, so only a wrap could jump by more than half.
        let jump = sound.windows(2).map(|pair| pair[0][0].abs_diff(pair[1][0])).max().unwrap();
        assert!(loudest > 10_000 && jump <= 32_768, "{loudest} {jump}");
    }
}
