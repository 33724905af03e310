//! The way into the cache of what is cooked from a model or a sprite.

use temblor_base::{Span, Untrusted};
use temblor_resources::{Assets, Cached, CookJob, Model, ModelId};
use temblor_storage::{Cause, Form, LoadError, Source};

/// Fetches a form of a model, which also depends on `others`, if it `is_sound`. Otherwise `cook`
/// makes it.
pub(super) fn load_cooked(
    assets: &mut Assets<'_>,
    id: ModelId,
    (form, others): (Form, &[u32]),
    is_sound: &dyn Fn(Untrusted<'_>) -> bool,
    mut cook: impl FnMut(&mut Assets<'_>, &mut CookJob, &Source) -> Result<(Cached, Span<u8>), Cause>,
) -> Result<Span<u8>, LoadError> {
    let Model { name, key, .. } = assets.models()[id];
    let key = key.derived(form, others);
    let (claim, entry) =
        match assets.fetch(key.hash, is_sound).map_err(|it| it.of(name.as_bytes()))? {
            Some(fetched) => fetched,
            None => assets.cook_file(name.as_bytes(), form, &mut |assets, job, source| {
                cook(assets, job, source).inspect(|&(_, entry)| assets.store(key, entry))
            })?,
        };
    assets.set_cooked(id, claim, entry.len());
    Ok(entry)
}
