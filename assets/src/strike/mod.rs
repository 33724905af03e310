//! What Strike's matches look and sound like.

mod guns;
mod hands;
mod hud;
mod maps;
mod mesh;
mod skies;
mod soldier;
mod sounds;
mod surfaces;
mod workshop;

use crate::File;

pub use maps::match_maps;
pub use surfaces::match_wad;

pub(crate) fn files() -> impl Iterator<Item = File> {
    let models = guns::GUNS.iter().flat_map(|gun| {
        [("v", hands::in_view(gun)), ("w", workshop::on_the_ground(gun))]
            .map(|(prefix, bytes)| (format!("{prefix}_{}", gun.stem), bytes))
    });
    let others =
        [("soldier", soldier::model()), ("bomb", workshop::bomb()), ("tracer", workshop::tracer())];
    let models = models.chain(others.map(|(name, bytes)| (name.to_owned(), bytes)));
    let models = models.map(|(name, bytes)| (format!("progs/{name}.mdl"), bytes));
    models.chain(hud::files()).chain(sounds::files()).chain(skies::files())
}
