//! A guest's own movement, which it shows at once.
//!
//! It keeps the moves that the server has yet to run. Each snapshot says how the player stood after one of
//! them, and the rest are run again from there. Any difference that this makes is shown gradually.

use heapless::{Deque, Vec, VecView};
use temblor_base::{Vec3, math};
use temblor_level::Level;
use temblor_movement::{Body, State};
use temblor_protocol::{ClientMessage, Move, Obstacle, Protocol, is_after};

use super::surroundings::step;

/// The most moves that are kept. With a server that is further behind, the player stands still.
const MAX_MOVES: usize = 48;
/// Every second tick sends the last so many, so that three datagrams in a row can be lost.
const REPEATED_MOVES: usize = 8;
/// The part of a difference that is made up in a second, as a rate.
const FADE_RATE: f32 = 12.0;
/// A greater difference than this is a teleportation, and is shown at once.
const LONGEST_SLIDE: f32 = 80.0;
/// A smaller one than this is not seen.
const UNSEEN: f32 = 2.0;

/// By how much the snapshots have moved a guest's player from where it had predicted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Corrections {
    /// How many snapshots it has predicted from.
    pub count: u32,
    /// How many of those moved it by 2 units or more.
    pub large: u32,
}

/// An entity that the player stands on, such as a lift.
#[derive(Clone, Copy)]
struct Ride {
    entity: u16,
    /// From where the last snapshot had it to where it is drawn.
    offset: Vec3,
}

impl Ride {
    /// On the world, or in the air.
    const NONE: Self = Self { entity: 0, offset: Vec3::ZERO };
}

pub(crate) struct Prediction {
    moves: Deque<Move, MAX_MOVES>,
    /// The number of the last move.
    last: u16,
    /// The player's state after that move.
    state: Option<State>,
    obstacles: Vec<Obstacle, { Obstacle::MAX }>,
    /// How far the last move went.
    stride: Vec3,
    /// The part of the corrections that has yet to be shown.
    error: Vec3,
    /// As of the last frame.
    ride: Ride,
    pub(super) corrections: Corrections,
}

impl Prediction {
    pub(crate) const fn new() -> Self {
        Self {
            moves: Deque::new(),
            last: 0,
            state: None,
            obstacles: Vec::new(),
            stride: Vec3::ZERO,
            error: Vec3::ZERO,
            ride: Ride::NONE,
            corrections: Corrections { count: 0, large: 0 },
        }
    }

    pub(crate) fn begin_level(&mut self) {
        self.moves.clear();
        (self.state, self.error) = (None, Vec3::ZERO);
    }

    pub(super) fn make_move(&mut self, wish: Move, world: Option<&Level<'_>>) {
        let wish = wish.rounded();
        self.stride = Vec3::ZERO;
        if self.moves.is_full() {
            self.moves.pop_front();
        } else if let Some((state, world)) = self.state.as_mut().zip(world) {
            let from = state.body.origin;
            step(state, &wish, world, &self.obstacles);
            self.stride = state.body.origin - from;
        }
        self.moves.push_back(wish).ok();
        self.last = self.last.wrapping_add(1);
    }

    /// The number of the move at a place among those that are kept.
    fn number_at(&self, place: usize) -> u16 {
        self.last.wrapping_sub((self.moves.len() - 1 - place) as u16)
    }

    /// Writes the moves that are due to be sent, and the number of the last snapshot.
    pub(crate) fn write(&self, snapshot: Option<u16>, bytes: &mut VecView<u8>, protocol: Protocol) {
        if self.last.is_multiple_of(2) && !self.moves.is_empty() {
            let moves =
                self.moves.iter().enumerate().skip(self.moves.len().saturating_sub(REPEATED_MOVES));
            let moves = moves
                .map(|(place, &wish)| ClientMessage::NumberedMove(self.number_at(place), wish));
            let mut messages = snapshot.map(ClientMessage::Acknowledge).into_iter().chain(moves);
            messages.try_for_each(|message| message.write(bytes, protocol)).ok();
        }
    }

    /// The entity that the player stands on, and where the last snapshot had it.
    fn ground(&self) -> Option<(u16, Vec3)> {
        let body = &self.state.as_ref()?.body;
        let ground =
            self.obstacles.iter().find(|it| body.on_ground && body.ground == it.entity.into());
        ground.map(|it| (it.entity, it.origin))
    }

    /// Takes the server's word for how things stood after a move.
    pub(super) fn correct(
        &mut self,
        last_run: u16,
        state: Option<State>,
        obstacles: Vec<Obstacle, { Obstacle::MAX }>,
        world: Option<&Level<'_>>,
    ) {
        while !self.moves.is_empty() && !is_after(self.number_at(0), last_run) {
            self.moves.pop_front();
        }
        let (old_ground, old) = (self.ground(), self.state.map(|state| state.body.origin));
        (self.state, self.obstacles) = (state, obstacles);
        let Some((state, world)) = self.state.as_mut().zip(world) else { return };
        self.moves.iter().for_each(|wish| step(state, wish, world, &self.obstacles));
        let Some(mut error) = old.map(|old| old - state.body.origin) else {
            return self.error = Vec3::ZERO;
        };
        // A lift carries its rider, which is no mistake of the prediction's.
        if let Some((old, new)) = old_ground.zip(self.ground()).filter(|(old, new)| old.0 == new.0)
        {
            error += new.1 - old.1;
        }
        self.corrections.count += 1;
        self.corrections.large += u32::from(error.length() >= UNSEEN);
        self.error += error;
    }

    /// The player as it has been predicted.
    pub(crate) fn body(&self) -> Option<&Body> {
        self.state.as_ref().map(|state| &state.body)
    }

    /// Where a frame shows the player, `seconds` after the last and part of a move `behind`. `drawn_at` says
    /// where it shows an entity.
    pub(crate) fn place(
        &mut self,
        seconds: f32,
        behind: f32,
        drawn_at: impl Fn(u16) -> Option<Vec3>,
    ) -> Option<Vec3> {
        let ride = self
            .ground()
            .and_then(|(entity, origin)| Some(Ride { entity, offset: drawn_at(entity)? - origin }));
        let ride = ride.unwrap_or(Ride::NONE);
        let last = core::mem::replace(&mut self.ride, ride);
        if last.entity != ride.entity {
            self.error += last.offset - ride.offset;
        }
        let fades = self.error.length() < LONGEST_SLIDE;
        self.error =
            if fades { self.error * math::max(1.0 - FADE_RATE * seconds, 0.0) } else { Vec3::ZERO };
        let place = self.body()?.origin + ride.offset + self.error - self.stride * behind;
        (place.length() < 1e7).then_some(place)
    }
}
