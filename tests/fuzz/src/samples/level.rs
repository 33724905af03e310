//! A level of a few kilobytes that has some of everything: a room with a sky, a pool and a door.

use temblor_assets::write::Lump;
use temblor_formats::bsp::LumpKind::{self, *};

use super::{bytes, image};

/// The world, and where two teams start.
pub const STARTS: &str = r#"{ "classname" "worldspawn" "wad" "a.wad" "fog" "0.1 0.2 0.3 0.4" }
{ "classname" "info_player_start" "origin" "-120 0 40" "angle" "0" }
{ "classname" "info_player_deathmatch" "origin" "100 0 40" "angle" "180" }
"#;
/// What is in view from the first start.
pub const CAST: &str = r#"{ "classname" "func_door" "model" "*1" "angle" "-1" "speed" "100" }
{ "classname" "monster_target" "origin" "-40 20 30" }
"#;

const ROOM: [[f32; 3]; 2] = [[-160.0, -96.0, 0.0], [288.0, 96.0, 128.0]];
const DOOR: [[f32; 3]; 2] = [[0.0, -64.0, 0.0], [16.0, -32.0, 64.0]];
/// The boxes for which there are hulls, in Quake and in GoldSrc: half the width, the bottom and the top.
const BODIES: [[[f32; 3]; 3]; 2] = [
    [[16.0, -24.0, 32.0], [32.0, -24.0, 64.0], [16.0, -24.0, 32.0]],
    [[16.0, -36.0, 36.0], [32.0, -32.0, 32.0], [16.0, -18.0, 18.0]],
];
/// The textures of a box's low and high sides, along each axis in turn.
const TEXTURES: [&str; 6] = ["+0lamp", "+1lamp", "{fence", "*water", "floor", "sky1"];
const EMPTY: i32 = -1;
const SOLID: i32 = -2;
const WATER: i32 = -3;

/// The layouts of a BSP file.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    /// BSP29.
    Quake,
    /// BSP30, whose first texture is in `a.wad`.
    GoldSrc,
    /// BSP2.
    Wide,
}

/// A BSP file's lumps, which a test may change.
pub struct Level {
    version: Version,
    lumps: [Vec<u8>; 15],
}

/// A texture for a WAD.
pub fn texture(name: &str) -> Lump {
    Lump::texture(name, &[16, 8, 4, 2].map(|side| image(side, side)))
}

impl Level {
    /// The room, with some entities.
    pub fn room(version: Version, entities: &str) -> Self {
        let mut level = Self { version, lumps: Default::default() };
        level.add_textures();
        // The solid leaf, the room's air, its pool, and the air around the door.
        for (contents, visibility, faces) in
            [(SOLID, -1, 0), (EMPTY, 0, 6), (WATER, 1, 6), (EMPTY, -1, 0)]
        {
            level.add(Leaves, &[contents, visibility]).bounds(Leaves, ROOM);
            level.indices(Leaves, &[0, faces]).add(Leaves, &[255u8; 4]);
        }
        level.indices(LeafFaces, &[0, 1, 2, 3, 4, 5]).add(Visibility, &[3u8, 3, 0, 1]);
        level.add(Light, &image(24, 8).pixels).indices(Edges, &[0, 0]);
        level.add_box(ROOM, true);
        let plane = level.plane([-0.6, 0.0, 0.8], -150.0, 3);
        level.node(plane, [!1, !2], ROOM, [0, 0]);
        level.add_box(DOOR, false);
        *level.lump(Entities) = [entities.as_bytes(), b"\0"].concat();
        level
    }

    /// One of the lumps.
    pub fn lump(&mut self, kind: LumpKind) -> &mut Vec<u8> {
        &mut self.lumps[kind as usize]
    }

    /// Adds some numbers to a lump.
    pub fn add<T: bytemuck::Pod>(&mut self, kind: LumpKind, numbers: &[T]) -> &mut Self {
        self.lump(kind).extend(bytes(numbers));
        self
    }

    /// Adds some indices, as wide as this layout has them.
    pub fn indices(&mut self, kind: LumpKind, indices: &[i32]) -> &mut Self {
        let len = if self.version == Version::Wide { 4 } else { 2 };
        self.lump(kind)
            .extend(indices.iter().flat_map(|it| it.to_le_bytes().into_iter().take(len)));
        self
    }

    /// The whole file. Its tables come first, where most damage falls.
    pub fn file(&self) -> Vec<u8> {
        let tag = [29, 30, i32::from_le_bytes(*b"BSP2")][self.version as usize];
        let (mut places, mut body) = ([[0; 2]; 15], Vec::<u8>::new());
        for kind in (3..15).chain([1, 0, 2]) {
            places[kind] = [124 + body.len(), self.lumps[kind].len()].map(|it| it as i32);
            body.extend(&self.lumps[kind]);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [bytes(&[tag]), bytes(&places), body].concat()
    }

    fn count(&self, kind: LumpKind, [narrow, wide]: [usize; 2]) -> i32 {
        let size = if self.version == Version::Wide { wide } else { narrow };
        (self.lumps[kind as usize].len() / size) as i32
    }

    fn bounds(&mut self, kind: LumpKind, bounds: [[f32; 3]; 2]) -> &mut Self {
        match self.version {
            Version::Wide => self.add(kind, &bounds),
            _ => self.add(kind, &bounds.map(|corner| corner.map(|it| it as i16))),
        }
    }

    fn plane(&mut self, normal: [f32; 3], offset: f32, axis: usize) -> i32 {
        self.add(Planes, &normal).add(Planes, &[offset]).add(Planes, &[axis as i32]);
        self.count(Planes, [20; 2]) - 1
    }

    fn axial(&mut self, axis: usize, offset: f32) -> i32 {
        self.plane([0, 1, 2].map(|it| f32::from(it == axis)), offset, axis)
    }

    fn node(&mut self, plane: i32, children: [i32; 2], bounds: [[f32; 3]; 2], faces: [i32; 2]) {
        self.add(Nodes, &[plane]).indices(Nodes, &children).bounds(Nodes, bounds);
        self.indices(Nodes, &faces);
    }

    /// Adds a submodel: a hollow box, whose tree goes on in the next node, or a solid one.
    fn add_box(&mut self, bounds: [[f32; 3]; 2], is_hollow: bool) {
        let (root, first_face) = (self.count(Nodes, [24, 44]), self.count(Faces, [20, 28]));
        let in_order =
            |side: i32, inner, outer| [[inner, outer], [outer, inner]][side as usize % 2];
        for side in 0..6 {
            let (axis, end) = (side as usize / 2, side as usize % 2);
            let plane = self.axial(axis, bounds[end][axis]);
            let inner = if side < 5 || is_hollow { root + side + 1 } else { !0 };
            let children = in_order(side, inner, if is_hollow { !0 } else { !3 });
            self.node(plane, children, bounds, [first_face + side, 1]);
            self.add_face(bounds, side, plane, (end == 1) == is_hollow);
        }
        let [inside, outside] = if is_hollow { [EMPTY, SOLID] } else { [SOLID, EMPTY] };
        let bodies = BODIES[usize::from(self.version == Version::GoldSrc)];
        let [player, monster, crouching] = bodies.map(|[half, bottom, top]| {
            let body = [[-half, -half, bottom], [half, half, top]];
            let first = self.count(ClipNodes, [8, 12]);
            for side in 0..6 {
                let (axis, end) = (side as usize / 2, side as usize % 2);
                let margin = body[if is_hollow { end } else { 1 - end }][axis];
                let plane = self.axial(axis, bounds[end][axis] - margin);
                let inner = if side < 5 { first + side + 1 } else { inside };
                self.add(ClipNodes, &[plane]).indices(ClipNodes, &in_order(side, inner, outside));
            }
            first
        });
        self.add(Submodels, &bounds).add(Submodels, &[0, 0, 0, root, player, monster, crouching]);
        self.add(Submodels, &[2 * i32::from(is_hollow), first_face, 6]);
    }

    fn add_face(&mut self, bounds: [[f32; 3]; 2], side: i32, plane: i32, faces_back: bool) {
        let (axis, first) = (side as usize / 2, self.count(Vertices, [12; 2]));
        let (across, up) = ((axis + 1) % 3, (axis + 2) % 3);
        for (corner, ends) in (0..).zip([[0, 0], [0, 1], [1, 1], [1, 0]]) {
            let mut vertex = bounds[side as usize % 2];
            vertex[across] = bounds[ends[usize::from(faces_back)]][across];
            vertex[up] = bounds[ends[usize::from(!faces_back)]][up];
            self.add(Vertices, &vertex).indices(Edges, &[first + corner, first + (corner + 1) % 4]);
            self.add(Corners, &[first + corner + 1]);
        }
        if self.count(Mappings, [40; 2]) == side {
            let along = |axis| [0, 1, 2, 3].map(|it| f32::from(it == axis) / 8.0);
            let is_unlit = i32::from(side == 3 || side == 5);
            self.add(Mappings, &[along(across), along(up)]).add(Mappings, &[side, is_unlit]);
        }
        self.indices(Faces, &[plane, faces_back.into()]).add(Faces, &[first]);
        self.indices(Faces, &[4, side]).add(Faces, &[0u8, 1, 255, 255]).add(Faces, &[0]);
    }

    fn add_textures(&mut self) {
        let (mut offsets, mut body) = (vec![TEXTURES.len() as i32], Vec::new());
        for name in TEXTURES {
            let width = if name == "sky1" { 32 } else { 16 };
            let mut mips = [0, 16, 20, 21].map(|part| 40 + width * part);
            offsets.push(4 + 4 * TEXTURES.len() as i32 + body.len() as i32);
            if self.version == Version::GoldSrc && body.is_empty() {
                mips = [0; 4];
            }
            body.extend(name.bytes().chain([0; 16]).take(16));
            body.extend([bytes(&[width, 16]), bytes(&mips), image(width, 22).pixels].concat());
            if self.version == Version::GoldSrc {
                body.extend(image(4, 193).pixels);
            }
        }
        self.add(Textures, &offsets).add(Textures, &body);
    }
}
