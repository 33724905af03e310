//! Models that are cooked a little in each frame, as a PSP cooks those that have no entry.

use temblor_render::Renderer;
use temblor_resources::{Assets, Library, ReadsInPlay};
use temblor_storage::{Cause, Phase};
use temblor_testkit::{Block, MemoryPlatform, shared_data};

/// A model's cooked bytes, how many frames they took, and how the frames waited for the storage.
fn cooked(file: &[u8], slow_tick: Option<u64>) -> (Vec<u8>, u32, ReadsInPlay) {
    let (mut block, mut library) = (Block::new(16 << 20), Box::<Library>::default());
    let (mut platform, mut renderer) = (MemoryPlatform::default(), Box::<Renderer>::default());
    let built_in = temblor_assets::files();
    let pictures = built_in.iter().filter(|(name, _)| name.starts_with("gfx"));
    pictures.for_each(|(name, bytes)| platform.put(&format!("id1/{name}"), &bytes[..]));
    platform.put("id1/model", file);
    platform.slow_tick = slow_tick;
    let assets = &mut Assets::new(block.bytes(), &mut library, &mut platform);
    assets.reset();
    assets.mount_folder(b"id1").unwrap();
    renderer.start(assets, 0, [8, 8]).unwrap();
    let id = assets.register_model(b"model").unwrap();
    let bounds = assets.load_model(id).unwrap().bounds;

    let memory = &mut assets.library.memory;
    (0..2).for_each(|_| memory.next_frame());
    let room = memory.cache(usize::MAX, "test").unwrap_err().free;
    let (claim, all) = memory.cache(room as usize, "test").unwrap();
    memory.free(claim);
    assets.region.get_mut(all).fill(0x5a);

    let frames = (1..).find(|_| {
        assets.library.memory.next_frame();
        assets.enter(Phase::Playing);
        let outcome = renderer.cook_model(assets, id).map_err(|error| error.cause);
        assert!(matches!(outcome, Ok(()) | Err(Cause::Pending)), "{outcome:?}");
        outcome.is_ok()
    });
    let model = assets.models()[id];
    assert_eq!(model.bounds, bounds);
    let mut bytes = assets.region.get(assets.library.memory.peek(model.cooked).unwrap()).to_vec();
    if let Ok((_, geometry)) = assets.alias_model(id) {
        let view = assets.region.view();
        bytes.extend(bytemuck::cast_slice(view.get(geometry.frames)));
        for pose in 0..geometry.end_times.len() {
            bytes.extend(bytemuck::cast_slice(geometry.pose(view, pose)));
        }
    }
    let reads = assets.library.reads_in_play;
    assert_eq!(platform.open_files(), 0);
    (bytes, frames.unwrap(), reads)
}

#[test]
fn a_model_that_is_cooked_a_little_each_frame_is_the_same_and_no_frame_waits() {
    let Some(data) = shared_data() else { return };
    let groups = temblor_testkit::files_under(&data.join("samples/skin-groups"), "mdl");
    let plain = ["dog.mdl", "ogre.mdl", "v_shot.mdl", "oldone.mdl", "s_explod.spr"];
    for path in plain.map(|name| data.join("id1/progs").join(name)).iter().chain(&groups[..1]) {
        let file = std::fs::read(path).unwrap();
        let [at_once, spread] = [None, Some(1000)].map(|tick| cooked(&file, tick));
        assert!(at_once.0 == spread.0, "{}", path.display());
        // A model is read for its geometry, and again for its skins.
        let is_sprite = file.starts_with(b"IDSP");
        assert_eq!(spread.2, ReadsInPlay { background: 2 - u32::from(is_sprite), blocking: 0 });
        assert!(at_once.1 == 1 && (is_sprite || spread.1 > 20), "{}", path.display());
    }
}
