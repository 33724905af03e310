//! The shared Quake data, as a game that can be played.

use std::path::PathBuf;

use temblor_testkit::{checkout, shared_data, skip};

use crate::TestDir;

/// LibreQuake's `progs.dat`, if `QUAKE_PROGS` names it. Otherwise this says that the test, or its use
/// of that file, is skipped.
pub fn real_progs() -> Option<PathBuf> {
    let progs = std::env::var_os("QUAKE_PROGS").map(PathBuf::from);
    if progs.is_none() {
        skip("QUAKE_PROGS does not name LibreQuake's progs.dat, so nothing is tried with that");
    }
    progs
}

/// The shared game, with the real progs or else the test game's.
pub fn shared_game() -> Option<TestDir> {
    let (data, test_dir) = (shared_data()?, TestDir::new());
    test_dir.pack(&data.join("id1"), "id1/pak0.pak");
    test_dir.copy(
        &real_progs().unwrap_or_else(|| checkout().join("tests/progs/progs.dat")),
        "id1/progs.dat",
    );
    Some(test_dir)
}
