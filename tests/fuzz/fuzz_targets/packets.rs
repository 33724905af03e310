//! libFuzzer's way into the target `packets`.

#![no_main]

temblor_fuzz::program!();
