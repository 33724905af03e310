//! The floors that have rules, and every floor's landmark and terminals.

use super::*;
use crate::generate::{kind_of, landmark_plot};
use crate::play::{Pin, PropUse};

/// The first floor with a rule, empty but for the player, who is in the middle of an ordinary plot.
fn under(rule: Rule) -> Box<World> {
    let floor = (0..FLOORS).find(|&floor| kind_of(9, true, floor).rule == rule).unwrap();
    let mut world = World::made(9, floor, &[Job::Plots, Job::Player]);
    world.actors.put(ActorId::PLAYER, world.floor.middle_of(PlotId::new(1, 1)));
    // Nobody who is hungry heals.
    world.state.player.needs[0] = 4000;
    world
}

#[test]
fn a_new_ring_has_nine_kinds_and_an_old_one_four() {
    for (has_variants, count) in [(true, 9), (false, 4)] {
        assert_eq!(
            std::collections::BTreeSet::from_iter(
                (0..FLOORS).map(|floor| kind_of(9, has_variants, floor).name)
            )
            .len(),
            count
        );
    }
}

#[test]
fn live_water_shocks_only_the_wet_and_the_unshod() {
    let harmed = [(Kind::Water, 0), (Kind::Water, 1), (Kind::Floor, 0)].map(|(kind, waders)| {
        let mut world = under(Rule::Current);
        let at = (17..)
            .map(|x| CellAt::new(x, 24))
            .find(|&at| world.floor.cell(at).kind() == kind)
            .unwrap();
        world.actors.put(ActorId::PLAYER, at.centre());
        world.state.player.bag[Item::Waders as usize] = waders;
        world.wait(20 * SECOND);
        assert_eq!(world.state.player.health, 100);
        world.wait(4 * SECOND);
        world.state.player.health < 100
    });
    assert_eq!(harmed, [true, false, false]);
}

#[test]
fn a_living_floor_digests_only_what_stands_still() {
    let mut world = under(Rule::Digestion);
    (0..10 * SECOND).for_each(|_| {
        world.tick(&PlayerInput { turn: 5.0, walk: [1.0, 0.0], ..PlayerInput::default() })
    });
    assert_eq!(world.state.player.health, 100);
    world.wait(10 * SECOND);
    // Three a second, after the first three seconds.
    assert!((78..=81).contains(&world.state.player.health), "{}", world.state.player.health);
}

#[test]
fn in_the_dark_a_lamp_is_seen_from_three_times_as_far() {
    let is_noticed = [0, 1].map(|lamps| {
        let mut world = under(Rule::Dark);
        world.actors.put(ActorId::PLAYER, CellAt::new(5, 8).centre());
        world.state.player.bag[Item::Lamp as usize] = lamps;
        let mut lodger = Actor::monster(Breed::Lodger, 1, CellAt::new(11, 8).centre(), 0);
        lodger.timer = 9;
        let id = world.actors.add(lodger).unwrap();
        world.wait(SECOND);
        world.actors[id].activity() == Activity::Fight
    });
    assert_eq!(is_noticed, [false, true]);
}

#[test]
fn the_restless_floor_follows_its_rule_and_stays_whole() {
    let mut world = under(Rule::Automaton);
    world.state.player.is_god = 1;
    // A live plot has nine rooms, and the other kind one.
    let is_live = |world: &World, plot| world.floor.site(plot).is_live();
    world.wait(5 * SECOND);
    for _ in 0..6 {
        let plots = (0..25)
            .map(|count| PlotId::new(1, 1).spiral(count))
            .filter(|&plot| !world.floor.is_protected(plot));
        let odd = |plot: PlotId| {
            crate::place::STEPS.iter().filter(|&&step| is_live(&world, plot.step(step))).count() % 2
        };
        let next = Vec::from_iter(plots.map(|plot| (plot, [1, 9][odd(plot)])));
        world.wait(11 * SECOND);
        assert!(next.iter().all(|&(plot, rooms)| world.floor.plot(plot).room_count == rooms));
    }
    world.audit_at_once();
    assert_eq!([world.tally.unreachable_rooms, world.tally.actors_in_walls], [0, 0]);
}

#[test]
fn a_terminal_tells_of_the_landmark_and_another_unlocks_its_cabinet() {
    let mut world = World::made(9, 2, &[Job::Plots, Job::Player]);
    let visit = |world: &mut World| {
        world.use_target(Target::Prop(PropUse::Landmark, landmark_plot(9, 2)));
        (world.state.player.experience, world.state.player.count(Item::Salve) > 0)
    };
    assert!(!world.guide().can_pin(Pin::Landmark));
    world.use_target(Target::Fixture(Feature::Screen, CellAt::new(0, 0)));
    assert_eq!(world.guide().pinned_plot(Pin::Landmark), Some(landmark_plot(9, 2)));
    let (experience, _) = visit(&mut world);
    assert!(
        experience >= 40
            && visit(&mut world) == (experience, false)
            && !world.guide().can_pin(Pin::Landmark)
    );
    (1..20).for_each(|x| world.use_target(Target::Fixture(Feature::Screen, CellAt::new(x, 0))));
    assert!(world.guide().can_pin(Pin::Landmark) && visit(&mut world) == (experience, true));
}
