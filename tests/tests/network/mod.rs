//! Several machines in one game. Most are on a network inside the test, and keep the test's time. Those in
//! `quakespasm`, `sockets` and `together` have real ones, in a network namespace that has only loopback.

mod figures;
mod hostile;
mod menus;
mod playing;
#[cfg(target_os = "linux")]
mod quakespasm;
mod radio;
mod refusals;
#[cfg(target_os = "linux")]
mod sockets;
mod strike;
#[cfg(target_os = "linux")]
mod together;

use temblor_tests::{Party, TestDir, numbers_in};

/// Starts the first machine, as the host of a game of four in the built-in yard.
fn host_yard<'a>(party: &mut Party<'a>, test_dir: &'a TestDir, more: &str) {
    party
        .start(test_dir, &format!("--game strike --listen 4 +name host +coop 1 {more} +map start"));
    party.until_playing(0);
}

/// Has a guest join that, and step off the one start.
fn join_yard<'a>(party: &mut Party<'a>, test_dir: &'a TestDir, name: &str, way: &str) -> usize {
    let guest = party.join(test_dir, "strike", name);
    for (sign, ticks) in [('+', 15), ('-', 30)] {
        party.order(guest, &format!("{sign}{way}"));
        party.wait(ticks);
    }
    guest
}

/// One of an entity's fields, as the first machine has it.
fn field(party: &mut Party<'_>, entity: usize, name: &str) -> Vec<f32> {
    numbers_in(&party.ask(0, &format!("edict {entity}")), name)
}

/// Where a machine shows its own player to be, in whole units.
fn seen_place(party: &mut Party<'_>, machine: usize) -> Vec<f32> {
    let said = party.ask(machine, "viewpos");
    let numbers = said.split([' ', '(', ')']).filter_map(|word| word.parse().ok());
    numbers.take(3).collect()
}

/// The distance between two places, as seen from above.
fn apart(one: &[f32], other: &[f32]) -> f32 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}
