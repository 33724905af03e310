//! What Strike's matches look and sound like.

mod guns;
mod hands;
mod hud;
mod maps;
mod mesh;
mod previews;
mod radio;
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
        [("vest", workshop::vest()), ("bomb", workshop::bomb()), ("tracer", workshop::tracer())];
    let others = others.into_iter().chain(soldier::models());
    let models = models.chain(others.map(|(name, bytes)| (name.to_owned(), bytes)));
    let models = models.map(|(name, bytes)| (format!("progs/{name}.mdl"), bytes));
    let models = models.chain([("progs/smoke.spr".to_owned(), workshop::smoke())]);
    models
        .chain(hud::files())
        .chain(previews::files())
        .chain(sounds::files())
        .chain(radio::files())
        .chain(skies::files())
}
