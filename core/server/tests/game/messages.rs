//! What the client hears, and what it says.

use temblor_base::{Angles, Vec3};
use temblor_protocol::ServerMessage::{self, *};
use temblor_protocol::{self as protocol, EntityState, effect};
use temblor_server::Arrival;

use crate::rig::{PLAYER, Rig, TEST_PROGS};
use crate::{HALL, assert_near, probe};

/// The messages of one more tick.
fn next_tick(rig: &mut Rig) -> Vec<ServerMessage<'_>> {
    rig.forget();
    rig.run(1);
    rig.heard()
}

fn entities_in_sight(rig: &mut Rig) -> Vec<u16> {
    let number = |message| if let Entity(update) = message { Some(update.entity) } else { None };
    next_tick(rig).into_iter().filter_map(number).collect()
}

fn own_state(rig: &mut Rig) -> protocol::ClientData {
    let data = |message| if let ClientData(data) = message { Some(data) } else { None };
    next_tick(rig).into_iter().find_map(data).unwrap()
}

#[test]
fn joining_takes_three_exchanges_and_then_each_tick_starts_with_the_time() {
    let mut rig = Rig::new();
    rig.load("start", Arrival::NewGame).unwrap();
    let [Limits(_), ServerInfo(info), Music { .. }, SetView(1), Signon(1)] =
        next_tick(&mut rig)[..]
    else {
        panic!("{:?}", rig.heard());
    };
    assert_eq!((info.title, info.max_clients), (&b"The Proving Yard"[..], 1));
    assert!(info.models.iter().take(3).eq([&b"maps/start.bsp"[..], b"*1", b"*2"]));
    assert!(matches!(next_tick(&mut rig)[..], [Baseline { .. }, .., Signon(2)]));

    let third = next_tick(&mut rig);
    assert!(matches!(third[..], [Time(_), PlayerName { name: b"player", .. }, .., Signon(3)]));
    assert!(third.contains(&LightStyle { index: 0, pattern: b"m" }));
    assert!(third.contains(&Stat { index: protocol::stat::TOTAL_SECRETS, value: 1 }));

    // Time starts at 1, and the first three ticks take a tenth of a second each.
    let [Time(time), ClientData(_), Entity(own), ..] = next_tick(&mut rig)[..] else { panic!() };
    assert_near(time, 1.3 + 3.0 / 60.0, 1e-6);
    assert_eq!(own.entity, 1);
}

#[test]
fn the_game_can_put_messages_together_itself_for_any_audience() {
    let mut rig = Rig::hall(
        HALL,
        &(probe("ProbeMessages", r#"origin "8 0 0" maxs "0 0 32""#)
            + r#"{ classname probe_scenery origin "1 2 3" }"#),
    );
    rig.run(30);
    let (heard, place) = (rig.heard(), Vec3::new(1.0, 2.0, 3.0));
    let origin = Vec3::new(8.0, 0.0, 16.0);
    for message in [
        StaticSound { origin: place, sound: 3, volume: 127, attenuation: 192 },
        Music { track: 8, repeat: 9 },
        SetView(3),
        SetAngles(Angles::new(45.0, -90.0, -90.0)),
        Stat { index: 12, value: -70_000 },
        Finale(b"The end"),
        StopSound { entity: 300, channel: 2 },
        CenterPrint(b"middle"),
        StuffText(b"bf\n"),
        LightStyle { index: 40, pattern: b"az" },
        Particles { origin: place, direction: Vec3::UP, count: 20, color: 73 },
        Sound(protocol::Sound {
            entity: 3,
            channel: 4,
            sound: 7,
            volume: 127,
            attenuation: 192,
            origin,
        }),
    ] {
        assert_eq!(heard.iter().filter(|&&it| it == message).count(), 1, "{message:?}");
    }
    rig.exec("");
    assert_eq!(
        rig.log(),
        "The game plays \"never/precached.wav\" without precaching it.\nqueued\n"
    );
}

#[test]
fn only_entities_with_a_model_that_might_be_seen_are_sent() {
    let mut rig = Rig::hall(
        HALL,
        r#"{ classname probe model progs/player.mdl origin "-100 0 24" }
           { classname probe model progs/player.mdl origin "432 -700 24" }
           { classname trigger_once model *3 }
           { classname probe model progs/player.mdl origin "-200 0 24" }"#,
    );
    rig.vm(|vm| vm[temblor_quakec::Entity(6)].model = temblor_quakec::StringRef::NULL);
    assert_eq!(entities_in_sight(&mut rig), [1, 3]);
    rig.place(Vec3::new(400.0, -700.0, 24.0), 0.0);
    assert_eq!(entities_in_sight(&mut rig), [1, 4]);
}

#[test]
fn an_update_and_its_baseline_give_the_entitys_state() {
    let keys = r#"model progs/player.mdl origin "-100 8 24" angle 90 skin 2 frame 5 movetype 8"#;
    let mut rig = Rig::hall(HALL, &format!("{{ classname probe {keys} }}"));
    let is_its = |it| if let Baseline { entity: 3, state } = it { Some(state) } else { None };
    let baseline = rig.heard().into_iter().find_map(is_its).unwrap();
    rig.vm(|vm| vm[temblor_quakec::Entity(3)].velocity.x = 60.0);
    let [.., Entity(update)] = next_tick(&mut rig)[..] else { panic!() };
    let (origin, angles) = (Vec3::new(-99.0, 8.0, 24.0), Angles::new(0.0, 90.0, 0.0));
    // The player's model is the first after the world and its nine submodels.
    let expected =
        EntityState { origin, angles, model: 11, frame: 5, skin: 2, ..EntityState::default() };
    assert_eq!(update.apply(&baseline), expected);
}

#[test]
fn a_muzzle_flash_and_damage_are_sent_once() {
    let mut rig = Rig::hall(HALL, "");
    rig.wish.attack = true;
    rig.vm(|vm| (vm[PLAYER].dmg_take, vm[PLAYER].dmg_save) = (7.0, 3.0));
    for is_first in [true, false] {
        let heard = next_tick(&mut rig);
        let flashes = |it: &_| matches!(it, Entity(own) if own.effects == effect::MUZZLE_FLASH);
        assert_eq!(heard.iter().any(flashes), is_first);
        assert_eq!(
            heard.iter().any(|it| matches!(it, Damage { armor: 3, blood: 7, .. })),
            is_first
        );
    }
}

#[test]
fn a_players_own_state_carries_the_runes_in_its_top_bits() {
    let mut rig = Rig::hall(HALL, "");
    rig.run(10);
    rig.vm(|vm| vm.globals_mut().serverflags = 5.0);
    let data = own_state(&mut rig);
    assert_eq!(
        (data.items, data.health, data.ammo, data.on_ground),
        (5 << 28 | 257, 100, 25, true)
    );
    assert_eq!((data.view_height, data.weapon_model, data.active_weapon), (22, 12, 1));
}

#[test]
fn a_game_with_an_items2_field_sends_that_instead_of_the_runes() {
    let (mut rig, mut progs) = (Rig::new(), TEST_PROGS.to_vec());
    for at in (0..progs.len()).filter(|&at| TEST_PROGS[at..].starts_with(b"\0gravity\0")) {
        progs[at..][..8].copy_from_slice(b"\0items2\0");
    }
    rig.platform.put("id1/progs.dat", progs);
    rig.enter_hall(HALL, "").unwrap();
    rig.vm(|vm| {
        vm.globals_mut().serverflags = 5.0;
        vm.parse_field(PLAYER, vm.progs().field_named(b"items2").unwrap(), b"3").unwrap();
    });
    assert_eq!(own_state(&mut rig).items, 3 << 23 | 257);
}

#[test]
fn aim_is_exact_unless_sv_fineaim_is_off() {
    let mut rig = Rig::hall(HALL, "");
    rig.wish.angles = Angles::new(1.0, 200.3, 0.0);
    rig.run(1);
    assert_eq!(rig.player().v_angle, rig.wish.angles);
    rig.exec("sv_fineaim 0");
    rig.run(1);
    assert_eq!(rig.player().v_angle, Angles::new(1.40625, (142.0 - 256.0) * 1.40625, 0.0));
}

#[test]
fn an_impulse_is_kept_until_the_game_clears_it() {
    let mut rig = Rig::hall(HALL, "");
    (rig.frozen, rig.wish.impulse) = (true, 9);
    rig.run(3);
    assert_eq!(rig.player().impulse, 9.0);
    rig.frozen = false;
    rig.run(1);
    assert_eq!((rig.player().impulse, rig.player().ammo[0]), (0.0, 100.0));
}

#[test]
fn time_stands_still_while_frozen_or_paused() {
    let mut rig = Rig::hall(HALL, "");
    let time = |rig: &mut Rig| if let Time(time) = next_tick(rig)[0] { time } else { panic!() };
    let start = time(&mut rig);
    rig.frozen = true;
    assert_eq!(time(&mut rig), start);
    rig.frozen = false;
    rig.say("pause");
    assert_eq!(time(&mut rig), start);
    assert!(rig.heard().contains(&Pause(true)));
    rig.exec("pause; host_framerate 0.001");
    assert_near(time(&mut rig), start + 0.001, 1e-6);
}

#[test]
fn the_score_of_a_bot_in_an_empty_slot_is_told_once() {
    let mut rig = Rig::new();
    rig.exec("maxplayers 4");
    rig.enter_hall(HALL, "").unwrap();
    rig.vm(|vm| vm[temblor_quakec::Entity(3)].frags = 7.0);

    let score = PlayerFrags { player: 2, frags: 7 };
    assert!(next_tick(&mut rig).contains(&score));
    assert!(!next_tick(&mut rig).contains(&score));
}
