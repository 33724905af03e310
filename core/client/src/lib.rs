//! Temblor's client: messages in, a scene and sounds out.

#![no_std]
#![forbid(unsafe_code)]
