//! MDL ("alias") models: a header, the skins, then the geometry.
//!
//! The three are read separately, because the server needs no skins and some files end in
//! megabytes that nothing uses.

use bytemuck::{Pod, Zeroable};
use temblor_base::Vec3;
use temblor_base::text::until_nul;

use crate::FormatError;
use crate::animation::EndTimes;
use crate::cursor::{Cursor, records};
use crate::picture::checked_size;

/// The most vertices in a model.
pub const MAX_VERTICES: usize = 4096;
/// The most triangles in a model.
pub(crate) const MAX_TRIANGLES: usize = 8192;
/// The most poses in all of a model's frames.
pub const MAX_POSES: usize = 2048;
/// The most pictures in all of a model's skins.
pub const MAX_SKINS: usize = 64;

/// A pose's bounds, which nothing uses, and its name.
const POSE_HEADER: u32 = 24;

/// The start of an MDL file.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    magic: [u8; 4],
    version: u32,
    /// The size of one step of a [`PoseVertex`].
    pub scale: Vec3,
    /// Where a [`PoseVertex`] of zeros is.
    pub offset: Vec3,
    radius: f32,
    eye: Vec3,
    /// The number of skins, each a picture or a group of them.
    pub skins: u32,
    /// The width of every skin.
    pub skin_width: u32,
    /// The height of every skin.
    pub skin_height: u32,
    /// The number of vertices in a pose.
    pub vertices: u32,
    /// The number of triangles.
    pub triangles: u32,
    /// The number of frames, each a pose or a group of them.
    pub frames: u32,
    /// Nonzero if each entity plays the groups from a different moment.
    pub random_phase: u32,
    /// Trails and spin, as bits.
    pub flags: u32,
    size: f32,
}

/// One skin: a picture, or a group of them end to end.
#[derive(Clone, Copy)]
pub struct Skin<'a> {
    /// When each picture ends.
    pub times: EndTimes<'a>,
    /// The first picture's offset in the file.
    pub pixels: u32,
    /// The offset of what follows the skin.
    pub end: u32,
}

/// The flag of a model whose skins have holes wherever they have index 255.
pub const HOLEY: u32 = 1 << 14;

impl Header {
    /// How many bytes [`Header::skin`] needs to see at most.
    pub const SKIN_PREFIX: usize = 8 + 4 * MAX_SKINS;

    /// Checks the start of a file.
    pub fn parse(start: &[u8]) -> Result<Self, FormatError> {
        if !start.starts_with(b"IDPO") {
            return Err(FormatError::NotA("an MDL model"));
        }
        let header: Self = Cursor::new(start).record("header fields")?;
        FormatError::unless(header.version == 6, "its version is not 6")?;
        let counts = [header.skins, header.vertices, header.triangles, header.frames];
        FormatError::unless(!counts.contains(&0), "it lacks skins, triangles or frames")?;
        FormatError::limit("skins", header.skins, MAX_SKINS)?;
        FormatError::limit("vertices", header.vertices, MAX_VERTICES)?;
        FormatError::limit("triangles", header.triangles, MAX_TRIANGLES)?;
        FormatError::limit("frames", header.frames, MAX_POSES)?;
        checked_size(header.skin_width, header.skin_height)?;
        let sane = |v: Vec3| v.to_array().iter().all(|value| value.abs() < 1e6);
        FormatError::unless(sane(header.scale) && sane(header.offset), "its scale is absurd")?;
        Ok(header)
    }

    /// The bytes in one picture of a skin.
    pub fn skin_len(&self) -> u32 {
        self.skin_width * self.skin_height
    }

    /// Reads the skin at `offset` in a file of `file_len` bytes, given the bytes from there on.
    /// The first skin follows the header.
    pub fn skin<'a>(
        &self,
        prefix: &'a [u8],
        offset: u32,
        file_len: u32,
    ) -> Result<Skin<'a>, FormatError> {
        let mut cursor = Cursor::from_origin(prefix, offset);
        let (times, skipped) = match cursor.record::<u32>("skins")? {
            0 => (EndTimes::SINGLE, 4),
            _ => {
                let count = cursor.record("skins")?;
                FormatError::limit("skins", count, MAX_SKINS)?;
                (EndTimes::read(&mut cursor, count)?, 8 + 4 * count)
            }
        };
        let (pixels, len) = (offset + skipped, self.skin_len() * times.count() as u32);
        Ok(Skin { times, pixels, end: FormatError::within("skins", pixels, len, file_len)? })
    }

    /// The geometry's length if no frame is a group. Groups only add to it.
    pub fn least_geometry_len(&self) -> u32 {
        let mesh = self.vertices as usize * size_of::<SkinVertex>()
            + self.triangles as usize * size_of::<Triangle>();
        mesh as u32 + self.frames * (4 + POSE_HEADER + 4 * self.vertices)
    }

    /// The column that back-facing triangles use for a vertex on the seam, whose own is `s`.
    #[inline]
    pub fn back_column(&self, s: i32) -> i32 {
        s.saturating_add(self.skin_width as i32 / 2)
    }

    /// Where a vertex is in the model's own space.
    #[inline]
    pub fn position(&self, steps: [u8; 3]) -> Vec3 {
        Vec3::from(steps.map(f32::from)).zip(self.scale, |step, scale| step * scale) + self.offset
    }
}

/// A vertex's place on the skin.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SkinVertex {
    /// Nonzero if back-facing triangles use the skin's other half.
    pub on_seam: u32,
    /// Texels across.
    pub s: i32,
    /// Texels down.
    pub t: i32,
}

/// Three vertices, clockwise seen from outside.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Triangle {
    /// Zero if the triangle is on the skin's back half.
    pub front: u32,
    /// Indices of vertices.
    pub vertices: [u32; 3],
}

/// A vertex in one pose.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PoseVertex {
    /// Its place; see [`Header::position`].
    pub steps: [u8; 3],
    /// Which of 162 directions it faces. The file's value is not checked.
    pub normal: u8,
}

/// One pose of a model.
#[derive(Clone, Copy)]
pub struct Pose<'a> {
    /// The frame that it belongs to. A frame with several is a group.
    pub frame: usize,
    /// When it gives way to its group's next.
    pub end_time: f32,
    /// Such as `run3`.
    pub name: &'a [u8],
    /// Every vertex.
    pub vertices: &'a [PoseVertex],
}

/// What follows the skins, with every triangle's vertices in range and every pose there.
#[derive(Clone)]
pub struct Geometry<'a> {
    header: Header,
    skin_vertices: &'a [u8],
    triangles: &'a [u8],
    frames: Cursor<'a>,
    /// The number of poses in all the frames.
    pub poses: usize,
}

impl<'a> Geometry<'a> {
    /// Checks the bytes that start at `offset` in the file. Any after the last frame are ignored.
    pub fn parse(header: &Header, bytes: &'a [u8], offset: u32) -> Result<Self, FormatError> {
        let mut cursor = Cursor::from_origin(bytes, offset);
        let skin_vertices = cursor.array::<SkinVertex>(header.vertices, "vertices")?;
        let triangles = cursor.array::<Triangle>(header.triangles, "triangles")?;
        let mut geometry =
            Self { header: *header, skin_vertices, triangles, frames: cursor, poses: 0 };
        let in_range = geometry.triangles().flat_map(|t| t.vertices).all(|v| v < header.vertices);
        FormatError::unless(in_range, "a triangle has a vertex that does not exist")?;
        let mut poses = 0;
        geometry.walk(|_| poses += 1)?;
        geometry.poses = FormatError::limit("poses", poses, MAX_POSES)?;
        Ok(geometry)
    }

    /// Each vertex's place on the skin.
    pub fn skin_vertices(&self) -> impl Iterator<Item = SkinVertex> + 'a {
        records(self.skin_vertices)
    }

    /// The triangles.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> + 'a {
        records(self.triangles)
    }

    /// Shows `visit` every pose in order.
    pub fn for_each_pose(&self, visit: impl FnMut(Pose<'a>)) {
        // The same walk has succeeded once already.
        let _ = self.walk(visit);
    }

    fn walk(&self, mut visit: impl FnMut(Pose<'a>)) -> Result<(), FormatError> {
        let mut cursor = self.frames.clone();
        for frame in 0..self.header.frames as usize {
            let times = match cursor.record::<u32>("frames")? {
                0 => EndTimes::SINGLE,
                _ => {
                    let [count, _low_corner, _high_corner] = cursor.record("frames")?;
                    EndTimes::read(&mut cursor, count)?
                }
            };
            for end_time in times.iter() {
                let name =
                    until_nul(&cursor.skip(POSE_HEADER, "frames")?[2 * size_of::<PoseVertex>()..]);
                let vertices = cursor.array::<PoseVertex>(self.header.vertices, "frames")?;
                visit(Pose { frame, end_time, name, vertices: bytemuck::cast_slice(vertices) });
            }
        }
        Ok(())
    }
}
