//! A BSP file's tables, borrowed from the block.

use core::ops::Deref;

use temblor_formats::bsp::{Bsp, Child, ClipNode, Leaf};
use temblor_formats::entities::Entities;

/// The parent of a node or leaf that has none.
pub(crate) const NO_PARENT: u32 = u32::MAX;

/// A checked BSP file's tables, and some more that follow from them.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub(crate) bsp: Bsp<'a>,
    /// The nodes again, in the same order, as a collision hull. See [`Level::point_hull_child`].
    pub point_hull: &'a [ClipNode],
    /// The text that describes the entities.
    pub entities: &'a [u8],
    /// Whether it is a BSP30, whose hulls are centred and whose textures have their own palettes.
    pub is_goldsrc: bool,
    /// The parent of each node, then of each leaf.
    pub(crate) parents: &'a [u32],
}

impl<'a> Deref for Level<'a> {
    type Target = Bsp<'a>;

    #[inline]
    fn deref(&self) -> &Bsp<'a> {
        &self.bsp
    }
}

impl<'a> Level<'a> {
    /// The value of one of the first entity's keys, which may have a `_` before it.
    pub fn key(&self, name: &str) -> Option<&'a [u8]> {
        let pairs = Entities::new(self.entities).next()?.ok()?.pairs();
        let is_named = |key: &[u8]| key.strip_prefix(b"_").unwrap_or(key) == name.as_bytes();
        pairs.filter(|(key, _)| is_named(key)).last().map(|(_, value)| value)
    }

    /// The name of the sky box that its keys ask for.
    pub fn sky_box(&self) -> Option<&'a [u8]> {
        ["skyname", "sky", "qlsky"].iter().find_map(|key| self.key(key).filter(|it| !it.is_empty()))
    }

    /// What a node or leaf is in [`Level::point_hull`], such as a submodel's root.
    #[inline]
    pub(crate) fn point_hull_child(&self, child: Child) -> i32 {
        point_hull_child(self.leaves, child)
    }
}

pub(crate) fn point_hull_child(leaves: &[Leaf], child: Child) -> i32 {
    if child.node().is_some() { child.0 } else { leaves[child.leaf()].contents.0 }
}
