//! The save that release 0.1.0 wrote.

use core::mem::offset_of;

use bytemuck::bytes_of;
use temblor_base::Hasher;

use super::*;
use super::{LazyLock, from_checkout};
use crate::floor::{Memory, Record};
use crate::people::Identity;
use crate::save::{check, pack};
use crate::world::State;

static FILE: LazyLock<Vec<u8>> =
    LazyLock::new(|| from_checkout("tests/released/tower/released.sav"));

fn opened(file: &[u8]) -> Box<World> {
    let mut world = World::made(0, 0, &[]);
    world.floor.record.has_variants = 0;
    world.restore(check(file).unwrap()).unwrap();
    world
}

#[test]
fn every_word_of_it_survives_being_saved_again() {
    let mut again = Vec::new();
    opened(&FILE).save(&mut |bytes| again.extend_from_slice(bytes));
    assert!(again.starts_with(b"Temblor Tower save, version 3\n"));
    let (world, mut tables) = (opened(&again), Vec::new());
    let mut put = |table: &[u8]| pack(table, &mut |bytes| tables.extend_from_slice(bytes));
    // These are the sizes that the release's types had.
    assert_eq!(
        [offset_of!(State, story), offset_of!(Record, has_variants), Memory::VERSION_2_LEN],
        [1872, 30_224, 393_412]
    );
    put(&bytes_of(&world.state)[..1872]);
    put(&bytes_of(&world.floor.record)[..30_224]);
    put(bytes_of(&world.flows));
    put(bytes_of(&world.actors));
    put(&bytes_of(&world.memory)[..393_412]);
    for (people, first) in world.census.people().chunks(400).zip((0..).step_by(400)) {
        let born = Vec::from_iter((first..first + 400).map(|id| Identity::born(7, PersonId(id))));
        let [now, born] = [people, &born].map(bytemuck::cast_slice::<_, u8>);
        put(&Vec::from_iter(now.iter().zip(born).map(|(now, born)| now ^ born)));
    }
    put(bytes_of(&world.lockers));
    assert!(tables == FILE[80..FILE.len() - 8]);
}

/// The hash is what the release's generators gave. Light is left out, since caverns have more of it now.
#[test]
fn all_64_of_its_floors_are_as_they_were_before_and_after_shifts() {
    let (mut world, mut hasher) = (opened(&FILE), Hasher::new());
    for (floor, count) in (0..FLOORS).flat_map(|floor| (0..289).map(move |count| (floor, count))) {
        let plot = PlotId::LANDING.spiral(count);
        (world.floor.record.number, world.floor.record.changes[plot.index()].era) =
            (floor, (count % 3) as u8);
        world.floor.build(plot);
        hasher.word(world.floor.plot(plot).den.into());
        for index in 0..256 {
            let mut cell = world.floor.cell(plot.cell([index % 16, index / 16]));
            cell.light = 0;
            bytes_of(&cell).iter().for_each(|&byte| hasher.word(byte.into()));
        }
    }
    assert_eq!(hasher.finish(), 0x66cc_6471_286f_0751);
}

/// Each is a floor, a locker's cell, and what the release gave for searching it.
#[test]
fn its_lockers_hold_what_they_did() {
    use Item::*;
    let mut world = opened(&FILE);
    world.finish(crate::arrival::OLD_SAVED_FLOOR);
    for (floor, [x, y], items, coupons) in [
        (2, [1012, 20], [Rounds, Tea], 7),
        (2, [12, 1021], [Rounds, Nails], 0),
        (22, [1013, 1011], [Shells, Water], 3),
        (22, [1011, 19], [Bread, Ledger], 7),
    ] {
        world.ride_to(floor);
        (world.state.player.bag, world.state.player.money) = ([0; _], 0);
        world.use_target(Target::Fixture(Feature::Locker, CellAt::new(x, y)));
        assert!(Item::all().filter(|&it| world.state.player.count(it) > 0).eq(items), "{x} {y}");
        assert_eq!(world.state.player.money, coupons);
    }
}

#[test]
fn it_finishes_its_contract_and_takes_up_the_story() {
    let mut world = opened(&FILE);
    world.finish(crate::arrival::OLD_SAVED_FLOOR);
    world.state.player.is_god = 1;
    world.talk_to(STEWARD);
    world.state.panel.close();
    world.use_target(Target::Fixture(
        Feature::Locker,
        PlotId::LANDING.cell(crate::generate::FIRST_LOCKER),
    ));
    world.state.player.bag[Item::Bread as usize] = 0;
    let has_met_both =
        (0..400).any(|_| (world.obey_compass(0), world.guide().objective().contains("job 1 of")).1);
    assert!(has_met_both && world.tally.contracts == 1 && world.state.chapter() == 1);
    // Its lift still goes three floors either way from anywhere.
    world.ride_to(3);
    world.use_target(Target::Lift);
    assert!(world.choices().contains(&Choice::Floor(6)));
}
