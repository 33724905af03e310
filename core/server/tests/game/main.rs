//! The server, running the test game.
//!
//! Most tests put entities of their own in the walls of the built-in level. Its hall is x −448..0,
//! y −160..160 and z 0..176, with a doorway east into the yard, whose floor is also at 0. The
//! yard's pool is x 224..608 and y −384..−160, with water from −128 up to −10 and a kerb 2 high.

mod builtins;
mod commands;
mod errors;
mod extensions;
mod idle;
mod levels;
mod messages;
mod monsters;
mod prediction;
mod projectiles;
mod pushers;
mod rig;
mod saves;
mod spawning;
mod walking;

use temblor_base::Vec3;

/// How far above a floor things come to rest.
const GAP: f32 = 1.0 / 32.0;
/// Where a player stands in the hall, and in the yard.
const HALL: &str = "-384 0 24";
const YARD: &str = "100 100 24";
/// The keys that give a probe a player's size.
const BODY: &str = r#"mins "-16 -16 -24" maxs "16 16 32""#;

/// The keys that put submodel 4, a block of 96×96×128, with its top's lowest corner at a point.
fn block_at(x: f32, y: f32, top: f32) -> String {
    format!("model *4 origin \"{} {} {}\"", x - 256.0, y - 304.0, top - 128.0)
}

/// A probe that thinks once, a little after the player has arrived.
fn probe(think: &str, keys: &str) -> String {
    format!("{{ classname probe think {think} nextthink 1.5 {keys} }}")
}

#[track_caller]
fn assert_near(found: f32, expected: f32, slack: f32) {
    assert!((found - expected).abs() <= slack, "{found} is not within {slack} of {expected}");
}

#[track_caller]
fn assert_at(found: Vec3, [x, y, z]: [f32; 3]) {
    assert!((found - Vec3::new(x, y, z)).length() < 0.01, "{found:?} is not {x} {y} {z}");
}

/// What the game prints in its first half second with some entities.
fn findings(entities: &str) -> String {
    let mut rig = rig::Rig::hall(HALL, entities);
    rig.run(30);
    rig.printed()
}
