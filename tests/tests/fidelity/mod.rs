//! Temblor beside QuakeSpasm: both run one console script, and their saves are compared.
//!
//! Both run at 72 ticks a second. Their random numbers differ, so monsters are judged by what they
//! come to. With `QUAKE_PROGS` naming a `progs.dat`, what runs on the test game runs on that too.

#![cfg(unix)]

mod arena;
mod demos;
mod levels;
mod mods;
mod monsters;
mod moves;
mod save;
mod saves;

/// The built-in level's walls with other entities. Its hall is x −448..0 and y −160..160, with a
/// doorway east into the yard, and both have their floors at 0. The yard's pool is x 224..608 and
/// y −384..−160, with water up to −10.
fn yard_with(start: &str, entities: &str) -> Vec<u8> {
    let files = temblor_assets::files();
    let mut level = files.into_iter().find(|file| file.0 == "maps/start.bsp").unwrap().1;
    let start = format!("{{ classname info_player_start origin \"{start}\" }}");
    let text = format!("{{ classname worldspawn }}\n{start}\n{entities}\n\0");
    let lump = [level.len() as u32, text.len() as u32].map(u32::to_le_bytes);
    level[4..12].copy_from_slice(lump.as_flattened());
    [level, text.into_bytes()].concat()
}

/// The level's block of 96×96×128, with its top's lowest corner at a point.
fn block_at(x: i32, y: i32, top: i32) -> String {
    format!("{{ classname func_wall model *4 origin \"{} {} {}\" }}", x - 256, y - 304, top - 128)
}

/// Commands that let some ticks pass.
fn wait(ticks: usize) -> String {
    "w50;".repeat(ticks / 50) + &"wait;".repeat(ticks % 50) + "\n"
}

/// Commands that start a level and keep its monsters from noticing the player. QuakeSpasm's player
/// arrives a few ticks in, so each of those asks.
fn sneak_into(level: &str) -> String {
    format!("map {level}\n{}\n", "notarget 1; god 1; wait;".repeat(8))
}

/// Commands that stand the player at `X Y Z PITCH YAW`.
fn place(pose: &str) -> String {
    format!("setpos {pose} 0; wait; wait; noclip 0; wait; wait\n")
}
