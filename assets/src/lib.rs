//! Temblor's built-in game.
