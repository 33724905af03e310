//! Makes the view waver under water (`D_WarpScreen`).

use super::runs::WAVE;
use super::target::Target;
use super::{Area, MAX_SPAN_SIZE};

/// The ripples are laid out for a view this wide, and grow with it.
const WIDTH: usize = 320;
/// How far a pixel strays each way, at that width.
const AMPLITUDE: usize = 3;

/// The depths have done their work, so the picture is copied over them and read from there.
pub(super) fn waver(target: &mut Target<'_>, area: Area, waves: &[i32; WAVE]) {
    let [width, height] = area.size();
    let copy: &mut [u8] = bytemuck::cast_slice_mut(target.depths);
    for (copy, row) in copy.chunks_exact_mut(width).zip(area.rows(target.pixels, target.stride)) {
        copy.copy_from_slice(row);
    }
    // The picture is stretched a little, so that no pixel comes from beyond its edges.
    let reach = (2 * AMPLITUDE * width / WIDTH).min(height - 1);
    let push = |along: usize| (waves[along * WIDTH / width % WAVE] as usize * reach) >> 17;
    let inset = |along: usize, len: usize| along * (len - reach) / len;
    let columns: heapless::Vec<[u16; 2], { MAX_SPAN_SIZE[0] as usize }> =
        (0..width).map(|x| [inset(x, width) as u16, push(x) as u16]).collect();
    for (y, row) in area.rows(target.pixels, target.stride).enumerate() {
        let source = &copy[inset(y, height) * width + push(y)..];
        for (pixel, &[x, down]) in row.iter_mut().zip(&columns) {
            *pixel = source[usize::from(down) * width + usize::from(x)];
        }
    }
}
