//! libFuzzer's way into the target `tower`.

#![no_main]

temblor_fuzz::program!();
