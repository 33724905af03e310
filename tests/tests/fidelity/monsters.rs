//! Each kind of monster, in the test game and in a real one. Chance has a large part in what they
//! do, so these check what they come to and not that QuakeSpasm's do the very same.

use super::arena::Arena;
use super::save::{Save, assert_none, distance};
use super::{block_at, wait, yard_with};

const WALKERS: [&str; 11] = [
    "army",
    "dog",
    "enforcer",
    "knight",
    "hell_knight",
    "zombie",
    "tarbaby",
    "ogre",
    "demon1",
    "shalrath",
    "shambler",
];
/// These leap at their prey, off a ledge too.
const LEAPERS: [&str; 3] = ["dog", "tarbaby", "demon1"];

/// A kind, where it starts, and where the player stands east of it.
fn duels() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let on_land =
        WALKERS.into_iter().chain(["wizard"]).map(|kind| (kind, "200 60 30", "560 60 24"));
    on_land.chain([("fish", "280 -270 -100", "560 -270 -100")])
}

fn monster(kind: &str, origin: &str) -> String {
    format!("{{ classname monster_{kind} origin \"{origin}\" }}")
}

/// Plays a level, with a save after each of some stretches of commands.
fn watch(arena: &Arena, start: &str, entities: &str, stretches: &[String]) -> Vec<Save> {
    arena.put("maps/yard.bsp", yard_with(&format!("{start}\" angle \"180"), entities));
    let saves = stretches.iter().enumerate().map(|(index, text)| format!("{text}save s{index}\n"));
    arena.run(&format!("map yard; give h 9999\n{}", saves.collect::<String>())).succeeded();
    (0..stretches.len()).map(|index| arena.save(&format!("s{index}"))).collect()
}

#[test]
fn each_kind_sees_chases_attacks_and_dies() {
    for arena in Arena::games() {
        let mut lines = Vec::new();
        for (kind, origin, start) in duels() {
            // Zombies die only to explosions, and the test game's rockets are an impulse. After the
            // first shots the player turns on the spot, and `sv_aim` tilts each.
            let fire =
                format!("sv_aim 0.9; give r 99; give 7; impulse 7; wait; +attack\n{}", wait(50));
            let hunt = format!("{fire}+left\n{}-left; -attack\n", fire.repeat(100));
            let hunted = watch(&arena, start, &monster(kind, origin), &[wait(10), hunt]);
            let saves = watch(&arena, start, &monster(kind, origin), &[wait(1), wait(1200)]);
            let (number, _) = saves[0].first(&format!("monster_{kind}")).unwrap();
            let [from, to] = [0, 1].map(|index| saves[index].entities[number].vector("origin"));
            let checks = [
                ("see", saves[1].entities[number].text("enemy") == "1"),
                ("chase", distance(from, to) > 32.0),
                (
                    "attack",
                    saves[1].player().number("dmg_inflictor") > 1.0
                        || saves[1].player().number("health") < 9900.0,
                ),
                ("die", hunted[1].globals.number("killed_monsters") == 1.0),
            ];
            lines.extend(
                checks
                    .iter()
                    .filter(|check| !check.1)
                    .map(|(verb, _)| format!("{kind} does not {verb}")),
            );
        }
        assert_none(&lines);
    }
}

#[test]
fn each_kind_that_walks_keeps_off_a_ledge() {
    let stand = [0, 96].map(|x| [0, 96].map(|y| block_at(150 + x, y - 40, 48)).concat()).concat();
    for arena in Arena::games() {
        for kind in WALKERS.into_iter().filter(|kind| !(arena.is_real && LEAPERS.contains(kind))) {
            let entities = stand.clone() + &monster(kind, "246 56 80");
            let saves = watch(&arena, "700 60 24", &entities, &[wait(700)]);
            let (_, monster) = saves[0].first(&format!("monster_{kind}")).unwrap();
            let origin = monster.vector("origin");
            assert_eq!((monster.text("enemy"), origin[2].round()), ("1", 72.0), "{kind}");
            assert!(distance(origin, [246.0, 56.0, 72.0]) > 8.0, "{kind}");
        }
    }
}

#[test]
fn each_kind_turns_on_another_that_hurts_it() {
    let Some(arena) = Arena::real_game() else { return };
    for (kind, origin, start) in duels().filter(|&(kind, ..)| kind != "fish") {
        // Grenades that are meant for the player burst among them.
        let other = if kind == "ogre" { "shalrath" } else { "ogre" };
        let others =
            ["120 -30 30", "120 150 30", "110 60 30"].map(|origin| monster(other, origin)).concat();
        let saves = watch(&arena, start, &(monster(kind, origin) + &others), &vec![wait(20); 150]);
        let (number, _) = saves[0].first(&format!("monster_{kind}")).unwrap();
        assert!(saves.iter().any(|save| save.entities[number].number("enemy") > 1.0), "{kind}");
    }
}
