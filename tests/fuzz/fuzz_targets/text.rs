//! libFuzzer's way into the target `text`.

#![no_main]

temblor_fuzz::program!();
