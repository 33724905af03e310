//! Grids of triangles, for pictures whose texture coordinates are not linear.

use bytemuck::Pod;

use super::command::{self, Primitive};
use super::list::List;

/// A grid's vertices: a strip for each row of cells.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    fields: u32,
    address: u32,
    cells: [usize; 2],
}

impl Grid {
    /// A grid of so many cells across and down, with a vertex from `corner` at each column and row.
    #[inline]
    pub(super) fn new<T: Pod>(
        list: &mut List<'_>,
        fields: u32,
        cells @ [across, down]: [usize; 2],
        corner: impl Fn(usize, usize) -> T,
    ) -> Option<Self> {
        let (pairs, address) = list.alloc::<[T; 2]>((across + 1) * down)?;
        for column in 0..=across {
            let mut above = corner(column, 0);
            for (row, pair) in pairs[column..].iter_mut().step_by(across + 1).enumerate() {
                let below = corner(column, row + 1);
                (*pair, above) = ([above, below], below);
            }
        }
        Some(Self { fields, address, cells })
    }

    pub(super) fn draw(self, list: &mut List<'_>) {
        list.push([command::VERTEX_TYPE.with(self.fields)]);
        list.vertices_at(self.address);
        (0..self.cells[1]).for_each(|_| list.draw(Primitive::Strip, 2 * (self.cells[0] + 1)));
    }
}
