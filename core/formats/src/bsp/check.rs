//! The one check that lets the rest of the engine trust a level.

use core::ops::Range;

use temblor_base::Vec3;

use super::records::is_usable;
use super::{Bsp, Child, Leaf, Node, Plane, Submodel};
use crate::FormatError;

/// The most leaves in a level, which sets the size of a decompressed visible set.
pub const MAX_LEAVES: usize = 65_536;
/// The most corners in one face.
pub const MAX_FACE_CORNERS: usize = 128;
/// The most nodes or clip nodes between a root and a leaf.
pub const MAX_TREE_DEPTH: usize = 512;
/// How many lists a face is in, on average, before that is taken for damage.
const MAX_SHARING: usize = 16;
/// No vertex is further than this from the origin on any axis.
const MAX_COORDINATE: f32 = 32_767.0;

fn within(vector: Vec3, limit: f32) -> bool {
    vector.x.abs() <= limit && vector.y.abs() <= limit && vector.z.abs() <= limit
}

/// Whether a level may have a vertex there.
pub fn is_in_reach(vertex: Vec3) -> bool {
    within(vertex, MAX_COORDINATE)
}

impl Plane {
    /// Whether a level may have it.
    pub fn is_possible(&self) -> bool {
        within(self.normal, 1.01) && self.offset.is_finite()
    }
}

impl Bsp<'_> {
    /// Whether it has planes or vertices that [`Bsp::check`] would refuse, and uses none of them.
    pub fn has_only_unused_slips(&self) -> bool {
        let is_whole = self.planes.iter().all(Plane::is_possible)
            && self.vertices.iter().all(|&it| is_in_reach(it));
        let planes =
            self.nodes.iter().map(|it| it.plane).chain(self.clip_nodes.iter().map(|it| it.plane));
        let mut planes = planes.chain(self.faces.iter().map(|it| it.plane));
        !is_whole
            && planes.all(|index| self.planes.get(index as usize).is_some_and(Plane::is_possible))
            && self
                .corners
                .iter()
                .all(|&index| self.vertices.get(index as usize).is_some_and(|&it| is_in_reach(it)))
    }

    /// The length of the scratch table that [`Bsp::check`] needs.
    pub fn check_scratch_len(&self) -> usize {
        self.nodes.len().max(self.clip_nodes.len())
    }

    /// Checks that every index is in range, every number is usable, and every tree ends.
    pub fn check(&self, scratch: &mut [u16]) -> Result<(), FormatError> {
        FormatError::limit("leaves", self.leaves.len() as u32, MAX_LEAVES)?;
        self.check_numbers()?;
        self.check_indices()?;
        self.check_single_parents(scratch)?;
        self.check_sharing()?;
        let roots = self.submodels.iter().map(|submodel| submodel.root.0);
        check_depth(roots, |node| self.nodes[node].children.map(|child| child.0), scratch)?;
        let roots = self.submodels.iter().flat_map(|submodel| submodel.clip_roots);
        check_depth(roots, |node| self.clip_nodes[node].children, scratch)
    }

    fn check_numbers(&self) -> Result<(), FormatError> {
        FormatError::unless(self.planes.iter().all(Plane::is_possible), "a plane is impossible")?;
        if let Some(vertex) = self.vertices.iter().find(|&&it| !is_in_reach(it)) {
            FormatError::unless(vertex.is_finite(), "a vertex is impossible")?;
            let reach = vertex.to_array().map(|it| (it.abs() + 0.999) as u32).into_iter().max();
            let what = "units from its origin to a vertex";
            FormatError::limit(what, reach.unwrap_or(0), MAX_COORDINATE as usize)?;
        }
        let usable = self.mappings.iter().flat_map(|m| &m.axes).all(is_usable);
        FormatError::unless(usable, "a texture mapping is impossible")?;
        let usable =
            self.submodels.iter().all(|s| s.bounds.min.is_finite() && s.bounds.max.is_finite());
        FormatError::unless(usable, "a submodel's bounds are impossible")
    }

    fn check_indices(&self) -> Result<(), FormatError> {
        let below = |index: u32, len: usize| (index as usize) < len;
        let plane = |index: u32| below(index, self.planes.len());
        let child = |child: Child| {
            child
                .node()
                .map_or_else(|| child.leaf() < self.leaves.len(), |node| node < self.nodes.len())
        };
        let clip_child = |child: i32| child < self.clip_nodes.len() as i32;
        let checks = [
            (!self.submodels.is_empty(), "it has no world"),
            (
                self.submodels.iter().all(|s| {
                    child(s.root)
                        && s.clip_roots.into_iter().all(clip_child)
                        && s.faces().end <= self.faces.len()
                }),
                "a submodel has parts that do not exist",
            ),
            (
                self.nodes.iter().all(|n| {
                    plane(n.plane)
                        && n.children.into_iter().all(child)
                        && n.faces().end <= self.faces.len()
                }),
                "a node has parts that do not exist",
            ),
            (
                self.clip_nodes
                    .iter()
                    .all(|n| plane(n.plane) && n.children.into_iter().all(clip_child)),
                "a clip node has parts that do not exist",
            ),
            (
                self.leaves
                    .iter()
                    .all(|leaf| leaf.contents.0 < 0 && leaf.faces().end <= self.leaf_faces.len())
                    && self.leaf_faces.iter().all(|&face| below(face, self.faces.len())),
                "a leaf has parts that do not exist",
            ),
            (
                self.faces.iter().all(|f| {
                    plane(f.plane)
                        && below(f.mapping, self.mappings.len())
                        && f.corners().end <= self.corners.len()
                }) && self.corners.iter().all(|&vertex| below(vertex, self.vertices.len())),
                "a face has parts that do not exist",
            ),
        ];
        checks.into_iter().try_for_each(|(holds, fault)| FormatError::unless(holds, fault))
    }

    /// Compilers give each node, leaf and submodel a list of its own. If all had every face, a frame
    /// would take the square of the level's size.
    fn check_sharing(&self) -> Result<(), FormatError> {
        let is_modest = |lists: &mut dyn Iterator<Item = Range<usize>>, len: usize| {
            lists.fold(0, |sum, list| list.len().saturating_add(sum)) / MAX_SHARING <= len
        };
        let holds = is_modest(&mut self.nodes.iter().map(Node::faces), self.faces.len())
            && is_modest(&mut self.submodels.iter().map(Submodel::faces), self.faces.len())
            && is_modest(&mut self.leaves.iter().map(Leaf::faces), self.leaf_faces.len());
        FormatError::unless(holds, "its lists of faces overlap")
    }

    /// Nodes with two parents would make a walk of the tree take exponential time.
    fn check_single_parents(&self, parents: &mut [u16]) -> Result<(), FormatError> {
        parents.fill(0);
        for child in self.nodes.iter().flat_map(|node| node.children).filter_map(Child::node) {
            parents[child] += 1;
            FormatError::unless(parents[child] == 1, "a node has two parents")?;
        }
        Ok(())
    }
}

/// Finds the height of every node under `roots`. A loop shows as a path that grows too long.
fn check_depth(
    roots: impl Iterator<Item = i32>,
    children: impl Fn(usize) -> [i32; 2],
    heights: &mut [u16],
) -> Result<(), FormatError> {
    const TOO_DEEP: FormatError =
        FormatError::Unsupported("a level whose tree of nodes is over 512 deep");
    heights.fill(0);
    let mut path = heapless::Vec::<usize, MAX_TREE_DEPTH>::new();
    for root in roots.filter_map(|root| usize::try_from(root).ok()) {
        path.push(root).map_err(|_| TOO_DEEP)?;
        while let Some(&node) = path.last() {
            let below = children(node).into_iter().filter_map(|child| usize::try_from(child).ok());
            if let Some(unknown) = below.clone().find(|&child| heights[child] == 0) {
                if path.push(unknown).is_err() {
                    FormatError::unless(!path.contains(&unknown), "a tree of nodes loops")?;
                    return Err(TOO_DEEP);
                }
                continue;
            }
            heights[node] = 1 + below.map(|child| heights[child]).max().unwrap_or(0);
            if usize::from(heights[node]) > MAX_TREE_DEPTH {
                return Err(TOO_DEEP);
            }
            path.pop();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_refused_but_a_shared_branch_is_not() {
        let depth =
            |tree: [[i32; 2]; 3]| check_depth([0].into_iter(), |node| tree[node], &mut [0; 3]);
        assert!(depth([[2, 1], [2, -1], [-1, -2]]).is_ok());
        assert!(depth([[1, -1], [2, -1], [-1, 0]]).is_err());
    }
}
