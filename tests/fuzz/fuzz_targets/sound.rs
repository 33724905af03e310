//! libFuzzer's way into the target `sound`.

#![no_main]

temblor_fuzz::program!();
