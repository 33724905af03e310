//! A Quake engine with no heap and no operating system.

#![no_std]
#![forbid(unsafe_code)]
