//! Every shared level on every skill, once things have come to rest.

use super::arena::Arena;
use super::save::{Block, assert_none};
use super::{sneak_into, wait};

/// One run of QuakeSpasm takes this many levels, which keeps it well within its time limit.
const LEVELS_PER_RUN: usize = 11;

/// The engines' random numbers differ, and with them when a monster thinks. QuakeSpasm keeps an
/// `alpha` for games that have no such field.
fn is_compared_in_the_test_game(entity: &Block, key: &str) -> bool {
    key != "alpha" && !(entity.text("classname").starts_with("monster_") && key == "nextthink")
}

/// A real game leaves far more to chance: when a monster starts to patrol or to bounce on a jump
/// pad, when a fireball flies and which number that takes.
fn is_compared_in_a_real_game(entity: &Block, key: &str) -> bool {
    let class = entity.text("classname");
    let roams = class.starts_with("monster_")
        && (!entity.text("target").is_empty() || entity.vector("velocity") != [0.0; 3]);
    match key {
        _ if matches!(class, "fireball" | "bubble" | "spike") => false,
        "origin" | "absmin" | "absmax" => !roams,
        _ => ["classname", "model", "modelindex", "mins", "maxs", "solid", "movetype", "health"]
            .contains(&key),
    }
}

fn assert_levels_agree(skill: u8) {
    for arena in Arena::games() {
        let is_compared =
            if arena.is_real { is_compared_in_a_real_game } else { is_compared_in_the_test_game };
        let mut lines = Vec::new();
        for levels in arena.levels().chunks(LEVELS_PER_RUN) {
            let visit = |(level, _): &(String, _)| {
                format!("{}{}save {level}\n", sneak_into(level), wait(70))
            };
            let script = format!("skill {skill}\n{}", levels.iter().map(visit).collect::<String>());
            for (level, ours, theirs) in arena.run_both(&script) {
                assert_eq!(ours.heading, theirs.heading);
                for total in ["total_monsters", "total_secrets", "killed_monsters"] {
                    assert_eq!(
                        ours.globals.text(total),
                        theirs.globals.text(total),
                        "{level} {total}"
                    );
                }
                let differences = ours.differences(&theirs, 0.1, is_compared);
                lines.extend(differences.iter().map(|line| format!("{level} {line}")));
            }
        }
        assert_none(&lines);
    }
}

#[test]
fn the_same_entities_rest_in_the_same_places_on_easy() {
    assert_levels_agree(0);
}

#[test]
fn the_same_entities_rest_in_the_same_places_on_normal() {
    assert_levels_agree(1);
}

#[test]
fn the_same_entities_rest_in_the_same_places_on_hard() {
    assert_levels_agree(2);
}

#[test]
fn the_same_entities_rest_in_the_same_places_on_nightmare() {
    assert_levels_agree(3);
}
