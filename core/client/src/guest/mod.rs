//! What a client does when its server is on another machine.
//!
//! - `playout` holds snapshots back just long enough to show them evenly.
//! - `prediction` runs the player's own moves ahead of the server, among the `surroundings` that it has named.

mod playout;
mod prediction;
mod surroundings;

use heapless::Vec;
use temblor_net::MAX_UNRELIABLE_BYTES;
use temblor_protocol::delta::Header;
use temblor_protocol::{Obstacle, Reader, ServerMessage};

pub(crate) use playout::Playout;
pub use prediction::Corrections;
pub(crate) use prediction::Prediction;

use crate::link::LAST_SIGNON;
use crate::{Client, ClientError, Host, Recorder, SignonPhase};

type Snapshot = Vec<u8, MAX_UNRELIABLE_BYTES>;

impl Client {
    /// Takes messages at once, and records them.
    pub fn receive_and_record(
        &mut self,
        messages: &[u8],
        host: &mut Host<'_, '_>,
        recorder: &mut Recorder,
    ) -> Result<(), ClientError> {
        self.receive(messages, host).map(|()| recorder.add(host.assets.platform, self, messages))
    }

    /// Takes an unreliable message from another machine. A snapshot waits for its time to be shown.
    pub fn receive_unreliable(
        &mut self,
        message: &[u8],
        host: &mut Host<'_, '_>,
        recorder: &mut Recorder,
    ) -> Result<(), ClientError> {
        let numbered = Header::split(message).filter(|_| self.link.is_extended());
        let first = Reader::new(message, self.link.protocol).next();
        if numbered.is_none() && !matches!(first, Some(Ok(ServerMessage::Time(_)))) {
            return self.receive_and_record(message, host, recorder);
        } else if self.link.signon < LAST_SIGNON {
            // It is a late snapshot of the level before.
            return Ok(());
        } else if message.len() > MAX_UNRELIABLE_BYTES {
            self.show_snapshots(true, host, recorder)?;
            return self.receive_and_record(message, host, recorder);
        }
        let mut snapshot = Snapshot::new();
        if self.playout.hold(numbered, message, &mut snapshot, &mut host.assets.region).is_some() {
            self.correct_prediction(&snapshot, host);
        }
        self.show_snapshots(false, host, recorder)
    }

    /// Lets a tick of a guest's time pass, in which its player makes the move that was last steered.
    pub fn pass_tick(
        &mut self,
        seconds: f32,
        host: &mut Host<'_, '_>,
        recorder: &mut Recorder,
    ) -> Result<(), ClientError> {
        self.clock.pass(self.playout.pass(seconds));
        if self.link.is_extended()
            && let Some(wish) = self.link.next_move.take()
        {
            self.prediction.make_move(wish, host.world().as_ref());
        }
        self.show_snapshots(false, host, recorder)
    }

    /// The ticks since a guest's last snapshot came.
    pub fn ticks_without_snapshot(&self) -> u32 {
        self.playout.ticks_without()
    }

    /// How well a guest has predicted its movement, since the program started.
    pub fn corrections(&self) -> Corrections {
        self.prediction.corrections
    }

    /// Receives the snapshots that are due, or `all` of them.
    fn show_snapshots(
        &mut self,
        all: bool,
        host: &mut Host<'_, '_>,
        recorder: &mut Recorder,
    ) -> Result<(), ClientError> {
        let mut snapshot = Snapshot::new();
        while (all
            || self.clock.wants_tick()
            || self.playout.is_crowded()
            || self.link.phase == SignonPhase::Joining)
            && self.playout.take(&mut snapshot, &host.assets.region)
        {
            self.receive_and_record(&snapshot, host, recorder)?;
        }
        Ok(())
    }

    /// Gives the prediction the player's state from the start of a snapshot, before that is due to be shown.
    fn correct_prediction(&mut self, snapshot: &[u8], host: &Host<'_, '_>) {
        let mut messages = Reader::new(snapshot, self.link.protocol);
        if let Some(Ok(ServerMessage::Motion { entity, last_move, state })) = messages.next() {
            let obstacles = messages.map_while(|message| match message {
                Ok(ServerMessage::Obstacle(obstacle)) => Some(obstacle),
                _ => None,
            });
            let is_seen_from = entity == self.status.view_entity && !self.status.paused;
            let state = temblor_movement::State::from_bytes(state).filter(|_| is_seen_from);
            let obstacles = obstacles.take(Obstacle::MAX).collect();
            self.prediction.correct(last_move, state, obstacles, host.world().as_ref());
        }
    }
}
