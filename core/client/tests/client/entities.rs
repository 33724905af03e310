//! Joining a level, and what becomes of its entities.

use temblor_base::{Angles, Vec3};
use temblor_client::SignonPhase;
use temblor_protocol::ServerMessage as M;
use temblor_protocol::{
    EntityState, EntityUpdate, Impact, Names, ServerInfo, Sound, TempEntity, effect,
};

use crate::rig::{HALL, LEVEL, Rig, assert_close, model, state, tick, update};

fn walker(x: f32, frame: u16) -> EntityState {
    EntityState { frame, ..state(model::WALKER, Vec3::new(x, 0.0, 0.0)) }
}

#[test]
fn a_level_loads_in_steps_and_is_played_from_its_first_entity() {
    let mut rig = Rig::built_in();
    rig.with(|client, _, host| client.connect(host.mixer));
    rig.receive(&[M::ServerInfo(LEVEL), M::SetView(1)]).unwrap();
    let mut progress = Vec::new();
    while rig.client.signon_phase() == SignonPhase::Loading {
        progress.push(rig.with(|client, _, host| client.load_step(host)).unwrap());
    }
    while progress.last() < Some(&2.0) {
        progress.push(1.0 + rig.with(|client, _, host| client.load_sounds(host)));
    }
    assert!(progress.len() > 2 && progress.is_sorted() && progress.contains(&1.0));
    assert!(
        rig.client.signon_phase() == SignonPhase::Joining
            && rig.client.scene(&rig.console.vars).is_none()
    );
    rig.tick(1.0, &[]);
    assert_eq!(
        (rig.client.signon_phase(), rig.client.map().stem()),
        (SignonPhase::Playing, &b"start"[..])
    );
    assert!(rig.log().ends_with("\nThe Hall\n"), "the built-in game gives no warning");
    rig.receive(&[M::Disconnect]).unwrap();
    assert_eq!(rig.client.signon_phase(), SignonPhase::Disconnected);
}

#[test]
fn a_missing_model_ends_the_load_and_a_missing_sound_only_warns() {
    let mut rig = Rig::built_in();
    for (models, error) in [
        (&b"maps/start.bsp\0progs/gone.mdl\0"[..], "progs/gone.mdl is missing."),
        (b"progs/gun.mdl\0", "progs/gun.mdl is not a level."),
        (b"", "The server is damaged: it names no level. Copy it again."),
    ] {
        let joined = rig.join(ServerInfo { models: Names(models), ..LEVEL });
        assert_eq!(joined.unwrap_err().to_string(), error);
        assert_eq!(rig.client.signon_phase(), SignonPhase::Disconnected);
    }
    rig.join(ServerInfo { sounds: Names(b"gone.wav\0"), ..LEVEL }).unwrap();
    assert!(rig.log().ends_with("sound/gone.wav is missing.\n"));
}

#[test]
fn absent_fields_come_from_the_baseline_and_an_absent_entity_is_hidden() {
    let usual = EntityState { skin: 1, ..walker(64.0, 3) };
    let mut rig = Rig::playing(&[M::Baseline { entity: 300, state: usual }]);
    let sent = |state| M::Entity(EntityUpdate::between(300, &usual, &state, 0, false));
    let seen = rig.tick(1.1, &[sent(EntityState { skin: 1, ..walker(80.0, 5) })]).entities[0];
    assert_eq!((seen.origin.x, seen.frame, seen.skin), (80.0, 5, 1));
    let seen = rig.tick(1.2, &[sent(usual)]).entities[0];
    assert_eq!((seen.origin.x, seen.frame, seen.skin), (64.0, 3, 1));
    assert!(rig.tick(1.3, &[]).entities.is_empty());
}

#[test]
fn entities_keep_their_own_state_while_others_come_and_go() {
    let mut rig = Rig::playing(&[M::StaticEntity(walker(1.0, 0))]);
    let mut random = temblor_base::Random::new(3);
    for step in 1..100 {
        let numbers: Vec<u16> = (2..40).filter(|_| random.below(3) > 0).collect();
        let sent = |&number: &u16| update(number, walker(number.into(), 0), 0, true);
        let scene = rig.tick(step as f32 * 0.03, &numbers.iter().map(sent).collect::<Vec<_>>());
        let mut seen: Vec<u16> = scene.entities.iter().map(|seen| seen.origin.x as u16).collect();
        seen.sort_unstable();
        assert_eq!(seen, [&[1], &numbers[..]].concat());
    }
}

#[test]
fn a_monsters_step_is_spread_over_a_tenth_of_a_second_unless_classic() {
    for (settings, wanted) in [("r_lerpmove 1", [0.0, 5.0, 20.0]), ("r_lerpmove 0", [20.0; 3])] {
        let mut rig = Rig::playing(&[]);
        rig.run(settings);
        rig.tick(1.9, &[update(2, walker(0.0, 0), 0, true)]);
        for (time, x) in [2.0, 2.025, 2.2].into_iter().zip(wanted) {
            let scene = rig.tick(time, &[update(2, walker(20.0, 0), 0, true)]);
            assert_close(scene.entities[0].origin, [x, 0.0, 0.0]);
        }
    }
}

#[test]
fn frames_blend_over_a_tenth_of_a_second_but_not_into_or_out_of_a_muzzle_flash() {
    let mut rig = Rig::playing(&[]);
    for (time, frame, effects, previous, percent) in [
        (1.9, 1, 0, 1, 100.0),
        (2.0, 2, 0, 1, 0.0),
        (2.04, 2, 0, 1, 40.0),
        (2.1, 3, effect::MUZZLE_FLASH, 3, 100.0),
        (2.2, 4, 0, 4, 100.0),
        (2.3, 5, 0, 4, 0.0),
    ] {
        let seen = rig.tick(time, &[update(2, walker(0.0, frame), effects, true)]).entities[0];
        assert_eq!(
            (seen.previous_frame, (seen.blend * 100.0).round()),
            (previous, percent),
            "{time}"
        );
    }
    rig.run("r_lerpmodels 0");
    let seen = rig.tick(2.31, &[update(2, walker(0.0, 6), 0, true)]).entities[0];
    assert_eq!((seen.previous_frame, seen.frame, seen.blend), (6, 6, 1.0));
}

#[test]
fn pickups_spin_at_100_degrees_a_second() {
    let mut rig = Rig::playing(&[]);
    let scene = rig.tick(4.0, &[update(2, state(model::PICKUP, HALL), 0, false)]);
    assert_close(scene.entities[0].angles, Angles::new(0.0, 40.0, 0.0));
}

#[test]
fn other_players_wear_their_colours_and_are_never_quite_black() {
    let mut rig = Rig::built_in();
    rig.join(ServerInfo { max_clients: 2, ..LEVEL }).unwrap();
    let dressed = EntityState { colormap: 2, ..walker(0.0, 0) };
    let colours = M::PlayerColors { player: 1, colors: 0x4d };
    let scene = rig
        .tick(1.0, &[colours, update(2, dressed, 0, false), update(3, walker(0.0, 0), 0, false)]);
    let looks: Vec<_> =
        scene.entities.iter().map(|seen| (seen.colours, seen.least_light)).collect();
    assert_eq!(looks, [(Some(0x4d), 8), (None, 0)]);
}

#[test]
fn what_a_full_table_drops_is_counted() {
    let mut rig = Rig::playing(&[]);
    let crowd: Vec<_> =
        (2..=648).chain([40_000]).map(|number| update(number, walker(0.0, 0), 0, false)).collect();
    assert_eq!(rig.tick(1.1, &crowd).entities.len(), 639);
    assert_eq!((rig.client.take_overflows(), rig.client.take_overflows()), (9, 0));
}

#[test]
fn a_style_steps_ten_times_a_second_at_22_a_letter() {
    let mut rig = Rig::playing(&[M::LightStyle { index: 5, pattern: b"amz" }]);
    let levels = [3.01, 3.09, 3.11, 3.21, 3.31].map(|time| rig.tick(time, &[]).styles[5]);
    assert_eq!((levels, rig.scene().styles[6]), ([0, 0, 264, 550, 0], 256));
}

#[test]
fn prints_and_stuffed_text_reach_the_console() {
    let mut rig = Rig::playing(&[]);
    rig.receive(&[M::Print(b"You got it\n"), M::StuffText(b"b"), M::StuffText(b"f\n")]).unwrap();
    assert_eq!(rig.log(), "You got it\n");
    assert!(rig.console.next_command().unwrap().is("bf"));
}

#[test]
fn sounds_are_heard_from_the_eye_until_they_are_stopped() {
    let mut rig = Rig::playing(&[]);
    rig.run("volume 1");
    let origin = HALL + Vec3::new(0.0, -250.0, 22.0);
    let sound = Sound { entity: 7, channel: 2, sound: 1, volume: 255, attenuation: 128, origin };
    rig.receive(&tick(1.1, &[M::Sound(sound)])).unwrap();
    // Half of it has faded away, and the rest is all in the right ear.
    assert_eq!(rig.mix(16)[15], [0, 10_000]);
    let hum = M::StaticSound { origin, sound: 1, volume: 64, attenuation: 0 };
    rig.receive(&[M::StopSound { entity: 7, channel: 2 }, hum]).unwrap();
    let [left, right] = rig.mix(16)[15];
    assert!(left == 0 && (right - 5000).abs() < 50, "{left} {right}");
}

#[test]
fn a_short_teleport_is_not_blended_and_only_the_players_own_warps_the_view() {
    let flash = |origin| M::TempEntity(TempEntity::Impact(Impact::Teleport, origin));
    let mut rig = Rig::playing(&[]);
    rig.tick(1.9, &[update(2, walker(0.0, 0), 0, true)]);
    let flashes = [flash(Vec3::new(96.0, 0.0, 0.0)), flash(HALL)];
    let scene = rig.tick(2.0, &[flashes[0], flashes[1], update(2, walker(64.0, 0), 0, true)]);
    assert_eq!((scene.entities[0].origin.x, scene.extras.warp), (64.0, 0.0));

    let there = HALL + Vec3::new(300.0, 0.0, 0.0);
    let arrival = update(1, state(model::WALKER, there), 0, false);
    assert_eq!(rig.tick(2.1, &[arrival, flash(there)]).extras.warp, 1.0);
    assert_eq!(rig.tick(2.8, &[arrival]).extras.warp, 0.0);
}

#[test]
fn a_rocket_leaves_no_trail_across_a_teleport() {
    let mut rig = Rig::playing(&[]);
    let rocket = |x| update(2, state(model::ROCKET, Vec3::new(x, 0.0, 0.0)), 0, false);
    rig.tick(1.1, &[rocket(0.0)]);
    assert_eq!(rig.tick(1.2, &[rocket(500.0)]).particles.len(), 0);
    assert_eq!(rig.tick(1.3, &[rocket(530.0)]).particles.len(), 10);
}

#[test]
fn a_muzzle_flash_in_a_tick_that_no_frame_shows_is_not_blended_either() {
    let mut rig = Rig::playing(&[]);
    rig.tick(1.9, &[update(2, walker(0.0, 1), 0, true)]);
    rig.receive(&tick(2.0, &[update(2, walker(0.0, 2), effect::MUZZLE_FLASH, true)])).unwrap();
    let seen = rig.tick(2.02, &[update(2, walker(0.0, 2), 0, true)]).entities[0];
    assert_eq!((seen.previous_frame, seen.frame), (2, 2));
}

#[test]
fn a_sound_keeps_its_place_on_its_entity_but_does_not_pass_to_the_next_of_that_number() {
    for (setting, heard) in [("snd_follow 1", [10_000, 0]), ("snd_follow 0", [0, 10_000])] {
        let mut rig = Rig::playing(&[]);
        rig.run("volume 1");
        rig.run(setting);
        // As a door's does, the sound starts far from its entity's origin.
        let origin = HALL + Vec3::new(0.0, -250.0, 22.0);
        let sound =
            Sound { entity: 7, channel: 2, sound: 1, volume: 255, attenuation: 128, origin };
        let at = |model, y| update(7, state(model, Vec3::new(0.0, y, 0.0)), 0, false);
        rig.tick(1.1, &[M::Sound(sound), at(model::WALKER, 0.0)]);
        rig.tick(1.2, &[at(model::WALKER, 500.0)]);
        assert_eq!(rig.mix(16)[15], heard);
        rig.tick(1.3, &[]);
        rig.tick(1.4, &[at(model::PICKUP, 3000.0)]);
        assert_eq!(rig.mix(16)[15], heard);
    }
}

#[test]
fn a_demos_baselines_are_kept_whether_they_come_with_its_level_or_after_it() {
    let baseline = |entity: u16| M::Baseline { entity, state: walker(entity.into(), 0) };
    let mut rig = Rig::built_in();
    rig.with(|client, _, host| {
        host.assets.begin_level();
        client.connect(host.mixer);
    });
    let early: Vec<_> =
        [M::ServerInfo(LEVEL), M::SetView(1)].into_iter().chain((2..1502).map(baseline)).collect();
    rig.receive(&early).unwrap();
    rig.load().unwrap();
    rig.receive(&Vec::from_iter((1502..4096).map(baseline))).unwrap();
    let unchanged = [2, 1501, 4095].map(|number| {
        let state = walker(number.into(), 0);
        M::Entity(EntityUpdate::between(number, &state, &state, 0, false))
    });
    let scene = rig.tick(1.1, &unchanged);
    let places = Vec::from_iter(scene.entities.iter().map(|it| it.origin.x));
    assert_eq!(places, [2.0, 1501.0, 4095.0]);
}
