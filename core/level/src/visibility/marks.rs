use core::ops::Range;

use temblor_base::{Bounds, Vec3};
use temblor_formats::bsp::MAX_TREE_DEPTH;

use super::{ClipFlags, Frustum, Pvs};
use crate::Level;
use crate::level::NO_PARENT;

/// Which of the world's nodes, leaves and faces may be visible from the eye's leaf.
pub struct Marks<'a> {
    /// A flag for each node, then for each leaf.
    tree: &'a mut [u8],
    faces: &'a mut [u8],
    /// A flag for each [`PATCH`] of `tree`, and of `faces`, that has any set. Most of a large level is
    /// out of sight, so these spare the clearing of most.
    patches: [&'a mut [u8]; 2],
}

const PATCH: usize = 64;

impl<'a> Marks<'a> {
    /// How many bytes a level's marks take.
    pub fn storage_len(level: &Level<'_>) -> usize {
        [level.parents.len(), level.faces.len()].iter().map(|len| len + len.div_ceil(PATCH)).sum()
    }

    /// The marks that are kept in `storage` from frame to frame, which starts as zeros.
    pub fn new(level: &Level<'_>, storage: &'a mut [u8]) -> Self {
        let (tree, rest) = storage.split_at_mut(level.parents.len());
        let (faces, rest) = rest.split_at_mut(level.faces.len());
        let patches = rest.split_at_mut(tree.len().div_ceil(PATCH)).into();
        Self { tree, faces, patches }
    }

    /// Marks the leaves of `pvs`, their faces, and the nodes above them (`R_MarkLeaves`).
    pub fn mark(&mut self, level: &Level<'_>, pvs: &Pvs) {
        let Self { tree, faces, patches: [tree_patches, face_patches] } = self;
        clear(tree, tree_patches);
        clear(faces, face_patches);
        pvs.for_each(|leaf| {
            for &face in &level.leaf_faces[level.leaves[leaf].faces()] {
                (faces[face as usize], face_patches[face as usize / PATCH]) = (1, 1);
            }
            let mut item = level.nodes.len() + leaf;
            while item != NO_PARENT as usize && tree[item] == 0 {
                (tree[item], tree_patches[item / PATCH]) = (1, 1);
                item = level.parents[item] as usize;
            }
        });
    }

    /// A nonzero byte for each face that is marked.
    #[inline]
    pub fn faces(&self) -> &[u8] {
        self.faces
    }

    /// Visits the marked nodes that are in view, nearest first (`R_RecursiveWorldNode`). `visit`
    /// gets a node's index and faces, whether the eye is behind their plane, and the sides that
    /// they may cross.
    #[inline]
    pub fn walk(
        &self,
        level: &Level<'_>,
        eye: Vec3,
        frustum: &Frustum,
        mut visit: impl FnMut(usize, Range<usize>, bool, ClipFlags),
    ) {
        let marked = &self.tree[..level.nodes.len()];
        // Nodes whose near side is being walked.
        let mut above = heapless::Vec::<_, MAX_TREE_DEPTH>::new();
        let (mut child, mut flags) = (level.submodels[0].root, ClipFlags::ALL);
        loop {
            // A leaf's index is negative, and so beyond the table.
            while marked.get(child.0 as usize).is_some_and(|&mark| mark != 0) {
                let node = &level.nodes[child.0 as usize];
                if flags != ClipFlags::NONE {
                    let Some(crossed) = frustum.clip_box(&node.bounds, flags) else { break };
                    flags = crossed;
                }
                let behind = level.planes[node.plane as usize].distance(eye) < 0.0;
                // The tree's depth has been checked.
                let _ = above.push((child.0 as usize, node, behind, flags));
                child = node.children[usize::from(behind)];
            }
            let Some((index, node, behind, crossed)) = above.pop() else { return };
            visit(index, node.faces(), behind, crossed);
            (child, flags) = (node.children[usize::from(!behind)], crossed);
        }
    }

    /// Whether a box may reach into a marked leaf. It tries `hint` first, and leaves there the leaf
    /// that it finds, which saves something that moves slowly a walk down the tree in most frames.
    /// Only the hint's bounds are tested, so a box that is just beside that leaf may pass too.
    #[inline]
    pub fn touches(&self, level: &Level<'_>, bounds: &Bounds, hint: &mut u16) -> bool {
        let leaf = usize::from(*hint);
        let is_marked = self.tree.get(level.nodes.len() + leaf).is_some_and(|&mark| mark != 0);
        (is_marked && bounds.touches(&level.leaves[leaf].bounds.into()))
            || self.leaf_touching(level, bounds).map(|leaf| *hint = leaf as u16).is_some()
    }

    fn leaf_touching(&self, level: &Level<'_>, bounds: &Bounds) -> Option<usize> {
        let mut pending = heapless::Vec::<_, MAX_TREE_DEPTH>::new();
        let mut next = Some(level.submodels[0].root);
        while let Some(child) = next {
            next = match child.node() {
                None if self.tree[level.nodes.len() + child.leaf()] != 0 => {
                    return Some(child.leaf());
                }
                Some(index) if self.tree[index] != 0 => {
                    let node = &level.nodes[index];
                    let (front, back) = level.planes[node.plane as usize].sides(bounds);
                    if front && back {
                        // The tree's depth has been checked.
                        let _ = pending.push(node.children[1]);
                    }
                    Some(node.children[usize::from(!front)])
                }
                _ => pending.pop(),
            };
        }
        None
    }
}

fn clear(marks: &mut [u8], patches: &mut [u8]) {
    for (patch, is_marked) in marks.chunks_mut(PATCH).zip(patches).filter(|(_, flag)| **flag != 0) {
        patch.fill(0);
        *is_marked = 0;
    }
}
