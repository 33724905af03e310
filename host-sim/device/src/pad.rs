//! The buttons and the stick, which the firmware samples at each vblank.

/// The bit that says that the system has the pad.
const INTERCEPTED: u32 = 0x1_0000;

/// A button, as its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button(u32);

impl Button {
    /// The button of a name: `cross`, `circle`, `square`, `triangle`, `up`, `down`, `left`, `right`,
    /// `l`, `r`, `select` or `start`.
    pub fn named(name: &str) -> Option<Self> {
        let names = "select - - start up right down left l r - - triangle circle cross square";
        names.split(' ').position(|known| known == name && name != "-").map(|bit| Self(1 << bit))
    }
}

pub(crate) struct Pad {
    /// What the player's hands are doing.
    held: u32,
    tilt: [u8; 2],
    pub(crate) is_intercepted: bool,
    /// Until this is set, the stick reads as centred.
    pub(crate) samples_stick: bool,
    /// The last sample.
    buttons: u32,
    stick: [u8; 2],
    /// What went down, came up, was down and was up since the latch was last read, in so many samples.
    latch: [u32; 4],
    latched: u32,
}

impl Pad {
    pub(crate) fn new() -> Self {
        let (held, buttons, latch, latched, stick) = (0, 0, [0; 4], 0, [128; 2]);
        let (is_intercepted, samples_stick) = (false, false);
        Self { held, tilt: stick, is_intercepted, samples_stick, buttons, stick, latch, latched }
    }

    pub(crate) fn press(&mut self, Button(bit): Button, is_down: bool) {
        self.held = if is_down { self.held | bit } else { self.held & !bit };
    }

    pub(crate) fn tilt(&mut self, axis: usize, amount: f32) {
        self.tilt[axis] = (128.0 + 128.0 * amount) as u8;
    }

    /// Takes a sample, and says whether it resets the idle timer, as the stick alone does not.
    pub(crate) fn sample(&mut self) -> bool {
        let now = if self.is_intercepted { INTERCEPTED } else { self.held };
        let changed = std::mem::replace(&mut self.buttons, now) ^ now;
        let news = [changed & now, changed & !now, now, !now];
        self.latch = std::array::from_fn(|field| self.latch[field] | news[field]);
        self.latched += 1;
        self.stick = if self.samples_stick && !self.is_intercepted { self.tilt } else { [128; 2] };
        now != 0
    }

    /// The buttons and the stick, as the middle two words of a `SceCtrlData`.
    pub(crate) fn peek(&self) -> [u32; 2] {
        [self.buttons, u16::from_le_bytes(self.stick).into()]
    }

    pub(crate) fn take_latch(&mut self) -> ([u32; 4], u32) {
        (std::mem::take(&mut self.latch), std::mem::take(&mut self.latched))
    }
}
