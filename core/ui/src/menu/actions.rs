//! The keys of the commands that the menu can bind.

use temblor_base::Key;
use temblor_console::{Bindings, NoRoom};
use temblor_games::manifest::Action;

/// The keys that do an action: those of the pad, or else those of the keyboard and mouse.
pub(super) fn keys(
    action: Action<'_>,
    bindings: &Bindings,
    on_pad: bool,
) -> impl Iterator<Item = Key> {
    let does_it = move |text: &[u8]| text.eq_ignore_ascii_case(action.command.as_bytes());
    let found =
        bindings.iter().filter(move |&(key, text)| key.is_on_pad() == on_pad && does_it(text));
    found.map(|(key, _)| key)
}

pub(super) fn unbind(action: Action<'_>, bindings: &mut Bindings, on_pad: bool) {
    let keys: heapless::Vec<Key, 256> = keys(action, bindings, on_pad).take(256).collect();
    keys.into_iter().for_each(|key| bindings.unbind(key));
}

/// Makes a key the only one of its kind that does an action.
pub(super) fn bind(action: Action<'_>, bindings: &mut Bindings, key: Key) -> Result<(), NoRoom> {
    unbind(action, bindings, key.is_on_pad());
    bindings.bind(key, action.command.as_bytes())
}
