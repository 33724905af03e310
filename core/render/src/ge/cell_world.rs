//! Draws a world of cells: a quad for each face of what the rays have found, sorted by tile.
//!
//! The CPU puts the corners in the eye's space, since the grid makes that a few additions, and it must
//! know their depths anyway to keep them inside the guard band.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Region, Vec3, math};

use super::command::{self, Primitive, vertex};
use super::eye::MIDDLE;
use super::flat;
use super::list::List;
use super::palettes::{Gamma, Palette};
use super::state::{Blend, Depth, Sampling, Texel};
use crate::cells::{
    CELL_HEIGHT, CellBox, CellEye, CellScene, NEAR, Patch, PreparedCells, Tile, side_light,
};
use crate::polygon::{Corner, Polygon, cut};
use crate::{Rect, SCREEN_HEIGHT, SCREEN_WIDTH};

/// The most quads in a frame.
const MAX_QUADS: usize = 5120;
/// A corner is safely inside the guard band while it is no further aside than this many half screens.
const GUARD: f32 = 6.0;
const FIELDS: u32 = vertex::FLOAT_TEXEL | vertex::COLOUR | vertex::FLOAT_POSITION;
const UPRIGHT: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    texel: [f32; 2],
    colour: u32,
    /// Right, up and backwards.
    position: [f32; 3],
}

/// A fan of vertices, and the one before it with the same tile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Quad {
    address: u32,
    corners: u16,
    earlier: u16,
}

/// A frame's quads, as a chain for each tile. Links count from 1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quads {
    last: [u16; 256],
    quads: [Quad; MAX_QUADS],
    /// The vertex colour of each light, and the gamma and the light's colour that those are for.
    colours: [u32; 256],
    coloured_for: [u32; 2],
}

struct Builder<'b, 'a> {
    list: &'b mut List<'a>,
    chains: &'b mut Quads,
    len: usize,
    eye: CellEye,
    /// [`GUARD`] as a tangent.
    aside: f32,
}

/// `memory` is the block from the level's arena on, and `tables` is where the GE sees the palettes.
pub(super) fn draw(
    list: &mut List<'_>,
    (prepared, mut memory): (&PreparedCells, Region<'_>),
    gamma: &Gamma,
    tables: u32,
) {
    let (scene, glows) = (&memory.take(prepared.scene)[0], &*memory.take(prepared.glows));
    let chains = &mut memory.take(prepared.quads)[0];
    chains.begin(gamma, scene.air.light);
    let [red, green, blue, _] = scene.air.fog;
    let fog = gamma.apply([red, green, blue], u8::MAX);
    flat::fill(list, Rect::SCREEN, fog);

    let eye = scene.eye;
    let mut builder = Builder { list, chains, len: 0, eye, aside: GUARD * eye.tangent };
    scene.patches().iter().for_each(|patch| builder.patch(patch));
    scene.boxes().iter().for_each(|shape| builder.cell_box(shape));
    builder.billboards(scene);

    look(list, scene);
    list.textured(Sampling::Tiled, Texel::Lit);
    // As `Texel::Lit`, but with the texels' alpha, and with no wrapping at the edges.
    list.push([command::TEXTURE_FUNCTION.with(0x1_0100), command::TEXTURE_CLAMP.with(0x101)]);
    list.holes(true);
    list.blend(Blend::Opaque);
    list.depth(Depth::Write);
    list.palette(Palette::Lit.address(tables));
    list.push([command::FOG_COLOUR.at(u32::from_le_bytes(fog))]);
    chains.draw(list, |_| true);

    list.push([command::TEXTURE_FUNCTION.with(0x103), command::FOG_COLOUR.with(0)]);
    list.dither(super::state::Dither::Off);
    list.blend(Blend::Add);
    list.depth(Depth::Equal);
    list.palette(Palette::HoledGlow.address(tables));
    chains.draw(list, |tile| glows[tile] != 0);
    list.push([command::FOG.set(false)]);
    list.holes(false);
    list.dither(super::state::Dither::On);
    if let [red, green, blue, opacity @ 1..=255] = scene.air.tint {
        flat::fill(list, Rect::SCREEN, gamma.apply([red, green, blue], opacity));
    }
}

/// Sets the matrices, the viewport and the fog.
fn look(list: &mut List<'_>, scene: &CellScene) {
    const SAME: [f32; 12] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
    let [half_width, half_height] = [SCREEN_WIDTH, SCREEN_HEIGHT].map(|side| f32::from(side / 2));
    let (across, down) = (1.0 / scene.eye.tangent, 1.0 / scene.eye.tangent_down());
    list.push([
        command::VIEWPORT_SCALE.float(half_width),
        command::VIEWPORT_SCALE.nth(1).float(-half_height),
        command::VIEWPORT_CENTRE.float(MIDDLE),
        command::VIEWPORT_CENTRE.nth(1).float(MIDDLE),
        command::SCREEN_OFFSET.with(16 * (MIDDLE - half_width) as u32),
        command::SCREEN_OFFSET.nth(1).with(16 * (MIDDLE - half_height) as u32),
        command::FOG.set(true),
        command::FOG_END.float(scene.air.reach),
        command::FOG_SLOPE.float(1.0 / scene.air.reach),
        command::VERTEX_TYPE.with(FIELDS),
    ]);
    list.depth_range(1.0, 0.0);
    list.texture_scale([1.0; 2]);
    list.matrix(command::WORLD_MATRIX, &SAME);
    list.matrix(command::VIEW_MATRIX, &SAME);
    let projection = [
        [across, 0.0, 0.0, 0.0],
        [0.0, down, 0.0, 0.0],
        [0.0, scene.eye.rise * down, -1.0, -1.0],
        // The GE's near plane is a little before ours, so that it never has to clip.
        [0.0, 0.0, -1.9 * NEAR, 0.0],
    ];
    list.matrix(command::PROJECTION_MATRIX, projection.as_flattened());
}

impl Quads {
    fn begin(&mut self, gamma: &Gamma, light: [u8; 4]) {
        self.last.fill(0);
        let wanted = [gamma.power.to_bits(), u32::from_le_bytes(light)];
        if core::mem::replace(&mut self.coloured_for, wanted) != wanted {
            for (level, colour) in self.colours.iter_mut().enumerate() {
                // The light is doubled as it is applied, so 128 must stay 128.
                let white = u32::from(gamma.curve[128]).max(1);
                let channel = |part: u8| {
                    let curved = gamma.curve[(level * usize::from(part)) >> 8];
                    (u32::from(curved) * 128 / white).min(255) as u8
                };
                *colour = u32::from_le_bytes(light.map(channel)) | 0xff00_0000;
            }
        }
    }

    fn draw(&self, list: &mut List<'_>, is_wanted: impl Fn(usize) -> bool) {
        for (tile, &last) in self.last.iter().enumerate() {
            if last == 0 || !is_wanted(tile) {
                continue;
            }
            list.texture(Tile(tile as u8).texture());
            let mut link = last;
            while let Some(quad) = self.quads.get(usize::from(link).wrapping_sub(1)) {
                list.vertices_at(quad.address);
                list.draw(Primitive::Fan, quad.corners.into());
                link = quad.earlier;
            }
        }
    }
}

impl Builder<'_, '_> {
    /// The corners of a rectangle on the plan, clockwise from the north-west.
    #[inline]
    fn plan(&self, [west, north]: [f32; 2], [east, south]: [f32; 2]) -> [[f32; 2]; 4] {
        [[west, north], [east, north], [east, south], [west, south]].map(|at| self.eye.locate(at))
    }

    /// Whether anything that stands on those corners needs cutting.
    #[inline]
    fn is_close(&self, plan: &[[f32; 2]; 4]) -> bool {
        plan.iter().any(|&[right, depth]| right.abs() + CELL_HEIGHT > depth * self.aside)
    }

    fn patch(&mut self, patch: &Patch) {
        let [x, y] = patch.cell.map(f32::from);
        let plan = self.plan([x, y], [x + 1.0, y + 1.0]);
        let (is_close, [eye_x, eye_y, eye_z]) = (self.is_close(&plan), self.eye.at);
        let (floor, ceiling) = (-eye_z, CELL_HEIGHT - eye_z);
        self.quad(patch.floor, &plan, [floor; 4], patch.light, is_close);
        self.quad(patch.ceiling, &plan, [ceiling; 4], patch.light, is_close);
        let faces_eye = [x < eye_x, y < eye_y, x + 1.0 > eye_x, y + 1.0 > eye_y];
        for (side, &tile) in patch.walls.iter().enumerate() {
            if tile != Tile::NONE && faces_eye[side] {
                let ends = [plan[(side + 3) & 3], plan[side]];
                self.upright(tile, ends, [floor, ceiling], patch.wall_light(side), is_close);
            }
        }
    }

    fn cell_box(&mut self, &CellBox { low, high, tiles, light }: &CellBox) {
        let plan = self.plan([low[0], low[1]], [high[0], high[1]]);
        let (is_close, at) = (self.is_close(&plan), self.eye.at);
        let heights @ [bottom, top] = [low[2] - at[2], high[2] - at[2]];
        if top < 0.0 || bottom > 0.0 {
            let height = if top < 0.0 { top } else { bottom };
            self.quad(tiles[2], &plan, [height; 4], [light; 4], is_close);
        }
        let faces_eye = [at[0] < low[0], at[1] < low[1], at[0] > high[0], at[1] > high[1]];
        for side in (0..4).filter(|&side| faces_eye[side]) {
            let ends = [plan[side], plan[(side + 3) & 3]];
            self.upright(tiles[side & 1], ends, heights, [side_light(light, side); 2], is_close);
        }
    }

    fn billboards(&mut self, scene: &CellScene) {
        for board in scene.billboards() {
            let ([right, depth], half) = (board.place, board.size[0] * 0.5);
            let ends @ [left, right] = [[right - half, depth], [right + half, depth]];
            let foot = board.foot - self.eye.at[2];
            let is_close = self.is_close(&[left, right, left, right]);
            self.upright(
                board.tile,
                ends,
                [foot, foot + board.size[1]],
                [board.light; 2],
                is_close,
            );
        }
    }

    #[inline]
    fn upright(
        &mut self,
        tile: Tile,
        [left, right]: [[f32; 2]; 2],
        [bottom, top]: [f32; 2],
        [near, far]: [u8; 2],
        is_close: bool,
    ) {
        let plan = [left, right, right, left];
        self.quad(tile, &plan, [top, top, bottom, bottom], [near, far, far, near], is_close);
    }

    #[inline(never)]
    fn quad(
        &mut self,
        tile: Tile,
        plan: &[[f32; 2]; 4],
        heights: [f32; 4],
        light: [u8; 4],
        is_close: bool,
    ) {
        if tile == Tile::NONE {
        } else if is_close {
            self.cut_quad(tile, plan, heights, light);
        } else if let Some((vertices, address)) = self.list.alloc::<[Vertex; 4]>(1) {
            vertices[0] = core::array::from_fn(|corner| Vertex {
                texel: UPRIGHT[corner],
                colour: self.chains.colours[usize::from(light[corner])],
                position: [plan[corner][0], heights[corner], -plan[corner][1]],
            });
            self.link(tile, address, 4);
        }
    }

    #[inline(never)]
    fn cut_quad(&mut self, tile: Tile, plan: &[[f32; 2]; 4], heights: [f32; 4], light: [u8; 4]) {
        let mut polygon = Polygon::<3>::new();
        polygon.extend((0..4).map(|corner| Corner {
            position: Vec3::new(plan[corner][0], heights[corner], plan[corner][1]),
            values: [UPRIGHT[corner][0], UPRIGHT[corner][1], light[corner].into()],
        }));
        let aside = self.aside;
        for [x, y, z, less] in [
            [0.0, 0.0, 1.0, NEAR],
            [1.0, 0.0, aside, 0.0],
            [-1.0, 0.0, aside, 0.0],
            [0.0, 1.0, aside, 0.0],
            [0.0, -1.0, aside, 0.0],
        ] {
            cut(&mut polygon, |at| at.dot(Vec3::new(x, y, z)) - less);
        }
        if polygon.len() >= 3
            && let Some((vertices, address)) = self.list.alloc::<Vertex>(polygon.len())
        {
            for (vertex, &Corner { position: at, values: [u, v, light] }) in
                vertices.iter_mut().zip(&polygon)
            {
                let colour = self.chains.colours[math::round(light) as usize & 255];
                *vertex = Vertex { texel: [u, v], colour, position: [at.x, at.y, -at.z] };
            }
            self.link(tile, address, polygon.len() as u16);
        }
    }

    #[inline]
    fn link(&mut self, tile: Tile, address: u32, corners: u16) {
        let Some(quad) = self.chains.quads.get_mut(self.len) else {
            return self.list.tally.overflows += 1;
        };
        self.len += 1;
        let last = &mut self.chains.last[usize::from(tile.0)];
        *quad = Quad { address, corners, earlier: core::mem::replace(last, self.len as u16) };
    }
}
