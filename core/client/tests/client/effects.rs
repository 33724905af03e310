//! Particles, lights and beams.

use temblor_base::Vec3;
use temblor_protocol::ServerMessage as M;
use temblor_protocol::{Beam, Impact, TempEntity, effect};

use crate::rig::{HALL, Rig, assert_close, model, state, update};

fn impact(kind: Impact) -> M<'static> {
    M::TempEntity(TempEntity::Impact(kind, HALL))
}

#[test]
fn each_impact_has_its_count_and_colours_and_is_gone_within_three_seconds() {
    let coloured = |first_color, colors| {
        M::TempEntity(TempEntity::ColoredExplosion { origin: HALL, first_color, colors })
    };
    let particles = |count| M::Particles { origin: HALL, direction: Vec3::ZERO, count, color: 73 };
    let mut rig = Rig::playing(&[]);
    let mut time = 1.0;
    for (message, count, colours) in [
        (impact(Impact::Spike), 10, 0..=7),
        (impact(Impact::Gunshot), 20, 0..=7),
        (impact(Impact::WizardSpike), 30, 16..=23),
        (impact(Impact::KnightSpike), 20, 224..=231),
        (impact(Impact::Explosion), 1024, 111..=111),
        (impact(Impact::TarExplosion), 1024, 66..=155),
        (impact(Impact::LavaSplash), 1024, 224..=231),
        (impact(Impact::Teleport), 896, 7..=14),
        (coloured(40, 3), 512, 40..=42),
        (coloured(255, 0), 512, 255..=255),
        (particles(9), 9, 72..=79),
        (particles(255), 1024, 111..=111),
    ] {
        let born = rig.tick(time, &[message]).particles;
        assert_eq!(born.len(), count, "{message:?}");
        assert!(born.iter().all(|particle| colours.contains(&particle.colour)), "{message:?}");
        for _ in 0..30 {
            time += 0.1;
            rig.tick(time, &[]);
        }
        assert!(rig.scene().particles.is_empty(), "{message:?}");
    }
}

#[test]
fn a_puff_drifts_at_15_times_its_direction_and_feels_a_twentieth_of_gravity() {
    let mut rig = Rig::playing(&[]);
    let puff =
        M::Particles { origin: HALL, direction: Vec3::new(4.0, 0.0, 0.0), count: 200, color: 0 };
    let born: Vec<_> = rig.tick(1.0, &[puff]).particles.iter().map(|it| it.origin).collect();
    rig.tick(1.125, &[]);
    // The second step falls at the 5 units a second that the first one gained.
    let moved = Vec3::new(60.0 * 0.25, 0.0, -5.0 * 0.125);
    let left = rig.tick(1.25, &[]).particles;
    assert!((80..160).contains(&left.len()), "three in five outlive 0.125 s, not {}", left.len());
    assert!(left.iter().all(|it| born.iter().any(|&at| (at + moved - it.origin).length() < 0.01)));
}

#[test]
fn an_explosions_light_shrinks_by_300_a_second_for_half_of_one() {
    let mut rig = Rig::playing(&[]);
    assert_eq!(rig.tick(2.0, &[impact(Impact::Explosion)]).lights[0].radius, 350.0);
    assert_eq!(rig.tick(2.25, &[]).lights[0].radius, 275.0);
    assert!(rig.tick(2.51, &[]).lights.is_empty());
}

#[test]
fn a_muzzle_flash_is_ahead_of_its_entity_for_a_tenth_of_a_second() {
    let mut rig = Rig::playing(&[]);
    let shooter = |effects| [update(2, state(model::WALKER, HALL), effects, false)];
    rig.tick(2.0, &shooter(effect::MUZZLE_FLASH));
    let lights = rig.tick(2.0, &shooter(effect::MUZZLE_FLASH)).lights;
    assert!(
        lights.len() == 1 && (200.0..232.0).contains(&lights[0].radius) && lights[0].cutoff == 32.0
    );
    assert_close(lights[0].origin, HALL + Vec3::new(18.0, 0.0, 16.0));
    assert_eq!([2.09, 2.11].map(|time| rig.tick(time, &shooter(0)).lights.len()), [1, 0]);
    assert_eq!(rig.tick(3.0, &shooter(effect::BRIGHT_FIELD)).particles.len(), 162);
    assert_eq!(rig.tick(3.01, &shooter(effect::BRIGHT_FIELD)).particles.len(), 162);
}

#[test]
fn a_rocket_carries_a_light_and_leaves_a_particle_every_three_units() {
    let mut rig = Rig::playing(&[]);
    let rocket = |x| [update(2, state(model::ROCKET, Vec3::new(x, 0.0, 0.0)), 0, false)];
    assert!(rig.tick(2.0, &rocket(500.0)).particles.is_empty());
    let scene = rig.tick(2.03, &rocket(531.0));
    assert_eq!((scene.particles.len(), scene.lights.len(), scene.lights[0].radius), (11, 1, 200.0));
    assert!(rig.tick(2.06, &[]).lights.is_empty());
}

#[test]
fn a_beam_is_a_piece_every_30_units_from_wherever_its_player_is() {
    let mut rig = Rig::playing(&[]);
    let end = HALL + Vec3::new(0.0, 60.0, 80.0);
    let beam = |kind| M::TempEntity(TempEntity::Beam { kind, entity: 1, start: Vec3::ZERO, end });
    let pieces = rig.tick(2.0, &[beam(Beam::Lightning2); 2]).entities;
    assert_eq!(pieces.len(), 4);
    assert_close(pieces[3].origin, HALL + Vec3::new(0.0, 54.0, 72.0));
    assert_close([pieces[3].angles.pitch, pieces[3].angles.yaw, 0.0], [53.13, 90.0, 0.0]);
    assert!(rig.tick(2.21, &[beam(Beam::Grapple); 2]).entities.is_empty());
    assert_eq!(rig.log(), "progs/beam.mdl is missing.\n");
}
