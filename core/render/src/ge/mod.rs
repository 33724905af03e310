//! Writes each frame's display list.
//!
//! A frame goes: clear, sky, the level's faces, brush models, MDL models, sprites, particles, the
//! weapon, the tint, the canvas. The GE draws one frame while the CPU writes the next, so all that
//! a frame changes is there twice, and frames take turns with the two [`Side`]s.

mod alias;
mod batch;
mod brushes;
mod command;
mod eye;
mod flat;
mod grid;
mod guard;
mod liquid;
mod list;
mod long_triangles;
mod palettes;
mod sighted;
mod sky;
mod sprites;
mod state;
mod view;

use core::cell::Cell;
use core::ops::Range;

use temblor_base::{OutOfMemory, Span, math};
use temblor_world::{Assets, LoadError};

use self::eye::Eye;
use self::list::List;
use self::palettes::{Gamma, Palette, Table};
use self::state::{BUFFER_LEN, Dither, SCREEN_STRIDE};
use self::view::Viewer;
use crate::cook::{Colours, Texture};
use crate::light::{Shades, Styles};
use crate::load::Stage;
use crate::{Canvas, Image, Look, Rect, Scene};

/// The part of VRAM that is left for a level's textures.
pub(crate) const FREE_VRAM: Range<u32> = liquid::BUFFER.end..2 << 20;
/// The most commands in a frame.
const MAX_COMMANDS: usize = 48 << 10;
/// The most bytes of vertices that are made for a frame.
const MAX_VERTEX_BYTES: usize = 640 << 10;
/// The limits of the player's gamma.
const GAMMAS: [f32; 2] = [0.25, 4.0];

/// A display list that is ready for the GE.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    /// Where the GE sees its first command.
    pub list: u32,
    /// The offset in VRAM of the pixels that it fills.
    pub framebuffer: u32,
    /// The number of its draws.
    pub draws: u32,
    /// The number of their vertices.
    pub vertices: u32,
    /// The things that a full table left out.
    pub overflows: u32,
    /// Why a model that had to be read again could not be.
    pub error: Option<LoadError>,
}

/// The memory of every other frame.
#[derive(Clone, Copy)]
struct Side {
    commands: Span<u32>,
    tables: Span<Table>,
    vertices: Span<u8>,
    /// The gamma that `tables` were made for.
    gamma: f32,
}

/// What every part of a frame's view needs to know.
struct Frame<'a> {
    scene: &'a Scene<'a>,
    eye: &'a Eye,
    look: Look,
    side: usize,
    gamma: &'a Gamma,
    shades: &'a Shades,
    /// One for each [`Palette`], and where the GE sees them.
    tables: &'a [Table],
    tables_address: u32,
    /// The time in steps of animated textures.
    texture_ticks: u32,
    /// The liquid that VRAM has a rippled copy of.
    rippled: Cell<Option<Texture>>,
}

impl Frame<'_> {
    fn palette(&self, palette: Palette) -> u32 {
        palette.address(self.tables_address)
    }

    fn target_view(&self, list: &mut List<'_>) {
        list.target(self.side as u32 * BUFFER_LEN, SCREEN_STRIDE, self.eye.viewport);
    }
}

/// What lasts from one frame to the next.
pub(crate) struct Painter {
    sides: [Side; 2],
    side: usize,
    block_address: u32,
    font: Option<Image>,
    gamma: Gamma,
    shades: Shades,
    viewer: Viewer,
}

impl Painter {
    pub(crate) const fn new() -> Self {
        Self {
            sides: [Side {
                commands: Span::EMPTY,
                tables: Span::EMPTY,
                vertices: Span::EMPTY,
                gamma: 0.0,
            }; 2],
            side: 0,
            block_address: 0,
            font: None,
            gamma: Gamma::UNSET,
            shades: Shades::new(),
            viewer: Viewer::new(),
        }
    }

    pub(crate) fn start(
        &mut self,
        assets: &mut Assets<'_>,
        block_address: u32,
        font: Image,
    ) -> Result<(), OutOfMemory> {
        const PURPOSE: &str = "a frame";
        for side in &mut self.sides {
            let (commands, tables) =
                (assets.alloc(MAX_COMMANDS, PURPOSE)?, assets.alloc(Palette::ALL.len(), PURPOSE)?);
            *side = Side {
                commands,
                tables,
                vertices: assets.alloc(MAX_VERTEX_BYTES, PURPOSE)?,
                gamma: 0.0,
            };
        }
        (self.block_address, self.font) = (block_address, Some(font));
        Ok(())
    }

    pub(crate) fn begin_level(&mut self) {
        self.viewer.begin_level();
    }

    pub(crate) fn styles(&self) -> &Styles {
        &self.viewer.styles
    }

    /// `None` until [`Painter::start`] has succeeded.
    pub(crate) fn paint(
        &mut self,
        assets: &mut Assets<'_>,
        (stage, colours): (&mut Stage, &Colours),
        scene: Option<&Scene<'_>>,
        canvas: &Canvas,
        look: Look,
    ) -> Option<Drawn> {
        let font = self.font?;
        self.side ^= 1;
        self.follow_gamma(assets, colours, math::clamp(look.gamma, GAMMAS[0], GAMMAS[1]));
        let eye = scene.and_then(|scene| Eye::new(&scene.camera));
        let view = scene.zip(eye.as_ref());
        let error =
            view.and_then(|(scene, eye)| self.viewer.prepare(assets, stage, colours, scene, eye));

        let (side, framebuffer) = (self.sides[self.side], self.side as u32 * BUFFER_LEN);
        let mut rest = assets.region.reborrow();
        let (commands, tables, vertices) =
            (rest.take(side.commands), rest.take(side.tables), rest.take(side.vertices));
        let tables_address = self.block_address + side.tables.offset();
        let ending = [command::FINISH.with(0), command::END.with(0)];
        let mut list = List::new(
            &mut commands[..MAX_COMMANDS - ending.len()],
            (vertices, side.vertices.offset()),
            self.block_address,
        );
        list.smooth = look.smooth;
        list.reset_state();
        list.target(framebuffer, SCREEN_STRIDE, Rect::SCREEN);
        list.clear();
        list.dither(Dither::On);
        if let Some((scene, eye)) = view {
            let texture_ticks = (scene.time * 5.0) as u32;
            let frame = Frame {
                scene,
                eye,
                look,
                side: self.side,
                gamma: &self.gamma,
                shades: &self.shades,
                tables,
                tables_address,
                texture_ticks,
                rippled: Cell::new(None),
            };
            self.viewer.draw(&mut list, &frame, stage, &assets.library.models, rest);
            list.target(framebuffer, SCREEN_STRIDE, Rect::SCREEN);
        }
        flat::draw(&mut list, canvas, &font, &self.gamma, |palette| {
            palette.address(tables_address)
        });

        let (len, tally) = (list.len(), list.tally);
        commands[len..][..ending.len()].copy_from_slice(&ending);
        let list = self.block_address + side.commands.offset();
        Some(Drawn {
            list,
            framebuffer,
            draws: tally.draws,
            vertices: tally.vertices,
            overflows: tally.overflows,
            error,
        })
    }

    fn follow_gamma(&mut self, assets: &mut Assets<'_>, colours: &Colours, power: f32) {
        if self.gamma.power != power {
            self.gamma = Gamma::new(power);
            self.shades.build(&self.gamma.light_curve());
        }
        let side = &mut self.sides[self.side];
        if core::mem::replace(&mut side.gamma, power) != power {
            self.gamma.fill(assets.region.get_mut(side.tables), &colours.palette);
        }
    }
}
