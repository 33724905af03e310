//! The server's console commands.

use temblor_base::{Angles, Vec3};
use temblor_protocol::ServerMessage;

use crate::rig::Rig;
use crate::{GAP, HALL, assert_at};

#[test]
fn god_and_notarget_toggle_or_take_a_number() {
    let mut rig = Rig::hall(HALL, "");
    for (line, flags) in [("god", 64), ("notarget 1", 192), ("notarget 1", 192), ("GOD", 128)] {
        rig.say(line);
        rig.run(1);
        assert_eq!(rig.player().flags as i32 & 192, flags);
    }
    assert_eq!(rig.printed(), "godmode ON\nnotarget ON\nnotarget ON\ngodmode OFF\n");
}

#[test]
fn fly_stops_at_a_ceiling_and_noclip_does_not() {
    let mut rig = Rig::hall("-384 64 24", "");
    rig.exec("fly");
    rig.wish.up = 200;
    rig.run(400);
    let height = rig.player().origin.z;
    assert!((144.0 - GAP..144.0).contains(&height));
    rig.exec("noclip");
    rig.run(60);
    assert_at(rig.player().origin, [-384.0, 64.0, height + 320.0]);
}

#[test]
fn setpos_places_and_turns_a_player_at_rest_with_noclip() {
    let mut rig = Rig::hall(HALL, "");
    rig.exec("setpos 1 2 300 45 90 0");
    rig.run(5);
    let player = rig.player();
    assert_eq!((player.origin, player.movetype), (Vec3::new(1.0, 2.0, 300.0), 8.0));
    assert_eq!(player.v_angle, Angles::new(45.0, 90.0, 0.0));
}

#[test]
fn give_hands_out_weapons_ammunition_health_and_armour() {
    let mut rig = Rig::hall(HALL, "");
    rig.exec(
        "give 7; give s 11; give n 12; give r 13; give c 14; give h 15; give a 200; give a 150",
    );
    let player = rig.player();
    assert_eq!((player.ammo, player.currentammo), ([11.0, 12.0, 13.0, 14.0], 11.0));
    assert_eq!((player.health, player.armorvalue, player.armortype), (15.0, 150.0, 0.6));
    assert_eq!(player.items as u32, 257 | 32 | 16384);
    rig.exec("impulse 9");
    rig.run(1);
    assert_eq!(rig.player().ammo[0], 100.0);
}

#[test]
fn a_deathmatch_refuses_cheats() {
    let mut rig = Rig::new();
    rig.exec("deathmatch 1");
    rig.enter_hall(HALL, "").unwrap();
    rig.exec("god");
    rig.run(1);
    assert_eq!(rig.printed(), "There is no god in a deathmatch.\n");
}

#[test]
fn a_name_and_colours_set_before_the_game_reach_it_and_can_change() {
    let mut rig = Rig::new();
    rig.exec("name Ranger; color 4 15; god");
    assert_eq!(rig.log(), "\"god\" needs a game in progress.\n");
    rig.enter_hall(HALL, "").unwrap();
    let identity = |rig: &mut Rig| {
        let player = rig.player();
        (rig.vm(|vm| vm.string(player.netname).to_vec()), player.team, player.colormap)
    };
    assert_eq!(identity(&mut rig), (b"Ranger".to_vec(), 14.0, 1.0));

    rig.exec("name \"a name that is far too long\"; color 2; say hello there");
    rig.run(1);
    assert_eq!(identity(&mut rig), (b"a name that is ".to_vec(), 3.0, 1.0));
    assert!(rig.heard().contains(&ServerMessage::PlayerColors { player: 0, colors: 0x22 }));
    assert_eq!(rig.printed(), "\x01a name that is : hello there\n");
}

#[test]
fn the_levels_state_can_be_shown() {
    let mut rig = Rig::hall(HALL, "{ classname info_null }");
    rig.exec("status; edictcount; edict 3; edict 4; edicts");
    let log = rig.log();
    for line in [
        "map:  hall",
        "#1 player, 0 frags",
        "num_edicts: 4",
        "active    : 3",
        "EDICT 3: FREE",
        "There is no entity 4.",
        "classname      info_player_start",
    ] {
        assert!(log.lines().any(|found| found == line), "{line} is not in {log}");
    }
}
