//! Offers, twists and pay.

use std::collections::BTreeSet;

use super::*;
use crate::play::Twist;

#[test]
fn every_kind_of_contract_is_paid_on_the_spot_to_someone_who_goes_where_it_points() {
    let (mut world, mut done, mut twists) =
        (World::in_chapter(21, 7), BTreeSet::new(), BTreeSet::new());
    world.state.player.is_god = 1;
    for round in 0..=255 {
        world.state.player.contracts = round;
        let offers = [0, 1, 2].map(|index| world.guide().offer(STEWARD, index));
        let (title, twist) = (world.guide().wording(&offers[0].0, 0), offers[0].1.twist());
        assert!(offers.iter().all(|offer| {
            crate::script::wrap(world.guide().terms(offer).as_bytes(), 56).count() <= 4
        }));
        if done.insert(title.clone()) | twists.insert(twist as u8) {
            world.quests().accept(STEWARD, 0);
            let (floor, paid, money) =
                (world.state.contract.floor, world.tally.contracts, world.state.player.money);
            (0..900)
                .take_while(|_| (world.obey_compass(0), !world.state.contract.is_none()).1)
                .for_each(drop);
            assert_eq!(
                (world.tally.contracts, world.floor.record.number),
                (paid + 1, floor.into()),
                "{title}"
            );
            assert!(world.state.player.money >= money + offers[0].0.reward, "{title}");
        }
    }
    assert_eq!((done.len(), twists.len()), (10, 4));
}

#[test]
fn a_missed_deadline_halves_the_pay() {
    let mut world = World::in_chapter(21, 2);
    let urgent = (2..)
        .map(PersonId)
        .find(|&id| world.guide().offer(id, 0).1.twist() == Twist::Deadline)
        .unwrap();
    world.quests().accept(urgent, 0);
    let reward = world.state.contract.reward;
    assert!(world.state.clauses.ticks_left >= 180 * SECOND);
    world.state.clauses.ticks_left = 10;
    let pay = [9, 1, 50].map(|ticks| (world.wait(ticks), world.state.contract.reward).1);
    assert_eq!(pay, [reward, reward / 2, reward / 2]);
}

#[test]
fn the_compass_leaves_a_steward_who_dies_at_once() {
    let mut world = World::made(3, 0, NEW_GAME);
    world.wait(1);
    for round in 0..3 {
        let Some(Destination::Place(at)) = world.guide().destination() else {
            panic!("it points nowhere")
        };
        let id = (1..4096).map(ActorId::nth).find(|&id| world.actors[id].at() == at).unwrap();
        assert!(
            world.actors[id].is_alive()
                && world.actors[id].trade() == crate::people::Trade::Steward,
            "{round}"
        );
        world.actors.wound(id, id, 255);
        world.wait(5);
        world.state.story.go_to(1, 2);
        world.wait(1);
    }
}

#[test]
fn a_locker_full_of_things_takes_no_line_of_the_log() {
    let mut world = World::deserted();
    let lines = world.state.journal.lines().count();
    world.use_target(Target::Fixture(
        Feature::Locker,
        PlotId::LANDING.cell(crate::generate::FIRST_LOCKER),
    ));
    assert_eq!(
        world.effects.toast_text(),
        b"Got: Length of pipe, Grey bread (2), Flask of water, Bandage"
    );
    assert_eq!(world.state.journal.lines().count(), lines);
}
