//! The eye, the weapon and the tints.

use temblor_base::{Angles, Vec3};
use temblor_protocol::ServerMessage as M;
use temblor_protocol::{ClientData, EntityState};
use temblor_render::Rect;

use crate::rig::{HALL, Rig, STANDING, assert_close, model, state, update};

const EYE: Vec3 = Vec3::new(HALL.x + 1.0 / 32.0, 1.0 / 32.0, HALL.z + 22.0 + 1.0 / 32.0);

fn player_at(origin: Vec3) -> M<'static> {
    update(1, state(model::WALKER, origin), 0, false)
}

#[test]
fn the_eye_is_at_the_view_height_and_the_weapon_points_with_it() {
    let mut rig = Rig::playing(&[]);
    let punched = ClientData { punch: Angles::new(-2.0, 0.0, 0.0), weapon_frame: 2, ..STANDING };
    let scene =
        rig.tick(2.0, &[M::SetAngles(Angles::new(45.0, 90.0, 0.0)), M::ClientData(punched)]);
    let weapon = scene.weapon.unwrap();
    assert_close(scene.camera.origin, EYE);
    assert_close(scene.camera.angles, [43.0, 90.0, 0.0]);
    assert_close(weapon.origin, HALL + Vec3::UP * 22.0);
    assert_close(weapon.angles, [-45.0, 90.0, 0.0]);
    assert_eq!((weapon.frame, weapon.least_light), (2, 24));
}

#[test]
fn walking_bobs_the_eye_and_sidestepping_leans_it() {
    let mut rig = Rig::playing(&[]);
    let moving = [M::ClientData(ClientData { velocity: Vec3::new(128.0, -96.0, 0.0), ..STANDING })];
    // 160 units a second times 0.02, at the top and the bottom of a cycle of 0.6 s.
    assert_close(rig.tick(1.35, &moving).camera.origin, EYE + Vec3::UP * 3.2);
    assert_close(rig.tick(1.65, &moving).camera.origin, EYE - Vec3::UP * 3.2 * 0.4);
    assert_close(rig.scene().camera.angles, [0.0, 0.0, 2.0 * 96.0 / 200.0]);
}

#[test]
fn the_eye_climbs_a_step_at_80_a_second_and_at_most_12_behind() {
    let mut rig = Rig::playing(&[]);
    for (time, lag) in [(1.01, 12.0), (1.11, 4.0), (1.21, 0.0)] {
        let scene = rig.tick(time, &[player_at(HALL + Vec3::UP * 16.0)]);
        assert_close(scene.camera.origin, EYE + Vec3::UP * (16.0 - lag));
    }
}

#[test]
fn a_blow_reddens_and_tilts_the_view_for_a_while() {
    let mut rig = Rig::playing(&[]);
    let blow = M::Damage { armor: 0, blood: 40, from: HALL + Vec3::new(0.0, -64.0, 0.0) };
    for (messages, strength, roll) in
        [(&[blow][..], 60, 12.0), (&[], 30, 7.2), (&[], 0, 2.4), (&[], 0, 0.0)]
    {
        let scene = rig.tick(2.0, messages);
        assert_eq!(scene.tint, [if strength > 0 { 255 } else { 0 }, 0, 0, strength]);
        assert_close(scene.camera.angles, [0.0, 0.0, roll]);
        rig.frame(0.2);
    }
}

#[test]
fn a_pickup_flashes_gold_and_fades_at_100_a_second() {
    let mut rig = Rig::playing(&[]);
    rig.run("bf");
    let tints = [(); 3].map(|()| {
        rig.frame(0.3);
        rig.scene().tint
    });
    assert_eq!(tints, [[215, 186, 69, 50], [215, 186, 69, 20], [0; 4]]);
}

#[test]
fn water_and_power_ups_tint_the_view_one_over_the_other() {
    let mut rig = Rig::playing(&[]);
    let diving = player_at(Vec3::new(416.0, -272.0, -64.0));
    assert_eq!(rig.tick(2.0, &[diving]).tint, [130, 80, 50, 128]);
    let quad = M::ClientData(ClientData { items: 1 << 22, ..STANDING });
    assert_eq!(rig.tick(2.0, &[quad]).tint, [0, 0, 255, 30]);
    // 128 + 30 × 127/255 is 143, of which the blue has 30.
    assert_eq!(rig.tick(2.0, &[diving, quad]).tint, [103, 63, 93, 143]);
}

#[test]
fn the_dead_lie_on_their_side_and_neither_they_nor_the_invisible_show_a_weapon() {
    let mut rig = Rig::playing(&[]);
    let scene = rig.tick(2.0, &[M::ClientData(ClientData { health: 0, ..STANDING })]);
    assert!(scene.camera.angles.roll == 80.0 && scene.weapon.is_none());
    let ring = M::ClientData(ClientData { items: 1 << 19, ..STANDING });
    assert!(rig.tick(2.0, &[ring]).weapon.is_none());
}

#[test]
fn an_intermission_sways_about_the_players_entity_with_no_weapon() {
    let camera = EntityState { angles: Angles::new(22.5, 90.0, 0.0), ..state(0, HALL) };
    for message in [M::Intermission, M::Finale(b"The end"), M::Cutscene(b"")] {
        let mut rig = Rig::playing(&[]);
        rig.run("scr_sbaralpha 1");
        let scene = rig.tick(2.0, &[message, update(1, camera, 0, false)]);
        assert!(scene.weapon.is_none() && scene.camera.viewport == Rect::SCREEN);
        assert_close(scene.camera.origin, HALL);
        let sway = [0.3 * 2f32.sin(), 0.3 * 4f32.sin(), 0.1 * 1f32.sin()];
        assert_close(scene.camera.angles, Vec3::from(camera.angles) + sway.into());
    }
}

#[test]
fn the_chase_camera_shows_the_player_from_behind_and_stays_inside_the_level() {
    let mut rig = Rig::playing(&[]);
    rig.run("chase_active 1; chase_back 40");
    let scene = rig.tick(2.0, &[]);
    assert!(scene.weapon.is_none() && scene.entities[0].origin == HALL);
    assert!(scene.camera.angles.pitch > 0.0 && scene.camera.angles.yaw == 0.0);
    assert_close(scene.camera.origin, EYE + Vec3::new(-40.0, 0.0, 16.0));
    rig.run("chase_back 5000");
    let origin = rig.tick(2.0, &[]).camera.origin;
    let leaf = rig.with(|_, _, host| host.assets.level(0).leaf_at(origin));
    assert!(origin.x < EYE.x - 40.0 && leaf != 0, "{origin:?}");
}

#[test]
fn fov_is_meant_for_4_by_3_unless_classic_and_the_view_makes_room_for_solid_bars() {
    let mut rig = Rig::playing(&[]);
    let wide = 0.75 * 480.0 / 272.0;
    for (settings, viewport, across) in [
        ("fov 90", Rect::SCREEN, wide),
        ("scr_sbaralpha 1", Rect::new(0, 0, 480, 224), wide),
        ("fov_adapt 0; sizeup", Rect::new(0, 0, 480, 248), 1.0),
        ("sizeup; sizeup; fov 120", Rect::SCREEN, 3f32.sqrt()),
        ("viewsize 60; sizedown; fov 90", Rect::new(120, 44, 240, 136), 1.0),
    ] {
        rig.run(settings);
        let camera = rig.tick(2.0, &[]).camera;
        let down = across * f32::from(viewport.height) / f32::from(viewport.width);
        assert_eq!(camera.viewport, viewport, "{settings}");
        assert_close([camera.tangents[0], camera.tangents[1], 0.0], [across, down, 0.0]);
    }
}

#[test]
fn no_setting_makes_the_camera_or_the_weapon_other_than_finite() {
    let mut random = temblor_base::Random::new(5);
    let mut rig = Rig::playing(&[]);
    let moving = M::ClientData(ClientData { velocity: Vec3::splat(320.0), ..STANDING });
    let blow = M::Damage { armor: 200, blood: 200, from: Vec3::splat(100.0) };
    rig.run("+forward; +left; +lookup; +showscores");
    for step in 0..3000 {
        for var in rig.console.vars.declared() {
            let values = [0.0, 1.0, -1.0, 1e-40, 3e38, -3e38, 100.0];
            rig.console.vars.set_number(var, values[random.below(7) as usize]);
        }
        let steering = temblor_client::Steering {
            mouse: [9.0; 2],
            walk: [1.0; 2],
            look: [1.0; 2],
            has_one_stick: false,
        };
        rig.client.steer(&steering, 0.02, &rig.console.vars);
        rig.sent(|_| ());
        let scene = rig.tick(step as f32 * 0.02, &[moving, blow]);
        let weapon = scene.weapon.map_or([Vec3::ZERO; 2], |it| [it.origin, it.angles.into()]);
        let camera = [scene.camera.origin, scene.camera.angles.into()];
        assert!([weapon, camera].concat().iter().all(|it| it.is_finite()), "{weapon:?} {camera:?}");
    }
}
