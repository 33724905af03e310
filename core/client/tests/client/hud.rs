//! What is drawn over the view, by the count of its pictures and characters.

use temblor_formats::protocol::ClientData;
use temblor_formats::protocol::ServerMessage as M;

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
fn a_centre_print_shows_40_columns_for_two_seconds_and_gives_way_to_the_pause_plaque() {
    let mut rig = Rig::playing(&[]);
    rig.run("viewsize 120");
    rig.tick(2.0, &[M::CenterPrint(&[&[b'x'; 45][..], b"\nab"].concat())]);
    rig.frame(1.0);
    assert_eq!(rig.things_drawn(), 42);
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
