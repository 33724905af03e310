//! The tests of the whole engine. They are one program, so that it is linked, and builds the EBOOT, once.

mod bad_files;
mod browser;
mod built_in;
mod computer;
mod cooking;
mod device;
mod dist;
mod effects;
mod fidelity;
mod games;
mod ge_model;
mod levels;
mod menus;
mod modern;
mod music;
mod network;
mod picture;
mod reliability;
mod scenery;
mod span;
mod strike;
mod tower;
