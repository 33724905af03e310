//! Temblor's sound mixer.

#![no_std]
#![forbid(unsafe_code)]
