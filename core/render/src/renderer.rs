use temblor_base::{Digest, Name, Span, Vec3, math};
use temblor_formats::picture;
use temblor_resources::{Assets, Cached, ModelId};
use temblor_storage::{Cause, LoadError};

use crate::cook::Colours;
use crate::load::{PreparedLevel, Progress, cook_model};
use crate::sight::{Sight, Viewpoint};
use crate::{
    Canvas, Image, Indexed, LevelScene, Look, MAX_STYLES, PreparedCells, Scene, Warning, ge, span,
};

/// The limits of the player's gamma.
const GAMMAS: [f32; 2] = [0.25, 4.0];

/// The two ways to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// With the PSP's Graphics Engine.
    Ge,
    /// With the CPU, in the game's 256 colours.
    Span,
}

/// A frame that is ready to show.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    /// Where the GE sees the first command of its display list.
    pub list: u32,
    /// The offset in VRAM of the pixels that the list fills.
    pub framebuffer: u32,
    /// The span renderer's picture, which the list only copies there.
    pub indexed: Option<Indexed>,
    /// The number of the list's draws.
    pub draws: u32,
    /// The number of their vertices.
    pub vertices: u32,
    /// The things that a full table left out.
    pub overflows: u32,
    /// Why a model that had to be read again could not be.
    pub error: Option<LoadError>,
}

/// All that a frame is drawn from.
pub(crate) struct Job<'a> {
    pub(crate) view: Option<(&'a LevelScene<'a>, &'a Viewpoint)>,
    pub(crate) cells: Option<&'a PreparedCells>,
    pub(crate) canvas: &'a Canvas,
    pub(crate) look: Look,
    pub(crate) font: &'a Image,
    pub(crate) colours: &'a Colours,
    pub(crate) prepared: &'a PreparedLevel,
    pub(crate) sight: &'a mut Sight,
}

/// Both renderers, and what they have made of a game's files.
pub struct Renderer {
    pub(crate) method: Method,
    /// Whether the GE shows a Quake level's light in colour.
    is_coloured: bool,
    /// The sky box that stands in for the level's own.
    other_sky: Option<Name>,
    pub(crate) colours: Colours,
    font: Option<Image>,
    prepared: PreparedLevel,
    sight: Sight,
    ge: ge::Painter,
    pub(crate) span: span::Painter,
    /// `gfx.wad`, while pictures are being loaded from it.
    pub(crate) wad: Cached,
}

impl Renderer {
    /// A renderer with no game.
    pub const fn new() -> Self {
        Self {
            method: Method::Ge,
            is_coloured: true,
            other_sky: None,
            colours: Colours { palette: [[0; 3]; 256], digest: [0; 2], memo: Span::EMPTY },
            font: None,
            prepared: PreparedLevel::new(),
            sight: Sight::new(),
            ge: ge::Painter::new(),
            span: span::Painter::new(),
            wad: Cached::NONE,
        }
    }

    /// Loads a game's palette and font, and takes the memory that frames are built in, all of which
    /// must be made permanent. `block_address` is where the GE sees the block, and `span_size` is
    /// the width and height of the span renderer's frames.
    pub fn start(
        &mut self,
        assets: &mut Assets<'_>,
        block_address: u32,
        span_size: [u16; 2],
    ) -> Result<(), LoadError> {
        self.begin_level();
        self.font = None;
        self.colours.palette = assets.with_file(b"gfx/palette.lmp", |assets, file| {
            Ok(picture::palette(assets.region.get(file))?)
        })?;
        self.colours.digest = Digest::new().bytes(self.colours.palette.as_flattened()).finish();
        let font = self.load_font(assets)?;
        let mut allocate = || {
            self.colours.memo = assets.alloc(Colours::MEMO_LEN, "the palette")?;
            let idle = self.span.start(assets, span_size)?;
            self.ge.start(assets, block_address, idle)
        };
        allocate().map_err(|error| Cause::from(error).of(b"The renderer"))?;
        self.font = Some(font);
        Ok(())
    }

    /// Forgets the last level. The GE must have finished with it.
    pub fn begin_level(&mut self) {
        self.prepared = PreparedLevel::new();
        self.sight.begin_level();
        self.ge.begin_level();
    }

    /// Has the first BSP file cooked as any but a level's first is, such as a box of shells.
    pub fn begin_props(&mut self) {
        self.begin_level();
        self.prepared.ge.withhold_vram();
    }

    /// Chooses how to draw, and says whether that is a change. If so, a level needs
    /// [`Renderer::reload_level`].
    pub fn choose(&mut self, method: Method, is_coloured: bool) -> bool {
        let was_coloured = core::mem::replace(&mut self.is_coloured, is_coloured);
        core::mem::replace(&mut self.method, method) != method
            || method == Method::Ge && was_coloured != is_coloured
    }

    /// Has levels show another sky box than their own, or with an empty name none. Says whether that is a
    /// change, as [`Renderer::choose`] does.
    pub fn choose_sky(&mut self, other: Option<Name>) -> bool {
        core::mem::replace(&mut self.other_sky, other) != other
    }

    /// The next thing that the level being loaded has had to go without.
    pub fn take_warning(&mut self) -> Option<Warning> {
        self.prepared.warnings.take()
    }

    /// Gives back the memory of what has been made of the level, which needs
    /// [`Renderer::load_step`] again, from the next frame on.
    pub fn reload_level(&mut self, assets: &mut Assets<'_>) {
        self.prepared.start.inspect(|&start| assets.library.memory.rewind(start));
        self.begin_level();
    }

    /// Cooks some more of the models that the level has loaded, which must be all of its BSP files.
    pub fn load_step(
        &mut self,
        assets: &mut Assets<'_>,
        vram: &mut [u8],
    ) -> Result<Progress, LoadError> {
        self.prepared.step(
            assets,
            vram,
            (self.method, self.span.size(), self.is_coloured, self.other_sky),
            (&self.colours, &self.sight.styles),
        )
    }

    /// Lights what can be seen from `eye` in a level that has just loaded, as its first frame is
    /// expected to, which would otherwise have every lamp's faces to do at once.
    pub fn light_level(
        &mut self,
        assets: &mut Assets<'_>,
        eye: Vec3,
        styles: &[u16; MAX_STYLES],
        gamma: f32,
    ) {
        let Self { method, prepared, sight, ge, .. } = self;
        if *method == Method::Ge && prepared.can_be_drawn() {
            sight.styles.advance(styles);
            sight.in_view.mark(assets, prepared, eye);
            let gamma = ge.set_gamma(math::clamp(gamma, GAMMAS[0], GAMMAS[1]));
            prepared.ge.light_around(assets, (eye, prepared.marks), &sight.styles, gamma);
        }
    }

    /// Cooks one MDL or sprite, without a level.
    pub fn cook_model(&self, assets: &mut Assets<'_>, id: ModelId) -> Result<(), LoadError> {
        cook_model(assets, id, &self.colours)
    }

    /// Draws a scene, or else black, and then the canvas. There is no
    /// frame until [`Renderer::start`] has succeeded.
    #[inline(never)] // Its caller is compiled for size.
    pub fn draw(
        &mut self,
        assets: &mut Assets<'_>,
        scene: Option<&Scene<'_>>,
        canvas: &Canvas,
        look: Look,
    ) -> Option<Drawn> {
        let (scene, cells) = match scene {
            Some(Scene::Level(scene)) => (Some(scene), None),
            Some(Scene::Cells(cells)) => (None, Some(cells)),
            None => (None, None),
        };
        let Self { method, colours, font, prepared, sight, ge, span, .. } = self;
        let (font, look) =
            (font.as_ref()?, Look { gamma: math::clamp(look.gamma, GAMMAS[0], GAMMAS[1]), ..look });
        let scene = scene.filter(|_| prepared.can_be_drawn());
        let viewpoint = scene.and_then(|scene| match method {
            Method::Ge => Viewpoint::new(&scene.camera),
            Method::Span => Viewpoint::new(&span.fitted(scene.camera, look)),
        });
        let view = scene.zip(viewpoint.as_ref());
        let error = view.and_then(|view| sight.prepare(assets, prepared, colours, view));
        let unseen = canvas.overflows + view.map_or(0, |_| sight.in_view.overflows);

        let job = Job { view, cells, canvas, look, font, colours, prepared, sight };
        let drawn = match method {
            Method::Ge => ge.paint(assets, job),
            Method::Span => {
                let (indexed, overflows) = span.paint(assets, job);
                Drawn { overflows, ..ge.show(assets, indexed) }
            }
        };
        Some(Drawn { overflows: drawn.overflows + unseen, error, ..drawn })
    }

    /// The red, green and blue of one of the game's colours.
    pub fn colour(&self, index: u8) -> [u8; 3] {
        self.colours.palette[usize::from(index)]
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}
