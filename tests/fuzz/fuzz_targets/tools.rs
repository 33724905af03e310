//! libFuzzer's way into the target `tools`.

#![no_main]

temblor_fuzz::program!();
