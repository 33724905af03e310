//! Writes each frame's display list.
//!
//! A frame goes: clear, sky, the level's faces, brush models, decals, MDL models, sprites,
//! particles, the warp, the tint, the canvas. The GE draws one frame while the CPU writes the next, so all that
//! a frame changes is there twice, and frames take turns with the two [`Side`]s.

mod alias;
mod batch;
mod brushes;
mod cell_world;
mod clear_liquids;
mod command;
mod decals;
mod eye;
mod flat;
mod grid;
mod guard;
mod haze;
mod indexed;
mod liquid;
mod list;
mod live;
mod long_triangles;
mod palettes;
mod particles;
mod passes;
mod poses;
mod prepared;
mod scrolling;
mod sky;
mod sprites;
mod state;
mod view;
mod warp;

use core::cell::Cell;

use temblor_base::{Batches, OutOfMemory, Region, Span};
use temblor_resources::Assets;

use self::batch::Fan;
pub(crate) use self::cell_world::Quads;
use self::eye::Eye;
use self::list::List;
use self::palettes::{Gamma, Palette, Table};
use self::particles::ParticleLightCache;
pub(crate) use self::prepared::PreparedLevel;
pub(crate) use self::state::BUFFER_LEN;
use self::state::Dither;
pub use self::state::{SCREEN_STRIDE, VRAM_ADDRESS};
use crate::atmosphere::Fog;
use crate::cook::Texture;
use crate::light::Shades;
use crate::renderer::Job;
use crate::sight::texture_ticks;
use crate::{Drawn, Indexed, LevelScene, Look, Rect};

/// The most commands in a frame, which is enough for over 12,000 faces.
const MAX_COMMANDS: usize = 48 << 10;
/// The most bytes of vertices that are made for a frame: about 19,000 of models, particles and clipped faces.
const MAX_VERTEX_BYTES: usize = 448 << 10;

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
    scene: &'a LevelScene<'a>,
    eye: &'a Eye,
    look: Look,
    fog: Option<Fog>,
    /// The opacity of each kind of liquid, from 0 to 1.
    liquids: [f32; 4],
    side: usize,
    batches: Batches,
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
    /// Only the CPU reads these, and only while it writes a list, so they lie in the span renderer's frames.
    fans: Span<Fan>,
    block_address: u32,
    gamma: Gamma,
    shades: Shades,
    decals: decals::Store,
    caches: view::Caches,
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
            fans: Span::EMPTY,
            block_address: 0,
            gamma: Gamma::UNSET,
            shades: Shades::new(),
            decals: decals::Store::NONE,
            caches: view::Caches::new(),
        }
    }

    pub(crate) fn start(
        &mut self,
        assets: &mut Assets<'_>,
        block_address: u32,
        idle: Span<u8>,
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
        self.decals = decals::Store::alloc(assets)?;
        (self.block_address, self.fans) = (block_address, idle.cast());
        Ok(())
    }

    /// Forgets the last level's marks, light and poses.
    pub(crate) fn begin_level(&mut self) {
        (self.decals.tally, self.caches.particle_lights) =
            (crate::decals::Tally::NONE, ParticleLightCache::NONE);
        self.caches.poses.forget();
    }

    pub(crate) fn paint(&mut self, assets: &mut Assets<'_>, job: Job<'_>) -> Drawn {
        self.side ^= 1;
        self.caches.poses.next_frame();
        self.caches.poses.room = job.prepared.ge.poses.len();
        if job.view.is_some() && job.prepared.ge.is_lean {
            assets.wait_for_ge();
        }
        self.follow_gamma(assets, &job);
        let Self { sides, side, block_address, gamma, shades, decals, caches, fans } = self;
        let (side, batches) = (*side, assets.platform.batches());
        let (mut region, ref models) = assets.region_and_models();
        let fans = region.take(*fans);
        let tables_address = *block_address + sides[side].tables.offset();
        sides[side].write(side, *block_address, region, |list, tables, mut rest| {
            list.smooth = job.look.smooth;
            list.clear();
            list.dither(Dither::On);
            if let Some((scene, viewpoint)) = job.view {
                let (eye, texture_ticks) = (&Eye::new(viewpoint), texture_ticks(scene));
                let frame = Frame {
                    scene,
                    eye,
                    look: job.look,
                    fog: Fog::of(scene.fog).filter(|_| job.look.fog),
                    liquids: job.prepared.atmosphere.liquids(job.look),
                    side,
                    batches,
                    gamma,
                    shades,
                    tables,
                    tables_address,
                    texture_ticks,
                    rippled: Cell::new(None),
                };
                let decals = decals.open(&mut rest);
                let kept = (decals, &mut *caches, fans);
                view::draw(list, &frame, job.sight, (job.prepared, models), kept, rest);
                list.target(side as u32 * BUFFER_LEN, SCREEN_STRIDE, Rect::SCREEN);
            } else if let Some(prepared) = job.cells {
                cell_world::draw(list, (prepared, rest), gamma, tables_address);
            }
            flat::draw(list, job.canvas, job.font, gamma, |palette| {
                palette.address(tables_address)
            });
        })
    }

    /// Writes a list that only puts the span renderer's picture on the screen.
    pub(crate) fn show(&mut self, assets: &mut Assets<'_>, picture: Indexed) -> Drawn {
        self.side ^= 1;
        let drawn = self.sides[self.side].write(
            self.side,
            self.block_address,
            assets.region.reborrow(),
            |list, _, _| indexed::draw(list, &picture),
        );
        Drawn { indexed: Some(picture), ..drawn }
    }

    pub(crate) fn set_gamma(&mut self, power: f32) -> &Gamma {
        if self.gamma.power != power {
            self.gamma = Gamma::new(power);
            self.shades.build(&self.gamma.light_curve());
            self.caches.poses.forget();
        }
        &self.gamma
    }

    fn follow_gamma(&mut self, assets: &mut Assets<'_>, job: &Job<'_>) {
        let power = self.set_gamma(job.look.gamma).power;
        let side = &mut self.sides[self.side];
        if core::mem::replace(&mut side.gamma, power) != power {
            self.gamma.fill(assets.region.get_mut(side.tables), &job.colours.palette);
        }
    }
}

impl Side {
    /// Begins a list for one of the screen's buffers, lets `draw` go on with it, and ends it. `draw`
    /// also gets the palettes, and the memory after this side's.
    fn write(
        &self,
        buffer: usize,
        block_address: u32,
        mut memory: Region<'_>,
        draw: impl FnOnce(&mut List<'_>, &[Table], Region<'_>),
    ) -> Drawn {
        let (commands, tables, vertices) =
            (memory.take(self.commands), memory.take(self.tables), memory.take(self.vertices));
        let (framebuffer, ending) =
            (buffer as u32 * BUFFER_LEN, [command::FINISH.with(0), command::END.with(0)]);
        let mut list = List::new(
            (&mut commands[..MAX_COMMANDS - ending.len()], self.commands.offset()),
            (vertices, self.vertices.offset()),
            block_address,
        );
        list.reset_state();
        list.target(framebuffer, SCREEN_STRIDE, Rect::SCREEN);
        draw(&mut list, tables, memory);
        let (len, list::Tally { draws, vertices, overflows }) = (list.len(), list.tally);
        commands[len..][..ending.len()].copy_from_slice(&ending);
        Drawn {
            list: block_address + self.commands.offset(),
            framebuffer,
            indexed: None,
            draws,
            vertices,
            overflows,
            error: None,
        }
    }
}
