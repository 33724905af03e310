//! Temblor's game server: physics and QuakeC built-ins.

#![no_std]
#![forbid(unsafe_code)]
