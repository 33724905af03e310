//! What a renderer is asked to draw.

use temblor_base::{Angles, Vec3};
use temblor_protocol::{BlendMode, Scale};
use temblor_resources::ModelId;

/// The screen's width in pixels.
pub const SCREEN_WIDTH: i16 = 480;
/// The screen's height in pixels.
pub const SCREEN_HEIGHT: i16 = 272;
/// The number of light styles.
pub const MAX_STYLES: usize = 64;
/// The most dynamic lights in a scene.
pub const MAX_LIGHTS: usize = 32;

/// What a frame shows under its canvas.
#[derive(Clone, Copy)]
pub enum Scene<'a> {
    /// One of the level that is loaded.
    Level(LevelScene<'a>),
    /// One of a world of cells, which has been composed in the block.
    Cells(crate::PreparedCells),
}

/// One moment of the world, which is the first BSP file that the level loaded.
#[derive(Clone, Copy)]
pub struct LevelScene<'a> {
    /// Where it is seen from.
    pub camera: Camera,
    /// Seconds, for all that moves by itself: sky, liquids, textures and frame groups.
    pub time: f32,
    /// Everything with a model. The renderer leaves out what cannot be seen.
    pub entities: &'a [Entity],
    /// The MDL in the player's hands, which no wall cuts into.
    pub weapon: Option<Entity>,
    /// Up to [`MAX_LIGHTS`] dynamic lights.
    pub lights: &'a [Light],
    /// The brightness of each light style, in 256ths.
    pub styles: &'a [u16; MAX_STYLES],
    /// The particles.
    pub particles: &'a [Particle],
    /// Red, green, blue and opacity of a wash over the view: liquids, damage, pickups, power-ups.
    pub tint: [u8; 4],
    /// The fog.
    pub fog: FogSetting,
    /// Whether the picture should waver, as it does under water.
    pub wavers: bool,
    /// What only the GE renderer adds.
    pub extras: Extras<'a>,
}

/// Fog as levels and the `fog` command give it.
#[derive(Clone, Copy, Debug, Default)]
pub struct FogSetting {
    /// 0 is none, and 0.05 hides most of what is 2,000 units away.
    pub density: f32,
    /// Red, green and blue, from 0 to 1.
    pub colour: [f32; 3],
    /// How much of the sky it hides, from 0 to 1.
    pub sky: f32,
}

/// The effects that the 1996 game lacked.
#[derive(Clone, Copy)]
pub struct Extras<'a> {
    /// The marks that have been made since the last scene, or `None` to show no decals at all. The
    /// renderer keeps them from then on.
    pub marks: Option<&'a [Mark]>,
    /// Whether particles are lit cubes.
    pub cubes: bool,
    /// Whether the picture ripples.
    pub ripples: bool,
    /// How much is left of a teleport's warp, from 1 to 0.
    pub warp: f32,
}

impl Extras<'_> {
    /// The classic picture.
    pub const NONE: Self = Self { marks: None, cubes: false, ripples: false, warp: 0.0 };
}

/// Something that leaves a decal on the nearest surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// Where it happened.
    pub origin: Vec3,
    /// What it leaves.
    pub stain: Stain,
}

/// What a decal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stain {
    /// A bullet's or a nail's hole.
    Hole,
    /// A splash of blood.
    Blood,
    /// The soot of an explosion.
    Scorch,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The left edge.
    pub x: i16,
    /// The top edge.
    pub y: i16,
    /// Pixels across.
    pub width: i16,
    /// Pixels down.
    pub height: i16,
}

impl Rect {
    /// The whole screen.
    pub const SCREEN: Self = Self::new(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);

    /// A rectangle from its top left corner and its size.
    pub const fn new(x: i16, y: i16, width: i16, height: i16) -> Self {
        Self { x, y, width, height }
    }

    /// Whether it has a pixel.
    pub fn contains(self, [x, y]: [i16; 2]) -> bool {
        (self.x..self.x.saturating_add(self.width)).contains(&x)
            && (self.y..self.y.saturating_add(self.height)).contains(&y)
    }

    /// The part that is on the screen, if any is.
    pub(crate) fn on_screen(self) -> Option<Self> {
        let (x, y) = (self.x.max(0), self.y.max(0));
        let width = self.x.saturating_add(self.width).min(SCREEN_WIDTH).saturating_sub(x);
        let height = self.y.saturating_add(self.height).min(SCREEN_HEIGHT).saturating_sub(y);
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }
}

/// The eye.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Where it is.
    pub origin: Vec3,
    /// Where it looks.
    pub angles: Angles,
    /// The part of the screen that the view fills. The rest is black.
    pub viewport: Rect,
    /// The tangents of half the view's angle, across and down.
    pub tangents: [f32; 2],
}

/// A model somewhere in the world.
#[derive(Clone, Copy, Debug)]
pub struct Entity {
    /// A model that has been loaded.
    pub model: ModelId,
    /// Where it is.
    pub origin: Vec3,
    /// Its angles as QuakeC has them, in which an MDL's positive pitch is up.
    pub angles: Angles,
    /// The frame of an MDL or sprite. For a brush model, nonzero picks the alternate textures.
    pub frame: u16,
    /// The frame that an MDL is changing from.
    pub previous_frame: u16,
    /// How far the change has got, from 0 to 1.
    pub blend: f32,
    /// An MDL's skin.
    pub skin: u8,
    /// How big an MDL or a sprite is drawn.
    pub scale: Scale,
    /// A player's shirt colour in the high four bits and trouser colour in the low four.
    pub colours: Option<u8>,
    /// Seconds added to the scene's time in groups, if the model asks for a random phase.
    pub phase: f32,
    /// The least light on an MDL, where 128 is normal: 24 for the weapon and 8 for players.
    pub least_light: u8,
    /// How it is blended with what is behind it.
    pub blend_mode: BlendMode,
    /// Whether an MDL has a round shadow under it.
    pub has_shadow: bool,
}

impl Entity {
    /// A model at rest in its first frame and skin.
    pub const fn new(model: ModelId, origin: Vec3, angles: Angles) -> Self {
        Self {
            model,
            origin,
            angles,
            frame: 0,
            previous_frame: 0,
            blend: 1.0,
            skin: 0,
            scale: Scale::ONE,
            colours: None,
            phase: 0.0,
            least_light: 0,
            blend_mode: BlendMode::SOLID,
            has_shadow: false,
        }
    }
}

/// A light that moves or passes, such as a rocket's.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    /// Where it is.
    pub origin: Vec3,
    /// Its brightness there, which falls by one a unit.
    pub radius: f32,
    /// It adds nothing to a wall where it has fallen below this.
    pub cutoff: f32,
    /// Its share of that brightness in red, green and blue, where light has colours.
    pub colour: [u8; 3],
}

impl Light {
    /// The colour of a light that has none.
    pub const WHITE: [u8; 3] = [u8::MAX; 3];
}

/// A speck of colour.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    /// Where it is.
    pub origin: Vec3,
    /// Its palette index.
    pub colour: u8,
}

/// The player's choices about the picture.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// The power that each colour is raised to, so below 1 is brighter (`gamma`).
    pub gamma: f32,
    /// Leave all light out (`r_fullbright`).
    pub unlit: bool,
    /// Blend between the poses of a frame group, such as a flame's (`r_lerpmodels`).
    pub blends_groups: bool,
    /// Blend between the texels of walls and skins (`r_filter`).
    pub smooth: bool,
    /// On a screen of another shape than the PSP's, keep the view's height rather than its width
    /// (`fov_adapt`).
    pub keeps_height: bool,
    /// Show a level's fog (`r_fog`).
    pub fog: bool,
    /// Show the sky box that a Quake level names (`r_skybox`).
    pub sky_boxes: bool,
    /// Blend the entities that are not solid (`r_alpha`).
    pub blends_entities: bool,
    /// The opacity of water, slime, lava and teleporters in a level that gives none, unless all are opaque
    /// (`r_clearwater`).
    pub liquids: Option<[f32; 4]>,
}

impl Look {
    /// Whether an entity is blended with what is behind it.
    #[inline]
    pub(crate) fn blends(&self, entity: &Entity) -> bool {
        self.blends_entities && !entity.blend_mode.is_solid()
    }
}
