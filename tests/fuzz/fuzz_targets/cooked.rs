//! libFuzzer's way into the target `cooked`.

#![no_main]

temblor_fuzz::program!();
