//! Finds out during play whether entries still stand for their sources, where the storage is slow.
//!
//! Reading a source through and then its entry can take longer than cooking it. So a load cooks a
//! source whose date is new, as if it had no entry, and only leaves its name here. The source and
//! its entry are then read while the queue has nothing else to read, for the next load's sake.

use core::task::Poll;

use temblor_base::{Digest, MAX_REFILL_LEN, Name};
use temblor_storage::{CacheKey, ContentHash, Entry, Form, Source};

use crate::Assets;

/// The bytes of names that can wait, which is about 300. Any more wait for another load.
const NAMES_LEN: usize = 6 << 10;
/// The forms whose entries have their sources' stamps. The others' keys are derived from theirs.
const FORMS: [Form; 5] = [Form::Tables, Form::Geometry, Form::Sprite, Form::Sound, Form::Colours];

pub(crate) struct Verifier {
    /// Each follows its length. The first stays until its check is over.
    names: heapless::Deque<u8, NAMES_LEN>,
    check: Option<Check>,
    /// Whether a piece is on its way. Any other background read would have to wait for it.
    pub(super) is_reading: bool,
}

/// A source that is being read through, and after that its entry.
struct Check {
    source: Source,
    /// Its key, which lacks its hash.
    blank: CacheKey,
    entry: Entry,
    is_past_source: bool,
    done: usize,
    digest: Digest,
}

impl Verifier {
    pub(crate) const fn new() -> Self {
        Self { names: heapless::Deque::new(), check: None, is_reading: false }
    }

    /// Has a source verified once a level is played.
    pub(crate) fn add(&mut self, name: &[u8]) {
        if name.len() <= Name::CAPACITY && self.names.len() + name.len() < NAMES_LEN {
            self.names.extend([name.len() as u8].iter().chain(name));
        }
    }

    pub(crate) fn forget_names(&mut self) {
        self.names.clear();
    }

    fn first(&self) -> Option<heapless::Vec<u8, { Name::CAPACITY }>> {
        let len = usize::from(*self.names.front()?);
        Some(self.names.iter().copied().skip(1).take(len).collect())
    }

    fn remove_first(&mut self) {
        for _ in 0..self.names.pop_front().unwrap_or(0) {
            self.names.pop_front();
        }
    }
}

/// Takes in the piece that has arrived, and sends for the next unless the queue has work.
pub(crate) fn verify(assets: &mut Assets<'_>) {
    let library = &mut *assets.library;
    if library.verifier.names.is_empty() || !library.verifier.is_reading && library.reads.is_busy()
    {
        return;
    }
    let check = library.verifier.check.take().or_else(|| begin_check(assets));
    let Some(mut check) = check else { return assets.library.verifier.remove_first() };
    if advance_check(assets, &mut check).is_pending() {
        assets.library.verifier.check = Some(check);
    } else {
        check.source.close(assets.platform);
        assets.library.verifier.remove_first();
    }
}

/// The check that is under way starts again later.
pub(crate) fn stop_verifying(assets: &mut Assets<'_>) {
    assets.library.verifier.is_reading = false;
    if let Some(check) = assets.library.verifier.check.take() {
        check.source.close(assets.platform);
    }
}

fn begin_check(assets: &mut Assets<'_>) -> Option<Check> {
    let name = assets.library.verifier.first()?;
    let source = assets.files().open(&name).ok()?;
    let found = FORMS.into_iter().find_map(|form| {
        Some((form, assets.library.cooked.unverified(&source, &name, form, &assets.region)?))
    });
    let Some((form, (blank, entry))) = found else {
        source.close(assets.platform);
        return None;
    };
    let digest = form.title(&name);
    Some(Check { source, blank, entry, is_past_source: false, done: 0, digest })
}

/// Is ready once the entry has been confirmed or struck off, or the storage has failed.
// The piece is on the stack, since room in the cache would be some model's.
#[inline(never)]
fn advance_check(assets: &mut Assets<'_>, check: &mut Check) -> Poll<()> {
    let (library, mut room) = (&mut *assets.library, [0_u32; MAX_REFILL_LEN / 4]);
    loop {
        let ((file, start), len) = match check.is_past_source {
            false => ((Some(check.source.file), check.source.start), check.source.size()),
            true => (library.cooked.locate(check.entry), check.entry.size() as u32),
        };
        let piece_len = MAX_REFILL_LEN.min(len as usize - check.done);
        if piece_len == 0 {
            let hash = ContentHash::of(check.digest, len);
            if !check.is_past_source && hash == check.entry.hash() {
                (check.is_past_source, check.done, check.digest) = (true, 0, Digest::new());
                continue;
            } else if check.is_past_source && check.entry.matches(check.digest) {
                library.cooked.confirm(check.blank, check.entry.hash(), &mut assets.region);
            } else {
                library.cooked.strike_off(check.entry, &mut assets.region);
            }
            return Poll::Ready(());
        }
        if !library.verifier.is_reading && library.reads.is_busy() {
            return Poll::Pending;
        }
        let piece = &mut bytemuck::cast_slice_mut(&mut room)[..piece_len];
        let offset = start.saturating_add(check.done as u32);
        let read = file.map(|file| assets.platform.poll_refill(file, offset, piece));
        library.verifier.is_reading = matches!(read, Some(Poll::Pending));
        match read {
            Some(Poll::Pending) => return Poll::Pending,
            Some(Poll::Ready(Ok(()))) => {
                (check.done, check.digest) = (check.done + piece_len, check.digest.bytes(piece));
            }
            Some(Poll::Ready(Err(_))) | None => return Poll::Ready(()),
        }
    }
}
