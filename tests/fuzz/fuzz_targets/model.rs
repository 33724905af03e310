//! libFuzzer's way into the target `model`.

#![no_main]

temblor_fuzz::program!();
