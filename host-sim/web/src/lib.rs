//! Temblor as a WebAssembly module. `page/module.js` is the other side of every call in and out.
//!
//! `game` runs the engine, and `importing` helps the page with the files that a player brings.
//!
//! The engine runs in a worker, because only a worker can wait for a piece of a stored file.
//!
//! Internal: programs use `temblor-engine`.

#![cfg(target_family = "wasm")]
#![allow(unreachable_pub, reason = "the page reaches what wasm-bindgen exports")]

mod game;
mod importing;
mod network;
mod page;
mod platform;
