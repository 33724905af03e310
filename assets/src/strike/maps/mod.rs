//! The match maps. Each is a plan in `assets/maps` and a theme, from which its `.map` text is made.

mod brush;
mod plan;
mod props;
mod shell;

use temblor_base::{Angles, Vec3};

use super::skies::Sky;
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
}

impl Theme {
    pub(super) fn towards_sun(&self) -> Vec3 {
        Angles::new(-self.sun[1], self.sun[0], 0.0).axes().forward
    }
}

pub(super) const THEMES: [Theme; 3] = [
    Theme {
        name: "kasbah",
        title: "Kasbah",
        plan: include_str!("../../../maps/kasbah.txt"),
        sky: Sky { colours: [0xd8dcd8, 0x3c78c8, 0xffffff], cover: -0.08 },
        sun: [215.0, 54.0],
        lights: [["125", "255 238 205"], ["330", "190 205 255"], ["230", "255 200 130"]],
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
    },
    Theme {
        name: "depot",
        title: "Depot",
        plan: include_str!("../../../maps/depot.txt"),
        sky: Sky { colours: [0xffb070, 0x404c88, 0xe8a090], cover: 0.03 },
        sun: [160.0, 33.0],
        lights: [["190", "255 180 115"], ["400", "200 200 255"], ["270", "225 240 255"]],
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
    },
    Theme {
        name: "outpost",
        title: "Outpost",
        plan: include_str!("../../../maps/outpost.txt"),
        sky: Sky { colours: [0xc8d4e4, 0x6888b8, 0xe8ecf4], cover: 0.14 },
        sun: [300.0, 40.0],
        lights: [["75", "255 245 230"], ["290", "210 222 255"], ["250", "255 190 110"]],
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
