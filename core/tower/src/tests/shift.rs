//! The Shift's clock, its scenes and what it leaves.

use super::*;
use crate::actors::Role;
use crate::people::Neighbour;
use crate::play::Pin;

impl World {
    fn step_into_shelter(&mut self) {
        self.actors.put(ActorId::PLAYER, CellAt::new(12, 2).centre());
    }

    /// In a shelter on floor 1, as the knocking of one of the game's waves begins.
    fn before_the_knock(wave: u16) -> Box<Self> {
        let mut world = World::in_chapter(6, 1);
        world.ride_to(1);
        world.step_into_shelter();
        world.state.aftermath.waves = wave - 1;
        world.state.sound_siren(&world.floor, &world.actors, Some(40));
        world.wait(35 * SECOND);
        let (hatch, inside) = world.guide().hatch().unwrap();
        world.actors.put(ActorId::PLAYER, inside);
        assert!(world.state.scene.is_knocking() && world.floor.is_sealed(hatch));
        world
    }

    /// The same, having asked who is there.
    fn at_the_knock(wave: u16) -> Box<Self> {
        let mut world = Self::before_the_knock(wave);
        world.use_target(world.reach().target().unwrap());
        world
    }
}

#[test]
fn a_ride_takes_fifteen_seconds_off_the_one_clock_and_never_winds_it() {
    let mut world = World::deserted();
    world.state.shift.left = 40 * SECOND;
    let clocks = [1, 2, 3, 0].map(|floor| {
        world.use_target(Target::Lift);
        world.choose_in_panel(Choice::Floor(floor));
        world.leave_for(floor);
        world.finish(&[Job::Player]);
        world.state.shift.left / SECOND
    });
    assert_eq!(clocks, [25, 10, 5, 5]);
    world.wait(5 * SECOND);
    assert!(!world.state.shift.is_calm());
}

#[test]
fn the_hatch_lets_in_a_stranger_or_a_monster_and_shuts_out_a_neighbour() {
    let mut world = World::at_the_knock(1);
    let people = world.state.residents[1];
    world.read_on(0);
    assert_eq!((world.state.residents[1], world.state.karma()), (people + 1, 8));

    let mut world = World::at_the_knock(2);
    world.read_on(0);
    world.wait(3 * SECOND);
    assert!(
        world.state.player.health < 100
            && world.actors[world.actors[ActorId::PLAYER].blame].role() == Role::Intruder
    );

    let mut world = World::at_the_knock(7);
    world.read_on(1);
    assert_eq!(Neighbour::all().filter(|&it| !world.census.is_alive(it)).count(), 1);
}

#[test]
fn a_knock_cannot_be_backed_out_of_and_one_that_is_ignored_is_shut_out() {
    let mut world = World::at_the_knock(7);
    world.press(Press::Cancel);
    assert!(world.state.panel.is_open());

    let mut world = World::before_the_knock(7);
    world.wait(15 * SECOND);
    assert!(!world.state.panel.is_open() && world.state.karma() == -15);
    assert_eq!(Neighbour::all().filter(|&it| !world.census.is_alive(it)).count(), 1);
}

#[test]
fn a_straggler_who_is_led_to_a_shelter_is_saved_and_one_who_is_left_stays_out() {
    let outcomes = [true, false].map(|leads| {
        let mut world = World::in_chapter(6, 1);
        world.ride_to(1);
        world.actors.put(ActorId::PLAYER, CellAt::new(8, 8).centre());
        world.state.aftermath.waves = 1;
        world.state.sound_siren(&world.floor, &world.actors, Some(20));
        world.wait(SECOND);
        let id = world.state.scene.straggler(&world.actors).unwrap();
        if leads {
            world.use_target(Target::Person(id));
        }
        world.step_into_shelter();
        world.wait(28 * SECOND);
        (
            world.floor.cell(world.actors[id].at().cell()).zone() == Zone::Shelter,
            world.state.life.rescued,
        )
    });
    assert_eq!(outcomes, [(true, 1), (false, 0)]);
}

#[test]
fn a_wave_leaves_glass_that_the_compass_finds_in_spores_that_a_mask_keeps_out() {
    let mut world = World::deserted();
    world.step_into_shelter();
    world.state.sound_siren(&world.floor, &world.actors, Some(20));
    world.wait(51 * SECOND);
    let plot = world.guide().pinned_plot(Pin::Prize).unwrap();
    (1..4096).map(ActorId::nth).for_each(|id| world.actors.wound(id, id, 255));
    world.state.compass.pin = Pin::Prize as u8;
    let Some(Destination::Place(at)) = world.guide().destination() else {
        panic!("it points nowhere")
    };
    world.actors.put(ActorId::PLAYER, at);
    world.state.player.needs[0] = 1000;
    let health = [0, 1].map(|masks| {
        world.state.player.bag[Item::Mask as usize] = masks;
        world.wait(450);
        world.state.player.health
    });
    assert!(health[0] <= 91 && health[1] + 1 >= health[0], "{health:?}");
    world.use_target(world.reach().target().unwrap());
    assert!(
        world.state.player.count(Item::Glass) == 1 && !world.state.aftermath.is_infected(0, plot)
    );
}
