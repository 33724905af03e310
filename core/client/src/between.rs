//! A frame that falls between two ticks, on a screen that is quicker than the game.

/// Where a frame is. It changes what is shown, and nothing that a tick does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Between {
    /// The part of the last tick that is not yet due to be shown.
    pub behind: f32,
    /// The mouse's counts since that tick, which are shown already.
    pub mouse: [f32; 2],
}
