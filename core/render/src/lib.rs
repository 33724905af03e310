//! Temblor's renderer: a scene in, a display list out.

#![no_std]
#![forbid(unsafe_code)]
