//! Other people's levels.

use temblor_quakec::Entity;
use temblor_server::Arrival;
use temblor_testkit::{files_under, shared_data, skip};

use crate::assert_at;
use crate::rig::Rig;

/// Runs about in every shared level for ten seconds, firing.
fn tour(rig: &mut Rig) {
    let levels = files_under(&shared_data().unwrap().join("id1/maps"), "bsp");
    let names = levels.iter().map(|path| path.file_stem().unwrap().to_str().unwrap());
    let names: Vec<_> = names.filter(|name| !name.starts_with("b_")).collect();
    assert_eq!(names.len(), 22);
    for name in names {
        if let Err(error) = rig.enter(name, Arrival::NewGame) {
            panic!("{name}: {error}\n{}", rig.log());
        }
        let start = rig.player().origin;
        rig.exec("god");
        (rig.wish.forward, rig.wish.attack) = (400, true);
        for second in 0..10 {
            rig.run(60);
            rig.wish.angles.yaw += 67.0;
            rig.wish.jump = second % 2 == 0;
        }
        assert!((rig.player().origin - start).length() > 1.0, "{name}");
        let log = rig.log();
        assert!(!log.contains("Error") && rig.server.overflows() == 0, "{name}: {log}");
        rig.wish = Default::default();
    }
}

#[test]
fn every_shared_level_runs_with_the_test_game() {
    let Some(mut rig) = Rig::shared() else { return };
    tour(&mut rig);
}

#[test]
fn every_shared_level_runs_with_the_game_that_quake_progs_names() {
    let Some(progs) = std::env::var_os("QUAKE_PROGS") else {
        return skip("QUAKE_PROGS does not name a progs.dat");
    };
    let Some(mut rig) = Rig::shared() else { return };
    rig.platform.put("id1/progs.dat", std::fs::read(progs).unwrap());
    tour(&mut rig);
}

/// The places are those in QuakeSpasm 0.95.1's saved game, 90 ticks of 1/60 s after `map`.
#[test]
fn a_monster_set_on_a_slope_and_a_train_are_where_quakespasm_has_them() {
    let Some(mut rig) = Rig::shared() else { return };
    for (level, entity, place) in
        [("lq_e0m3", 56, [176.0, -2048.0, -391.968_75]), ("lq_e0m2", 201, [-88.0, 8.0, -252.5])]
    {
        rig.load(level, Arrival::NewGame).unwrap();
        rig.run(90);
        assert_at(rig.fields(Entity(entity)).origin, place);
    }
}
