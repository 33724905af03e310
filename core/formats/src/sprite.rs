//! SPR sprites: flat pictures that stand in the world.

use bytemuck::{Pod, Zeroable};

use crate::FormatError;
use crate::animation::EndTimes;
use crate::cursor::Cursor;
use crate::picture::Picture;

/// The most pictures in one sprite.
pub const MAX_PICTURES: usize = 1024;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    version: u32,
    orientation: u32,
    radius: f32,
    width: u32,
    height: u32,
    frames: u32,
    beam_length: f32,
    random_phase: u32,
}

/// Which way a sprite faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Upright, and otherwise parallel to the screen.
    UprightParallel,
    /// Upright, and turned towards the eye.
    UprightFacing,
    /// Parallel to the screen.
    Parallel,
    /// As its entity's angles say.
    Fixed,
    /// Parallel to the screen, and turned by its entity's roll.
    ParallelRolled,
}

/// One picture of a sprite.
#[derive(Clone, Copy)]
pub struct Cel<'a> {
    /// The frame that it belongs to. A frame with several is a group.
    pub frame: usize,
    /// When it gives way to its group's next.
    pub end_time: f32,
    /// Its left edge, from the entity's origin.
    pub left: i32,
    /// Its top edge, upwards from the entity's origin.
    pub top: i32,
    /// The pixels.
    pub picture: Picture<'a>,
}

/// A sprite whose frames are all there.
#[derive(Clone)]
pub struct Sprite<'a> {
    /// Which way it faces.
    pub orientation: Orientation,
    /// The width and height of its largest picture.
    pub size: [u32; 2],
    /// The number of frames, at least 1.
    pub frames: usize,
    /// The number of pictures in all the frames.
    pub cels: usize,
    /// Whether each entity plays its groups from a different moment.
    pub random_phase: bool,
    body: Cursor<'a>,
}

impl<'a> Sprite<'a> {
    /// Checks a whole file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        if !bytes.starts_with(b"IDSP") {
            return Err(FormatError::NotA("a sprite"));
        }
        let mut body = Cursor::new(bytes);
        let header: Header = body.record("header fields")?;
        match header.version {
            1 => {}
            2 => return Err(FormatError::Unsupported("a Half-Life sprite")),
            _ => return Err(FormatError::Unsupported("a sprite of a later engine")),
        }
        FormatError::unless(header.frames > 0, "it has no frames")?;
        let mut sprite = Self {
            orientation: match header.orientation {
                0 => Orientation::UprightParallel,
                1 => Orientation::UprightFacing,
                2 => Orientation::Parallel,
                3 => Orientation::Fixed,
                4 => Orientation::ParallelRolled,
                _ => return Err(FormatError::Damaged("its orientation is unknown")),
            },
            size: [header.width, header.height],
            frames: FormatError::limit("frames", header.frames, MAX_PICTURES)?,
            cels: 0,
            random_phase: header.random_phase != 0,
            body,
        };
        let mut cels = 0;
        sprite.walk(|_| cels += 1)?;
        sprite.cels = FormatError::limit("pictures", cels, MAX_PICTURES)?;
        Ok(sprite)
    }

    /// Shows `visit` every picture in order.
    pub fn for_each_cel(&self, visit: impl FnMut(Cel<'a>)) {
        // The same walk has succeeded once already.
        let _ = self.walk(visit);
    }

    fn walk(&self, mut visit: impl FnMut(Cel<'a>)) -> Result<(), FormatError> {
        let mut cursor = self.body.clone();
        for frame in 0..self.frames {
            let times = match cursor.record::<u32>("frames")? {
                0 => EndTimes::SINGLE,
                _ => {
                    let count = cursor.record("frames")?;
                    EndTimes::read(&mut cursor, count)?
                }
            };
            for end_time in times.iter() {
                let [left, top] = cursor.record("frames")?;
                visit(Cel { frame, end_time, left, top, picture: Picture::read(&mut cursor)? });
            }
        }
        Ok(())
    }
}
