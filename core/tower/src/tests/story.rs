//! The story from end to end, by someone who jumps to wherever the compass points.

use super::*;
use crate::generate::FIRST_ANOMALY;
use crate::people::Neighbour;
use crate::story::Goal as Aim;

/// Plays up to the window, always with the same answer, and is paid for contracts without doing them.
fn play(world: &mut World, answer: u8) {
    world.state.player.is_god = 1;
    for _ in 0..9000 {
        world.state.player.money = 1000;
        match world.state.story.beat().unwrap().goal {
            Aim::Use(crate::art::Prop::Window) => return,
            Aim::Work(_) => {
                world.quests().accept(STEWARD, 0);
                world.quests().complete_contract();
                world.wait(1);
            }
            _ => {
                let floor =
                    world.guide().destination_floor().filter(|_| world.state.shift.is_calm());
                world.state.panel.open(Page::Lift, ActorId::PLAYER);
                let is_in_range = |floor: u32| {
                    floor >= FLOORS || crate::generate::depth(floor) <= world.state.story.range()
                };
                assert!(
                    floor.is_none_or(|floor| is_in_range(floor)
                        && world.choices().contains(&Choice::Floor(floor)))
                );
                world.state.panel.close();
                world.obey_compass(answer);
            }
        }
    }
    panic!("stuck at: {}", world.guide().objective());
}

/// The endings that can be chosen at the window, each of which is played to its last page.
fn endings(world: &mut World) -> Vec<u8> {
    world.wait(1);
    let (before, plot) = (world.state, world.state.story.beat().unwrap().plot());
    let mut end = |answer| {
        world.state = before;
        world.use_target(Target::Prop(crate::play::PropUse::Beat, plot));
        world.guide().can_afford(world.state.answers()[usize::from(answer)]).then(|| {
            world.read_on(answer);
            assert_eq!(world.state.panel.page(), Page::Ending);
            world.state.story.ending
        })
    };
    (0..4).filter_map(&mut end).collect()
}

#[test]
fn helping_everyone_opens_every_ending_and_brings_them_all_to_the_window() {
    let mut world = World::in_chapter(31, 1);
    play(&mut world, 0);
    assert_eq!((endings(&mut world), world.guide().friends()), (std::vec![1, 2, 3, 4], 6));
    assert!(Neighbour::all().all(|it| world.guide().actor_of(it).is_some()));
    assert_eq!(
        (world.state.story.landings(), world.state.story.range()),
        (FLOORS..FIRST_ANOMALY, 32)
    );
}

#[test]
fn refusing_everyone_costs_two_lives_and_leaves_one_way_out() {
    let mut world = World::in_chapter(32, 1);
    play(&mut world, 9);
    assert_eq!(endings(&mut world), [4]);
    assert!(
        Neighbour::all()
            .filter(|&it| !world.census.is_alive(it))
            .eq([Neighbour::Pim, Neighbour::Marit])
    );
    assert!(world.state.karma() < -40);
}

#[test]
fn the_story_goes_on_with_every_neighbour_dead() {
    let mut world = World::in_chapter(33, 1);
    for neighbour in Neighbour::all() {
        for _ in 0..2 {
            world.find(neighbour.id()).inspect(|&id| world.actors.wound(id, ActorId::PLAYER, 255));
            world.wait(4);
        }
        assert!(!world.census.is_alive(neighbour));
    }
    play(&mut world, 0);
    assert_eq!(endings(&mut world), [4]);
}

#[test]
fn the_lift_starts_with_three_floors_each_way_and_later_stops_wrongly_once() {
    let mut world = World::in_chapter(5, 1);
    world.use_target(Target::Lift);
    assert!(world.choices() == [3, 2, 1, 63, 62, 61].map(Choice::Floor));
    world.state.tick = 20 * 60 * SECOND;
    let mut stops = Vec::new();
    for _ in 0..20 {
        world.state.tick += 1;
        world.choose_in_panel(Choice::Floor(3));
        stops.push(world.state.departure - 1);
    }
    stops.retain(|&floor| floor != 3);
    assert_eq!(stops, [FIRST_ANOMALY]);
    world.ride_to(FIRST_ANOMALY);
    let clock = world.state.shift.left;
    world.use_target(Target::Lift);
    assert!(!world.state.panel.is_open());
    world.obey_compass(0);
    assert_eq!((world.state.departure, world.state.shift.left), (3 + 1, clock));
}

#[test]
fn six_minutes_with_nothing_new_bring_an_oddity() {
    let mut world = World::in_chapter(5, 1);
    world.ride_to(1);
    world.wait(2 * SECOND);
    let salves = [5, 1].map(|minutes| {
        world.state.tick += minutes * 60 * SECOND;
        world.wait(2 * SECOND);
        world.state.player.count(Item::Salve)
    });
    assert!(salves == [0, 1] && world.has_logged("A parcel drops"));
}
