//! Temblor's commands, variables, aliases and key bindings.

#![no_std]
#![forbid(unsafe_code)]
