//! A world of square cells, all of one height, seen by casting a ray for each column of pixels.
//!
//! A game fills in a [`CellScene`] each frame: it has [`CellScene::cast`] find the cells in view, and
//! then adds boxes and billboards to those. `ge::cell_world` and `span::cell_world` draw it.
//!
//! Lengths are in cells. Places are measured from the corner of the eye's cell: x east, y south, z up.
//! The eye never tilts, and looks up by lowering the horizon, so upright edges stay upright.

mod rays;
mod tiles;

use bytemuck::{Pod, Zeroable};

pub use self::rays::Sighting;
pub(crate) use self::rays::{Column, WINDOW};
pub(crate) use self::tiles::{LEVELS, Texels, level_start};
pub use self::tiles::{MAX_TILES, PreparedCells, TILE_SIDE};
use crate::{MAX_SPAN_SIZE, SCREEN_HEIGHT, SCREEN_WIDTH};

/// From the floor to the ceiling.
pub const CELL_HEIGHT: f32 = 1.25;
/// The most open cells in view.
const MAX_PATCHES: usize = 2048;
/// The most boxes in a scene.
const MAX_BOXES: usize = 1024;
/// The most billboards in a scene.
const MAX_BILLBOARDS: usize = 512;
/// Nothing nearer than this is drawn.
pub(crate) const NEAR: f32 = 0.08;

/// One of the square pictures that everything is covered in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Tile(pub u8);

impl Tile {
    /// No picture: the side of a cell that has no wall.
    pub const NONE: Self = Self(u8::MAX);
}

/// The eye.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CellEye {
    /// Where it is.
    pub at: [f32; 3],
    /// The unit vector that it looks along.
    pub facing: [f32; 2],
    /// The tangent of half the view's angle across.
    pub tangent: f32,
    /// The tangent of the angle by which it looks up.
    pub rise: f32,
}

impl CellEye {
    /// How far a place is to the right of the eye, and how far before it.
    #[inline]
    pub fn locate(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let ([east, south], [x, y]) = (self.facing, [x - self.at[0], y - self.at[1]]);
        [y * east - x * south, x * east + y * south]
    }

    /// The way from the eye through a column, from −1 at the left to 1, that goes one cell deeper.
    #[inline]
    pub(crate) fn ray(&self, across: f32) -> [f32; 2] {
        let ([east, south], right) = (self.facing, across * self.tangent);
        [east - south * right, south + east * right]
    }

    /// The tangent of half the view's angle down the PSP's screen.
    pub(crate) fn tangent_down(&self) -> f32 {
        self.tangent * (f32::from(SCREEN_HEIGHT) / f32::from(SCREEN_WIDTH))
    }
}

/// What the air and the lighting do to everything.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Air {
    /// The depth at which nothing shows through the fog. Rays end at `CELL_REACH` anyway.
    pub reach: f32,
    /// The fog's red, green and blue, and a spare byte.
    pub fog: [u8; 4],
    /// The same for the light.
    pub light: [u8; 4],
    /// Red, green, blue and opacity of a wash over the view.
    pub tint: [u8; 4],
}

/// An open cell that is in view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    /// How far east and south of the eye's cell it is.
    pub cell: [i8; 2],
    /// Its floor.
    pub floor: Tile,
    /// Its ceiling.
    pub ceiling: Tile,
    /// Its west, north, east and south walls.
    pub walls: [Tile; 4],
    /// The light at its corners, clockwise from the north-west. 128 leaves colours as they are.
    pub light: [u8; 4],
}

impl Patch {
    /// The light at the left and right ends of a wall, for someone who faces it. Walls that run one
    /// way are darker, so that corners show.
    #[inline]
    pub(crate) fn wall_light(&self, side: usize) -> [u8; 2] {
        [self.light[(side + 3) & 3], self.light[side & 3]].map(|light| side_light(light, side))
    }
}

#[inline]
pub(crate) fn side_light(light: u8, side: usize) -> u8 {
    if side & 1 == 0 { light - light / 6 } else { light }
}

/// A box along the axes: a door, a pipe, a bed, or with no thickness a stain.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CellBox {
    /// Its least x, y and z.
    pub low: [f32; 3],
    /// Its greatest.
    pub high: [f32; 3],
    /// What is stretched over each upright face that looks west or east, over each that looks north
    /// or south, and over its top and bottom.
    pub tiles: [Tile; 3],
    /// The light on it.
    pub light: u8,
}

/// A picture that faces the eye.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Billboard {
    /// What [`CellEye::locate`] says of its middle.
    pub place: [f32; 2],
    /// The height of its lower edge.
    pub foot: f32,
    /// Its width, which is negative for a mirror image, and its height.
    pub size: [f32; 2],
    /// The picture.
    pub tile: Tile,
    /// The light on it.
    pub light: u8,
    /// Nothing.
    pub spare: [u8; 2],
}

/// One moment of a world of cells. It lives in the block.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CellScene {
    /// Where it is seen from.
    pub eye: CellEye,
    /// Fog and tints.
    pub air: Air,
    /// How many of `columns`, `patches`, `boxes` and `billboards` are in use.
    lens: [u32; 4],
    columns: [Column; MAX_SPAN_SIZE[0] as usize],
    patches: [Patch; MAX_PATCHES],
    boxes: [CellBox; MAX_BOXES],
    billboards: [Billboard; MAX_BILLBOARDS],
    /// What is known of each cell around the eye: see `rays`.
    window: [u16; WINDOW * WINDOW],
}

impl CellScene {
    /// The open cells in view.
    pub fn patches(&self) -> &[Patch] {
        &self.patches[..self.lens[1] as usize]
    }

    /// Adds a box, unless the scene is full.
    #[inline]
    pub fn add_box(&mut self, added: CellBox) {
        if let Some(room) = self.boxes.get_mut(self.lens[2] as usize) {
            (*room, self.lens[2]) = (added, self.lens[2] + 1);
        }
    }

    /// Adds a billboard, unless it is out of view or the scene is full.
    #[inline]
    pub fn add_billboard(&mut self, added: Billboard) {
        let [right, depth] = added.place;
        let is_in_view = (NEAR..self.air.reach).contains(&depth)
            && right.abs() - added.size[0].abs() * 0.5 < depth * self.eye.tangent;
        if is_in_view && let Some(room) = self.billboards.get_mut(self.lens[3] as usize) {
            (*room, self.lens[3]) = (added, self.lens[3] + 1);
        }
    }

    /// The boxes that have been added.
    pub fn boxes(&self) -> &[CellBox] {
        &self.boxes[..self.lens[2] as usize]
    }

    pub(crate) fn billboards(&self) -> &[Billboard] {
        &self.billboards[..self.lens[3] as usize]
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns[..self.lens[0] as usize]
    }
}
