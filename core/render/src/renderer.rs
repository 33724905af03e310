use temblor_base::Span;
use temblor_formats::picture;
use temblor_world::{Assets, Cached, Cause, LoadError};

use crate::cook::Colours;
use crate::ge::{Drawn, Painter};
use crate::load::{Progress, Stage};
use crate::{Canvas, Look, Scene};

/// The GE renderer, and what it has made of a game's files.
pub struct Renderer {
    colours: Colours,
    stage: Stage,
    painter: Painter,
    /// `gfx.wad`, while pictures are being loaded from it.
    pub(crate) wad: Cached,
}

impl Renderer {
    /// A renderer with no game.
    pub const fn new() -> Self {
        Self {
            colours: Colours { palette: [[0; 3]; 256], memo: Span::EMPTY },
            stage: Stage::new(),
            painter: Painter::new(),
            wad: Cached::NONE,
        }
    }

    /// Loads a game's palette and font, and takes the memory that frames are built in, all of which
    /// must be made permanent. `block_address` is where the GE sees the block.
    pub fn start(&mut self, assets: &mut Assets<'_>, block_address: u32) -> Result<(), LoadError> {
        self.begin_level();
        self.colours.palette = assets.with_file(b"gfx/palette.lmp", |assets, file| {
            Ok(picture::palette(assets.region.get(file))?)
        })?;
        let font = self.load_font(assets)?;
        let mut allocate = || {
            self.colours.memo = assets.alloc(Colours::MEMO_LEN, "the palette")?;
            self.painter.start(assets, block_address, font)
        };
        allocate().map_err(|error| Cause::from(error).of(b"The renderer"))
    }

    /// Forgets the last level. The GE must have finished with it.
    pub fn begin_level(&mut self) {
        self.stage = Stage::new();
        self.painter.begin_level();
    }

    /// Cooks some more of the models that the level has loaded, which must be all of its BSP files.
    pub fn load_step(
        &mut self,
        assets: &mut Assets<'_>,
        vram: &mut [u8],
    ) -> Result<Progress, LoadError> {
        self.stage.step(assets, vram, &self.colours, self.painter.styles())
    }

    /// Writes a frame's display list: a scene of a level that is loaded, or black, then the canvas.
    /// There is none until [`Renderer::start`] has succeeded.
    pub fn draw(
        &mut self,
        assets: &mut Assets<'_>,
        scene: Option<&Scene<'_>>,
        canvas: &Canvas,
        look: Look,
    ) -> Option<Drawn> {
        let scene = scene.filter(|_| !self.stage.live.is_empty());
        self.painter.paint(assets, (&mut self.stage, &self.colours), scene, canvas, look)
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
