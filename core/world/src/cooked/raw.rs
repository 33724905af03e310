//! Brings back models and sounds that have no entry, where the storage is slow. The source arrives
//! in the background, and is then cooked a little in each frame as a [`Chore`].

use temblor_base::Span;

use super::ticket::title;
use super::{Chore, Form, Key, Phase};
use crate::{Assets, Cached, Cause, LoadError, Source};

/// The most files that are cooked at once during play.
const MAX_ERRANDS: usize = 4;
/// How long a frame goes on cooking, once each errand has had a stint.
const MICROS_A_FRAME: u64 = 800;

/// What a source is given to, to be cooked.
type Cook<'c, 'a> = &'c mut dyn FnMut(&mut Assets<'a>, &mut Chore, &Source) -> Made;
type Made = Result<(Cached, Span<u8>), Cause>;

/// A file that is being read or cooked during play.
struct Errand {
    /// Stands for its name and form.
    key: Key,
    source: Source,
    /// Its copy, once that has arrived.
    copy: Cached,
    chore: Chore,
    /// The last turn in which it was asked for.
    asked: u32,
}

pub(super) struct Raw {
    errands: heapless::Vec<Errand, MAX_ERRANDS>,
    /// Counts the calls of [`Assets::enter`], and the time that errands have had since the last.
    turn: u32,
    micros: u64,
    /// Whether an errand is at work.
    pub(super) is_busy: bool,
}

impl Raw {
    pub(super) const fn new() -> Self {
        Self { errands: heapless::Vec::new(), turn: 0, micros: 0, is_busy: false }
    }

    pub(super) fn next_turn(&mut self) {
        (self.turn, self.micros) = (self.turn.wrapping_add(1), 0);
    }
}

impl<'a> Assets<'a> {
    /// Whether what has no entry is cooked a little in each frame, instead of being waited for.
    pub(crate) fn cooks_in_background(&self) -> bool {
        self.library.cooked.phase == Phase::Playing && self.platform.is_slow()
    }

    /// Has `cook` make an entry of the cache from a file. During play this may be [`Cause::Pending`]
    /// until it has, and `cook` is then called in several frames.
    pub fn cook_file(
        &mut self,
        name: &[u8],
        form: Form,
        cook: Cook<'_, 'a>,
    ) -> Result<(Cached, Span<u8>), LoadError> {
        if self.cooks_in_background() {
            match self.run_errand(name, form, cook) {
                // A model takes less room if it is read a part at a time.
                Err(LoadError { cause: Cause::Memory(_), .. }) if !matches!(form, Form::Sound) => {}
                made => return made,
            }
        }
        self.with_source(name, |assets, source| assets.cook_source(source, cook))
    }

    fn run_errand(
        &mut self,
        name: &[u8],
        form: Form,
        cook: Cook<'_, 'a>,
    ) -> Result<(Cached, Span<u8>), LoadError> {
        let mut errand = self.take_errand(name, form)?;
        let made = self.advance_errand(&mut errand, cook);
        if let Err(Cause::Pending) = made {
            self.library.cooked.raw.errands.extend([errand]);
        } else {
            self.end_errand(errand, made.is_ok());
        }
        made.map_err(|cause| cause.of(name))
    }

    /// As [`Assets::cook_file`], at once.
    pub(crate) fn cook_source(&mut self, source: &Source, cook: Cook<'_, 'a>) -> Made {
        let mut chore = Chore::at_once();
        let made = cook(self, &mut chore, source);
        chore.end(&mut self.library.memory, made.is_ok());
        made
    }

    /// Takes a file's errand out of the list, or starts one.
    fn take_errand(&mut self, name: &[u8], form: Form) -> Result<Errand, LoadError> {
        let (key, cooked) = (Key(title(name, form).finish()), &mut self.library.cooked);
        let (errands, turn) = (&mut cooked.raw.errands, cooked.raw.turn);
        if let Some(at) = errands.iter().position(|errand| errand.key == key) {
            return Ok(errands.remove(at));
        }
        if errands.is_full() {
            // Giving up a read would wait for it.
            let is_forgotten = |errand: &Errand| {
                turn.wrapping_sub(errand.asked) > 4 && !cooked.refills.awaits(errand.key)
            };
            let at = errands.iter().position(is_forgotten).ok_or(Cause::Pending.of(name))?;
            let forgotten = errands.remove(at);
            self.end_errand(forgotten, false);
        }
        let (source, copy) = (self.open(name)?, Cached::NONE);
        Ok(Errand { key, source, copy, chore: Chore::at_once(), asked: turn.wrapping_sub(1) })
    }

    fn advance_errand(&mut self, errand: &mut Errand, cook: Cook<'_, 'a>) -> Made {
        let Raw { turn, micros, .. } = self.library.cooked.raw;
        if core::mem::replace(&mut errand.asked, turn) == turn {
            return Err(Cause::Pending);
        }
        let place = match self.library.memory.touch(errand.copy) {
            Some(place) => place,
            None => {
                errand.chore.end(&mut self.library.memory, false);
                let (claim, place) = self.refill_source(errand.key, &errand.source)?;
                errand.copy = claim;
                place
            }
        };
        let began = self.platform.now_micros();
        errand
            .chore
            .resume(&mut self.library.memory, began + MICROS_A_FRAME.saturating_sub(micros));
        self.library.cooked.raw.is_busy = true;
        let made = cook(self, &mut errand.chore, &errand.source.held_at(Some(place)));
        self.library.cooked.raw.is_busy = false;
        self.library.cooked.raw.micros += self.platform.now_micros() - began;
        made
    }

    fn end_errand(&mut self, mut errand: Errand, is_whole: bool) {
        errand.chore.end(&mut self.library.memory, is_whole);
        let uncollected = self.take_refill(errand.key).map_or(Cached::NONE, |(claim, _)| claim);
        [errand.copy, uncollected].into_iter().for_each(|claim| self.library.memory.free(claim));
        self.close(errand.source);
    }

    pub(super) fn give_up_raw_files(&mut self) {
        while let Some(errand) = self.library.cooked.raw.errands.pop() {
            self.end_errand(errand, false);
        }
    }
}
