//! libFuzzer's way into the target `entities`.

#![no_main]

temblor_fuzz::program!();
