//! What is only seen and heard. The game puts things here and never looks at them again.

use core::fmt::Display;

use bytemuck::{Pod, Zeroable};
use temblor_base::text::until_nul;

use crate::actors::Actors;
use crate::art::Sound;
use crate::dice::{Dice, Topic};
use crate::place::{CellAt, Offset, PlotId, Point, scaled};
use crate::play::{LINE_LEN, line};

/// The most particles. The oldest gives way.
const MAX_PARTICLES: usize = 128;
/// The most sounds that start in a tick.
const MAX_HEARD: usize = 8;
/// Nothing further from the player than this is seen or heard.
pub(crate) const EARSHOT: f32 = 20.0;

/// The ticks for which walls are seen to move, and the most plots in which they are at once.
pub(crate) const MOVE_TICKS: u16 = 150;
const MAX_MOVING: usize = 9;

/// A plot near the player that has just been rewritten.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Moving {
    plot: PlotId,
    ticks: u16,
    /// Where its walls were.
    walls: [u16; 16],
}

/// What a particle is, as a frame of its picture.
#[derive(Clone, Copy)]
pub(crate) enum ParticleKind {
    Blood,
    Spark,
    Dust,
    Steam,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Particle {
    pub(crate) at: Point,
    pub(crate) height: f32,
    /// Cells a tick.
    velocity: [f32; 3],
    pub(crate) kind: u16,
    /// The ticks that it has left.
    pub(crate) life: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Effects {
    pub(crate) particles: [Particle; MAX_PARTICLES],
    born: u32,
    /// Each sound that has just started, and where.
    sounds: [u8; MAX_HEARD],
    places: [Point; MAX_HEARD],
    sound_count: u32,
    /// The ticks that are left of the ground's shaking, a gun's flash, the redness of a wound, and the
    /// glow of something gained.
    pub(crate) quake: u8,
    pub(crate) flash: u8,
    pub(crate) pain: u8,
    pub(crate) gain: u8,
    /// The fog around the eye, which follows the cells' slowly.
    pub(crate) fog: f32,
    moving: [Moving; MAX_MOVING],
    /// A passing remark that is not worth a line of the log, and the ticks that it has left.
    toast: [u8; 2 * LINE_LEN],
    toast_ticks: u32,
}

impl Effects {
    /// Takes the sounds that have started, as indices of `SOUND_FILES`.
    pub(crate) fn take_sounds(&mut self) -> impl Iterator<Item = (usize, Point)> + use<> {
        let count = core::mem::take(&mut self.sound_count) as usize;
        self.sounds.map(usize::from).into_iter().zip(self.places).take(count)
    }

    pub(crate) fn advance(&mut self, fog: u8) {
        for timer in [&mut self.quake, &mut self.flash, &mut self.pain, &mut self.gain] {
            *timer = timer.saturating_sub(1);
        }
        self.toast_ticks = self.toast_ticks.saturating_sub(1);
        self.moving.iter_mut().for_each(|moving| moving.ticks = moving.ticks.saturating_sub(1));
        self.fog += (f32::from(fog) - self.fog) * 0.02;
        for particle in self.particles.iter_mut().filter(|particle| particle.life > 0) {
            let [east, south, up] = particle.velocity;
            (particle.at, particle.height) =
                (particle.at.moved([east, south]), particle.height + up);
            particle.velocity[2] -=
                [0.0016, 0.0008, 0.0003, -0.0001][usize::from(particle.kind) % 4];
            particle.life = if particle.height > 0.0 { particle.life - 1 } else { 0 };
        }
    }

    #[inline(never)]
    pub(crate) fn toast(&mut self, text: &dyn Display) {
        (self.toast, self.toast_ticks) = ([0; _], 240);
        self.toast.iter_mut().zip(line(text).bytes()).for_each(|(to, from)| *to = from);
    }

    pub(crate) fn toast_text(&self) -> &[u8] {
        if self.toast_ticks > 0 { until_nul(&self.toast) } else { &[] }
    }

    /// Has a plot's walls be seen to move from where they were.
    pub(crate) fn move_walls(&mut self, plot: PlotId, walls: [u16; 16]) {
        if let Some(slot) = self.moving.iter_mut().min_by_key(|moving| moving.ticks) {
            *slot = Moving { plot, ticks: MOVE_TICKS, walls };
        }
    }

    pub(crate) fn are_walls_moving(&self) -> bool {
        self.moving.iter().any(|moving| moving.ticks > 0)
    }

    /// If a cell's plot is moving, whether the cell was wall, and the ticks that are left.
    pub(crate) fn moving_wall(&self, at: CellAt) -> Option<(bool, u16)> {
        let moving =
            self.moving.iter().find(|moving| moving.ticks > 0 && moving.plot == at.plot())?;
        let [x, y] = at.local();
        Some((moving.walls[y as usize] >> x & 1 != 0, moving.ticks))
    }

    fn dice(&self) -> Dice {
        Dice::new(self.born, Topic::Dressing)
    }

    fn add(&mut self, particle: Particle) {
        self.born = self.born.wrapping_add(1);
        self.particles[self.born as usize % MAX_PARTICLES] = particle;
    }
}

impl Effects {
    fn is_noticed(&self, actors: &Actors, at: Point) -> bool {
        at.is_within(EARSHOT, actors.player_at())
    }

    pub(crate) fn sound(&mut self, actors: &Actors, sound: Sound, at: Point) {
        let count = self.sound_count as usize;
        if count < MAX_HEARD && self.is_noticed(actors, at) {
            (self.sounds[count], self.places[count]) = (sound as u8, at);
            self.sound_count += 1;
        }
    }

    /// Flashes the screen and plays a sound, for progress in a contract or in the story.
    pub(crate) fn congratulate(&mut self, actors: &Actors, sound: Sound) {
        self.gain = 20;
        self.sound_here(actors, sound);
    }

    /// A sound of the player's own.
    pub(crate) fn sound_here(&mut self, actors: &Actors, sound: Sound) {
        self.sound(actors, sound, actors.player_at());
    }

    /// Throws particles in all directions. Dust falls over a whole room.
    pub(crate) fn spray(
        &mut self,
        actors: &Actors,
        kind: ParticleKind,
        at: Point,
        height: f32,
        count: u32,
    ) {
        let scatter = if matches!(kind, ParticleKind::Dust) && count > 8 { 2.5 } else { 0.03 };
        for _ in 0..if self.is_noticed(actors, at) { count } else { 0 } {
            let mut dice = self.dice();
            let at = at.moved([dice.swing() * scatter, dice.swing() * scatter]);
            let velocity = [(); 3].map(|()| dice.swing() * 0.014);
            self.add(Particle {
                at,
                height,
                velocity,
                kind: kind as u16,
                life: 25 + dice.below(40) as u16,
            });
        }
    }

    /// Sends particles along an offset.
    pub(crate) fn streak(
        &mut self,
        actors: &Actors,
        kind: ParticleKind,
        from: Point,
        offset: Offset,
    ) {
        for step in 0..if self.is_noticed(actors, from) { 5 } else { 0 } {
            let ([east, south], up) = (scaled(offset, 0.07), self.dice().swing() * 0.008 + 0.004);
            let at = from.moved(scaled(offset, 0.04 * step as f32));
            self.add(Particle {
                at,
                height: 0.55,
                velocity: [east, south, up],
                kind: kind as u16,
                life: 11,
            });
        }
    }
}
