//! What is drawn over the view, by the count of its pictures and characters.

use temblor_protocol::ClientData;
use temblor_protocol::ServerMessage as M;

use crate::rig::{Rig, STANDING};

#[test]
fn viewsize_hides_the_inventory_and_then_the_status_bar() {
    let mut rig = Rig::playing(&[]);
    // The plate and four counts of 0; then the plate, 0 armour, the face, 100 health and 0 shells.
    let (inventory, bar) = (1 + 4, 1 + 1 + 1 + 3 + 1);
    for (size, drawn) in [(100, inventory + bar), (110, bar), (120, 0)] {
        rig.run(&format!("viewsize {size}"));
        rig.tick(2.0, &[]);
        assert_eq!(rig.things_drawn(), drawn, "viewsize {size}");
    }
}

#[test]
fn items_that_a_game_has_no_picture_for_are_left_out() {
    let mut rig = Rig::playing(&[]);
    let bare = rig.things_drawn();
    let power_ups = 0b1111 << 19;
    rig.tick(2.0, &[M::ClientData(ClientData { items: !power_ups, ..STANDING })]);
    // The built-in game has the shotgun, the shells and the armour.
    assert_eq!(rig.things_drawn(), bare + 3);
}

#[test]
fn a_centre_print_shows_every_letter_for_two_seconds_and_gives_way_to_the_pause_plaque() {
    let mut rig = Rig::playing(&[]);
    rig.run("viewsize 120");
    rig.tick(2.0, &[M::CenterPrint(&[&[b'x'; 45][..], b"\nab"].concat())]);
    rig.frame(1.0);
    assert_eq!(rig.things_drawn(), 47);
    rig.tick(2.0, &[M::Pause(true)]);
    assert_eq!(rig.things_drawn(), 1);
    rig.tick(2.0, &[M::Pause(false)]);
    rig.frame(1.0);
    assert_eq!(rig.things_drawn(), 0);
}

#[test]
fn a_finale_is_typed_at_eight_characters_a_second_under_its_heading() {
    let mut rig = Rig::playing(&[]);
    rig.tick(2.0, &[M::Finale(b"abcdef\nghijkl")]);
    for (time, typed) in [(2.0, 1), (3.0, 9), (60.0, 12)] {
        rig.tick(time, &[]);
        assert_eq!(rig.things_drawn(), 1 + typed);
    }
}

#[test]
fn the_tally_shows_the_time_of_completion_and_the_counts() {
    let mut rig = Rig::playing(&[M::Stat { index: 12, value: 100 }]);
    rig.receive(&[M::KilledMonster; 10]).unwrap();
    rig.tick(599.0, &[M::Intermission]);
    rig.tick(601.0, &[]);
    assert_eq!(rig.things_drawn(), 2 + ["9:59", "0/0", "10/100"].concat().len() as u32);
}

/// Which of some pictures a status bar draws, found by giving a game each of them alone.
fn pictures_shown(pack: u8, data: ClientData, candidates: &[&'static str]) -> Vec<&'static str> {
    let count = |name: &str| {
        let mut rig = Rig::playing_with_only(name);
        rig.run(&format!("missionpack {pack}"));
        rig.tick(2.0, &[M::ClientData(data)]);
        rig.receive(&[M::Time(4.0)]).unwrap();
        rig.frame(0.0);
        rig.things_drawn()
    };
    let bare = count("unused");
    candidates.iter().copied().filter(|name| count(name) > bare).collect()
}

#[test]
fn hipnotics_bar_has_its_weapons_and_items_and_shares_the_grenade_launchers_place() {
    let (launcher, hammer, mines, laser, wetsuit) = (1 << 4, 1 << 7, 1 << 16, 1 << 23, 1 << 24);
    let all = [
        "inv_laser",
        "inv2_laser",
        "inv_mjolnir",
        "sb_wsuit",
        "sb_eshld",
        "inv_prox",
        "inv2_gren_prox",
        "inv2_prox_gren",
    ];
    for (pack, items, active_weapon, shown) in [
        (
            1,
            hammer | mines | laser | wetsuit,
            23,
            &["inv2_laser", "inv_mjolnir", "sb_wsuit", "inv_prox"][..],
        ),
        (1, launcher | mines, 4, &["inv2_gren_prox"]),
        (1, launcher | mines, 16, &["inv2_prox_gren"]),
        (0, u32::MAX, 23, &[]),
    ] {
        assert_eq!(
            pictures_shown(pack, ClientData { items, active_weapon, ..STANDING }, &all),
            shown
        );
    }
}

#[test]
fn rogues_bar_has_its_own_plates_ammunition_and_armour_and_no_runes() {
    let all = [
        "ibar",
        "r_invbar1",
        "r_invbar2",
        "r_superlava",
        "r_shield1",
        "r_ammolava",
        "sb_shells",
        "sb_armor2",
        "sb_sigil2",
    ];
    for (items, active_weapon, shown) in [
        (1 << 26 | 1 << 29, 13, &["r_invbar1", "r_superlava", "r_shield1", "r_ammolava"][..]),
        (1 << 7 | 1 << 24, 0, &["r_invbar2", "sb_shells", "sb_armor2"]),
    ] {
        assert_eq!(pictures_shown(2, ClientData { items, active_weapon, ..STANDING }, &all), shown);
    }
}
