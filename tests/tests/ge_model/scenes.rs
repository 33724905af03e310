//! A scene for each feature of the GE that the model has.

use temblor::ge::command::*;
use temblor_engine::VRAM_ADDRESS;

use super::list::*;

type Scene = fn(&mut List);

pub(crate) const ALL: [(&str, Scene); 16] = [
    ("edges", edges),
    ("dither", dither),
    ("flat-sprites", flat_sprites),
    ("texel-formats", texel_formats),
    ("blending", blending),
    ("mips", mips),
    ("blended-mips", blended_mips),
    ("lightmap", lightmap),
    ("holes", holes),
    ("morphing", morphing),
    ("ambient-light", ambient_light),
    ("sprites-in-depth", sprites_in_depth),
    ("drawn-texture", drawn_texture),
    ("near-clipping", near_clipping),
    ("guard-band", guard_band),
    ("fog", fog),
];

const COLOURS: [u32; 4] = [0xff20_40f0, 0x4030_e050, 0xc0f0_6020, 0x80e0_e0e0];

/// A floor that runs from under the eye into the distance, a little askew.
fn floor(repeats: f32) -> [Vertex; 4] {
    let corners = [
        ([-6.0, -3.0], [0, 0]),
        ([-31.0, -60.0], [0, 1]),
        ([37.0, -63.0], [1, 1]),
        ([7.0, -3.3], [1, 0]),
    ];
    corners.map(|([x, z], uv)| {
        (uv.map(|at| at as f32 * repeats), WHITE, [x, -2.0 + x / 20.0 - z / 4.0, z])
    })
}

/// A number from 0 to 1 that has nothing to do with its neighbours'.
fn scatter(seed: usize) -> f32 {
    let mixed = (seed as u32 + 1).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65_536.0
}

/// Points all over the view, between 4 and 12 units away.
fn cloud(count: usize) -> Vec<Vertex> {
    let vertex = |index: usize| {
        let [u, v, x, y, z] = [0, 1, 2, 3, 4].map(|part| scatter(5 * index + part));
        ([u, v], COLOURS[index % 4], [x * 12.0 - 6.0, y * 7.0 - 3.5, -4.0 - z * 8.0])
    };
    (0..count).map(vertex).collect()
}

fn test_depth(list: &mut List) -> &mut List {
    list.set(DEPTH_TESTING, 1).set(DEPTH_TEST, 5)
}

/// Which pixels are covered, by each shape and each side, with flat colours that add up.
fn edges(list: &mut List) {
    list.set(GOURAUD, 0).set(BLENDING, 1).set(BLEND_MODE, 0xaa);
    list.set(BLEND_FIXED, 0x40_4040).set(BLEND_FIXED + 1, 0xff_ffff).set(CULLING, 1);
    let cloud = cloud(200);
    list.set(FRONT_FACE, 0).draw(STRIP, 0, &cloud[..20]).draw(FAN, 0, &cloud[20..30]);
    list.set(FRONT_FACE, 1).draw(TRIANGLES, 0, &cloud[30..60]).draw(POINTS, 0, &cloud[60..]);
}

fn dither(list: &mut List) {
    for (row, nibbles) in (DITHER_ROW..).zip([0x1d0c, 0xf3e2, 0x0c1d, 0xe2f3]) {
        list.set(row, nibbles);
    }
    test_depth(list).set(DITHERING, 1).draw(TRIANGLES, 0, &cloud(30));
}

/// Pictures on the screen: sharp and smooth, stretched, shrunk and mirrored.
fn flat_sprites(list: &mut List) {
    list.wall_texture().set(TEXTURE_WRAP, 0x101);
    for (filter, y) in [(0, 4.0), (0x101, 140.0)] {
        list.set(TEXTURE_FILTER, filter).blit(64.0, WHITE, [4.0, y, 64.0, 64.0]);
        list.blit(64.0, COLOURS[0], [72.0, y, 128.0, 128.0]).blit(
            64.0,
            WHITE,
            [210.0, y, 151.0, 91.0],
        );
        list.blit(64.0, WHITE, [440.0, y + 40.0, -41.0, -37.0]);
    }
}

fn texel_formats(list: &mut List) {
    let texels: Vec<_> = (0..512).map(|at| (scatter(at) * 65_536.0) as u16).collect();
    let address = list.put(&texels);
    list.set(BLENDING, 1).set(BLEND_MODE, 0x32);
    for (row, function) in [0x100, 0x1_0000, 0x103, 0x104].into_iter().enumerate() {
        for format in 0..4 {
            list.plain_texture(format, address, 16).set(TEXTURE_FUNCTION, function);
            list.blit(16.0, COLOURS[2], [format as f32 * 120.0, row as f32 * 68.0, 64.0, 64.0]);
        }
    }
}

/// Every pair of factors, and every equation.
fn blending(list: &mut List) {
    list.wall_texture().set(TEXTURE_FILTER, 0).blit(512.0, WHITE, [0.0, 0.0, 512.0, 512.0]);
    list.set(TEXTURING, 0)
        .set(BLENDING, 1)
        .set(BLEND_FIXED, 0x20_80c0)
        .set(BLEND_FIXED + 1, 0x90_1060);
    for cell in 0..11 * 16 {
        let (column, row) = (cell / 11, cell % 11);
        let mode = if column < 11 { row << 4 | column } else { (column - 10) << 8 | row << 4 | 2 };
        let area = [column as f32 * 30.0, row as f32 * 24.0, 28.0, 22.0];
        list.set(BLEND_MODE, mode).blit(0.0, COLOURS[1 + cell as usize % 2], area);
    }
}

fn mips(list: &mut List) {
    list.wall_texture().set(TEXTURE_LEVEL, 0xfc_0000).draw(FAN, 0, &floor(12.0));
}

fn blended_mips(list: &mut List) {
    list.wall_texture().set(TEXTURE_FILTER, 0x107).draw(FAN, 0, &floor(12.0));
}

/// A second pass over the same triangles, at twice the product, behind some others.
fn lightmap(list: &mut List) {
    let light: Vec<_> = (0..64).map(|at| (scatter(at) * 255.0) as u32 * 0x01_0101).collect();
    let light = list.put(&light);
    test_depth(list).draw(TRIANGLES, 0, &cloud(6)).wall_texture().draw(FAN, 0, &floor(3.0));
    list.plain_texture(3, light, 8).set(TEXTURE_FUNCTION, 3).set(BLENDING, 1).set(BLEND_MODE, 0);
    list.floats(TEXTURE_SCALE, &[0.25, 0.25, 0.125, 0.0625]);
    list.set(DEPTH_TEST, 2).set(DEPTH_READ_ONLY, 1).draw(FAN, 0, &floor(3.0));
}

/// What fails the alpha test hides nothing.
fn holes(list: &mut List) {
    test_depth(list).wall_texture().set(ALPHA_TESTING, 1).set(ALPHA_TEST, 0xff_aa06);
    list.set(TEXTURE_FUNCTION, 0x103).draw(TRIANGLES, 0, &cloud(12)).draw(FAN, 0, &floor(2.0));
}

/// Indexed vertices of 16 and of 8 bits, each between two poses.
fn morphing(list: &mut List) {
    let placing = [3.0, 0.5, 0.0, -0.5, 2.5, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, -6.0];
    let indices = list.put(&(0..30).map(|at| at * 7 % 16).collect::<Vec<u16>>());
    let bytes: Vec<_> = (0..16 * 2 * 12).map(|at| (scatter(at) * 256.0) as u8).collect();
    test_depth(list).wall_texture().matrix(WORLD_INDEX, &placing).floats(MORPH_WEIGHT, &[0.7, 0.3]);
    // Coordinates, a 565 colour, and a position.
    for size in [1, 2] {
        let kind = size | 4 << 2 | size << 7 | 2 << 11 | 1 << 18;
        list.set(INDEX_ADDRESS, indices).draw_raw(TRIANGLES, kind, 30, &bytes);
    }
}

/// The ambient light times each vertex's colour, and then times the material's.
fn ambient_light(list: &mut List) {
    list.set(LIGHTING, 1).set(AMBIENT_COLOUR, 0x60_c090).set(AMBIENT_ALPHA, 0xff);
    list.set(MATERIAL_AMBIENT, 0xf0_8040)
        .set(MATERIAL_ALPHA, 0xff)
        .set(MATERIAL_EMISSIVE, 0x10_0020);
    let cloud = cloud(24);
    test_depth(list).set(MATERIAL_UPDATE, 0).draw(TRIANGLES, 0, &cloud[..9]);
    list.wall_texture().set(TEXTURE_FUNCTION, 0x1_0000).set(MATERIAL_UPDATE, 1);
    list.draw(TRIANGLES, 0, &cloud[9..]);
}

/// Rectangles that face the eye, from either pair of opposite corners.
fn sprites_in_depth(list: &mut List) {
    let pair = |(index, (_, colour, [x, y, z])): (usize, Vertex)| {
        let (across, up) = [(0.9, -0.7), (0.9, 0.7), (-0.05, 0.05), (-0.6, -0.6)][index % 4];
        [([0.0; 2], colour, [x, y, z]), ([1.0; 2], colour, [x + across, y + up, z])]
    };
    let corners: Vec<_> = cloud(120).into_iter().enumerate().flat_map(pair).collect();
    test_depth(list).draw(FAN, 0, &floor(1.0)).draw(SPRITES, 0, &corners[..160]);
    list.wall_texture().set(TEXTURE_FILTER, 0x101).draw(SPRITES, 0, &corners[160..]);
}

/// Draws into VRAM, and then draws with that.
fn drawn_texture(list: &mut List) {
    const SPARE: u32 = 0xcc000;
    let grid = [[0.0, 0.0], [64.0, 0.0], [0.0, 29.0], [64.0, 35.0], [0.0, 64.0], [64.0, 64.0]];
    let grid = grid.map(|[x, y]| ([x + y / 8.0, y * y / 64.0], WHITE, [x, y, 0.0]));
    list.wall_texture()
        .set(TEXTURE_FILTER, 0x101)
        .target(SPARE, 64, [64, 64])
        .draw(STRIP, THROUGH, &grid);
    list.target(0, 512, [480, 272]).set(TEXTURE_SYNC, 0).plain_texture(0, VRAM_ADDRESS + SPARE, 64);
    list.draw(FAN, 0, &floor(3.0));
}

/// Triangles with one corner and with two behind the eye.
fn near_clipping(list: &mut List) {
    let corners = [
        [-3.0, -1.0, -9.0],
        [4.0, -1.2, -8.0],
        [0.3, -0.4, 2.0],
        [-0.5, 0.5, 3.0],
        [1.0, 0.4, 0.5],
        [0.0, 2.0, -9.0],
    ];
    let vertex =
        |index: usize| ([corners[index][0], corners[index][2]], COLOURS[index % 4], corners[index]);
    list.wall_texture().draw(TRIANGLES, 0, &[0, 1, 2, 3, 4, 5].map(vertex));
}

/// Three triangles reach for the band's edge, which is 2,048 pixels from the middle. The second goes
/// over it, and the third does once it is clipped.
fn guard_band(list: &mut List) {
    for (y, tip) in [(0.6, [17.0, 0.6, -2.0]), (0.0, [17.2, 0.0, -2.0]), (-0.6, [30.0, -0.6, 1.0])]
    {
        let corners = [[-1.0, y - 0.2, -2.0], [-1.0, y + 0.2, -2.0], tip];
        list.draw(TRIANGLES, 0, &corners.map(|at| ([0.0; 2], COLOURS[0], at)));
    }
}

fn fog(list: &mut List) {
    list.set(FOG, 1).floats(FOG_END, &[40.0, 1.0 / 35.0]).set(FOG_COLOUR, 0xc0_b0a0);
    list.wall_texture().draw(FAN, 0, &floor(3.0));
}
