//! Random views of real levels, against a ray cast at every face.

extern crate std;
use std::vec::Vec;
use std::{format, fs, vec};

use temblor_base::{Angles, Random};
use temblor_formats::bsp::Contents;
use temblor_resources::{Assets, Library};
use temblor_testkit::{Block, MemoryPlatform, shared_data};

use super::super::Area;
use super::super::sweep::VOID;
use super::*;
use crate::cook::Colours;
use crate::load::{PreparedLevel, Progress};
use crate::sight::{Sight, Viewpoint};
use crate::{Camera, Entity, LevelScene, Look, MAX_STYLES, Method, Rect};

const SIZE: [usize; 2] = [160, 90];
const LOOK: Look = Look {
    gamma: 1.0,
    unlit: false,
    blends_groups: false,
    smooth: false,
    keeps_height: false,
    fog: false,
    sky_boxes: false,
    blends_entities: false,
    liquids: None,
};

/// The owner and face that each pixel shows.
type Shown = Vec<Option<(u16, u32)>>;

/// Shows `check` some random views from the open air of a level, whose brush models are all moved
/// and turned a little. It has found every pixel in just one run.
fn for_random_views(
    level: Vec<u8>,
    views: usize,
    mut check: impl FnMut(&Scenery<'_>, &Shown, &mut Random),
) {
    let (mut block, mut library, mut platform) =
        (Block::new(20 << 20), Library::new(), MemoryPlatform::default());
    platform.put("game/level.bsp", level);
    platform.put("game/gfx/colormap.lmp", [0; 64 * 256]);
    let assets = &mut Assets::new(block.bytes(), &mut library, &mut platform);
    assets.reset();
    assets.mount_folder(b"game").unwrap();
    let mut load = |name: &str| {
        assets
            .register_model(name.as_bytes())
            .and_then(|id| assets.load_model(id).map(|model| (id, model.bounds)))
            .ok()
    };
    let (_, bounds) = load("level.bsp").unwrap();
    let models: Vec<_> = (1..).map_while(|number| load(&format!("*{number}"))).collect();
    let (mut prepared, mut sight, colours) = (
        PreparedLevel::new(),
        Sight::new(),
        Colours { palette: [[0; 3]; 256], digest: [0; 2], memo: temblor_base::Span::EMPTY },
    );
    while prepared
        .step(assets, &mut [], (Method::Span, SIZE, false, None), (&colours, &sight.styles))
        .unwrap()
        != Progress::Done
    {}

    let mut random = Random::new(views as u32);
    for _ in 0..views {
        let mut part = || random.below(10_000) as f32 / 10_000.0;
        let mut places =
            std::iter::repeat_with(|| bounds.min + bounds.size().map(|side| side * part()));
        let origin = places
            .find(|&place| {
                assets.level(0).leaves[assets.level(0).leaf_at(place)].contents == Contents::EMPTY
            })
            .unwrap();
        let angles = Angles::new(part() * 120.0 - 60.0, part() * 360.0, part() * 40.0 - 20.0);
        let camera = Camera { origin, angles, viewport: Rect::SCREEN, tangents: [1.0, 0.5625] };
        let entities: Vec<_> = models
            .iter()
            .map(|&(id, _)| {
                Entity::new(id, Vec3::ZERO.map(|_| part() * 24.0), Angles::new(0.0, part(), 0.0))
            })
            .collect();
        let scene = &LevelScene {
            fog: crate::FogSetting::default(),
            camera,
            time: 0.0,
            entities: &entities,
            weapon: None,
            lights: &[],
            styles: &[256; MAX_STYLES],
            particles: &[],
            tint: [0; 4],
            wavers: false,
            extras: crate::Extras::NONE,
        };
        let viewpoint = &Viewpoint::new(&camera).unwrap();
        sight.prepare(assets, &mut prepared, &colours, (scene, viewpoint));

        let (work, area) = (
            prepared.span.work.unwrap(),
            Area { start: [0; 2], end: SIZE.map(|side| side as i32) },
        );
        let (region, models) = assets.region_and_models();
        let (fixed, mut rest) = region.split_at(prepared.marks.offset());
        let (lens, table, Sight { styles, in_view, .. }) =
            (Lens::new(viewpoint, area), &models, &sight);
        let scenery = &Scenery {
            scene,
            viewpoint,
            lens,
            look: LOOK,
            styles,
            in_view,
            table,
            files: &prepared.span.files,
            dyes: None,
            haze: None,
            liquids: [u8::MAX; 4],
            fixed: fixed.view(),
        };
        let (marks, keys) =
            (Marks::new(&scenery.world().level, rest.take(prepared.marks)), rest.take(work.keys));
        let mut edges = Edges::new(&work.pools, &mut rest);
        Survey { scenery, edges: &mut edges, keys, fences: &mut Fences::new() }.add_all(&marks);
        let (mut shown, mut writes) = (vec![None; SIZE[0] * SIZE[1]], vec![0; SIZE[0] * SIZE[1]]);
        edges.scan(area, |index, patch, runs| {
            for pixel in runs.flat_map(|run| {
                (run.x..run.x + run.len).map(move |x| usize::from(run.y) * SIZE[0] + usize::from(x))
            }) {
                (shown[pixel], writes[pixel]) =
                    ((index != VOID).then_some((patch.owner, patch.face)), writes[pixel] + 1);
            }
        });
        assert!(writes.iter().all(|&count| count == 1), "{camera:?}");
        assert_eq!(edges.overflows, 0, "{camera:?}");
        check(scenery, &shown, &mut random);
    }
}

/// How far along a pixel's ray it meets a face from the front, and how many pixels inside the
/// face's edges that is.
fn hit(owner: &Owner<'_>, face: usize, [x, y]: [usize; 2]) -> Option<(f32, f32)> {
    let (lens, face) = (&owner.lens, &owner.level.faces[face]);
    let (ray, (normal, offset)) = (
        lens.rays[0] * x as f32 + lens.rays[1] * y as f32 + lens.rays[2],
        outwards(&owner.level, face),
    );
    let distance = (offset - normal.dot(lens.eye)) / normal.dot(ray);
    if normal.dot(ray) >= 0.0 || distance <= 0.0 {
        return None;
    }
    let corners: Vec<_> = owner.level.face_vertices(face).map(|corner| corner - lens.eye).collect();
    let inside = |(&from, &to): (&Vec3, &Vec3)| {
        (from != to).then(|| from.cross(to).normalized().dot(ray.normalized()) * lens.focus)
    };
    Some((
        distance,
        corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .filter_map(inside)
            .fold(f32::MAX, math::min),
    ))
}

/// Returns how many of some random pixels were clear of edges, and so could be judged.
fn assert_rays_agree(
    scenery: &Scenery<'_>,
    shown: &Shown,
    random: &mut Random,
    pixels: usize,
) -> usize {
    let mut owners = vec![scenery.world()];
    owners.extend(
        (0..scenery.scene.entities.len()).filter_map(|number| scenery.owner(number as u16)),
    );
    let judge = |pixel @ [x, y]: [usize; 2]| {
        let mut hits = Vec::new();
        for owner in &owners {
            let is_solid = |&face: &usize| {
                owner.materials[usize::from(owner.surfaces[face].material)].finish != Finish::FENCE
            };
            let faces = owner.level.submodels[owner.submodel].faces().filter(is_solid);
            hits.extend(faces.filter_map(|face| {
                Some((
                    hit(owner, face, pixel).filter(|hit| hit.1 > -0.3)?,
                    (owner.number, face as u32),
                ))
            }));
        }
        hits.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        // Brush models that pass through each other are put in order only at their edges.
        let is_clear = |((distance, inside), (owner, _)): ((f32, f32), (u16, u32))| {
            let crosses = |&((other, _), (other_owner, _)): &((f32, f32), (u16, u32))| {
                other < distance * 1.02
                    || owner != u16::MAX && other_owner != u16::MAX && other < distance + 64.0
            };
            inside > 0.3 && !hits[1..].iter().any(crosses)
        };
        let (_, nearest) = hits.first().copied().filter(|&hit| is_clear(hit))?;
        assert_eq!(
            shown[y * SIZE[0] + x],
            Some(nearest),
            "{pixel:?} of {:?}: {hits:?}",
            scenery.scene.camera
        );
        Some(())
    };
    (0..pixels)
        .map(|_| SIZE.map(|side| random.below(side as u32) as usize))
        .filter_map(judge)
        .count()
}

#[test]
fn every_pixel_is_written_once_and_shows_what_a_ray_meets() {
    let (_, level) =
        temblor_assets::files().into_iter().find(|(name, _)| name == "maps/start.bsp").unwrap();
    let mut judged = 0;
    for_random_views(level, 150, |scenery, shown, random| {
        judged += assert_rays_agree(scenery, shown, random, 40)
    });
    assert!(judged > 4000, "{judged}");
}

#[test]
fn so_it_is_in_the_level_with_most_faces_and_no_visibility_data() {
    let Some(data) = shared_data() else { return };
    let mut judged = 0;
    for_random_views(
        fs::read(data.join("id1/maps/lqdm3.bsp")).unwrap(),
        60,
        |scenery, shown, random| judged += assert_rays_agree(scenery, shown, random, 20),
    );
    assert!(judged > 400, "{judged}");
}
