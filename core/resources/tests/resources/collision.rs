//! Traces and the area. The built-in level's hall is x −448..0, y −160..160 and z 0..176.

use bytemuck::Zeroable;
use temblor_base::{Bounds, Random, Vec3};
use temblor_formats::bsp::Contents;
use temblor_level::Level;
use temblor_level::collision::{Area, AreaGrids, AreaLink, Obstacle, Role, Sweep, Trace};
use temblor_testkit::shared_data;

use crate::{Store, built_in, load};

const GAP: f32 = 1.0 / 32.0;
const MIDDLE: Vec3 = Vec3::new(-144.0, 48.0, 88.0);
const PLAYER: Bounds = Bounds::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0));

fn with_level(file: &[u8], check: impl FnOnce(&Level<'_>)) {
    let mut store = Store::new(8 << 20, &[("id1/a.bsp", file)]);
    let mut assets = store.id1();
    load(&mut assets, "a.bsp").unwrap();
    check(&assets.level(0));
}

fn in_world(level: &Level<'_>, bounds: Bounds, start: Vec3, by: Vec3) -> Trace {
    Obstacle::Brush(level, 0).trace(Vec3::ZERO, &Sweep { bounds, start, end: start + by })
}

fn cube(half: f32) -> Bounds {
    Bounds::POINT.grown(Vec3::splat(half))
}

#[test]
fn a_trace_stops_a_thirty_second_short_and_gives_the_plane() {
    with_level(built_in("start.bsp"), |level| {
        let trace = in_world(level, Bounds::POINT, MIDDLE, Vec3::new(0.0, 256.0, 0.0));
        assert_eq!((trace.end.y, trace.fraction), (160.0 - GAP, (112.0 - GAP) / 256.0));
        assert_eq!((trace.normal, trace.plane_offset), (Vec3::new(0.0, -1.0, 0.0), -160.0));
        assert!(trace.in_open && !trace.in_water && !trace.starts_solid && !trace.all_solid);
    });
}

#[test]
fn a_boxs_width_picks_its_hull_which_is_aligned_at_its_lowest_corner() {
    with_level(built_in("start.bsp"), |level| {
        for (width, hull_width, hull_height) in
            [(2.0, 0.0, 0.0), (3.0, 32.0, 56.0), (32.0, 32.0, 56.0), (33.0, 64.0, 88.0)]
        {
            let (bounds, low) = (cube(width / 2.0), -width / 2.0);
            let start = Vec3 { z: 40.0, ..MIDDLE };
            let end = |x, y, z| in_world(level, bounds, start, Vec3::new(x, y, z)).end;
            assert_eq!(end(0.0, -256.0, 0.0).y + low, -160.0 + GAP);
            assert_eq!(end(0.0, 256.0, 0.0).y + low + hull_width, 160.0 - GAP);
            assert_eq!(end(0.0, 0.0, 256.0).z + low + hull_height, 176.0 - GAP);
        }
    });
}

#[test]
fn a_trace_may_leave_a_wall_but_one_that_stays_inside_is_all_solid() {
    with_level(built_in("start.bsp"), |level| {
        let buried = Vec3 { z: -2.0, ..MIDDLE };
        let out = in_world(level, Bounds::POINT, buried, Vec3::UP * 64.0);
        assert!(out.starts_solid && !out.all_solid && out.fraction == 1.0);
        let within = in_world(level, Bounds::POINT, buried, Vec3::UP);
        assert!(within.starts_solid && within.all_solid && within.fraction == 1.0);
    });
}

#[test]
fn liquids_have_contents_but_do_not_stop_a_trace() {
    with_level(built_in("start.bsp"), |level| {
        let pool = |z| Vec3::new(416.0, -272.0, z);
        let found = [pool(-9.0), pool(-11.0), pool(-130.0), Vec3::new(720.0, -336.0, -8.0)];
        let expected = [Contents::EMPTY, Contents::WATER, Contents::SOLID, Contents::LAVA];
        assert_eq!(found.map(|point| level.contents(point)), expected);
        let dive = in_world(level, Bounds::POINT, pool(64.0), Vec3::UP * -256.0);
        assert!(dive.in_open && dive.in_water && dive.end == pool(-128.0 + GAP));
    });
}

#[test]
fn a_submodel_is_met_where_its_origin_puts_it() {
    with_level(built_in("start.bsp"), |level| {
        // The lift's top is at 128.
        let start = Vec3::new(1300.0, 350.0, 256.0);
        let sweep = Sweep { bounds: PLAYER, start, end: Vec3 { z: 0.0, ..start } };
        let trace = Obstacle::Brush(level, 4).trace(Vec3::new(1000.0, 0.0, -100.0), &sweep);
        assert_eq!((trace.end.z, trace.normal), (28.0 + 24.0 + GAP, Vec3::UP));
    });
}

#[test]
fn a_box_is_met_on_each_side_at_the_sum_of_the_two_sizes() {
    let origin = Vec3::new(100.0, 200.0, 300.0);
    for axis in 0..3 {
        for (sign, reach) in [(1.0, 10.0 - PLAYER.min[axis]), (-1.0, 10.0 + PLAYER.max[axis])] {
            let mut normal = Vec3::ZERO;
            normal[axis] = sign;
            let sweep = Sweep { bounds: PLAYER, start: origin + normal * 128.0, end: origin };
            let trace = Obstacle::Box(cube(10.0)).trace(origin, &sweep);
            assert_eq!((trace.end, trace.normal), (origin + normal * (reach + GAP), normal));
        }
    }
}

#[test]
fn numbers_that_are_no_use_still_give_a_trace() {
    with_level(built_in("start.bsp"), |level| {
        for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX].map(Vec3::splat) {
            for (start, by) in [(MIDDLE, wild), (wild, MIDDLE)] {
                assert!((0.0..=1.0).contains(&in_world(level, PLAYER, start, by).fraction));
            }
        }
    });
}

#[test]
fn at_any_speed_a_point_neither_ends_in_a_wall_nor_passes_through_one() {
    let Some(data) = shared_data() else { return };
    with_level(&std::fs::read(data.join("id1/maps/lq_e4m1.bsp")).unwrap(), |level| {
        let (mut random, world) = (Random::new(2), level.submodels[0].bounds);
        let mut point = || world.min.zip(world.size(), |low, size| low + size * random.fraction());
        let mut stopped = 0;
        while stopped < 2000 {
            let (start, end) = (point(), point());
            if level.contents(start) == Contents::SOLID {
                continue;
            }
            let trace = in_world(level, Bounds::POINT, start, end - start);
            for place in (1..64u8).map(|n| start.lerp(trace.end, f32::from(n) / 64.0)) {
                assert_ne!(level.contents(place), Contents::SOLID, "{start:?} to {end:?}");
            }
            assert_ne!(level.contents(trace.end), Contents::SOLID, "{start:?} to {end:?}");
            stopped += usize::from(trace.fraction < 1.0);
        }
    });
}

fn touching(tree: &Area<'_>, role: Role, bounds: Bounds) -> Vec<u16> {
    let mut found = Vec::new();
    tree.in_turn(&[role], &bounds, |_| true, |entity| found.push(entity));
    found
}

#[test]
fn the_area_finds_just_what_a_search_of_everything_does() {
    let (mut random, mut placed) = (Random::new(3), [None; 200]);
    let (mut grids, mut links) = (AreaGrids::zeroed(), [AreaLink::zeroed(); 200]);
    let mut tree = Area::new(&mut grids, &mut links);
    tree.reset(cube(1000.0));
    let mut found_any = 0;
    for _ in 0..3000 {
        let [new, wanted] = [(); 2].map(|()| {
            let place = Vec3::ZERO.map(|_| random.below(24) as f32 * 100.0 - 1200.0);
            cube(1.0 + (random.below(900) >> random.below(6)) as f32).moved(place)
        });
        let (entity, role) =
            (random.below(200), [Role::Solid, Role::Trigger][random.below(2) as usize]);
        placed[entity as usize] = (random.below(5) != 0).then_some((role, new));
        match placed[entity as usize] {
            Some(_) => tree.place(entity as u16, role, new),
            None => tree.remove(entity as u16),
        }
        let mut found = touching(&tree, role, wanted);
        found.sort_unstable();
        found_any += found.len();
        let matches = |(its_role, its): (Role, Bounds)| its_role == role && its.touches(&wanted);
        let expected = (0..200).filter(|&entity| placed[usize::from(entity)].is_some_and(matches));
        assert_eq!(found, expected.collect::<Vec<_>>());
    }
    assert!(found_any > 1000);
}

#[test]
fn larger_areas_come_first_then_higher_ones_then_the_order_of_placing() {
    let (mut grids, mut links) = (AreaGrids::zeroed(), [AreaLink::zeroed(); 4]);
    let mut tree = Area::new(&mut grids, &mut links);
    tree.reset(cube(1000.0));
    for (entity, y) in [(0, -500.0), (1, 500.0), (2, 0.0), (3, 0.0), (2, 0.0)] {
        tree.place(entity, Role::Trigger, cube(10.0).moved(Vec3::new(0.0, y, 0.0)));
    }
    assert_eq!(touching(&tree, Role::Trigger, cube(1000.0)), [3, 2, 1, 0]);
}

#[test]
fn a_crowd_in_one_place_is_met_in_the_order_of_placing() {
    let (mut grids, mut links) = (AreaGrids::zeroed(), [AreaLink::zeroed(); 100]);
    let mut tree = Area::new(&mut grids, &mut links);
    tree.reset(cube(1000.0));
    let placed: Vec<_> = (0..100).map(|nth| nth * 37 % 100).collect();
    placed.iter().for_each(|&entity| tree.place(entity, Role::Solid, cube(10.0)));
    assert_eq!(touching(&tree, Role::Solid, cube(1.0)), placed);
}

#[test]
fn a_move_that_passes_by_a_box_is_not_stopped_by_it() {
    let (mut random, mut passed) = (Random::new(4), 0);
    for bounds in [Bounds::POINT, PLAYER].repeat(5000) {
        let [start, end, place] = [(); 3].map(|()| Vec3::ZERO.map(|_| random.below(200) as f32));
        let sweep = Sweep { bounds, start, end };
        if sweep.passes_by(cube(20.0).moved(place)) {
            let trace = Obstacle::Box(cube(20.0)).trace(place, &sweep);
            assert!(trace.fraction == 1.0 && !trace.starts_solid, "{sweep:?} and {place:?}");
            passed += 1;
        }
    }
    assert!(passed > 2000);
}
