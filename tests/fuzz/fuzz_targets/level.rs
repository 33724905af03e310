//! libFuzzer's way into the target `level`.

#![no_main]

temblor_fuzz::program!();
