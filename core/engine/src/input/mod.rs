//! From what the player does to what it means.
//!
//! A platform's [`Input`] comes once a frame, but the game runs in ticks. [`InputQueue`] hands each tick
//! its share, or a [`tape`]'s in its place. The interface then takes the presses,
//! and [`sticks`] turns sticks into movement.

pub(crate) mod sticks;
mod tape;

use temblor_base::{Event, Input, Key, Platform};

pub(crate) use sticks::StickCalibration;
use tape::TapeError;
use tape::{Player, Recorder};

use crate::options::ArgumentPath;

/// Each tick's input.
pub(crate) struct InputQueue {
    /// What has happened since the last tick.
    waiting: Option<Input>,
    calibrations: [StickCalibration; 2],
    ticks: u32,
    player: Option<Player>,
    recorder: Option<Recorder>,
}

impl InputQueue {
    pub(crate) const fn new() -> Self {
        Self {
            waiting: None,
            calibrations: [StickCalibration::UNKNOWN; 2],
            ticks: 0,
            player: None,
            recorder: None,
        }
    }

    /// Opens the tapes to play and to record, if there are any.
    pub(crate) fn start(
        &mut self,
        platform: &mut dyn Platform,
        played: Option<ArgumentPath>,
        recorded: Option<ArgumentPath>,
    ) -> Result<(), TapeError> {
        if let Some(path) = recorded.as_ref().filter(|_| played == recorded) {
            return Err(TapeError::both_played_and_recorded(path));
        }
        self.player = played.map(|path| Player::open(platform, path)).transpose()?;
        self.recorder = recorded.map(|path| Recorder::create(platform, path)).transpose()?;
        Ok(())
    }

    /// Takes a frame's input, so long after the last. A frame may have no tick, as while a level loads.
    pub(crate) fn gather(&mut self, input: &Input, micros: u32) {
        let waiting = self.waiting.get_or_insert_default();
        for &event in &input.events {
            // A lost release would leave its key held, so a press makes way for it.
            if waiting.events.is_full() && matches!(event, Event::Up(_)) {
                let press = waiting.events.iter().position(|event| !matches!(event, Event::Up(_)));
                waiting.events.remove(press.unwrap_or(0));
            }
            waiting.events.push(event).ok();
        }
        waiting.mouse = [0, 1].map(|axis| waiting.mouse[axis] + input.mouse[axis]);
        waiting.stick = self.calibrations[0].correct(input.stick, micros);
        waiting.second_stick =
            input.second_stick.map(|tilt| self.calibrations[1].correct(tilt, micros));
        (waiting.pointer, waiting.circle_confirms) = (input.pointer, input.circle_confirms);
        // A tape has a PSP's rows.
        waiting.is_touch = input.is_touch && self.player.is_none() && self.recorder.is_none();
    }

    /// The mouse's counts that the next tick will get.
    pub(crate) fn waiting_mouse(&self) -> [f32; 2] {
        let is_players = self.player.as_ref().is_none_or(Player::has_ended);
        self.waiting.as_ref().filter(|_| is_players).map_or([0.0; 2], |input| input.mouse)
    }

    /// The input of the next tick.
    pub(crate) fn tick(&mut self, platform: &mut dyn Platform) -> Result<Input, TapeError> {
        let waiting = self.waiting.get_or_insert_default();
        let mut input = waiting.clone();
        waiting.events.clear();
        waiting.mouse = [0.0; 2];
        if let Some(player) = self.player.as_mut().filter(|player| !player.has_ended()) {
            input = player.tick(platform, self.ticks)?;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(platform, self.ticks, &input)?;
        }
        self.ticks += 1;
        Ok(input)
    }

    /// Whether START or Escape has been pressed since the last tick. If so, that tick will not hear of it.
    pub(crate) fn take_cancel(&mut self) -> bool {
        let events = &mut self.waiting.get_or_insert_default().events;
        let count = events.len();
        events.retain(|event| !matches!(event, Event::Down(Key::PAD_START | Key::ESCAPE)));
        events.len() < count
    }

    /// The ticks since the program started.
    pub(crate) fn ticks(&self) -> u32 {
        self.ticks
    }

    pub(crate) fn is_playing_tape(&self) -> bool {
        self.player.is_some()
    }

    pub(crate) fn tape_has_ended(&self) -> bool {
        self.player.as_ref().is_some_and(Player::has_ended)
    }

    /// Completes the tape that is being recorded.
    pub(crate) fn finish(&mut self, platform: &mut dyn Platform) -> Result<(), TapeError> {
        self.recorder
            .take()
            .map_or(Ok(()), |mut recorder| recorder.finish(platform, self.ticks.saturating_sub(1)))
    }
}

#[cfg(test)]
mod tests {
    use temblor_base::MAX_EVENTS;
    use temblor_testkit::MemoryPlatform;

    use super::*;

    fn frame(events: &[Event], mouse: [f32; 2]) -> Input {
        let mut input = Input::default();
        (input.events, input.mouse) = (events.iter().copied().collect(), mouse);
        input
    }

    #[test]
    fn frames_without_a_tick_add_up_and_a_second_tick_gets_nothing() {
        let (mut queue, mut platform) = (InputQueue::new(), MemoryPlatform::default());
        queue.gather(&frame(&[Event::Down(Key::PAD_R)], [1.0, 2.0]), 0);
        queue.gather(&frame(&[Event::Up(Key::PAD_R)], [3.0, 4.0]), 0);
        assert_eq!(
            queue.tick(&mut platform).unwrap(),
            frame(&[Event::Down(Key::PAD_R), Event::Up(Key::PAD_R)], [4.0, 6.0])
        );
        assert_eq!(queue.tick(&mut platform).unwrap(), Input::default());
    }

    #[test]
    fn a_release_survives_a_long_load() {
        let (mut queue, mut platform) = (InputQueue::new(), MemoryPlatform::default());
        queue.gather(&frame(&[Event::Down(Key::SPACE); MAX_EVENTS], [0.0; 2]), 0);
        queue.gather(&frame(&[Event::Up(Key::SPACE)], [0.0; 2]), 0);
        assert_eq!(queue.tick(&mut platform).unwrap().events.last(), Some(&Event::Up(Key::SPACE)));
    }
}
