//! The way into the cache of what is cooked from a model or a sprite.

use temblor_base::Span;
use temblor_world::{
    Assets, Cached, Cause, Chore, Form, LoadError, Model, ModelId, Source, Untrusted,
};

/// Fetches a form of a model, which also depends on `others`, if it `is_sound`. Otherwise `cook`
/// makes it.
pub(super) fn load_cooked(
    assets: &mut Assets<'_>,
    id: ModelId,
    (form, others): (Form, &[u32]),
    is_sound: &dyn Fn(Untrusted<'_>) -> bool,
    mut cook: impl FnMut(&mut Assets<'_>, &mut Chore, &Source) -> Result<(Cached, Span<u8>), Cause>,
) -> Result<Span<u8>, LoadError> {
    let Model { name, ticket, .. } = assets.library.models[id];
    let ticket = ticket.derived(form, others);
    let (claim, entry) =
        match assets.fetch(ticket.key, is_sound).map_err(|it| it.of(name.as_bytes()))? {
            Some(fetched) => fetched,
            None => assets.cook_file(name.as_bytes(), form, &mut |assets, chore, source| {
                cook(assets, chore, source).inspect(|&(_, entry)| assets.keep(ticket, entry))
            })?,
        };
    assets.library.models.set_cooked(id, claim, entry.len());
    Ok(entry)
}
