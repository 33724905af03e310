//! Light styles: how each kind of lamp flickers.

use temblor_protocol::ServerMessage;
use temblor_render::MAX_STYLES;

/// The most letters in a style. The rest of a longer one is dropped.
const MAX_STYLE_LEN: usize = 64;
/// The brightness of a style that has no letters.
const UNSTYLED: u16 = 256;

pub(crate) struct LightStyles {
    patterns: [heapless::Vec<u8, MAX_STYLE_LEN>; MAX_STYLES],
    /// Each style's brightness, in 256ths.
    pub(crate) levels: [u16; MAX_STYLES],
    /// The tenth of a second that `levels` is for.
    step: Option<u32>,
}

impl LightStyles {
    pub(crate) const fn new() -> Self {
        Self {
            patterns: [const { heapless::Vec::new() }; MAX_STYLES],
            levels: [UNSTYLED; MAX_STYLES],
            step: None,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.patterns.iter_mut().for_each(|pattern| pattern.clear());
        self.step = None;
    }

    pub(crate) fn set(&mut self, index: u8, letters: &[u8]) {
        if let Some(pattern) = self.patterns.get_mut(usize::from(index)) {
            *pattern = letters.iter().copied().take(MAX_STYLE_LEN).collect();
            self.step = None;
        }
    }

    /// The messages that would set them all.
    pub(crate) fn messages(&self) -> impl Iterator<Item = ServerMessage<'_>> {
        let styles = (0..).zip(&self.patterns).filter(|(_, pattern)| !pattern.is_empty());
        styles.map(|(index, pattern)| ServerMessage::LightStyle { index, pattern })
    }

    /// `R_AnimateLight`.
    pub(crate) fn advance(&mut self, time: f32) {
        let step = (time * 10.0) as u32;
        if self.step.replace(step) != Some(step) {
            for (level, pattern) in self.levels.iter_mut().zip(&self.patterns) {
                let letter = (step as usize).checked_rem(pattern.len()).map(|at| pattern[at]);
                *level = letter.map_or(UNSTYLED, |c| 22 * u16::from(c.saturating_sub(b'a')));
            }
        }
    }
}
