//! How things sound under water.

/// All of the filtered sound, and none of the plain. It goes there by 1 a frame, in 46 ms.
const FULL_DEPTH: i32 = 1 << 11;
/// The filter's output closes 2⁻ⁿ of its gap to the input in each frame: a corner at 450 Hz.
const LAG_BITS: u32 = 4;
/// The fractional bits of that output.
const FINE_BITS: u32 = 8;

/// A low-pass filter that fades in and out, so that diving makes no click.
pub(crate) struct LowPass {
    pub(crate) is_wanted: bool,
    depth: i32,
    filtered: [i32; 2],
}

impl LowPass {
    pub(crate) const OFF: Self = Self { is_wanted: false, depth: 0, filtered: [0; 2] };

    pub(crate) fn apply(&mut self, frames: &mut [[i16; 2]]) {
        let (mut depth, mut filtered) = (self.depth, self.filtered);
        let (goal, step) = if self.is_wanted { (FULL_DEPTH, 1) } else { (0, -1) };
        let mut filter = |frame: [i16; 2]| {
            [0, 1].map(|side| {
                let gap = (i32::from(frame[side]) << FINE_BITS) - filtered[side];
                filtered[side] += gap >> LAG_BITS;
                filtered[side] >> FINE_BITS
            })
        };
        let (fading, steady) = frames.split_at_mut(frames.len().min(depth.abs_diff(goal) as usize));
        for frame in fading {
            depth += step;
            let (plain, dull) = (frame.map(i32::from), filter(*frame));
            *frame = [0, 1]
                .map(|side| (plain[side] + (dull[side] - plain[side]) * depth / FULL_DEPTH) as i16);
        }
        if self.is_wanted {
            steady.iter_mut().for_each(|frame| *frame = filter(*frame).map(|side| side as i16));
        }
        (self.depth, self.filtered) = (depth, filtered);
    }
}
