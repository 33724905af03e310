//! Alias models and sprites.

use super::Writer;
use crate::Image;

/// Where a vertex is in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In world units.
    pub position: [f32; 3],
    /// An index into the format's table of 162 directions.
    pub normal: u8,
}

/// Where a vertex is on the skin, in texels.
#[derive(Clone, Copy, Debug)]
pub struct SkinPoint {
    /// The column.
    pub s: i32,
    /// The row.
    pub t: i32,
}

/// An alias model with one skin, no seam and no groups.
#[derive(Clone, Debug)]
pub struct Mdl {
    /// Its width must be a multiple of four.
    pub skin: Image,
    /// One for each vertex.
    pub skin_points: Vec<SkinPoint>,
    /// Vertex numbers, clockwise as seen from outside.
    pub triangles: Vec<[i32; 3]>,
    /// Every vertex in every frame.
    pub frames: Vec<Vec<Vertex>>,
    /// Effects, such as 8 to spin.
    pub flags: i32,
}

impl Mdl {
    /// The model as an `.mdl` file, its positions rounded to 256 steps across its bounds.
    pub fn bytes(&self) -> Vec<u8> {
        self.bytes_with(&[])
    }

    /// The same with more skins, of the first one's size.
    pub(crate) fn bytes_with(&self, more_skins: &[Image]) -> Vec<u8> {
        let (low, high) = bounds(&self.frames.concat());
        let step = [0, 1, 2].map(|axis| (high[axis] - low[axis]).max(1.0) / 255.0);
        let pack = |at: [f32; 3]| [0, 1, 2].map(|i| ((at[i] - low[i]) / step[i] + 0.5) as u8);
        let reach = [0, 1, 2].map(|axis| low[axis].abs().max(high[axis].abs()));
        let radius = libm::sqrtf(reach.iter().map(|side| side * side).sum());
        let counts = [self.skin_points.len(), self.triangles.len(), self.frames.len()];

        let mut file = Writer::default();
        file.bytes(b"IDPO").ints(&[6]).floats(&step).floats(&low).floats(&[radius, 0.0, 0.0, 0.0]);
        let skins = 1 + more_skins.len() as i32;
        file.ints(&[skins, self.skin.width, self.skin.height]).ints(&counts.map(|n| n as i32));
        file.ints(&[0, self.flags]).floats(&[1.0]);
        for skin in [&self.skin].into_iter().chain(more_skins) {
            file.ints(&[0]).bytes(&skin.pixels);
        }
        for point in &self.skin_points {
            file.ints(&[0, point.s, point.t]);
        }
        for triangle in &self.triangles {
            file.ints(&[1]).ints(triangle);
        }
        for (number, frame) in self.frames.iter().enumerate() {
            let (low, high) = bounds(frame);
            file.ints(&[0]).bytes(&pack(low)).bytes(&[0]).bytes(&pack(high)).bytes(&[0]);
            file.name(&format!("frame{number}"), 16);
            for vertex in frame {
                file.bytes(&pack(vertex.position)).bytes(&[vertex.normal]);
            }
        }
        file.finish()
    }
}

fn bounds(vertices: &[Vertex]) -> ([f32; 3], [f32; 3]) {
    let extreme = |pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| vertices.iter().map(|v| v.position[axis]).reduce(pick).unwrap_or(0.0))
    };
    (extreme(f32::min), extreme(f32::max))
}

/// How a sprite turns.
#[derive(Clone, Copy, Debug)]
pub enum Facing {
    /// Upright, and parallel to the view.
    UprightViewParallel,
    /// Upright, and towards the eye.
    UprightToEye,
    /// Parallel to the view.
    ViewParallel,
    /// By its entity's angles.
    Oriented,
    /// Parallel to the view, with its entity's roll.
    ViewParallelRolled,
}

/// An `.spr` file whose frames are centred on the entity.
pub fn spr(facing: Facing, frames: &[Image]) -> Vec<u8> {
    let width = frames.iter().map(|frame| frame.width).max().unwrap_or(0);
    let height = frames.iter().map(|frame| frame.height).max().unwrap_or(0);
    let radius = libm::hypotf(width as f32, height as f32) / 2.0;
    let mut file = Writer::default();
    file.bytes(b"IDSP").ints(&[1, facing as i32]).floats(&[radius]);
    file.ints(&[width, height, frames.len() as i32]).floats(&[0.0]).ints(&[0]);
    for Image { width, height, pixels } in frames {
        file.ints(&[0, -width / 2, height / 2, *width, *height]).bytes(pixels);
    }
    file.finish()
}
