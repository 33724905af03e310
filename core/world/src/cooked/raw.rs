//! Gets at the sources of models and sounds that have no entry, where the storage is slow.
//!
//! While a level loads, such a file is opened and read once, and all that is made of it comes from
//! that copy. While one is played, the copy arrives in the background and is cooked as a [`Chore`].

use temblor_base::{Name, Span};

use super::ticket::title;
use super::{Chore, Form, Key, Phase, World};
use crate::{Assets, Cached, Cause, LoadError, ModelId, Source};

/// The most files that are cooked at once during play.
const MAX_ERRANDS: usize = 4;
/// The most models whose files wait in the cache for their skins to be cooked.
const MAX_HELD_MODELS: usize = 32;
/// How long a frame goes on cooking, once each errand has had a stint.
const MICROS_A_FRAME: u64 = 800;
/// Opening a file takes as long as cooking this many bytes.
const OPENING_EFFORT: u32 = 80 << 10;
/// The effort after which a load leaves loose sounds until they are heard: about three seconds' if
/// it has had to cook its world, or else a few files'.
const MOST_EFFORT: [u32; 2] = [19 << 20, 256 << 10];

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
    held: heapless::Vec<(Name, Cached), MAX_HELD_MODELS>,
    /// Counts the calls of [`Assets::enter`], and the time that errands have had since the last.
    turn: u32,
    micros: u64,
    /// Whether an errand is at work.
    pub(super) is_busy: bool,
    /// The bytes that this load has cooked, and [`OPENING_EFFORT`] for each loose source.
    pub(super) effort: u32,
}

impl Raw {
    pub(super) const fn new() -> Self {
        Self {
            errands: heapless::Vec::new(),
            held: heapless::Vec::new(),
            turn: 0,
            micros: 0,
            is_busy: false,
            effort: 0,
        }
    }

    pub(super) fn next_turn(&mut self) {
        (self.turn, self.micros) = (self.turn.wrapping_add(1), 0);
    }

    fn take_held(&mut self, name: &[u8]) -> Option<Cached> {
        let at = self.held.iter().position(|(held, _)| held.as_bytes() == name)?;
        Some(self.held.remove(at).1)
    }
}

impl<'a> Assets<'a> {
    /// Whether what has no entry is cooked a little in each frame, instead of being waited for. A
    /// frame waits only for what it shows.
    pub(crate) fn cooks_in_background(&self, form: Form) -> bool {
        let Phase::Playing { waits } = self.library.cooked.phase else { return false };
        (!waits || matches!(form, Form::Sound)) && self.platform.is_slow()
    }

    /// Has `cook` make an entry of the cache from a file. During play this is [`Cause::Pending`]
    /// until it has, and `cook` is called in several frames. So is a load's, if it `may_wait` and
    /// would have to open the file: see [`Assets::has_effort_to_spare`].
    pub fn cook_file(
        &mut self,
        name: &[u8],
        form: Form,
        may_wait: bool,
        cook: Cook<'_, 'a>,
    ) -> Result<(Cached, Span<u8>), LoadError> {
        if self.cooks_in_background(form) {
            match self.run_errand(name, form, cook) {
                // A model takes less room if it is read a part at a time.
                Err(LoadError { cause: Cause::Memory(_), .. }) if !matches!(form, Form::Sound) => {}
                made => return made,
            }
        }
        self.with_source(name, |assets, source| {
            if may_wait && assets.is_dear(source, name, form) {
                return Err(Cause::Pending);
            }
            assets.cook_source(source, name, form, cook)
        })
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
            if made.is_ok() && matches!(form, Form::Geometry) {
                self.hold(name, core::mem::replace(&mut errand.copy, Cached::NONE));
            }
            self.end_errand(errand, made.is_ok());
        }
        made.map_err(|cause| cause.of(name))
    }

    /// As [`Assets::cook_file`], at once.
    pub(crate) fn cook_source(
        &mut self,
        source: &Source,
        name: &[u8],
        form: Form,
        cook: Cook<'_, 'a>,
    ) -> Made {
        let is_new = matches!(form, Form::Geometry | Form::Sound)
            && self.platform.is_slow()
            && !self.seems_cooked(source, name, form);
        let mut copy = self.library.cooked.raw.take_held(name).unwrap_or(Cached::NONE);
        // Without room for a copy, each part is read as it is needed.
        if is_new
            && self.library.memory.peek(copy).is_none()
            && let Ok((claim, place)) = self.library.memory.cache(source.size() as usize, "a file")
        {
            self.read_span(source, 0, place).inspect_err(|_| self.library.memory.free(claim))?;
            copy = claim;
            self.count_opening(source);
        }
        let mut attempt = |assets: &mut Self| {
            let (place, mut chore) = (assets.library.memory.touch(copy), Chore::at_once());
            let made = cook(assets, &mut chore, &source.held_at(place));
            chore.end(&mut assets.library.memory, made.is_ok());
            made
        };
        let mut made = attempt(self);
        if let (Err(Cause::Memory(_)), Some(_)) = (made, self.library.memory.peek(copy)) {
            self.library.memory.free(copy);
            made = attempt(self);
        }
        // Skins that are cooked early may be evicted, which costs little only if they are kept.
        if matches!(form, Form::Geometry) && source.loose && self.library.cooked.limit().is_some() {
            self.hold(name, copy);
        } else {
            self.library.memory.free(copy);
        }
        made
    }

    /// Notes that a load is cooking from a source, which a loose one has been opened for.
    pub(crate) fn count_opening(&mut self, source: &Source) {
        let effort = &mut self.library.cooked.raw.effort;
        *effort = effort.saturating_add(if source.loose { OPENING_EFFORT } else { 0 });
    }

    /// Leaves a model's file in the cache for as long as there is room.
    fn hold(&mut self, name: &[u8], copy: Cached) {
        let (memory, held) = (&mut self.library.memory, &mut self.library.cooked.raw.held);
        memory.unpin(copy);
        if memory.peek(copy).is_some() && held.push((Name::truncated(name), copy)).is_err() {
            memory.free(copy);
        }
    }

    /// Has `cook` make the skins of a model whose file is still at hand, and says whether there is one.
    /// Meanwhile the storage opens the next model that is wanted, which is then read.
    pub fn use_held_model(&mut self, cook: impl FnOnce(&mut Self, ModelId)) -> bool {
        let Some(&(name, copy)) = self.library.cooked.raw.held.first() else { return false };
        let next = self.open_next_model();
        if let (Some(_), Ok(id)) =
            (self.library.memory.touch(copy), self.register_model(name.as_bytes()))
        {
            cook(self, id);
        }
        self.library.cooked.raw.take_held(name.as_bytes());
        self.library.memory.free(copy);
        if let Some((id, source)) = next {
            self.close(source);
            // An error is met again when the model's own turn comes.
            self.load_model(id).ok();
        }
        true
    }

    fn open_next_model(&mut self) -> Option<(ModelId, Source)> {
        let cooked = &self.library.cooked;
        let id = self.library.models.next_unread_mdl().filter(|_| !cooked.raw.held.is_full())?;
        let name = self.library.models[id].name;
        let source = self.open(name.as_bytes()).ok()?;
        if !self.is_dear(&source, name.as_bytes(), Form::Geometry) {
            self.close(source);
            return None;
        }
        self.platform.open_ahead(source.file);
        Some((id, source))
    }

    /// Whether a source would have to be opened and cooked, and that takes long.
    pub(crate) fn is_dear(&self, source: &Source, name: &[u8], form: Form) -> bool {
        self.platform.is_slow() && source.loose && !self.seems_cooked(source, name, form)
    }

    /// Whether this load has not yet done too much to open and cook another loose file.
    pub fn has_effort_to_spare(&self) -> bool {
        let cooked = &self.library.cooked;
        cooked.raw.effort < MOST_EFFORT[usize::from(cooked.world != World::New)]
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
        let source = self.open(name)?;
        let copy = self.library.cooked.raw.take_held(name).unwrap_or(Cached::NONE);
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
        while let Some((_, copy)) = self.library.cooked.raw.held.pop() {
            self.library.memory.free(copy);
        }
    }
}
