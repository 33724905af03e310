//! The rules of the world as a whole.

mod contracts;
mod fights;
mod floors;
mod people;
mod released;
mod shift;
mod story;
mod text;

extern crate std;

use std::boxed::Box;
use std::sync::LazyLock;
use std::vec::Vec;

use temblor_render::{Canvas, CellScene};

use crate::actors::{Activity, Actor, ActorId, Body, Breed};
use crate::arrival::{Job, NEW_FLOOR, NEW_GAME};
use crate::dice::{Dice, Topic};
use crate::floor::{Aim, Feature, Goal, Kind, Purpose, Way, Zone};
use crate::generate::{ALL_FLOORS, FLOORS, Rule};
use crate::people::{PersonId, SHOPKEEPER, STEWARD};
use crate::place::{CellAt, PlotId, length, scaled};
use crate::play::{Choice, Destination, Item, Page, Target};
use crate::view::ViewOptions;
use crate::world::{SECOND, World};
use crate::{Labels, PlayerInput, Press};

static TEXT: LazyLock<std::string::String> =
    LazyLock::new(|| from_checkout("assets/src/tower/text.txt").try_into().unwrap());

/// A file that is outside this crate, and so cannot be included in it.
fn from_checkout(name: &str) -> std::vec::Vec<u8> {
    std::fs::read(std::format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

impl World {
    fn made(seed: u32, floor: u32, jobs: &[Job]) -> Box<Self> {
        let mut world = bytemuck::zeroed_box::<Self>();
        (world.floor.record.seed, world.floor.record.number) = (seed, floor);
        world.floor.record.has_variants = 1;
        world.script.load(TEXT.as_bytes()).unwrap();
        world.finish(jobs);
        world
    }

    /// Home, with nobody in it but the player.
    fn deserted() -> Box<Self> {
        Self::made(1, 0, &[Job::Plots, Job::Player])
    }

    fn audit_at_once(&mut self) {
        let mut tally = self.tally;
        bytemuck::zeroed_box::<crate::auditor::Auditor>().audit_now(self, &mut tally);
        self.tally = tally;
    }

    fn finish(&mut self, jobs: &[Job]) {
        jobs.iter().for_each(|&job| _ = (0..).find(|&step| self.work(job, step)));
    }

    fn ride_to(&mut self, floor: u32) {
        self.leave_for(floor);
        self.finish(NEW_FLOOR);
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(&PlayerInput::default()));
    }

    fn find(&self, person: PersonId) -> Option<ActorId> {
        let is_them = |actor: &Actor| actor.body() == Body::Person && actor.person_id() == person;
        self.actors.all().iter().position(is_them).map(ActorId::nth)
    }

    fn choose_in_panel(&mut self, choice: Choice) {
        self.state.panel.cursor =
            self.choices().iter().position(|&offered| offered == choice).unwrap() as u8;
        self.press(Press::Confirm);
    }

    /// A whole game at a chapter's first beat, with no contract and no Shift to come.
    fn in_chapter(seed: u32, chapter: u8) -> Box<Self> {
        let mut world = Self::made(seed, 0, NEW_GAME);
        world.state.end_contract();
        world.state.story.go_to(chapter, 0);
        world.state.shift.left = u32::MAX / 2;
        world
    }

    /// Reads a passage to its end, and gives an answer if it asks for one. With too high a number that is the last.
    fn read_on(&mut self, answer: u8) {
        while self.state.panel.page() == Page::Passage {
            self.state.panel.cursor = answer.min(self.choices().len() as u8 - 1);
            let before = (self.state.passage.key, self.state.panel.words().to_vec());
            self.press(Press::Confirm);
            assert!(
                before != (self.state.passage.key, self.state.panel.words().to_vec()),
                "the answer is refused"
            );
        }
    }

    /// Jumps to where the compass points, and kills, talks to or uses what is there.
    fn obey_compass(&mut self, answer: u8) {
        match (self.guide().destination_floor(), self.guide().destination()) {
            (Some(floor), _) if self.state.shift.is_calm() => return self.ride_to(floor),
            (_, Some(Destination::Room(Purpose::Lift))) => {
                self.actors.put(ActorId::PLAYER, CellAt::new(6, 2).centre())
            }
            (_, Some(Destination::Place(at))) => self.actors.put(ActorId::PLAYER, at),
            _ => {}
        }
        self.wait(10);
        let (here, mut near) = (self.actors.player_at(), Vec::new());
        for layer in [crate::actors::Layer::Monsters, crate::actors::Layer::People] {
            self.actors.near(layer, (here, 6.0), usize::MAX, &mut |id, _, _| near.push(id));
        }
        for id in near {
            match self.actors[id].body() {
                Body::Monster => self.actors.wound(id, ActorId::PLAYER, 255),
                Body::Person if self.guide().seeks(self.actors[id].person_id()) => {
                    self.use_target(Target::Person(id))
                }
                _ => {}
            }
        }
        if let Some(target @ Target::Prop(..)) =
            self.reach().target().filter(|_| !self.state.panel.is_open())
        {
            self.use_target(target);
        }
        self.read_on(answer);
        self.state.panel.close();
        self.wait(10);
    }

    fn has_logged(&self, words: &str) -> bool {
        self.state.journal.lines().any(|(_, line)| str::from_utf8(line).unwrap().contains(words))
    }

    /// Stands beside someone, and talks to them.
    fn talk_to(&mut self, person: PersonId) {
        self.use_target(Target::Person(self.find(person).unwrap()));
    }
}

/// Nobody has a turn here, which `cargo xtask bench seeds` adds.
#[test]
fn a_hundred_seeds_have_no_unreachable_room_before_or_after_ten_shifts() {
    for index in 0..100_u32 {
        let jobs = [Job::Plots, Job::Player, Job::Monsters];
        let mut world = World::made(index.wrapping_mul(0x9e37_79b9), index % ALL_FLOORS, &jobs);
        world.audit_at_once();
        for _ in 0..10 {
            assert!(world.state.sound_siren(&world.floor, &world.actors, None));
            while !world.state.shift.is_calm() {
                world.state.tick += 1;
                world.wave().advance_shift();
            }
        }
        world.audit_at_once();
        let tally = world.tally;
        assert_eq!(
            [tally.audits, tally.shifts, tally.unreachable_rooms, tally.actors_in_walls],
            [2, 10, 0, 0],
            "{index}"
        );
        assert!(tally.cells_changed > 10_000);
    }
}

#[test]
fn the_audit_finds_a_room_that_is_walled_up_and_someone_in_a_wall() {
    let mut world = World::deserted();
    world.floor.wall_up(CellAt::new(6, 4));
    world.actors.put(ActorId::PLAYER, CellAt::new(0, 0).centre());
    world.audit_at_once();
    assert_eq!([world.tally.unreachable_rooms, world.tally.actors_in_walls], [1, 1]);
}

#[test]
fn the_fields_lead_from_every_cell_to_every_goal_in_lines_that_meet_no_wall() {
    let mut kinds = std::collections::BTreeSet::new();
    for floor in
        (0..ALL_FLOORS).filter(|&floor| kinds.insert(crate::generate::kind_of(7, true, floor).name))
    {
        let mut world = World::made(7, floor, &[Job::Plots]);
        (1..25)
            .step_by(2)
            .map(|count| PlotId::LANDING.spiral(count))
            .for_each(|plot| _ = world.floor.rewrite(plot));
        world.finish(&[Job::Monsters, Job::Flows]);
        let cells = (-32..48)
            .flat_map(|y| (-32..48).map(move |x| CellAt::new(x, y)))
            .step_by(if floor < 4 { 1 } else { 3 });
        for (index, start) in cells.filter(|&at| !world.floor.cell(at).is_wall()).enumerate() {
            let (mut at, purpose) = (start.centre(), Purpose::from(index as u8 % 6));
            let has_arrived = (0..2000).any(|_| {
                match world
                    .floor
                    .way(at, world.flows.aim(&world.floor, at.plot(), Goal::Any(purpose), 99))
                {
                    Way::Here => true,
                    Way::To(next) | Way::Out(next) => {
                        for _ in 0..400 {
                            let distance = length(at.to(next));
                            at = world.floor.slide(
                                at,
                                scaled(at.to(next), 0.2 / temblor_base::math::max(distance, 0.2)),
                                |_, _| false,
                            );
                            if distance < 0.2 {
                                return false;
                            }
                        }
                        panic!("stuck at {:?} on floor {floor}", at.cell());
                    }
                }
            });
            let room = world.floor.plot(at.plot()).rooms[world.floor.room_at(at.cell())];
            assert!(has_arrived && room.purpose() == purpose, "from {start:?} on floor {floor}");
        }
    }
}

#[test]
fn the_fields_follow_a_change_of_version_over_several_ticks() {
    let mut world = World::made(3, 0, &[Job::Plots, Job::Player, Job::Monsters, Job::Flows]);
    let has_kitchen =
        |world: &World, plot| world.floor.plot(plot).room_for(Purpose::Kitchen, 0).is_some();
    let mut kitchens = (1..200).map(|count| PlotId::LANDING.spiral(count));
    let plot = kitchens
        .find(|&plot| has_kitchen(&world, plot) && !world.floor.is_protected(plot))
        .unwrap();
    while has_kitchen(&world, plot) {
        world.floor.rewrite(plot);
    }
    let leads_out = |world: &World| {
        matches!(world.flows.aim(&world.floor, plot, Goal::Any(Purpose::Kitchen), 0), Aim::Gate(_))
    };
    world.wait(2);
    assert!(!leads_out(&world));
    world.wait(3 * SECOND);
    assert!(leads_out(&world) && world.flows.is_settled());
}

#[test]
fn every_actor_has_as_many_turns_as_every_other_wherever_it_is() {
    let mut world = World::made(5, 0, NEW_GAME);
    world.migration().crowd(4096);
    world.wait(400);
    assert!(world.actors.all()[1..].iter().all(|actor| actor.turns == 100));
}

#[test]
fn people_shelter_and_seal_the_hatch_and_those_outside_suffer() {
    let mut world = World::made(11, 0, NEW_GAME);
    world.actors.put(ActorId::PLAYER, CellAt::new(8, 8).centre());
    world.state.sound_siren(&world.floor, &world.actors, Some(20));
    world.wait(49 * SECOND);
    let people: Vec<_> =
        world.actors.all().iter().filter(|actor| actor.body() == Body::Person).collect();
    let inside =
        people.iter().filter(|actor| world.floor.cell(actor.at().cell()).zone() == Zone::Shelter);
    assert!(inside.count() * 10 > people.len() * 8);
    assert!(world.floor.is_sealed(CellAt::new(11, 4)) && world.state.player.health < 100);
    world.wait(2 * SECOND);
    assert!(!world.floor.is_sealed(CellAt::new(11, 4)));
}

#[test]
fn a_few_miss_the_siren_and_the_wave_hurts_them_but_nobody_in_a_shelter() {
    let mut world = World::made(11, 0, NEW_GAME);
    world.state.sound_siren(&world.floor, &world.actors, Some(90));
    world.wait(30 * SECOND);
    let before: Vec<_> = world.actors.all().to_vec();
    world.wait(89 * SECOND);
    let is_sheltered = |actor: &Actor| world.floor.cell(actor.at().cell()).zone() == Zone::Shelter;
    let pairs =
        before.iter().zip(world.actors.all()).filter(|(then, _)| then.body() == Body::Person);
    let hurt: Vec<_> = pairs.filter(|(then, now)| now.health + 10 < then.health).collect();
    assert!((15..150).contains(&hurt.len()), "{}", hurt.len());
    assert!(!hurt.iter().any(|(then, _)| then.activity() == Activity::Hide && is_sheltered(then)));
}

#[test]
fn a_locker_keeps_what_does_not_fit_and_what_is_put_in_until_the_shift_takes_it() {
    let mut world = World::deserted();
    let (home, other) = (
        PlotId::LANDING.cell(crate::generate::FIRST_LOCKER),
        world.ordinary_lockers().next().unwrap(),
    );
    let open = |world: &mut World, at| world.use_target(Target::Fixture(Feature::Locker, at));
    let counts = |world: &World, item| [world.lockers.count(item), world.state.player.count(item)];
    // It has two loaves, and the bag holds nine.
    world.state.player.bag[Item::Bread as usize] = 8;
    open(&mut world, home);
    assert_eq!(counts(&world, Item::Bread), [1, 9]);
    open(&mut world, home);
    world.choose_in_panel(Choice::Take(Item::Bread));
    assert_eq!(counts(&world, Item::Bread), [1, 9]);
    world.press(Press::Right);
    world.choose_in_panel(Choice::Put(Item::Pipe));
    assert_eq!((counts(&world, Item::Pipe), world.state.player.weapon()), ([1, 0], Item::Fists));

    world.state.player.bag[Item::Gland as usize] = 1;
    (0..2).for_each(|_| open(&mut world, other));
    world.state.panel.open(Page::Put, ActorId::PLAYER);
    world.choose_in_panel(Choice::Put(Item::Gland));
    world.ride_to(1);
    world.ride_to(0);
    open(&mut world, other);
    assert_eq!(counts(&world, Item::Gland), [1, 0]);
    world.floor.rewrite(other.plot());
    open(&mut world, other);
    assert_eq!(counts(&world, Item::Gland), [0, 0]);
    open(&mut world, home);
    let carried = world.state.player.count(Item::Pipe);
    world.choose_in_panel(Choice::Take(Item::Pipe));
    assert_eq!(counts(&world, Item::Pipe), [0, carried + 1]);
}

impl World {
    /// Tries to leave a gland in a locker, and says whether it has left the bag.
    fn leave_gland(&mut self, at: CellAt) -> bool {
        (0..2).for_each(|_| self.use_target(Target::Fixture(Feature::Locker, at)));
        self.state.player.bag[Item::Gland as usize] = 1;
        self.state.panel.open(Page::Put, ActorId::PLAYER);
        self.choose_in_panel(Choice::Put(Item::Gland));
        self.state.player.count(Item::Gland) == 0
    }

    fn glands_in(&mut self, at: CellAt) -> u8 {
        assert_eq!(self.reach().prompt(Target::Fixture(Feature::Locker, at)), "Open the locker");
        self.use_target(Target::Fixture(Feature::Locker, at));
        self.lockers.count(Item::Gland)
    }

    /// The first locker of each plot that has one, and that the Shift may rewrite.
    fn ordinary_lockers(&self) -> impl Iterator<Item = CellAt> {
        let plots = (9..).map(|count| PlotId::LANDING.spiral(count));
        plots
            .filter(|&plot| {
                !self.floor.is_protected(plot) && self.floor.plot(plot).container_count > 0
            })
            .map(|plot| plot.cell(self.floor.plot(plot).containers[0].map(i32::from)))
    }
}

#[test]
fn the_sixty_fifth_locker_takes_nothing_until_the_shift_has_taken_another() {
    let mut world = World::deserted();
    let lockers = Vec::from_iter(world.ordinary_lockers().take(65));
    let (&last, rest) = lockers.split_last().unwrap();
    assert!(rest.iter().all(|&at| world.leave_gland(at)));
    assert!(!world.leave_gland(last) && world.lockers.is_full());
    assert!(rest.iter().all(|&at| world.glands_in(at) == 1));
    world.floor.rewrite(rest[0].plot());
    assert!(world.leave_gland(last));
    assert!(lockers[1..].iter().all(|&at| world.glands_in(at) == 1));
}

#[test]
fn a_floor_that_an_old_save_has_forgotten_keeps_the_lockers_that_hold_the_players_things() {
    let mut world = World::deserted();
    world.ride_to(1);
    (9..60).for_each(|count| _ = world.floor.rewrite(PlotId::LANDING.spiral(count)));
    let lockers = Vec::from_iter(world.ordinary_lockers().take(2));
    assert!(lockers.iter().all(|&at| world.leave_gland(at)));
    world.floor.rewrite(lockers[1].plot());
    world.leave_for(2);
    bytemuck::write_zeroes(&mut world.memory);
    world.ride_to(1);
    assert_eq!(world.glands_in(lockers[0]), 1);
    assert_eq!(world.floor.record.changes[lockers[1].plot().index()].era, 0);
}

#[test]
fn a_reward_that_the_bag_cannot_hold_waits_and_a_full_purse_sells_nothing() {
    let mut world = World::made(1, 0, NEW_GAME);
    (world.state.player.bag[Item::Rounds as usize], world.state.player.money) = (115, u16::MAX - 1);
    world.inventory().receive_reward(&[Item::Rounds, Item::Rounds], 0);
    world.talk_to(SHOPKEEPER);
    world.choose_in_panel(Choice::Open(Page::Sell));
    world.choose_in_panel(Choice::Sell(Item::Rounds));
    assert_eq!(
        (world.state.player.count(Item::Rounds), world.state.player.money),
        (120, u16::MAX - 1)
    );
    world.use_target(Target::Fixture(
        Feature::Locker,
        PlotId::LANDING.cell(crate::generate::FIRST_LOCKER),
    ));
    assert_eq!(world.lockers.count(Item::Rounds), 115 + 2 * 6 - 120);
}

#[test]
fn nothing_is_paid_or_used_up_for_what_the_bag_has_no_room_for() {
    let mut world = World::made(1, 0, NEW_GAME);
    let player = &mut world.state.player;
    player.money = 100;
    for (item, count) in [
        (Item::Rounds, 119),
        (Item::Nails, 230),
        (Item::Wire, 1),
        (Item::Stew, 9),
        (Item::Fungus, 9),
    ] {
        player.bag[item as usize] = count;
    }
    let (before, at) = (player.bag, CellAt::new(8, 8));
    world.use_target(Target::Fixture(Feature::Bench, at));
    world.choose_in_panel(Choice::MakeNails);
    for feature in [Feature::Stove, Feature::Fungus] {
        world.use_target(Target::Fixture(feature, at));
    }
    world.talk_to(SHOPKEEPER);
    world.choose_in_panel(Choice::Open(Page::Buy));
    world.choose_in_panel(Choice::Buy(Item::Rounds));
    assert_eq!((world.state.player.bag, world.state.player.money), (before, 100));
    assert_eq!(world.floor.record.changes[0].looted, 0);
}

#[test]
fn the_lesson_in_eating_is_passed_by_eating_whatever_else_happens_to_the_bread() {
    let mut world = World::made(1, 0, NEW_GAME);
    world.talk_to(STEWARD);
    world.state.panel.close();
    world.use_target(Target::Fixture(
        Feature::Locker,
        PlotId::LANDING.cell(crate::generate::FIRST_LOCKER),
    ));
    for loaves in [2, 1, 5] {
        world.state.player.bag[Item::Bread as usize] = loaves;
        world.wait(2);
        assert!(world.guide().objective().contains("eat some bread"));
    }
    world.toggle(Page::Bag);
    world.choose_in_panel(Choice::Use(Item::Bread));
    world.toggle(Page::Bag);
    world.wait(1);
    assert_eq!(world.guide().destination_floor(), Some(1));
}

#[test]
fn a_save_whose_player_has_an_impossible_number_is_refused() {
    let mut world = World::made(1, 0, NEW_GAME);
    let sound = world.state.player;
    for (field, number) in (0..5).flat_map(|field| [(field, f32::NAN), (field, -1e9)]) {
        let mut player = sound;
        let [east, south] = &mut player.velocity;
        *[&mut player.bearing, &mut player.pitch, east, south, &mut player.pace][field] = number;
        world.state.player = player;
        let mut file = Vec::new();
        world.save(&mut |bytes| file.extend_from_slice(bytes));
        let tables = crate::save::check(&file).unwrap();
        assert_eq!(bytemuck::zeroed_box::<World>().restore(tables), None, "{field}: {number}");
    }
}

#[test]
fn a_floor_that_is_left_keeps_its_dead_its_wounds_and_its_walls() {
    let mut world = World::made(2, 0, NEW_GAME);
    let [killed, hurt] = [10, 11].map(ActorId::nth);
    world.actors[hurt].begin(Activity::Idle, 0, 9);
    let names = [killed, hurt].map(|id| world.actors[id].person_id());
    world.actors.wound(killed, killed, 200);
    world.actors.wound(hurt, hurt, 30);
    world.wait(4);
    let plot = PlotId::new(2, 1);
    assert!(world.floor.rewrite(plot) > 0);
    let walls = |world: &World| {
        (0..256)
            .map(|index| world.floor.cell(plot.cell([index % 16, index / 16])))
            .collect::<Vec<_>>()
    };
    let before = walls(&world);
    world.ride_to(1);
    assert!(world.find(names[1]).is_none() && walls(&world) != before);
    world.ride_to(0);
    assert!(world.find(names[0]).is_none() && world.census[names[0]].health == 0);
    assert_eq!(world.actors[world.find(names[1]).unwrap()].health, 70);
    assert!(walls(&world) == before);
}

#[test]
fn minutes_pass_and_ground_changes_hands_while_the_census_stays_true() {
    let mut world = World::made(8, 0, NEW_GAME);
    let before = *world.census.people().first_chunk::<20_000>().unwrap();
    world.wait(240 * SECOND);
    assert!(world.floor.record.changes.iter().any(|change| change.taker != 0));
    assert!(before.iter().zip(world.census.people()).any(|(then, now)| then.floor != now.floor));
    for floor in 0..64 {
        let living = world.census.people().iter().filter(|person| person.lives_on(floor)).count();
        assert_eq!(living, world.state.residents[floor as usize].into());
    }
    let people = world.actors.all().iter().filter(|actor| actor.body() == Body::Person);
    assert_eq!(
        people.filter(|actor| actor.neighbour().is_none()).count(),
        world.state.residents[0].into()
    );
}

#[test]
fn someone_who_never_drinks_dies_of_it() {
    let mut world = World::deserted();
    world.state.shift.left = u32::MAX;
    world.wait(500 * SECOND);
    assert_eq!(world.state.player.health, 100);
    world.wait(500 * SECOND);
    assert_eq!((world.state.player.health, world.state.panel.page()), (0, Page::Death));
}

#[test]
fn a_trade_moves_coupons_and_goods_and_never_makes_a_profit() {
    let mut world = World::made(1, 0, NEW_GAME);
    let purses = |world: &World| [world.state.player.money, world.census[SHOPKEEPER].money];
    let before = purses(&world);
    for (page, choice, count) in
        [(Page::Buy, Choice::Buy(Item::Bread), 1), (Page::Sell, Choice::Sell(Item::Bread), 0)]
    {
        world.talk_to(SHOPKEEPER);
        world.choose_in_panel(Choice::Open(page));
        world.choose_in_panel(choice);
        assert_eq!(world.state.player.count(Item::Bread), count);
        assert!(
            purses(&world)[0] < before[0]
                && purses(&world).iter().sum::<u16>() == before.iter().sum()
        );
    }
}

#[test]
fn someone_who_presses_anything_anywhere_never_ends_up_in_a_wall() {
    use Press::*;
    let (mut scene, mut canvas) = (bytemuck::zeroed_box::<CellScene>(), Canvas::new());
    for floor in [0, 1, 2, 3, 65, 69] {
        let (mut world, mut dice) =
            (World::made(floor, floor, NEW_GAME), Dice::new(floor, Topic::Turn));
        let mut input = PlayerInput::default();
        (world.state.player.is_god, world.state.player.bag) = (1, [1; _]);
        world.state.sound_siren(&world.floor, &world.actors, Some(20));
        for tick in 0..6000 {
            if dice.chance(6) {
                let (turn, tilt, walk) =
                    (dice.swing() * 4.0, dice.swing(), [dice.swing() + 0.7, dice.swing()]);
                let [attacks, uses] = [dice.chance(20), dice.chance(50)];
                input = PlayerInput {
                    turn,
                    tilt,
                    walk,
                    attacks,
                    uses,
                    cycle: dice.between(-1, 1) as i8,
                };
            }
            if tick % 200 == 0 {
                let at = CellAt::new(dice.between(-40, 40), dice.between(-40, 40));
                world.actors.put(ActorId::PLAYER, world.floor.nearest_opening(at));
                world.toggle(Page::Map);
            }
            if world.state.panel.is_open() {
                world.press(dice.pick(&[Up, Down, Left, Right, Confirm, Confirm, Cancel]));
            }
            world.state.departure = 0;
            world.tick(&input);
            assert!(!world.floor.cell(world.actors.player_at().cell()).is_wall());
            if tick % 8 == 0 {
                world.compose(
                    &mut scene,
                    ViewOptions {
                        tangent: 1.7,
                        detail: 2,
                        columns: 120,
                        glance: Default::default(),
                        stride: [0.0; 2],
                    },
                );
                canvas.erase();
                world
                    .hud(None)
                    .draw_hud(&mut canvas, Labels { uses: "L", bag: "DOWN", is_touch: false });
            }
        }
    }
}
