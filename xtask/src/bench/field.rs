//! A generated level: a flat field of square plots, each of which sees those around it, and one
//! brush model, a slab. It has no faces, so it is only for the server.

/// The plots along each side, and the width of one.
pub(super) const PLOTS: i32 = 16;
pub(super) const PLOT: i32 = 256;
/// How many plots away a plot sees.
const SIGHT: i32 = 2;
const SLAB: [[i32; 3]; 2] = [[0, 0, 0], [48, 48, 8]];
/// The boxes of a point, a player and a big monster, for which a level has hulls.
const HULLS: [[[i32; 3]; 2]; 3] =
    [[[0; 3]; 2], [[-16, -16, -24], [16, 16, 32]], [[-32, -32, -24], [32, 32, 64]]];
const EMPTY: i32 = -1;
const SOLID: i32 = -2;

fn shorts(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as i16).to_le_bytes()).collect()
}

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn floats(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as f32).to_le_bytes()).collect()
}

/// The records of a BSP29.
#[derive(Default)]
struct Field {
    planes: Vec<Vec<u8>>,
    nodes: Vec<Vec<u8>>,
    clip_nodes: Vec<Vec<u8>>,
}

impl Field {
    /// Adds a split to a hull, of which 0 is the tree with leaves, and gives its number.
    fn split(&mut self, hull: usize, axis: usize, offset: i32, children: [i32; 2]) -> i32 {
        let mut plane = [0, 0, 0, offset];
        plane[axis] = 1;
        let mut node = [words(&[self.planes.len() as i32]), shorts(&children)].concat();
        self.planes.push([floats(&plane), words(&[axis as i32])].concat());
        let tree = if hull == 0 { &mut self.nodes } else { &mut self.clip_nodes };
        node.extend(shorts(if hull == 0 { &[0; 8] } else { &[] }));
        tree.push(node);
        tree.len() as i32 - 1
    }

    /// Halves the plots from `low` up to `high` until each is a leaf.
    fn divide(&mut self, low: [i32; 2], high: [i32; 2]) -> i32 {
        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        if high[axis] - low[axis] == 1 {
            return !(1 + low[1] * PLOTS + low[0]);
        }
        let (middle, mut upper, mut lower) = ((low[axis] + high[axis]) / 2, low, high);
        (upper[axis], lower[axis]) = (middle, middle);
        let children = [self.divide(upper, high), self.divide(low, lower)];
        self.split(0, axis, middle * PLOT, children)
    }

    /// Adds the slab to a hull, as six splits with `[inside, outside]` at their ends.
    fn slab(&mut self, hull: usize, [inside, outside]: [i32; 2]) -> i32 {
        let [low, high] = HULLS[hull];
        (0..3).fold(inside, |inner, axis| {
            let inner = self.split(hull, axis, SLAB[0][axis] - high[axis], [inner, outside]);
            self.split(hull, axis, SLAB[1][axis] - low[axis], [outside, inner])
        })
    }
}

/// A plot's visible set. Each zero byte is a run of one.
fn visible_from(plot: i32) -> Vec<u8> {
    let sees = |other: i32| {
        (other % PLOTS - plot % PLOTS).abs().max((other / PLOTS - plot / PLOTS).abs()) <= SIGHT
    };
    let byte = |at: i32| (0..8).map(|bit| u8::from(sees(8 * at + bit)) << bit).sum();
    (0..PLOTS * PLOTS / 8)
        .flat_map(|at| if byte(at) == 0 { vec![0, 1] } else { vec![byte(at)] })
        .collect()
}

/// The level's file, with the floor at a height of 0 and some entities' text.
pub(super) fn bsp(entities: &str) -> Vec<u8> {
    let leaf = |contents, visibility| [words(&[contents, visibility]), vec![0; 20]].concat();
    let (mut leaves, mut visibility) = (leaf(SOLID, -1), Vec::new());
    for plot in 0..PLOTS * PLOTS {
        leaves.extend(leaf(EMPTY, visibility.len() as i32));
        visibility.extend(visible_from(plot));
    }
    leaves.extend(leaf(EMPTY, -1));

    let mut field = Field::default();
    let plots = field.divide([0; 2], [PLOTS; 2]);
    let sides = |hull, air| if hull == 0 { [!0, air] } else { [SOLID, EMPTY] };
    let floor = [0, 1, 2].map(|hull| {
        let [below, above] = sides(hull, plots);
        field.split(hull, 2, -HULLS[hull][0][2], [above, below])
    });
    let slab = [0, 1, 2].map(|hull| field.slab(hull, sides(hull, !(1 + PLOTS * PLOTS))));
    let model = |bounds: [[i32; 3]; 2], roots: [i32; 3], leaves| {
        [floats(bounds.as_flattened()), vec![0; 12], words(&roots), words(&[0, leaves, 0, 0])]
            .concat()
    };
    let world = [[0; 3], [PLOTS * PLOT, PLOTS * PLOT, PLOT]];

    let mut lumps: [Vec<u8>; 15] = Default::default();
    (lumps[0], lumps[1], lumps[2]) = (entities.into(), field.planes.concat(), words(&[0]));
    (lumps[4], lumps[5], lumps[9]) = (visibility, field.nodes.concat(), field.clip_nodes.concat());
    (lumps[10], lumps[14]) =
        (leaves, [model(world, floor, PLOTS * PLOTS), model(SLAB, slab, 1)].concat());
    let (mut header, mut body) = (words(&[29]), Vec::new());
    for lump in &lumps {
        header.extend(words(&[(4 + 8 * lumps.len() + body.len()) as i32, lump.len() as i32]));
        body.extend(lump);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [header, body].concat()
}
