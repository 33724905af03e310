//! The 256 colours, laid out as Quake engines expect.
//!
//! Rows of 16 are ramps. Rows 8 to 13 run from light to dark, rows 1 and 6 are a player's shirt and
//! trousers, and the last two ignore light. Particle effects pick their colours by index, which
//! fixes the places of grey, red, amber and flame.

/// The index that pictures, sprites and `{` textures leave undrawn.
pub(crate) const CLEAR: u8 = 255;
/// Indices from here on ignore light.
pub(crate) const FIRST_FULLBRIGHT: u8 = 224;

type Rgb = [u8; 3];

/// A run of shades of one hue.
#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    darkest: u8,
    lightest: u8,
    /// The colours at the dark end, the middle and the light end.
    stops: [Rgb; 3],
}

pub(crate) const GREY: Ramp = ramp(0, 15, [0x000000, 0x767676, 0xf0f0f0]);
pub(crate) const SHIRT: Ramp = ramp(16, 31, [0x0e0a06, 0x5c4630, 0xb89468]);
pub(crate) const STEEL: Ramp = ramp(32, 47, [0x080a0e, 0x4c5868, 0xb4c4d4]);
pub(crate) const MOSS: Ramp = ramp(48, 63, [0x060a04, 0x3c5c28, 0x98c060]);
pub(crate) const RED: Ramp = ramp(64, 79, [0x100000, 0x780c08, 0xe03020]);
pub(crate) const SLATE: Ramp = ramp(80, 95, [0x0a0a08, 0x585448, 0xbcb4a0]);
pub(crate) const AMBER: Ramp = ramp(96, 111, [0x200e04, 0x9c5014, 0xffe030]);
pub(crate) const CLAY: Ramp = ramp(112, 127, [0x160a06, 0x884c34, 0xf0b890]);
pub(crate) const VIOLET: Ramp = ramp(143, 128, [0x0c0814, 0x584480, 0xc0a8e8]);
pub(crate) const ROSE: Ramp = ramp(159, 144, [0x14080c, 0x884060, 0xf0a8c0]);
pub(crate) const SAND: Ramp = ramp(175, 160, [0x100c08, 0x806c50, 0xf0dcb4]);
pub(crate) const TEAL: Ramp = ramp(191, 176, [0x020c10, 0x1c6468, 0x90e0d4]);
pub(crate) const YELLOW: Ramp = ramp(207, 192, [0x100c00, 0x887410, 0xfff040]);
pub(crate) const SKY: Ramp = ramp(223, 208, [0x060a20, 0x3c68b0, 0xdcecfc]);
pub(crate) const FLAME: Ramp = ramp(224, 239, [0x300400, 0xd85810, 0xfff0a0]);
pub(crate) const GREEN_GLOW: Ramp = ramp(240, 243, [0x106020, 0x30c040, 0xa0ff90]);
pub(crate) const CYAN_GLOW: Ramp = ramp(244, 247, [0x104878, 0x30b0e0, 0xc0f8ff]);
pub(crate) const RED_GLOW: Ramp = ramp(248, 251, [0x700000, 0xd01008, 0xff5030]);
pub(crate) const WHITE_GLOW: Ramp = ramp(252, 254, [0xffe4a0, 0xfff4d0, 0xffffff]);

#[rustfmt::skip]
const RAMPS: [Ramp; 19] = [
    GREY, SHIRT, STEEL, MOSS, RED, SLATE, AMBER, CLAY, VIOLET, ROSE, SAND, TEAL, YELLOW, SKY,
    FLAME, GREEN_GLOW, CYAN_GLOW, RED_GLOW, WHITE_GLOW,
];

const fn ramp(darkest: u8, lightest: u8, [dark, middle, light]: [u32; 3]) -> Ramp {
    const fn rgb(hex: u32) -> Rgb {
        [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
    }
    Ramp { darkest, lightest, stops: [rgb(dark), rgb(middle), rgb(light)] }
}

impl Ramp {
    /// The index of the shade at a brightness from 0 to 1.
    pub(crate) fn shade(self, brightness: f32) -> u8 {
        let (from, to) = (f32::from(self.darkest), f32::from(self.lightest));
        (from + (to - from) * brightness.clamp(0.0, 1.0) + 0.5) as u8
    }

    fn colour(self, brightness: f32) -> Rgb {
        let half = usize::from(brightness > 0.5);
        let part = brightness * 2.0 - half as f32;
        [0, 1, 2].map(|channel| {
            let [from, to] = [half, half + 1].map(|stop| f32::from(self.stops[stop][channel]));
            (from + (to - from) * part + 0.5) as u8
        })
    }
}

/// The colour of every index.
pub(crate) struct Palette([Rgb; 256]);

impl Palette {
    pub(crate) fn new() -> Self {
        let mut colours = [[0; 3]; 256];
        for ramp in RAMPS {
            let steps = ramp.darkest.abs_diff(ramp.lightest);
            for step in 0..=steps {
                let brightness = f32::from(step) / f32::from(steps);
                colours[usize::from(ramp.shade(brightness))] = ramp.colour(brightness);
            }
        }
        // A neutral colour leaves no fringe where a renderer filters across a hole's edge.
        colours[usize::from(CLEAR)] = [64; 3];
        Self(colours)
    }

    /// The contents of `palette.lmp`.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.concat()
    }

    /// The contents of `colormap.lmp`: each index under 64 light levels, from double to none,
    /// followed by the number of fullbright colours.
    pub(crate) fn colormap(&self) -> Vec<u8> {
        let lit = |level: i32, index: u8| match index {
            FIRST_FULLBRIGHT.. => index,
            _ => self.nearest(self.rgb(index).map(|value| (value * level / 32).min(255)), false),
        };
        let rows = (0..64).flat_map(|row| (0..=255).map(move |index| lit(63 - row, index)));
        rows.chain([32]).collect()
    }

    /// The index that stands in for a block of pixels in a smaller mip level. It is clear or
    /// fullbright when most of them are.
    pub(crate) fn average(&self, block: &[u8]) -> u8 {
        let drawn: Vec<u8> = block.iter().copied().filter(|&index| index != CLEAR).collect();
        if drawn.len() * 2 < block.len() {
            return CLEAR;
        }
        let glowing = drawn.iter().filter(|&&index| index >= FIRST_FULLBRIGHT).count();
        let total = |channel: usize| drawn.iter().map(|&i| self.rgb(i)[channel]).sum::<i32>();
        let mean = [0, 1, 2].map(|channel| total(channel) / drawn.len() as i32);
        self.nearest(mean, glowing * 2 > drawn.len())
    }

    fn rgb(&self, index: u8) -> [i32; 3] {
        self.0[usize::from(index)].map(i32::from)
    }

    fn nearest(&self, wanted: [i32; 3], fullbright: bool) -> u8 {
        let error = |&index: &u8| {
            let [red, green, blue] = self.0[usize::from(index)];
            let square = |have: u8, want: i32| (i32::from(have) - want) * (i32::from(have) - want);
            square(red, wanted[0]) + square(green, wanted[1]) + square(blue, wanted[2])
        };
        let choices = if fullbright { FIRST_FULLBRIGHT..CLEAR } else { 0..FIRST_FULLBRIGHT };
        choices.min_by_key(error).expect("both ranges hold colours")
    }
}
