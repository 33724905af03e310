//! The screen, and the pictures that come to it.

use crate::Problem;
use crate::memory::{Memory, VRAM, physical};
use crate::record::Flip;
use crate::timeline::{Nanos, SECOND};

/// From one vblank to the next: 59.94 in a second.
pub(crate) const FRAME: Nanos = SECOND * 1001 / 60_000;
const WIDTH: usize = 480;
const HEIGHT: usize = 272;

/// A frame buffer: its address, the pixels from one row to the next, and their format.
pub(crate) type FrameBuffer = [u32; 3];

#[derive(Default)]
pub(crate) struct Screen {
    pub(crate) vblanks: u32,
    pub(crate) flips: Vec<Flip>,
    shown: Option<FrameBuffer>,
    next: Option<FrameBuffer>,
}

impl Screen {
    /// Says whether the buffer was taken. Its stride and format can change only at vblank.
    pub(crate) fn show(&mut self, buffer: FrameBuffer, at_vblank: bool) -> bool {
        let is_alike = self.next.or(self.shown).is_some_and(|last| last[1..] == buffer[1..]);
        match (at_vblank, is_alike) {
            (true, _) => self.next = Some(buffer),
            (false, true) => {
                self.next = None;
                self.flip(buffer, true);
            }
            (false, false) => return false,
        }
        true
    }

    pub(crate) fn vblank(&mut self) {
        self.vblanks += 1;
        if let Some(buffer) = self.next.take() {
            self.flip(buffer, false);
        }
    }

    fn flip(&mut self, buffer: FrameBuffer, is_torn: bool) {
        if self.shown.replace(buffer) != Some(buffer) {
            self.flips.push(Flip { frame: self.vblanks, is_torn });
        }
    }

    /// What a player sees, which has nothing that is only in the data cache. A lenient GE has drawn 565
    /// whatever the format.
    pub(crate) fn picture(
        &self,
        memory: &Memory,
        is_lenient: bool,
    ) -> Result<Vec<[u8; 3]>, Problem> {
        let Some([address, stride, format]) = self.shown else {
            return Ok(vec![[0; 3]; WIDTH * HEIGHT]);
        };
        let bytes = memory.physical.vram.get(physical(address).wrapping_sub(VRAM.start) as usize..);
        let bytes = bytes.filter(|_| (format == 0 || is_lenient) && stride as usize >= WIDTH);
        let bytes = bytes.ok_or(Problem::Unmodelled("a screen that is not 565 in VRAM"))?;
        let rows = bytes.as_chunks().0.chunks(stride as usize).take(HEIGHT);
        let colour = |&pixel| {
            let pixel = u16::from_le_bytes(pixel);
            let widen = |shift: u16, bits: u16| {
                let top = (pixel >> shift << (16 - bits) >> 8) as u8;
                top | top >> bits
            };
            [widen(0, 5), widen(5, 6), widen(11, 5)]
        };
        Ok(rows.flat_map(|row| row.iter().take(WIDTH)).map(colour).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_buffer_is_a_new_picture_and_it_tears_unless_it_waits_for_vblank() {
        let (mut screen, [a, b]) = (Screen::default(), [0, 0x44000].map(|at| [at, 512, 0]));
        for shown in [Some((a, true)), None, Some((b, false)), Some((b, true)), Some((a, true))] {
            assert!(shown.is_none_or(|(buffer, at_vblank)| screen.show(buffer, at_vblank)));
            screen.vblank();
        }
        let flips = [(1, false), (2, true), (5, false)];
        assert_eq!(screen.flips, flips.map(|(frame, is_torn)| Flip { frame, is_torn }));
    }
}
