//! Repeatable randomness that depends only on a position.

/// A value from -0.5 to 0.5, unrelated to its neighbours.
pub(crate) fn grain(x: i32, y: i32, seed: u32) -> f32 {
    let place = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    let mut bits = place.wrapping_add(seed.wrapping_mul(0xc2b2_ae3d));
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 16) as f32 / 65535.0 - 0.5
}

/// Soft blotches from about -0.5 to 0.5 that repeat every `period` pixels, a multiple of 32.
pub(crate) fn clouds(x: i32, y: i32, period: i32, seed: u32) -> f32 {
    [(4, 0.6), (8, 0.3), (16, 0.18), (32, 0.1)]
        .into_iter()
        .map(|(cells, weight)| weight * smooth(x, y, period / cells, cells, seed))
        .sum()
}

/// Grain on a wrapping lattice of `cells` squares a side, eased between the lattice's points.
fn smooth(x: i32, y: i32, cell: i32, cells: i32, seed: u32) -> f32 {
    let corner = |right, down| grain((x / cell + right) % cells, (y / cell + down) % cells, seed);
    let ease = |from: f32, to: f32, at: i32| {
        let part = (at % cell) as f32 / cell as f32;
        from + (to - from) * part * part * (3.0 - 2.0 * part)
    };
    ease(ease(corner(0, 0), corner(1, 0), x), ease(corner(0, 1), corner(1, 1), x), y)
}
