//! The stores of cooked files.

use temblor_base::IoError;
use temblor_resources::{Assets, ModelId, ReadsInPlay};
use temblor_storage::{Cause, Destination, Phase, replace_file};

use crate::models::seamed_model;
use crate::{Store, built_in, load};

const DATA: &str = "id1/cooked/data.bin";
const INDEX: &str = "id1/cooked/index.bin";
const LOADING: Phase = Phase::Loading { limit: 1 << 20 };
const PLAYING: Phase = Phase::Playing;

impl Store {
    /// Starts afresh, and loads some files of `id1`.
    fn load_level(&mut self, phase: Phase, names: &[&str]) -> (Assets<'_>, Vec<ModelId>) {
        let mut assets = self.id1();
        assets.open_stores().unwrap();
        assets.enter(phase);
        let ids = names.iter().map(|name| load(&mut assets, name).unwrap()).collect();
        assets.enter(PLAYING);
        (assets, ids)
    }

    /// How far the last pose of each of [`two_models`] reaches, and how many had to be cooked.
    fn reaches(&mut self) -> ([u8; 2], u32) {
        let kept = self.library.cooked.entries_written;
        let (mut assets, ids) = self.load_level(LOADING, &["a.mdl", "b.mdl"]);
        let reaches = [0, 1].map(|which| reach(&mut assets, ids[which]).unwrap());
        assets.enter(Phase::Idle);
        (reaches, assets.library.cooked.entries_written - kept)
    }

    /// Loads [`two_models`] and plays for some frames. Gives the bytes that each of those read.
    fn bytes_read(&mut self, phase: Phase, frames: usize) -> [usize; 2] {
        self.platform.bytes_read = 0;
        self.load_level(phase, &["a.mdl", "b.mdl"]);
        let loading = std::mem::take(&mut self.platform.bytes_read);
        let mut assets = Assets::new(self.block.bytes(), &mut self.library, &mut self.platform);
        (0..frames).for_each(|_| assets.enter(PLAYING));
        assets.enter(Phase::Idle);
        [loading, self.platform.bytes_read]
    }

    fn file(&self, name: &str) -> Vec<u8> {
        self.platform.get(name).unwrap().to_vec()
    }
}

fn two_models(frames: i32) -> Store {
    let [a, b] = [5, 9].map(|reach| seamed_model(frames, reach));
    Store::new(1 << 20, &[("id1/a.mdl", &a), ("id1/b.mdl", &b)])
}

fn reach(assets: &mut Assets<'_>, id: ModelId) -> Result<u8, Cause> {
    let (_, model) = assets.alias_model(id).map_err(|error| error.cause)?;
    Ok(model.pose(assets.region.view(), model.end_times.len() - 1)[1].steps[0])
}

fn evict_all(assets: &mut Assets<'_>) {
    let memory = &mut assets.library.memory;
    (0..2).for_each(|_| memory.next_frame());
    let room = memory.cache(usize::MAX, "test").unwrap_err().free;
    let (claim, _) = memory.cache(room as usize, "test").unwrap();
    memory.free(claim);
}

#[test]
fn an_entry_is_cooked_once_and_again_when_one_byte_of_its_source_changes() {
    let mut store = two_models(1);
    assert_eq!([store.reaches(), store.reaches()], [([5, 9], 2), ([5, 9], 0)]);
    store.platform.put("id1/b.mdl", seamed_model(1, 8));
    assert_eq!([store.reaches(), store.reaches()], [([5, 8], 1), ([5, 8], 0)]);
}

/// [`two_models`], cooked by a computer and copied to slow storage.
fn copied_models(frames: i32) -> Store {
    let mut store = two_models(frames);
    store.reaches();
    let platform = &mut store.platform;
    (platform.stamp, platform.slow_tick, platform.refill_delay) = (7, Some(1), 3);
    store
}

#[test]
fn a_copied_game_is_verified_in_play_and_its_next_load_reads_only_entries() {
    let mut store = copied_models(2000);
    let sources = store.file("id1/a.mdl").len() + store.file("id1/b.mdl").len();
    let [data, index] = [DATA, INDEX].map(|name| store.file(name).len());
    let [plain, in_play] = store.bytes_read(Phase::Loading { limit: 0 }, 100);
    assert_eq!(in_play, 0);
    // The index saves reading each model's first four bytes. Play that is cut short verifies nothing.
    assert_eq!(store.bytes_read(LOADING, 5)[0], plain - 8);
    assert_eq!(store.bytes_read(LOADING, 100), [plain - 8, sources + data]);
    assert_eq!(store.bytes_read(LOADING, 100), [index + data, 0]);
    assert_eq!(store.library.reads_in_play, ReadsInPlay::default());
    assert_eq!(store.platform.open_files(), 1);
}

#[test]
fn no_load_on_slow_storage_reads_both_a_changed_source_and_its_entry_or_a_damaged_copy() {
    let changes: [fn(&mut Store); 2] = [
        |store| {
            ["id1/a.mdl", "id1/b.mdl"]
                .iter()
                .for_each(|it| store.platform.put(it, seamed_model(2000, 8)))
        },
        |store| store.platform.put(DATA, vec![0; store.file(DATA).len()]),
    ];
    for (change, was_verified) in changes.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut store = copied_models(2000);
        store.bytes_read(LOADING, if was_verified { 100 } else { 0 });
        change(&mut store);
        store.platform.stamp += 1;
        let [plain, _] = store.bytes_read(Phase::Loading { limit: 0 }, 0);
        let [first, second] = [(); 2].map(|()| store.bytes_read(LOADING, 100));
        assert!(first[0] <= plain && second[0] <= plain, "{first:?} {second:?} {plain}");
        assert_eq!(second[1], 0, "the entries are struck off");
    }
}

#[test]
fn an_evicted_model_comes_back_before_any_more_is_verified() {
    let frames_of = |phase| {
        let mut store = copied_models(2000);
        let (mut assets, ids) = store.load_level(phase, &["a.mdl", "b.mdl"]);
        assets.enter(PLAYING);
        evict_all(&mut assets);
        (0..100).position(|_| {
            assets.library.memory.next_frame();
            assets.enter(PLAYING);
            reach(&mut assets, ids[1]) == Ok(9)
        })
    };
    let [plain, verifying] =
        [Phase::Loading { limit: 0 }, LOADING].map(|it| frames_of(it).unwrap());
    // It waits only for the piece that is on its way.
    assert!(verifying <= plain + 3, "{verifying} frames against {plain}");
}

#[test]
fn a_sprite_that_a_model_of_its_length_has_replaced_is_read_as_a_model() {
    let mut model = seamed_model(1, 5);
    let (_, mut sprite) =
        temblor_assets::files().into_iter().find(|it| it.0.ends_with(".spr")).unwrap();
    let len = model.len().max(sprite.len());
    [&mut model, &mut sprite].into_iter().for_each(|file| file.resize(len, 0));
    let mut store = Store::new(1 << 20, &[("id1/a.mdl", &sprite)]);
    store.load_level(LOADING, &["a.mdl"]);
    (store.platform.stamp, store.platform.slow_tick) = (7, Some(1));
    store.platform.put("id1/a.mdl", model);
    let (mut assets, ids) = store.load_level(LOADING, &["a.mdl"]);
    assert_eq!(reach(&mut assets, ids[0]), Ok(5));
}

#[test]
fn a_source_with_a_new_date_is_never_used_in_its_old_form() {
    // The same length, and another.
    for (frames, slow_tick) in [(1, None), (1, Some(1)), (2, None), (2, Some(1))] {
        let mut store = two_models(1);
        store.reaches();
        (store.platform.stamp, store.platform.slow_tick) = (7, slow_tick);
        store.platform.put("id1/b.mdl", seamed_model(frames, 8));
        let kept = u32::from(slow_tick.is_none());
        assert_eq!([store.reaches(), store.reaches()], [([5, 8], kept), ([5, 8], 0)]);
    }
}

#[test]
fn slow_storage_is_given_no_entries_and_reads_no_more_than_without_a_store() {
    let [with, without] = [LOADING, Phase::Loading { limit: 0 }].map(|phase| {
        let mut store = two_models(2000);
        (store.platform.stamp, store.platform.slow_tick) = (7, Some(1));
        store.load_level(phase, &["a.mdl", "b.mdl"]);
        assert_eq!(store.platform.names(), ["id1/a.mdl", "id1/b.mdl"]);
        store.platform.bytes_read
    });
    assert_eq!(with, without);
}

#[test]
fn a_cooked_levels_tables_come_from_one_compressed_entry_and_are_the_same_anywhere_in_the_block() {
    let mut store = Store::new(4 << 20, &[("id1/start.bsp", built_in("start.bsp"))]);
    let mut tables_after = |padding: usize| {
        let mut assets = store.id1();
        assets.open_stores().unwrap();
        assets.alloc::<u8>(padding, "test").unwrap();
        assets.enter(Phase::Loading { limit: 8 << 20 });
        load(&mut assets, "start.bsp").unwrap();
        let level = assets.level(0);
        let faces: Vec<Vec<_>> =
            level.faces.iter().map(|face| level.face_vertices(face).collect()).collect();
        let tables = (faces, level.entities.to_vec(), level.light.to_vec());
        assets.enter(Phase::Idle);
        (tables, std::mem::take(&mut store.platform.reads))
    };
    let [(cooked, _), (fetched, reads)] = [0, 1000].map(&mut tables_after);
    assert!(cooked == fetched);
    // The index, the source's first bytes, its pieces for their digest, and the entry's pieces.
    let (source, entry) = (built_in("start.bsp").len(), store.file(DATA).len());
    assert_eq!(reads, 2 + source.div_ceil(256 << 10) + entry.div_ceil(32 << 10));
}

#[test]
fn any_flipped_byte_or_cut_has_something_cooked_again() {
    let mut store = two_models(1);
    store.reaches();
    let files = [DATA, INDEX].map(|name| (name, store.file(name)));
    for (name, whole) in &files {
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1 << (at % 8);
            for damaged in [&flipped[..], &whole[..at]] {
                files.iter().for_each(|(name, whole)| store.platform.put(name, &whole[..]));
                store.platform.put(name, damaged);
                assert!(matches!(store.reaches(), ([5, 9], 1..)), "{name} at {at}");
                assert_eq!(store.reaches(), ([5, 9], 0), "{name} at {at}");
            }
        }
    }
}

#[test]
fn storage_that_locks_at_any_moment_lists_only_whole_entries() {
    for changes in 0..4 {
        let mut store = two_models(1);
        store.platform.changes_left = Some(changes);
        assert_eq!(store.reaches().0, [5, 9]);
        assert_eq!(store.platform.get(INDEX), None);
        store.platform.changes_left = None;
        assert_eq!([store.reaches(), store.reaches()], [([5, 9], 2), ([5, 9], 0)]);
    }
}

#[test]
fn storage_that_fills_up_gets_its_room_back() {
    let mut store = two_models(100);
    store.platform.room_left = Some(3000);
    assert_eq!(store.reaches(), ([5, 9], 1));
    assert_eq!(store.platform.names(), ["id1/a.mdl", "id1/b.mdl"]);
}

#[test]
fn every_games_cooked_files_give_way_to_a_save_while_a_model_is_read_from_them() {
    let mut store = two_models(2000);
    store.platform.refill_delay = 3;
    for game in ["a mod", "rogue"] {
        store.platform.put(&format!("{game}/cooked/data.bin"), [0; 30_000]);
    }
    let (mut assets, ids) = store.load_level(LOADING, &["a.mdl", "b.mdl"]);
    evict_all(&mut assets);
    assert_eq!(reach(&mut assets, ids[0]), Err(Cause::Pending));
    store.platform.room_left = Some(20_000);
    let mut assets = Assets::new(store.block.bytes(), &mut store.library, &mut store.platform);
    // The two entries in use are 40 KB each, so this needs the room of all three games.
    assert_eq!(
        assets.replace_file(Destination::new(b"id1/s0.sav"), |file| file.put(&[7; 150_000])),
        Ok(())
    );
    assets.enter(PLAYING);
    assert_eq!([0, 1].map(|which| reach(&mut assets, ids[which])), [Ok(5), Ok(9)]);
    assets.enter(LOADING);
    assets.enter(Phase::Idle);
    assert_eq!(store.platform.names(), ["id1/a.mdl", "id1/b.mdl", "id1/s0.sav"]);
    assert_eq!((store.file("id1/s0.sav"), store.platform.open_files()), (vec![7; 150_000], 0));
}

#[test]
fn cooked_files_stay_unless_the_storage_is_full() {
    let mut store = two_models(1);
    store.reaches();
    let mut assets = Assets::new(store.block.bytes(), &mut store.library, &mut store.platform);
    assert_eq!(
        assets.replace_file(Destination::new(b"id1/s0.sav"), |file| file.put(b"saved")),
        Ok(())
    );
    assert_eq!(store.reaches(), ([5, 9], 0));
}

#[test]
fn an_index_gives_way_to_settings_while_its_entries_are_in_use() {
    let mut store = two_models(1);
    let (mut assets, ids) = store.load_level(LOADING, &["a.mdl", "b.mdl"]);
    evict_all(&mut assets);
    store.platform.room_left = Some(0);
    let written = replace_file(&mut store.platform, Destination::new(b"id1/temblor.cfg"), |file| {
        file.put(b"fov 99")
    });
    assert_eq!((written, store.file("id1/temblor.cfg")), (Ok(()), b"fov 99".to_vec()));
    let mut assets = Assets::new(store.block.bytes(), &mut store.library, &mut store.platform);
    assert_eq!(reach(&mut assets, ids[1]), Ok(9));
    store.platform.room_left = None;
    assert_eq!([store.reaches(), store.reaches()], [([5, 9], 2), ([5, 9], 0)]);
}

#[test]
fn a_store_keeps_to_its_limit_and_at_none_is_left_alone() {
    // Each entry is 40 KB, and the longest index is 64 KiB.
    let mut store = two_models(2000);
    let mut len_after = |limit: u32| {
        store.load_level(Phase::Loading { limit }, &["a.mdl", "b.mdl"]);
        store.platform.get(DATA).map_or(0, |data| data.len() / 40_000)
    };
    assert_eq!([0, 110_000, 150_000, 0, 110_000, 1].map(&mut len_after), [0, 1, 2, 2, 1, 0]);
}

#[test]
fn replaced_entries_never_outweigh_the_rest_for_long() {
    let mut store = two_models(1);
    store.reaches();
    let len = store.file(DATA).len();
    for reach in 10..30 {
        store.platform.put("id1/b.mdl", seamed_model(1, reach));
        assert_eq!(store.reaches().0, [5, reach]);
        assert!(store.file(DATA).len() <= 2 * len + len / 2);
    }
}

#[test]
fn an_evicted_model_comes_back_a_piece_at_a_time_unless_a_level_is_loading() {
    let mut store = two_models(2000);
    store.platform.refill_delay = 3;
    let (mut assets, ids) = store.load_level(LOADING, &["a.mdl", "b.mdl"]);
    evict_all(&mut assets);
    let mut frames = 0;
    while reach(&mut assets, ids[0]) == Err(Cause::Pending) {
        assets.library.memory.next_frame();
        assets.enter(PLAYING);
        frames += 1;
    }
    // Two pieces, each of which is polled three times in vain.
    assert_eq!((frames, reach(&mut assets, ids[0])), (6, Ok(5)));
    assert_eq!(assets.library.reads_in_play, ReadsInPlay { background: 1, blocking: 0 });

    assert_eq!(reach(&mut assets, ids[1]), Err(Cause::Pending));
    assets.enter(LOADING);
    assert_eq!(reach(&mut assets, ids[1]), Ok(9));
    assert_eq!(assets.library.reads_in_play, ReadsInPlay { background: 2, blocking: 0 });
}

#[test]
fn a_refill_that_turns_out_damaged_is_made_from_the_source() {
    let mut store = two_models(1);
    let (mut assets, ids) = store.load_level(LOADING, &["a.mdl", "b.mdl"]);
    evict_all(&mut assets);
    let zeros = vec![0; store.file(DATA).len()];
    store.platform.put(DATA, zeros);
    let mut assets = Assets::new(store.block.bytes(), &mut store.library, &mut store.platform);
    assert_eq!(reach(&mut assets, ids[1]), Ok(9));
    assert_eq!(assets.library.reads_in_play, ReadsInPlay { background: 1, blocking: 1 });
}

#[test]
fn a_model_with_no_entry_comes_back_from_its_source_unless_that_fails() {
    let mut store = two_models(2000);
    (store.platform.slow_tick, store.platform.refill_delay) = (Some(1), 3);
    let (mut assets, ids) = store.load_level(Phase::Loading { limit: 0 }, &["a.mdl", "b.mdl"]);
    evict_all(&mut assets);
    assert_eq!([0, 1].map(|which| reach(&mut assets, ids[which])), [Err(Cause::Pending); 2]);
    store.platform.put("id1/b.mdl", []);
    let mut assets = Assets::new(store.block.bytes(), &mut store.library, &mut store.platform);
    let mut outcome_of = |id| {
        let mut frames = (0..100).map(|_| {
            assets.library.memory.next_frame();
            assets.enter(PLAYING);
            reach(&mut assets, id)
        });
        frames.find(|&outcome| outcome != Err(Cause::Pending))
    };
    assert_eq!(outcome_of(ids[0]), Some(Ok(5)));
    assert_eq!(outcome_of(ids[1]), Some(Err(IoError::CutShort.into())));
    assert_eq!(assets.library.reads_in_play, ReadsInPlay { background: 2, blocking: 0 });
    assert_eq!(store.platform.open_files(), 0);
}
