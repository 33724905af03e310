//! libFuzzer's way into the target `quakec`.

#![no_main]

temblor_fuzz::program!();
