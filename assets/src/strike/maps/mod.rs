//! The match maps. Each is a plan in `assets/maps` and a theme, from which its `.map` text is made.

mod brush;
mod plan;
mod props;
mod shell;

use temblor_base::{Angles, Vec3};

use super::skies::Sky;
use super::surfaces::rgb;
use brush::{Brush, entity};
use plan::Plan;

#[derive(Clone, Copy, PartialEq)]
enum Tree {
    Palm,
    Fir,
    /// A street lamp stands where a tree would.
    None,
}

/// What a map is built of. Each string is a texture.
pub(super) struct Theme {
    pub(super) name: &'static str,
    title: &'static str,
    plan: &'static str,
    pub(super) sky: Sky,
    /// The sun's yaw and its height, in degrees.
    sun: [f32; 2],
    /// The strength and colour of the sun, of the sky and of lamps.
    lights: [[&'static str; 2]; 3],
    /// The ground, paving, and the floors indoors.
    floors: [&'static str; 3],
    walls: [&'static str; 4],
    /// Walls that are the landscape, and have no doors or windows.
    wild_wall: &'static str,
    /// The foot of a wall, the band at its top, steps and parapets, and ceilings.
    plinth: &'static str,
    cornice: &'static str,
    stone: &'static str,
    ceiling: &'static str,
    /// What is hung on walls: a texture, its width and height, and how far up it is.
    fixtures: &'static [(&'static str, [f32; 3])],
    crates: [&'static str; 2],
    tree: Tree,
    /// Whether each corner between two buildings is filled in, so that a stepped street runs on the slant.
    is_chamfered: bool,
    /// The colours of the ground and of the roofs, in the map's picture.
    tints: [u32; 2],
}

impl Theme {
    pub(super) fn towards_sun(&self) -> Vec3 {
        Angles::new(-self.sun[1], self.sun[0], 0.0).axes().forward
    }

    /// The height and colour of the map at a column and a row, for its picture. Buildings are kept low.
    pub(super) fn relief(&self) -> impl Fn([f32; 2]) -> Option<(f32, Vec3)> {
        let (plan, [ground, roof]) = (Plan::new(self.plan), self.tints.map(rgb));
        let is_chamfered = self.is_chamfered;
        move |place| {
            let cell = place.map(|along| libm::floorf(along) as i32);
            let is_cut_off = |[dx, dy]: [i32; 2]| {
                let [x, y] = [0, 1].map(|axis| place[axis] - cell[axis] as f32 - 0.5);
                x * dx as f32 + y * dy as f32 > 0.0
            };
            if !plan.is_outdoors(cell)
                || (is_chamfered && plan.corner(cell).is_some_and(is_cut_off))
            {
                let is_in_town = (0..25).any(|near| {
                    !plan.is_building([cell[0] - 2 + near % 5, cell[1] - 2 + near / 5])
                });
                let dice = plan.house_dice(cell, 130);
                return is_in_town.then(|| (100.0 + dice * 50.0, roof * (0.8 + dice * 0.3)));
            }
            let floor = plan.floors(cell)?[0] * 0.4;
            Some(match plan.thing(cell) {
                _ if plan.ground(cell) == b'~' => (floor, rgb(0x3c78b0)),
                b'A' | b'B' | b'h' => (floor, rgb(0xd83820)),
                b'x' | b'X' | b'K' | b'r' | b'O' => (floor + 24.0, roof * 0.7),
                b't' if self.tree != Tree::None => (floor + 50.0, rgb(0x487830)),
                _ => (floor, ground * (0.92 + floor / 400.0)),
            })
        }
    }
}

pub(super) const THEMES: [Theme; 5] = [
    Theme {
        name: "kasbah",
        title: "Kasbah",
        plan: include_str!("../../../maps/kasbah.txt"),
        sky: Sky { colours: [0xd8dcd8, 0x3c78c8, 0xffffff], cover: -0.08 },
        sun: [215.0, 54.0],
        lights: [["125", "255 238 205"], ["330", "190 205 255"], ["155", "255 200 130"]],
        floors: ["sand", "flags", "flags"],
        walls: ["sandstone", "ochre", "limewash", "terracotta"],
        wild_wall: "",
        plinth: "rubble",
        cornice: "frieze",
        stone: "sandstone",
        ceiling: "boards",
        fixtures: &[
            ("{gate", [64.0, 120.0, 0.0]),
            ("{lattice", [44.0, 66.0, 96.0]),
            ("{lattice", [44.0, 66.0, 96.0]),
        ],
        crates: ["crate", "crate"],
        tree: Tree::Palm,
        is_chamfered: false,
        tints: [0xe8d4a4, 0xa87848],
    },
    Theme {
        name: "depot",
        title: "Depot",
        plan: include_str!("../../../maps/depot.txt"),
        sky: Sky { colours: [0xffb070, 0x404c88, 0xe8a090], cover: 0.03 },
        sun: [160.0, 33.0],
        lights: [["190", "255 180 115"], ["400", "200 200 255"], ["175", "225 240 255"]],
        floors: ["asphalt", "slabs", "slabs"],
        walls: ["brick", "cladding", "greybrick", "brick"],
        wild_wall: "",
        plinth: "concrete",
        cornice: "iron",
        stone: "concrete",
        ceiling: "cladding",
        fixtures: &[
            ("shutter", [92.0, 124.0, 0.0]),
            ("panes", [72.0, 64.0, 100.0]),
            ("panes", [72.0, 64.0, 100.0]),
            ("vent", [36.0, 36.0, 110.0]),
        ],
        crates: ["crate", "armycrate"],
        tree: Tree::None,
        is_chamfered: false,
        tints: [0xa8a8b0, 0x884c34],
    },
    Theme {
        name: "outpost",
        title: "Outpost",
        plan: include_str!("../../../maps/outpost.txt"),
        sky: Sky { colours: [0xc8d4e4, 0x6888b8, 0xe8ecf4], cover: 0.14 },
        sun: [300.0, 40.0],
        lights: [["75", "255 245 230"], ["290", "210 222 255"], ["190", "255 190 110"]],
        floors: ["snow", "slush", "boards"],
        walls: ["crag", "logs", "redboards", "bunker"],
        wild_wall: "crag",
        plinth: "slush",
        cornice: "snow",
        stone: "bunker",
        ceiling: "boards",
        fixtures: &[
            ("steeldoor", [56.0, 108.0, 0.0]),
            ("warmpanes", [48.0, 48.0, 72.0]),
            ("warmpanes", [48.0, 48.0, 72.0]),
        ],
        crates: ["armycrate", "crate"],
        tree: Tree::Fir,
        is_chamfered: false,
        tints: [0xf0f4f8, 0x68788c],
    },
    Theme {
        name: "gorge",
        title: "Gorge",
        plan: include_str!("../../../maps/gorge.txt"),
        sky: Sky { colours: [0xf0d8b0, 0x4888c0, 0xfff0e0], cover: -0.14 },
        sun: [120.0, 58.0],
        lights: [["150", "255 235 205"], ["430", "220 215 240"], ["150", "255 190 120"]],
        floors: ["sand", "flags", "sand"],
        walls: ["redrock", "redrock", "redrock", "redrock"],
        wild_wall: "redrock",
        plinth: "rubble",
        cornice: "",
        stone: "sandstone",
        ceiling: "redrock",
        fixtures: &[],
        crates: ["crate", "crate"],
        tree: Tree::Palm,
        is_chamfered: true,
        tints: [0xe8d4a4, 0xa05838],
    },
    Theme {
        name: "harbour",
        title: "Harbour",
        plan: include_str!("../../../maps/harbour.txt"),
        sky: Sky { colours: [0xf8d0c0, 0x5070b8, 0xffe0d0], cover: 0.0 },
        sun: [20.0, 38.0],
        lights: [["130", "255 220 185"], ["390", "195 205 255"], ["150", "255 205 140"]],
        floors: ["flags", "slabs", "boards"],
        walls: ["limewash", "greybrick", "limewash", "terracotta"],
        wild_wall: "",
        plinth: "greybrick",
        cornice: "frieze",
        stone: "limewash",
        ceiling: "boards",
        fixtures: &[
            ("{gate", [64.0, 120.0, 0.0]),
            ("warmpanes", [48.0, 48.0, 84.0]),
            ("{lattice", [44.0, 66.0, 96.0]),
        ],
        crates: ["crate", "crate"],
        tree: Tree::Palm,
        is_chamfered: true,
        tints: [0xb8b0a0, 0xe8e4dc],
    },
];

/// A map as it is put together.
struct Site {
    theme: &'static Theme,
    plan: Plan,
    /// What divides the map for visibility, what only stands in it, and what can be walked through.
    structure: Vec<Brush>,
    detail: Vec<Brush>,
    trim: Vec<Brush>,
    entities: String,
}

impl Site {
    fn add(
        &mut self,
        class: &str,
        keys: &[(&str, &str)],
        brushes: impl IntoIterator<Item = Brush>,
    ) {
        self.entities += &entity(class, keys, brushes);
    }
}

/// Each map's name and `.map` text. They take their textures from `match.wad`.
pub fn match_maps() -> impl Iterator<Item = (&'static str, String)> {
    THEMES.iter().map(|theme| {
        let plan = Plan::new(theme.plan);
        let mut site = Site {
            theme,
            plan,
            structure: vec![],
            detail: vec![],
            trim: vec![],
            entities: String::new(),
        };
        site.build_shell();
        site.furnish();
        let [[sun, sun_colour], [sky, sky_colour], _] = theme.lights;
        let shining = format!("{} {} 0", theme.sun[0] - 180.0, -theme.sun[1]);
        let keys = [
            ("message", theme.title),
            ("mapversion", "220"),
            ("wad", "match.wad"),
            ("skyname", theme.name),
            ("_sunlight", sun),
            ("_sunlight_color", sun_colour),
            ("_sunlight_mangle", &shining),
            ("_sunlight2", sky),
            ("_sunlight2_color", sky_colour),
            ("_minlight", "66"),
            ("_range", "0.72"),
            ("_gamma", "1.15"),
            ("_dirt", "1"),
            ("_dirtscale", "0.6"),
            ("_dirtdepth", "64"),
        ];
        let parts = [
            entity("worldspawn", &keys, site.structure),
            entity("func_detail", &[], site.detail),
            entity("func_detail_illusionary", &[], site.trim),
            site.entities,
        ];
        (theme.name, parts.concat())
    })
}
