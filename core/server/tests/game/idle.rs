//! Entities that nothing has happened to for a while, which a tick passes over.

use temblor_base::Vec3;
use temblor_protocol::{ServerMessage, effect};
use temblor_quakec::Entity;

use crate::HALL;
use crate::rig::Rig;

const PROBE: Entity = Entity(3);
/// Out of sight of the hall.
const HIDDEN: Vec3 = Vec3::new(432.0, -700.0, 24.0);

/// A probe with a model that has lain out of sight for some ticks.
fn idle_for(ticks: usize) -> Rig {
    let probe = r#"{ classname probe model progs/player.mdl origin "432 -700 24" }"#;
    let mut rig = Rig::hall(HALL, probe);
    rig.run(ticks);
    rig
}

fn is_sent(rig: &mut Rig) -> bool {
    rig.forget();
    rig.run(1);
    rig.heard().iter().any(|it| matches!(it, ServerMessage::Entity(it) if it.entity == PROBE.0))
}

#[test]
fn one_is_sent_as_soon_as_it_comes_into_sight_or_the_player_goes_to_it() {
    // The record of writes counts ticks in a byte.
    for ticks in [10, 250, 253, 256] {
        let mut rig = idle_for(ticks);
        assert!(!is_sent(&mut rig));
        rig.vm(|vm| (vm[PROBE].movetype, vm[PROBE].origin) = (8.0, Vec3::new(-100.0, 0.0, 24.0)));
        assert!(is_sent(&mut rig));
        rig.vm(|vm| vm[PROBE].movetype = 0.0);
        rig.run(5);
        assert!(is_sent(&mut rig), "it is still there");

        let mut rig = idle_for(ticks);
        rig.place(HIDDEN - Vec3::new(32.0, 0.0, 0.0), 0.0);
        assert!(is_sent(&mut rig));
    }
}

#[test]
fn a_muzzle_flash_that_nobody_sees_goes_out_too() {
    let mut rig = idle_for(10);
    rig.vm(|vm| vm[PROBE].effects = effect::MUZZLE_FLASH.into());
    rig.run(1);
    assert_eq!(rig.fields(PROBE).effects, 0.0);
}

#[test]
fn one_that_is_set_going_while_all_are_frozen_moves_when_they_thaw() {
    let mut rig = idle_for(10);
    rig.exec("sv_freezenonclients 1");
    rig.vm(|vm| (vm[PROBE].movetype, vm[PROBE].velocity.x) = (8.0, 60.0));
    rig.run(10);
    assert_eq!(rig.fields(PROBE).origin, HIDDEN);
    rig.exec("sv_freezenonclients 0");
    rig.run(1);
    crate::assert_at(rig.fields(PROBE).origin, [433.0, -700.0, 24.0]);
}
