//! libFuzzer's way into the target `demo`.

#![no_main]

temblor_fuzz::program!();
