//! The model table and its cache.

use temblor_base::{Bounds, Vec3};
use temblor_resources::{Assets, MAX_MOD_KNOWN, Model, ModelId, Residency};

use crate::{Store, built_in, load};

/// An MDL with an 8×2 skin and two triangles, one on each half of it, that share a vertex on the
/// seam. Each of its frames has the vertices at the origin, `reach` along x and `reach` along y.
pub(crate) fn seamed_model(frames: i32, reach: u8) -> Vec<u8> {
    let ints = |values: &[i32]| values.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<_>>();
    let one = 1f32.to_bits() as i32;
    let frame = [&[0; 28][..], &[0, 0, 0, 0, reach, 0, 0, 0, 0, reach, 0, 0]].concat();
    [
        b"IDPO".to_vec(),
        ints(&[6, one, one, one, 0, 0, 0, 0, 0, 0, 0]),
        ints(&[1, 8, 2, 3, 2, frames, 0, 0, 0]),
        vec![0; 4 + 8 * 2],
        ints(&[32, 1, 0, 0, 2, 0, 0, 3, 1]),
        ints(&[1, 0, 1, 2, 0, 2, 1, 0]),
        frame.repeat(frames as usize),
    ]
    .concat()
}

fn residency(assets: &Assets<'_>, id: ModelId) -> Residency {
    assets.models()[id].residency()
}

fn pass_frames(assets: &mut Assets<'_>) {
    (0..2).for_each(|_| assets.library.memory.next_frame());
}

#[test]
fn a_seam_vertex_of_a_back_triangle_is_half_the_skin_further_across() {
    let mut store = Store::new(1 << 16, &[("id1/a.mdl", &seamed_model(1, 9))]);
    let mut assets = store.id1();
    let id = load(&mut assets, "a.mdl").unwrap();
    let (header, model) = assets.alias_model(id).unwrap();
    let places = assets.region.get(model.skin_vertices);
    let sides = assets.region.get(model.triangles).iter().map(|it| (it.front, it.vertices));
    assert!(sides.eq([(1, [0, 1, 2]), (0, [2, 1, 0])]));
    assert!(places.iter().map(|it| (it.on_seam != 0, it.s)).eq([
        (true, 1),
        (false, 2),
        (false, 3)
    ]));
    assert_eq!(header.back_column(places[0].s), 1 + 4);
    assert_eq!(assets.models()[id].bounds, Bounds::new(Vec3::ZERO, Vec3::new(9.0, 9.0, 0.0)));
}

#[test]
fn a_model_needs_a_load_then_is_present_then_unreferenced_and_is_not_read_twice() {
    let mut store = Store::new(1 << 16, &[("id1/a.mdl", &seamed_model(1, 9))]);
    let mut assets = store.id1();
    let id = assets.register_model(b"a.mdl").unwrap();
    assert_eq!(residency(&assets, id), Residency::NeedsLoad);
    assets.load_model(id).unwrap();
    assert_eq!(residency(&assets, id), Residency::Present);
    assets.begin_level();
    assert_eq!(residency(&assets, id), Residency::Unreferenced);

    // A PSP does not look at the file again.
    store.platform.slow_tick = Some(1);
    store.platform.put("id1/a.mdl", "gone");
    let mut assets = Assets::new(store.block.bytes(), &mut store.library, &mut store.platform);
    assert_eq!(assets.register_model(b"A.MDL"), Ok(id));
    assert_eq!(residency(&assets, id), Residency::Present);
    assert!(assets.alias_model(id).is_ok());
}

#[test]
fn a_model_is_kept_for_the_next_level_unless_its_file_has_changed() {
    let mut store = Store::new(1 << 16, &[("id1/a.mdl", b"")]);
    store.id1();
    for (reach, before) in
        [(9, Residency::NeedsLoad), (9, Residency::Present), (5, Residency::NeedsLoad)]
    {
        store.platform.put("id1/a.mdl", seamed_model(1, reach));
        let mut assets = Assets::new(store.block.bytes(), &mut store.library, &mut store.platform);
        assets.begin_level();
        let id = assets.register_model(b"a.mdl").unwrap();
        assert_eq!(residency(&assets, id), before);
        assert_eq!(assets.load_model(id).unwrap().bounds.max[0], reach.into());
    }
}

#[test]
fn a_full_table_reuses_an_unreferenced_slot_and_frees_its_cache() {
    let mut store = Store::new(1 << 20, &[("id1/a", b"")]);
    let mut assets = store.id1();
    let register = |assets: &mut Assets<'_>, name: &str| assets.register_model(name.as_bytes());
    let ids: Vec<_> =
        (0..MAX_MOD_KNOWN).map(|n| register(&mut assets, &n.to_string()).unwrap()).collect();
    let error = register(&mut assets, "more.mdl").unwrap_err();
    assert_eq!(error.to_string(), "more.mdl does not fit: the limit is 2052 models.");

    let (cooked, _) = assets.library.memory.cache(100, "test").unwrap();
    assets.set_cooked(ids[1], cooked, 100);
    assets.begin_level();
    assert_eq!(register(&mut assets, "0"), Ok(ids[0]));
    assert_eq!(register(&mut assets, "more.mdl"), Ok(ids[1]));
    assert!(assets.library.memory.peek(cooked).is_none());

    // A small level gives back what only the large one needed.
    let taken = assets.library.memory.taken();
    assets.trim_slots::<Model>().unwrap();
    assert!(taken - assets.library.memory.taken() > 1700 * size_of::<Model>() as u32);
    assert_eq!(register(&mut assets, "more.mdl"), Ok(ids[1]));
}

#[test]
fn under_pressure_the_untouched_model_is_evicted_and_then_read_again() {
    // A model takes 5 KB of the cache, and twice that again while it is read. The table has 32 slots.
    let names = ["id1/0.mdl", "id1/1.mdl", "id1/2.mdl", "id1/3.mdl"];
    let file = seamed_model(250, 1);
    let mut store =
        Store::new(26_000 + 32 * size_of::<Model>(), &names.map(|name| (name, &file[..])));
    let mut assets = store.id1();
    let mut ids = Vec::new();
    for name in names {
        ids.push(load(&mut assets, &name[4..]).unwrap());
        pass_frames(&mut assets);
        assets.alias_model(ids[0]).unwrap();
    }

    // Whatever is read from now on is told apart by its size.
    names.iter().for_each(|name| store.platform.put(name, seamed_model(250, 7)));
    let mut assets = Assets::new(store.block.bytes(), &mut store.library, &mut store.platform);
    let mut reach = |id| {
        pass_frames(&mut assets);
        let (_, model) = assets.alias_model(id).unwrap();
        model.pose(assets.region.view(), 0)[1].steps[0]
    };
    assert_eq!([reach(ids[0]), reach(ids[1])], [1, 7]);
}

#[test]
fn a_submodels_bounds_grow_by_one_unit_however_often_it_is_loaded() {
    let mut store = Store::new(4 << 20, &[("id1/start.bsp", built_in("start.bsp"))]);
    let mut assets = store.id1();
    for _ in 0..2 {
        assets.begin_level();
        load(&mut assets, "start.bsp").unwrap();
        let lift = load(&mut assets, "*4").unwrap();
        // The compiler stores the lift's brush less a unit on each side.
        let brush = Bounds::new(Vec3::new(256.0, 304.0, 0.0), Vec3::new(352.0, 400.0, 128.0));
        assert_eq!(assets.load_model(lift).unwrap().bounds, brush);
    }
    let error = load(&mut assets, "*99").unwrap_err();
    assert_eq!(error.to_string(), "*99 is not a brush model of this level.");
}
