//! All that a client needs to run a player's moves ahead of its server, as bytes.

use temblor_base::{Bounds, Vec3};

use crate::{Body, Mode, Params, Solidity};

/// How many numbers a [`State`] has, besides its flags.
const NUMBERS: usize = 40;
/// The modes that can be predicted.
const MODES: [Mode; 3] = [Mode::Walk, Mode::Fly, Mode::Noclip];

/// A living player between two moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    /// The body.
    pub body: Body,
    /// The next tick's.
    pub params: Params,
    /// Whether the jump button has been up since the last jump.
    pub may_jump: bool,
    /// Whether the game is holding that button for the player.
    pub jumps: bool,
    /// The same for crouching.
    pub crouches: bool,
}

impl State {
    /// The length of its bytes.
    pub const LEN: usize = 4 * NUMBERS + 4;

    /// Before any is read into it.
    const BLANK: Self = Self {
        body: Body {
            mode: Mode::Walk,
            solidity: Solidity::Box,
            is_dead: false,
            origin: Vec3::ZERO,
            last_free_origin: Vec3::ZERO,
            velocity: Vec3::ZERO,
            bounds: Bounds::POINT,
            eye_height: 0.0,
            angles: temblor_base::Angles::ZERO,
            view_angles: temblor_base::Angles::ZERO,
            has_forced_angles: false,
            kick: Vec3::ZERO,
            on_ground: false,
            ground: 0,
            water_level: 0.0,
            water_type: 0.0,
            water_jump: None,
            teleport_time: 0.0,
            top_speed: 0.0,
            ladder: Vec3::ZERO,
        },
        params: Params {
            time: 0.0,
            tick: 0.0,
            gravity: 0.0,
            friction: 0.0,
            edge_friction: 0.0,
            stop_speed: 0.0,
            max_speed: 0.0,
            max_velocity: 0.0,
            acceleration: 0.0,
            roll_angle: 0.0,
            roll_speed: 0.0,
            climbs_steps: false,
            noclip_follows_view: false,
        },
        may_jump: false,
        jumps: false,
        crouches: false,
    };

    /// Shows `visit` each number, in the order in which they travel: what changes most comes first.
    fn each_number(&mut self, visit: &mut dyn FnMut(&mut f32)) {
        let Self { body, params, .. } = self;
        let (mut time, mut angles) = (params.time as f32, Vec3::from(body.angles));
        let (mut water_jump, Bounds { min, max }) =
            (body.water_jump.unwrap_or_default(), &mut body.bounds);
        visit(&mut time);
        let (origin, velocity, kick) = (&mut body.origin, &mut body.velocity, &mut body.kick);
        for vector in
            [origin, velocity, &mut angles, kick, &mut body.ladder, &mut water_jump, min, max]
        {
            (0..3).for_each(|axis| visit(&mut vector[axis]));
        }
        [
            &mut body.eye_height,
            &mut body.water_level,
            &mut body.water_type,
            &mut body.teleport_time,
            &mut body.top_speed,
            &mut params.tick,
            &mut params.gravity,
            &mut params.friction,
            &mut params.edge_friction,
            &mut params.stop_speed,
            &mut params.max_speed,
            &mut params.max_velocity,
            &mut params.acceleration,
            &mut params.roll_angle,
            &mut params.roll_speed,
        ]
        .into_iter()
        .for_each(visit);
        (params.time, body.angles) = (time.into(), angles.into());
        body.water_jump = Some(water_jump).filter(|&push| push != Vec3::ZERO);
    }

    fn flags(&mut self) -> [&mut bool; 6] {
        let Self { body, params, may_jump, jumps, crouches } = self;
        let (steps, noclip) = (&mut params.climbs_steps, &mut params.noclip_follows_view);
        [&mut body.on_ground, may_jump, jumps, crouches, steps, noclip]
    }

    /// Its bytes, unless the body is dead or in a mode that only the server can move.
    pub fn to_bytes(mut self) -> Option<[u8; Self::LEN]> {
        let mode = MODES.iter().position(|&mode| mode == self.body.mode && !self.body.is_dead)?;
        let mut words = [[0; 4]; NUMBERS + 1];
        let flags =
            self.flags().into_iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(*flag));
        let [low, high, ..] = self.body.ground.to_le_bytes();
        words[0] = [flags, mode as u8, low, high];
        let mut rest = words[1..].iter_mut();
        self.each_number(&mut |number| {
            rest.next().into_iter().for_each(|it| *it = number.to_le_bytes())
        });
        words.as_flattened().try_into().ok()
    }

    /// Reads those back, if they are that and no number is absurd.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[flags, mode, low, high], words) = bytes.as_chunks().0.split_first()?;
        let (mut state, mut words, mut is_sane) = (Self::BLANK, words.iter(), true);
        state.each_number(&mut |number| {
            *number = words.next().map_or(f32::NAN, |&word| f32::from_le_bytes(word));
            is_sane &= number.abs() < 1e7;
        });
        state.flags().into_iter().zip(0..).for_each(|(flag, bit)| *flag = flags >> bit & 1 != 0);
        let body = &mut state.body;
        (body.mode, body.ground) =
            (*MODES.get(usize::from(mode))?, u16::from_le_bytes([low, high]).into());
        body.last_free_origin = body.origin;
        (is_sane && (0.0..=1.0).contains(&state.params.tick)).then_some(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_and_flag_comes_back_and_nonsense_does_not() {
        let (mut state, mut count) = (State::BLANK, 0);
        state.each_number(&mut |number| (*number, count) = (count as f32 / 64.0, count + 1));
        (state.body.last_free_origin, state.body.ground, state.jumps) =
            (state.body.origin, 300, true);
        let mut bytes = state.to_bytes().unwrap();
        assert_eq!((count, State::from_bytes(&bytes)), (NUMBERS, Some(state)));
        assert_eq!(State::from_bytes(&bytes[..State::LEN - 1]), None);
        bytes[8..12].fill(255);
        assert_eq!(State::from_bytes(&bytes), None);
    }
}
