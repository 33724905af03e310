//! Temblor on the desktop.
