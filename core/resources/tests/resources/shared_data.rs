//! The loaders, on other people's real files.

use std::path::Path;

use temblor_formats::bsp::Face;
use temblor_formats::sprite::Sprite;
use temblor_formats::wav::Wav;
use temblor_level::visibility::Pvs;
use temblor_resources::{Assets, ModelId};
use temblor_testkit::{files_under, shared_data};

use crate::{Store, load};

fn with_model(path: &Path, check: impl FnOnce(&mut Assets<'_>, ModelId)) {
    let mut store = Store::new(20 << 20, &[("id1/model", &std::fs::read(path).unwrap())]);
    let mut assets = store.id1();
    let id = load(&mut assets, "model").unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    check(&mut assets, id);
}

/// The compiler stores lightmaps end to end, padded to four bytes at most, so a face whose size
/// is worked out wrongly runs into the next or leaves a gap.
#[test]
fn lightmaps_of_the_computed_sizes_tile_the_light_lump() {
    let Some(data) = shared_data() else { return };
    let levels = ["id1/maps", "goldsrc"].map(|folder| files_under(&data.join(folder), "bsp"));
    for path in levels.iter().flatten().chain([&data.join("samples/bsp2.bsp")]) {
        with_model(path, |assets, _| {
            let level = assets.level(0);
            let extent = |face: &Face| {
                let start = level.lightmaps(face).next()?.1.as_ptr() as usize;
                Some((start, start + level.lightmaps(face).count() * face.light_samples()))
            };
            let mut extents: Vec<_> = level.faces.iter().filter_map(extent).collect();
            extents.sort_unstable();
            let misfits =
                extents.windows(2).filter(|pair| !(pair[0].1..pair[0].1 + 4).contains(&pair[1].0));
            assert_eq!(misfits.count(), 0, "{}", path.display());
        });
    }
}

#[test]
fn only_a_goldsrc_level_has_a_hull_for_crouching() {
    let Some(data) = shared_data() else { return };
    for (name, is_goldsrc) in [("goldsrc/hl_lqdm1.bsp", true), ("id1/maps/lq_e0m1.bsp", false)] {
        with_model(&data.join(name), |assets, _| {
            let [standing, _, crouching] = assets.level(0).submodels[0].clip_roots;
            assert_eq!(
                (assets.level(0).is_goldsrc, crouching != standing),
                (is_goldsrc, is_goldsrc)
            );
        });
    }
}

#[test]
fn the_largest_tables_have_their_known_sizes() {
    let Some(data) = shared_data() else { return };
    with_model(&data.join("id1/maps/lq_e4m1.bsp"), |assets, _| {
        assert_eq!((assets.level(0).leaves.len(), assets.level(0).nodes.len()), (5623, 8058));
    });
    with_model(&data.join("id1/progs/oldone.mdl"), |assets, id| {
        let (header, model) = assets.alias_model(id).unwrap();
        assert_eq!(
            (model.skin_vertices.len(), model.triangles.len(), header.skin_width),
            (986, 1156, 4096)
        );
    });
}

#[test]
fn a_level_without_visibility_data_and_the_solid_leaf_see_everything() {
    let Some(data) = shared_data() else { return };
    for (name, leaf, everything) in
        [("lqdm3", 5, true), ("lq_e0m1", 0, true), ("lq_e0m1", 5, false)]
    {
        with_model(&data.join(format!("id1/maps/{name}.bsp")), |assets, _| {
            let (level, mut pvs, mut seen) = (assets.level(0), Pvs::new(), 0);
            pvs.set_from_leaf(&level, leaf);
            pvs.for_each(|_| seen += 1);
            assert!(pvs.contains(5) && !pvs.contains(0));
            assert_eq!(seen == level.submodels[0].visible_leaves, everything, "{name} {leaf}");
        });
    }
}

#[test]
fn every_model_loads_with_all_its_frames() {
    let Some(data) = shared_data() else { return };
    for path in files_under(&data, "mdl") {
        with_model(&path, |assets, id| {
            let (_, model) = assets.alias_model(id).unwrap();
            let frames = assets.region.get(model.frames);
            let poses: usize = frames.iter().map(|run| usize::from(run.count)).sum();
            assert!(
                frames.iter().all(|run| run.count > 0) && poses == model.end_times.len(),
                "{}",
                path.display()
            );
        });
    }
}

#[test]
fn a_grouped_sprite_has_more_pictures_than_frames() {
    let Some(data) = shared_data() else { return };
    let bytes = std::fs::read(data.join("samples/grouped.spr")).unwrap();
    let sprite = Sprite::parse(&bytes).unwrap();
    assert!(sprite.cels > sprite.frames);
}

#[test]
fn every_sound_parses_and_only_cued_ones_loop() {
    let Some(data) = shared_data() else { return };
    for path in files_under(&data.join("id1/sound"), "wav") {
        let bytes = std::fs::read(&path).unwrap();
        let wav = Wav::parse(&bytes).unwrap_or_else(|error| panic!("{} {error}", path.display()));
        assert!((11_025..=64_000).contains(&wav.rate) && wav.channels == 1, "{}", path.display());
        assert!(wav.loop_start.is_none() || bytes.windows(4).any(|name| name == b"cue "));
        assert!(!path.ends_with("doors/doormv1.wav") || wav.loop_start.is_some());
    }
}
