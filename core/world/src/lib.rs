//! Temblor's search path, model table, cache, visibility and collision.

#![no_std]
#![forbid(unsafe_code)]
