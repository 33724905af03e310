//! Files that are cut short or have wrong bytes: an error that names them, and never a panic.

use temblor_assets::write::pak;
use temblor_base::{Bounds, Random, Vec3};
use temblor_formats::picture::Picture;
use temblor_formats::sprite::Sprite;
use temblor_formats::wad::Wad;
use temblor_formats::wav::Wav;
use temblor_level::collision::{Obstacle, Sweep};
use temblor_level::visibility::Pvs;
use temblor_resources::Assets;
use temblor_storage::LoadError;
use temblor_testkit::damaged_copies;

use crate::{Store, built_in, load};

/// Lets `read` try damaged copies of a file, some of which it must refuse and some accept.
fn check(name: &str, file: &[u8], mut read: impl FnMut(&mut Assets<'_>) -> Result<(), LoadError>) {
    const COPIES: usize = 600;
    let (mut store, mut refused) = (Store::new(4 << 20, &[]), 0);
    for copy in damaged_copies(file).take(COPIES) {
        store.platform.put(&format!("id1/{name}"), copy);
        let mut assets = store.unmounted();
        if let Err(error) = assets.mount_folder(b"id1").and_then(|_| read(&mut assets)) {
            assert!(error.to_string().trim_start_matches("id1/").starts_with(name), "{error}");
            refused += 1;
        }
        assets.reset();
        assert_eq!(store.platform.open_files(), 0);
    }
    assert!((1..COPIES).contains(&refused), "{refused} were refused");
}

/// The same for a format that is read from bytes.
fn check_bytes(name: &str, parse: impl Fn(&[u8]) -> Result<(), temblor_formats::FormatError>) {
    check(name, built_in(name), |assets| {
        assets.with_file(name.as_bytes(), |assets, bytes| Ok(parse(assets.region.get(bytes))?))
    });
}

#[test]
fn a_damaged_level_is_refused_or_can_be_walked_and_traced() {
    let mut random = Random::new(1);
    check("start.bsp", built_in("start.bsp"), |assets| {
        load(assets, "start.bsp")?;
        let (level, mut pvs) = (assets.level(0), Pvs::new());
        for face in level.faces {
            assert_eq!(level.face_vertices(face).count(), face.corners().len());
            assert!(level.lightmaps(face).count() <= 4);
        }
        for submodel in 0..level.submodels.len() as u16 {
            for half in [0.0, 16.0, 32.0] {
                let mut point = || Vec3::ZERO.map(|_| random.fraction() * 1600.0 - 500.0);
                let bounds = Bounds::POINT.grown(Vec3::splat(half));
                let sweep = Sweep { bounds, start: point(), end: point() };
                let trace = Obstacle::Brush(&level, submodel).trace(Vec3::ZERO, &sweep);
                assert!((0.0..=1.0).contains(&trace.fraction));
                pvs.set_from_sphere(&level, trace.end, 8.0);
                pvs.set_from_leaf(&level, level.leaf_at(trace.end));
            }
        }
        Ok(())
    });
}

#[test]
fn a_damaged_model_is_refused_or_has_all_its_poses() {
    check("a.mdl", built_in(".mdl"), |assets| {
        let id = load(assets, "a.mdl")?;
        let (header, model) = assets.alias_model(id)?;
        for run in assets.region.get(model.frames) {
            let last = model.pose(assets.region.view(), usize::from(run.first + run.count - 1));
            assert_eq!(last.len(), header.vertices as usize);
        }
        Ok(())
    });
}

#[test]
fn a_damaged_pak_is_refused_or_its_files_can_be_read() {
    check("pak0.pak", &pak(&[("a", "first"), ("b", "second")]), |assets| {
        for name in [b"a", b"b"] {
            assert!(assets.load_file(name).err().is_none_or(|error| error.is_missing()));
        }
        Ok(())
    });
}

#[test]
fn a_damaged_sprite_is_refused_or_has_all_its_pixels() {
    check_bytes("blast.spr", |bytes| {
        Sprite::parse(bytes)?.for_each_cel(|cel| is_whole(cel.picture));
        Ok(())
    });
}

#[test]
fn a_damaged_wad_is_refused_or_has_a_font() {
    check_bytes("gfx.wad", |bytes| Wad::parse(bytes)?.font().map(is_whole));
}

#[test]
fn a_damaged_picture_is_refused_or_has_all_its_pixels() {
    check_bytes("conback.lmp", |bytes| Picture::parse(bytes).map(is_whole));
}

#[test]
fn a_damaged_sound_is_refused_or_loops_within_its_samples() {
    let looped = temblor_assets::write::wav(11_025, &[7; 64], Some(10));
    check("a.wav", &looped, |assets| {
        assets.with_file(b"a.wav", |assets, bytes| {
            let wav = Wav::parse(assets.region.get(bytes))?;
            let frame = wav.width * wav.channels;
            assert_eq!(wav.data.len() % frame, 0);
            assert!(wav.loop_start.is_none_or(|start| start < wav.data.len() / frame));
            Ok(())
        })
    });
}

fn is_whole(picture: Picture<'_>) {
    assert_eq!(picture.pixels.len(), picture.width * picture.height);
}
