//! Whole-engine tests of Temblor.
