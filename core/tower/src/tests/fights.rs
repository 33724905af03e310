//! Monsters, weapons and death.

use super::*;
use crate::people::Neighbour;
use crate::play::{Perk, Upgrade};

/// The player, and a monster that is some cells down a corridor to the east.
fn face(breed: Breed, cells: i32, bearing: f32) -> (Box<World>, ActorId) {
    let mut world = World::deserted();
    let is_clear = |x: &i32| {
        (0..8).all(|step| world.floor.cell(CellAt::new(x + step, 8)).kind() == Kind::Floor)
    };
    let x = (33..1024).find(is_clear).unwrap();
    world.actors.put(ActorId::PLAYER, CellAt::new(x, 8).centre());
    world.state.player.arrive(bearing);
    let mut monster = Actor::monster(breed, 1, CellAt::new(x + cells, 8).centre(), 0);
    monster.timer = 9;
    let id = world.actors.add(monster).unwrap();
    (world, id)
}

/// How far a monster is from the player after each of some ticks, and the harm that it has done by
/// then. It starts down a corridor, to the east.
fn duel(breed: Breed, cells: i32, bearing: f32, ticks: u32) -> (Vec<f32>, u8) {
    let (mut world, id) = face(breed, cells, bearing);
    let mut distance = |_| {
        world.wait(1);
        length(world.actors.player_at().to(world.actors[id].at()))
    };
    ((0..ticks).map(&mut distance).collect(), 100 - world.state.player.health)
}

#[test]
fn each_monster_has_its_own_way_of_fighting() {
    let last = |(distances, harm): (Vec<f32>, u8)| {
        (distances[distances.len() - 1].round() as i32, harm > 0)
    };
    assert_eq!(last(duel(Breed::Lodger, 6, 0.0, 300)), (1, true));
    assert_eq!(last(duel(Breed::Boiler, 6, 0.0, 400)), (6, true));
    assert_eq!(
        [4, 2].map(|cells| last(duel(Breed::Coat, cells, 0.0, 200))),
        [(4, false), (1, true)]
    );
    assert_eq!(
        [0.0, 180.0].map(|bearing| last(duel(Breed::Usher, 6, bearing, 200))),
        [(6, false), (1, true)]
    );

    let (distances, harm) = duel(Breed::Skitter, 3, 0.0, 300);
    let bite = distances.iter().position(|&distance| distance < 1.0).unwrap();
    assert!(harm > 0 && distances[bite..].iter().any(|&distance| distance > 1.3));
    let (distances, harm) = duel(Breed::Ram, 6, 0.0, 200);
    assert!(harm > 0 && distances.windows(21).any(|pair| pair[0] - pair[20] > 2.0));
}

#[test]
fn a_pistol_spends_a_round_a_shot_and_its_kill_gives_experience() {
    let mut world = World::deserted();
    world.actors.put(ActorId::PLAYER, CellAt::new(5, 8).centre());
    let id =
        world.actors.add(Actor::monster(Breed::Coat, 1, CellAt::new(10, 8).centre(), 0)).unwrap();
    (
        world.state.player.bag[Item::Pistol as usize],
        world.state.player.bag[Item::Rounds as usize],
    ) = (1, 3);
    world.tick(&PlayerInput { cycle: 1, ..PlayerInput::default() });
    (0..30).for_each(|_| world.tick(&PlayerInput { attacks: true, ..PlayerInput::default() }));
    assert_eq!(world.actors[id].body(), Body::DeadMonster);
    assert_eq!((world.state.player.count(Item::Rounds), world.state.player.experience), (1, 7));
}

#[test]
fn a_doorman_beats_a_held_button_and_loses_to_someone_who_waits() {
    for weapon in [Item::Pipe, Item::Cleaver] {
        let outcomes = [false, true].map(|waits| {
            let (mut world, id) = face(Breed::Doorman, 4, 0.0);
            world.state.player.bag[weapon as usize] = 1;
            world.tick(&PlayerInput { cycle: 1, ..PlayerInput::default() });
            for _ in 0..30 * SECOND {
                let attacks = !waits || !world.actors[id].is_shielded();
                world.tick(&PlayerInput { attacks, ..PlayerInput::default() });
            }
            (world.state.player.health > 0, world.actors[id].is_alive())
        });
        assert_eq!(outcomes, [(false, true), (true, false)]);
    }
}

#[test]
fn blows_cannot_keep_a_lodger_from_striking_back() {
    let (mut world, id) = face(Breed::Lodger, 1, 0.0);
    for _ in 0..40 {
        world.actors.wound(id, ActorId::PLAYER, 1);
        world.wait(8);
    }
    assert!(world.state.player.health < 70);
}

#[test]
fn spit_takes_time_to_arrive_and_misses_someone_who_steps_aside() {
    let harms = [0.0, 0.9].map(|aside| {
        let (mut world, _) = face(Breed::Boiler, 6, 0.0);
        while world.state.missiles.flying().count() == 0 {
            world.wait(1);
        }
        // Six cells at 0.115 a tick take 52.
        world.wait(40);
        assert_eq!(world.state.player.health, 100);
        world.actors.put(ActorId::PLAYER, world.actors.player_at().moved([0.0, aside]));
        world.wait(20);
        world.state.player.health < 100
    });
    assert_eq!(harms, [true, false]);
}

#[test]
fn a_bottle_is_used_up_and_burns_all_that_is_near_where_it_lands() {
    let (mut world, first) = face(Breed::Coat, 5, 0.0);
    let second = world
        .actors
        .add(Actor::monster(Breed::Coat, 2, world.actors[first].at().moved([1.0, 0.0]), 0))
        .unwrap();
    world.state.player.bag[Item::Bottle as usize] = 1;
    world.tick(&PlayerInput { cycle: 1, attacks: true, ..PlayerInput::default() });
    world.wait(20);
    assert!(world.actors[first].is_alive() && world.state.player.weapon() == Item::Fists);
    world.wait(40);
    assert_eq!([first, second].map(|id| world.actors[id].body()), [Body::DeadMonster; 2]);
}

#[test]
fn a_bottle_goes_past_someone_at_the_throwers_elbow_and_spares_a_neighbour() {
    let (mut world, coat) = face(Breed::Coat, 5, 0.0);
    let (here, there) = (world.actors.player_at(), world.actors[coat].at());
    world.census.add_neighbours();
    let people = [(PersonId(100), here.moved([-0.1, 0.0])), (Neighbour::Oda.id(), there)];
    let people = people.map(|(person, at)| {
        world.census[person].health = 100;
        let mut dice = Dice::new(1, Topic::Spawn);
        let id = world.migration().spawn_person(person, at, at.plot(), &mut dice).unwrap();
        world.actors[id].begin(Activity::Idle, 0, 99);
        (id, world.actors[id].health)
    });
    world.state.player.bag[Item::Bottle as usize] = 1;
    world.tick(&PlayerInput { cycle: 1, attacks: true, ..PlayerInput::default() });
    world.wait(60);
    assert!(!world.actors[coat].is_alive());
    assert!(people.iter().all(|&(id, health)| world.actors[id].health == health));
}

#[test]
fn armour_upgrades_and_perks_change_the_figures_and_a_level_offers_three() {
    let (mut world, id) = face(Breed::Coat, 6, 0.0);
    world.state.player.bag[Item::Plate as usize] = 1;
    world.actors.wound(ActorId::PLAYER, id, 50);
    world.wait(1);
    assert_eq!(world.state.player.health, 100 - 30);

    world.state.player.money = 100;
    world.use_target(Target::Fixture(Feature::Bench, CellAt::new(0, 0)));
    assert!(!world.choices().contains(&Choice::Upgrade(Upgrade::Grip)));
    [Upgrade::Edge, Upgrade::Grip]
        .into_iter()
        .for_each(|it| world.choose_in_panel(Choice::Upgrade(it)));
    assert_eq!(
        (world.state.player.money, world.state.damage_of(Item::Cleaver.weapon().unwrap())),
        (10, 28 * 6 / 5)
    );

    world.state.panel.close();
    world.state.player.level = 15;
    world.toggle(Page::Bag);
    let mut taken = Vec::new();
    while world.state.panel.is_open() {
        let [Choice::Perk(perk), _, _] = world.choices()[..] else { panic!("there are not three") };
        assert!(!taken.contains(&perk));
        taken.push(perk);
        world.choose_in_panel(Choice::Perk(perk));
    }
    assert_eq!(taken.len(), 14);
    assert_eq!(
        world.state.full_health(),
        92 + 8 * 15 + if taken.contains(&Perk::Solid) { 25 } else { 0 }
    );
}

#[test]
fn the_dead_get_an_obituary_and_an_heir_in_the_same_block() {
    let mut world = World::in_chapter(4, 3);
    world.ride_to(2);
    let killer =
        world.actors.add(Actor::monster(Breed::Ram, 0, CellAt::new(99, 99).centre(), 0)).unwrap();
    (
        world.state.player.money,
        world.state.player.level,
        world.state.player.bag[Item::Axe as usize],
    ) = (301, 8, 1);
    world.actors.wound(ActorId::PLAYER, killer, 255);
    world.wait(2 * SECOND);
    assert_eq!(
        (world.state.panel.page(), world.guide().cause_of_death().as_str()),
        (Page::Death, "met the wrong Ram")
    );
    let (heir, score) = (world.guide().heir().unwrap(), world.guide().score());
    world.choose_in_panel(Choice::Wake);
    world.ride_to(world.state.departure - 1);
    let player = &world.state.player;
    assert_eq!(
        (player.money, player.level, player.health, player.count(Item::Axe)),
        (150, 6, 140, 1)
    );
    assert!(world.floor.is_in_flat(world.actors.player_at().cell()) && world.find(heir).is_none());
    assert_eq!((world.state.chapter(), world.guide().score()), (3, score - 500));
}
