//! A level's records, in the one form that every layout is read into.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use temblor_base::{Bounds, Vec3};

/// A plane that splits space into a front and a back.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Plane {
    /// Points to the front.
    pub normal: Vec3,
    /// The plane's distance from the origin along the normal.
    pub offset: f32,
    /// 0, 1 or 2 if the normal is that axis, and more otherwise.
    pub axis: u32,
}

impl Plane {
    /// How far in front of the plane a point is.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        // On the PSP three multiplications cost no more than choosing an axis does.
        self.normal.dot(point) - self.offset
    }

    /// Whether some of a box is in front of the plane, and whether some is behind it.
    #[inline]
    pub fn sides(&self, bounds: &Bounds) -> (bool, bool) {
        if let axis @ 0..3 = self.axis as usize {
            return (
                bounds.max[axis] > self.offset || bounds.min[axis] >= self.offset,
                bounds.min[axis] < self.offset,
            );
        }
        let middle = self.distance(bounds.centre());
        let reach = self.normal.map(f32::abs).dot(bounds.size()) * 0.5;
        (middle + reach >= 0.0, middle - reach < 0.0)
    }
}

/// What fills some space. QuakeC knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Contents(pub i32);

impl Contents {
    /// Air.
    pub const EMPTY: Self = Self(-1);
    /// Wall.
    pub const SOLID: Self = Self(-2);
    /// Water.
    pub const WATER: Self = Self(-3);
    /// Slime.
    pub const SLIME: Self = Self(-4);
    /// Lava.
    pub const LAVA: Self = Self(-5);
    /// The inside of a sky brush.
    pub const SKY: Self = Self(-6);
}

/// What hangs from one side of a [`Node`]: another node or a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Child(pub i32);

impl Child {
    /// The node's index, unless this is a leaf.
    #[inline]
    pub fn node(self) -> Option<usize> {
        usize::try_from(self.0).ok()
    }

    /// The leaf's index, where [`Child::node`] gives none.
    #[inline]
    pub fn leaf(self) -> usize {
        !self.0 as usize
    }
}

/// A box in whole units.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ShortBounds {
    /// The lowest corner.
    pub min: [i16; 3],
    /// The highest corner.
    pub max: [i16; 3],
}

impl From<ShortBounds> for Bounds {
    #[inline]
    fn from(short: ShortBounds) -> Self {
        let widen = |[x, y, z]: [i16; 3]| Vec3::new(x.into(), y.into(), z.into());
        Self::new(widen(short.min), widen(short.max))
    }
}

/// A split in the tree that is drawn.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// The index of its plane.
    pub plane: u32,
    /// What is in front, then what is behind.
    pub children: [Child; 2],
    /// Around all that is below it.
    pub bounds: ShortBounds,
    pub(super) first_face: u32,
    pub(super) face_count: u32,
}

impl Node {
    /// The faces that lie in its plane.
    #[inline]
    pub fn faces(&self) -> Range<usize> {
        run(self.first_face, self.face_count)
    }
}

/// A convex room at the bottom of the tree.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Leaf {
    /// What fills it.
    pub contents: Contents,
    /// Where its visible set starts. It sees everything if that is beyond the visibility data.
    pub visibility: u32,
    /// Around it.
    pub bounds: ShortBounds,
    pub(super) first_face: u32,
    pub(super) face_count: u32,
    /// How loud water, wind, slime and lava are here.
    pub ambient: [u8; 4],
}

impl Leaf {
    /// Its part of [`Bsp::leaf_faces`](super::Bsp::leaf_faces).
    #[inline]
    pub fn faces(&self) -> Range<usize> {
        run(self.first_face, self.face_count)
    }
}

/// A split in a collision hull.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ClipNode {
    /// The index of its plane.
    pub plane: u32,
    /// In front, then behind: another clip node's index or, if negative, [`Contents`].
    pub children: [i32; 2],
}

/// The world, or one of the brush models that move in it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Submodel {
    /// Around it, with a unit to spare.
    pub bounds: Bounds,
    origin: Vec3,
    /// The top of its tree of nodes, which is also the hull for points.
    pub root: Child,
    /// The tops of its hulls for players, for big monsters and for crouching players, as in
    /// [`ClipNode::children`]. Only a GoldSrc level has the third: in others it is the first again.
    pub clip_roots: [i32; 3],
    /// The number of leaves that visible sets cover.
    pub visible_leaves: u32,
    first_face: u32,
    face_count: u32,
}

impl Submodel {
    /// Its faces.
    #[inline]
    pub fn faces(&self) -> Range<usize> {
        run(self.first_face, self.face_count)
    }
}

/// How a texture lies on a face (`texinfo`).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Mapping {
    /// For each of the texture's axes, texels per unit in x, y and z, then an offset.
    pub axes: [[f32; 4]; 2],
    /// The index of the texture, which may not exist.
    pub texture: u32,
    flags: u32,
}

impl Mapping {
    /// Where on the texture a point is, in texels.
    #[inline]
    pub fn texel(&self, point: Vec3) -> [f32; 2] {
        let along = |[x, y, z, offset]: [f32; 4]| Vec3::new(x, y, z).dot(point) + offset;
        [along(self.axes[0]), along(self.axes[1])]
    }

    /// Zeroes any axis that is not usable, as compilers write for a texture that is edge on to its face.
    pub fn mend(&mut self) {
        self.axes.iter_mut().filter(|axis| !is_usable(axis)).for_each(|axis| *axis = [0.0; 4]);
    }

    /// Whether this is for sky or liquid, which have no lightmaps.
    pub(crate) fn is_unlit(&self) -> bool {
        self.flags & 1 != 0
    }
}

pub(super) fn is_usable(axis: &[f32; 4]) -> bool {
    axis.iter().all(|value| value.abs() < 1e9)
}

/// A convex polygon.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Face {
    /// The index of its plane.
    pub plane: u32,
    /// The index of its [`Mapping`].
    pub mapping: u32,
    pub(super) first_corner: u32,
    pub(super) light: u32,
    /// The styles of up to four lightmaps.
    pub styles: [u8; 4],
    /// The texel that its first light sample is on. Samples are 16 texels apart.
    pub light_origin: [i32; 2],
    /// Its lightmaps' width and height; zero for sky and liquids.
    pub light_size: [u8; 2],
    pub(super) corner_count: u8,
    pub(super) back: u8,
}

impl Face {
    /// Ends [`Face::styles`].
    pub(crate) const NO_STYLE: u8 = 255;

    /// Its part of [`Bsp::corners`](super::Bsp::corners).
    #[inline]
    pub fn corners(&self) -> Range<usize> {
        run(self.first_corner, self.corner_count.into())
    }

    /// Whether it is seen from behind its plane.
    #[inline]
    pub fn faces_back(&self) -> bool {
        self.back != 0
    }

    /// The place of its first sample among the level's, which may be beyond their end.
    #[inline]
    pub fn first_sample(&self) -> usize {
        self.light as usize
    }

    /// The number of samples in one of its lightmaps.
    #[inline]
    pub fn light_samples(&self) -> usize {
        usize::from(self.light_size[0]) * usize::from(self.light_size[1])
    }
}

#[inline]
fn run(first: u32, count: u32) -> Range<usize> {
    first as usize..first.saturating_add(count) as usize
}
