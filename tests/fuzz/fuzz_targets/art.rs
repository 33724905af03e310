//! libFuzzer's way into the target `art`.

#![no_main]

temblor_fuzz::program!();
