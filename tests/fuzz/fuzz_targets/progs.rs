//! libFuzzer's way into the target `progs`.

#![no_main]

temblor_fuzz::program!();
