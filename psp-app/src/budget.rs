//! The threads' stacks. `cargo xtask eboot` compiles this file too, to check that everything fits.

/// The bytes of the main thread's stack.
pub(crate) const MAIN_STACK_LEN: usize = 256 << 10;
/// The bytes of each other thread's stack, which has room to report a panic.
pub(crate) const SMALL_STACK_LEN: usize = 16 << 10;
