//! Plays the whole engine on bad files and packets. `docs/contributing/tests.md` is the manual.
//!
//! A [`Target`] is a function of bytes, which it makes into files for a [`Trial`] to play. libFuzzer
//! calls it for minutes through [`program!`], and `cargo test` for a moment.
//!
//! A trial fails on a panic, a hang, a GE fault, a path out of the game's folder, a control code in
//! the log, or a report that is not JSON.

#![forbid(unsafe_code)]

pub mod campaign;
mod run;
pub mod samples;
mod targets;
mod trial;

pub use targets::{TARGETS, Target};
pub use trial::{Played, Trial};

/// Makes a libFuzzer program of the target that has the program's name.
#[macro_export]
macro_rules! program {
    () => {
        use $crate::campaign::Campaign;

        static CAMPAIGN: std::sync::LazyLock<Campaign> =
            std::sync::LazyLock::new(|| Campaign::start(env!("CARGO_BIN_NAME")));

        libfuzzer_sys::fuzz_target!(init: std::sync::LazyLock::force(&CAMPAIGN), |bytes: &[u8]| CAMPAIGN.run(bytes));
        libfuzzer_sys::fuzz_mutator!(|room: &mut [u8], len: usize, most: usize, seed: u32| {
            CAMPAIGN
                .mutate(&mut room[..most.max(len)], len, seed)
                .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(room, len, most))
                .min(most)
        });
    };
}
