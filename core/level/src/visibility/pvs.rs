use temblor_base::Vec3;
use temblor_formats::bsp::{Bsp, Child, Contents, MAX_LEAVES, MAX_TREE_DEPTH};

/// A set of the world's leaves, in a fixed buffer. Bit 0 is leaf 1.
pub struct Pvs {
    bits: [u8; MAX_LEAVES / 8],
    leaves: usize,
}

impl Pvs {
    /// The empty set.
    pub const fn new() -> Self {
        Self { bits: [0; MAX_LEAVES / 8], leaves: 0 }
    }

    /// Becomes what `leaf` may see (`Mod_LeafPVS`).
    pub fn set_from_leaf(&mut self, bsp: &Bsp<'_>, leaf: usize) {
        self.clear(bsp);
        self.add(bsp, leaf);
    }

    /// Becomes what anything within `radius` of `point` may see (`SV_FatPVS`).
    pub fn set_from_sphere(&mut self, bsp: &Bsp<'_>, point: Vec3, radius: f32) {
        self.clear(bsp);
        let mut pending = heapless::Vec::<Child, MAX_TREE_DEPTH>::new();
        let mut next = Some(bsp.submodels[0].root);
        while let Some(child) = next {
            let Some(node) = child.node().map(|node| &bsp.nodes[node]) else {
                if bsp.leaves[child.leaf()].contents != Contents::SOLID {
                    self.add(bsp, child.leaf());
                }
                next = pending.pop();
                continue;
            };
            let distance = bsp.planes[node.plane as usize].distance(point);
            if distance.abs() <= radius {
                // One entry a level, and the tree's depth has been checked.
                let _ = pending.push(node.children[1]);
            }
            next = Some(node.children[usize::from(distance < -radius)]);
        }
    }

    /// Whether a leaf is in the set. The solid leaf 0 never is.
    #[inline]
    pub fn contains(&self, leaf: usize) -> bool {
        let bit = leaf.wrapping_sub(1);
        bit < self.leaves && self.bits[bit / 8 % self.bits.len()] >> (bit % 8) & 1 != 0
    }

    /// Whether any leaf from `first`, which is not 0, to `last` is in the set.
    #[inline]
    pub fn contains_any(&self, first: usize, last: usize) -> bool {
        let (first, last) = (first - 1, last.min(self.leaves));
        let Some(bytes) = self.bits.get(first / 8..last.div_ceil(8)) else { return false };
        let (head, tail) = (u8::MAX << (first % 8), u8::MAX >> (last.wrapping_neg() % 8));
        match *bytes {
            [] => false,
            [only] => only & head & tail != 0,
            [low, ref middle @ .., high] => {
                low & head != 0 || high & tail != 0 || middle.iter().any(|&byte| byte != 0)
            }
        }
    }

    /// Shows `visit` each leaf in the set.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, &byte) in self.bits[..self.leaves.div_ceil(8)].iter().enumerate() {
            let (mut byte, mut leaf) = (byte, index * 8 + 1);
            while byte != 0 && leaf <= self.leaves {
                if byte & 1 != 0 {
                    visit(leaf);
                }
                (byte, leaf) = (byte >> 1, leaf + 1);
            }
        }
    }

    fn clear(&mut self, bsp: &Bsp<'_>) {
        self.leaves =
            (bsp.submodels[0].visible_leaves as usize).min(bsp.leaves.len().saturating_sub(1));
        self.bits[..self.leaves.div_ceil(8)].fill(0);
    }

    fn add(&mut self, bsp: &Bsp<'_>, leaf: usize) {
        let bits = &mut self.bits[..self.leaves.div_ceil(8)];
        match bsp.visibility.get(bsp.leaves[leaf].visibility as usize..) {
            Some(row @ [_, ..]) if leaf != 0 => add_row(row, bits),
            _ => bits.fill(0xff),
        }
    }
}

impl Default for Pvs {
    fn default() -> Self {
        Self::new()
    }
}

/// In a row, a zero byte and a count stand for that many zero bytes.
fn add_row(row: &[u8], bits: &mut [u8]) {
    let (mut row, mut at) = (row.iter(), 0);
    while let (Some(slot), Some(&byte)) = (bits.get_mut(at), row.next()) {
        *slot |= byte;
        at += if byte == 0 { row.next().map_or(0, |&count| count.max(1).into()) } else { 1 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_of_leaves_is_in_the_set_if_any_of_them_is() {
        let mut pvs = Pvs { leaves: 37, ..Pvs::new() };
        pvs.bits[..5].copy_from_slice(&[0x81, 0, 0x10, 0, 0xc4]);
        for (first, last) in (1..45).flat_map(|first| (0..45).map(move |last| (first, last))) {
            let is_any = (first..=last).any(|leaf| pvs.contains(leaf));
            assert_eq!(pvs.contains_any(first, last), is_any, "{first} to {last}");
        }
    }

    #[test]
    fn a_zero_and_a_count_skip_bytes() {
        let mut bits = [0; 6];
        add_row(&[0x81, 0, 3, 0x10, 0x02, 0xff], &mut bits);
        assert_eq!(bits, [0x81, 0, 0, 0, 0x10, 0x02]);
    }

    #[test]
    fn a_row_that_is_too_long_or_too_short_stays_in_its_buffer() {
        let mut bits = [0; 2];
        add_row(&[1, 0, 200, 7], &mut bits);
        add_row(&[2, 0], &mut bits);
        assert_eq!(bits, [3, 0]);
    }
}
