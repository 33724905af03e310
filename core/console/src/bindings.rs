//! What each key does.

use temblor_base::Key;

use crate::Source;
use crate::dictionary::{Dictionary, Entry, NoRoom};

/// The bytes that all bindings share.
const BINDING_BYTES: usize = 6 * 1024;

/// The keys that are named by their own character.
const PRINTABLE: &[u8] =
    br##"!"#$%&'()*+,-./0123456789:<=>?@[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;

/// The key that `bind` calls `name`, in any case.
pub fn key_named(name: &[u8]) -> Option<Key> {
    match name {
        [character] if character.is_ascii_graphic() => Some(Key(character.to_ascii_lowercase())),
        _ if name.eq_ignore_ascii_case(b"BACKQUOTE") => Some(Key(b'`')),
        _ if name.eq_ignore_ascii_case(b"NUMLOCK") => Some(Key::NUM_LOCK),
        _ if name.eq_ignore_ascii_case(b"TILDE") => Some(Key(b'~')),
        _ => Key::NAMED
            .iter()
            .find(|(_, known)| name.eq_ignore_ascii_case(known.as_bytes()))
            .map(|&(key, _)| key),
    }
}

/// What `bind` calls a key, or nothing if it is not one.
pub fn name_of_key(key: Key) -> &'static [u8] {
    let named = Key::NAMED.iter().find(|(known, _)| *known == key).map(|(_, name)| name.as_bytes());
    named.or_else(|| PRINTABLE.chunks(1).find(|name| name[0] == key.0)).unwrap_or_default()
}

/// What is printed on a key, or its name in `bind`.
pub fn label_of(key: Key) -> &'static [u8] {
    match key {
        Key::ESCAPE => b"ESC",
        _ => name_of_key(key).strip_prefix(b"PAD_").unwrap_or(name_of_key(key)),
    }
}

/// The text that each key runs.
pub struct Bindings {
    texts: Dictionary<BINDING_BYTES>,
    /// The keys that the player has bound or unbound lately.
    changed: heapless::Vec<Key, 256>,
}

impl Bindings {
    pub(crate) const fn new() -> Self {
        Self { texts: Dictionary::new(), changed: heapless::Vec::new() }
    }

    /// A key's text, if it has any.
    pub fn get(&self, key: Key) -> Option<&[u8]> {
        self.entry(key).map(|entry| entry.text)
    }

    pub(crate) fn entry(&self, key: Key) -> Option<Entry<'_>> {
        self.texts.get(name_of_key(key))
    }

    /// What is printed on a key that runs a command, on the pad or else off it if there is a choice.
    pub fn label_for(&self, command: &[u8], on_pad: bool) -> &'static [u8] {
        let entries = self.texts.iter().filter(|entry| entry.text.eq_ignore_ascii_case(command));
        let keys = entries.filter_map(|entry| key_named(entry.name));
        let best = keys.min_by_key(|&key| (key.is_on_pad() != on_pad, label_of(key).len()));
        best.map_or(b"?", label_of)
    }

    /// Every bound key and its text, in the order of their binding.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &[u8])> {
        self.texts.iter().filter_map(|entry| Some((key_named(entry.name)?, entry.text)))
    }

    /// Gives a key its text, for the player. No text unbinds it.
    pub fn bind(&mut self, key: Key, text: &[u8]) -> Result<(), NoRoom> {
        self.bind_by(Source::Player, key, text)
    }

    pub(crate) fn bind_by(&mut self, maker: Source, key: Key, text: &[u8]) -> Result<(), NoRoom> {
        let name = name_of_key(key);
        let has_changed = match text {
            b"" => self.texts.remove(name),
            _ => self.texts.set(Entry { name, text, maker }).map(|()| true)?,
        };
        if has_changed && maker.is_players() && !self.changed.contains(&key) {
            self.changed.push(key).ok();
        }
        Ok(())
    }

    /// Makes a key do nothing, for the player.
    pub fn unbind(&mut self, key: Key) {
        self.bind(key, b"").ok();
    }

    /// Unbinds all but the pad. Games' configs start with `unbindall` and know of no pad, so they
    /// would leave a PSP with no controls.
    pub(crate) fn unbind_all_but_pad(&mut self, source: Source) {
        for key in (0..=u8::MAX).map(Key).filter(|key| !key.is_on_pad()) {
            self.bind_by(source, key, b"").ok();
        }
    }

    pub(crate) fn clear(&mut self) {
        self.texts.clear();
    }

    /// Shows `visit` each key that the player has bound or unbound since the last call, and its text.
    pub(crate) fn drain_changes(&mut self, mut visit: impl FnMut(Key, &[u8])) {
        self.changed.iter().for_each(|&key| visit(key, self.get(key).unwrap_or_default()));
        self.changed.clear();
    }
}
