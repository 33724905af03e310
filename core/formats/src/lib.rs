//! Checked views of Quake's file formats.

#![no_std]
#![forbid(unsafe_code)]

pub mod demo;
pub mod entities;
pub mod progs;
pub mod protocol;
