//! libFuzzer's way into the target `save`.

#![no_main]

temblor_fuzz::program!();
