//! Temblor's QuakeC virtual machine.

#![no_std]
#![forbid(unsafe_code)]
