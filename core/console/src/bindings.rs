//! What each key does.

use temblor_base::Key;

use crate::dictionary::{Dictionary, NoRoom};

/// The bytes that all bindings share.
const BINDING_BYTES: usize = 6 * 1024;

/// The keys that are named by their own character.
const PRINTABLE: &[u8] =
    br##"!"#$%&'()*+,-./0123456789:<=>?@[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;

/// The key that `bind` calls `name`, in any case.
pub fn key_named(name: &[u8]) -> Option<Key> {
    match name {
        [character] if character.is_ascii_graphic() => Some(Key(character.to_ascii_lowercase())),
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
    changed: heapless::Vec<Key, 256>,
}

impl Bindings {
    pub(crate) const fn new() -> Self {
        Self { texts: Dictionary::new(), changed: heapless::Vec::new() }
    }

    /// A key's text, if it has any.
    pub fn get(&self, key: Key) -> Option<&[u8]> {
        self.texts.get(name_of_key(key))
    }

    /// What is printed on a key that runs a command, on the pad or else off it if there is a choice.
    pub fn label_for(&self, command: &[u8], on_pad: bool) -> &'static [u8] {
        let keys = self.iter().filter(|(_, text)| text.eq_ignore_ascii_case(command));
        let best = keys.min_by_key(|&(key, _)| (key.is_on_pad() != on_pad, label_of(key).len()));
        best.map_or(b"?", |(key, _)| label_of(key))
    }

    /// Every bound key and its text, in the order of their binding.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &[u8])> {
        self.texts.iter().filter_map(|(name, text)| Some((key_named(name)?, text)))
    }

    /// Gives a key its text. No text unbinds it.
    pub fn bind(&mut self, key: Key, text: &[u8]) -> Result<(), NoRoom> {
        if text.is_empty() {
            self.unbind(key);
            return Ok(());
        }
        self.texts.set(name_of_key(key), text).map(|()| self.note_change(key))
    }

    /// Makes a key do nothing.
    pub fn unbind(&mut self, key: Key) {
        if self.texts.remove(name_of_key(key)) {
            self.note_change(key);
        }
    }

    /// Unbinds all but the pad. Games' configs start with `unbindall` and know of no pad, so they
    /// would leave a PSP with no controls.
    pub(crate) fn unbind_all_but_pad(&mut self) {
        (0..=u8::MAX).map(Key).filter(|key| !key.is_on_pad()).for_each(|key| self.unbind(key));
    }

    pub(crate) fn clear(&mut self) {
        self.texts.clear();
    }

    fn note_change(&mut self, key: Key) {
        if !self.changed.contains(&key) {
            self.changed.push(key).ok();
        }
    }

    /// Shows `visit` each key that has been bound or unbound since the last call, and its text.
    pub(crate) fn drain_changes(&mut self, mut visit: impl FnMut(Key, &[u8])) {
        self.changed.iter().for_each(|&key| visit(key, self.get(key).unwrap_or_default()));
        self.changed.clear();
    }
}
