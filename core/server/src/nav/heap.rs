//! A priority queue in borrowed memory.

/// A binary heap with the least number on top.
pub(super) struct MinHeap<'a> {
    items: &'a mut [u32],
    len: &'a mut u32,
}

impl<'a> MinHeap<'a> {
    /// Goes on with the heap that the first `len` items are.
    pub(super) fn new(items: &'a mut [u32], len: &'a mut u32) -> Self {
        Self { items, len }
    }

    pub(super) fn clear(&mut self) {
        *self.len = 0;
    }

    /// Adds a number, if there is room.
    pub(super) fn push(&mut self, item: u32) {
        let mut hole = *self.len as usize;
        if hole < self.items.len() {
            while hole > 0 && self.items[(hole - 1) / 2] > item {
                self.items[hole] = self.items[(hole - 1) / 2];
                hole = (hole - 1) / 2;
            }
            self.items[hole] = item;
            *self.len += 1;
        }
    }

    pub(super) fn pop(&mut self) -> Option<u32> {
        *self.len = self.len.checked_sub(1)?;
        let items = &mut self.items[..=*self.len as usize];
        let (least, last, end) = (items[0], items[items.len() - 1], items.len() - 1);
        let (mut hole, mut child) = (0, 1);
        while child < end {
            child += usize::from(items[child + 1] < items[child]);
            if items[child] >= last {
                break;
            }
            items[hole] = items[child];
            (hole, child) = (child, 2 * child + 1);
        }
        items[hole] = last;
        Some(least)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_has_fitted_comes_out_in_order() {
        let mut random = temblor_base::Random::new(1);
        let mut numbers: [u32; 100] = core::array::from_fn(|_| random.below(50));
        let (mut items, mut len) = ([0; 99], 0);
        let mut heap = super::MinHeap::new(&mut items, &mut len);
        numbers.iter().for_each(|&number| heap.push(number));
        numbers[..99].sort_unstable();
        assert!(core::iter::from_fn(|| heap.pop()).eq(numbers[..99].iter().copied()));
    }
}
