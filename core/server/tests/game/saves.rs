//! Saved games.

use temblor_base::{Angles, GamePath, IoError, Name};
use temblor_protocol::{EntityState, ServerMessage};
use temblor_quakec::Entity;
use temblor_server::Var;
use temblor_server::{Arrival, Refusal, Restore, ServerError};
use temblor_shared::SharedVar;
use temblor_storage::Destination;
use temblor_testkit::damaged_copies;

use crate::rig::{PLAYER, Rig, TEST_PROGS, hall_with};
use crate::{HALL, probe};

const PATH: &str = "id1/a.sav";

impl Rig {
    fn try_save(&mut self) -> Result<Result<(), IoError>, Refusal> {
        self.with(|server, a, c| server.save(a, c, Destination::new(PATH.as_bytes())))
    }

    fn save(&mut self) -> String {
        assert_eq!(self.try_save(), Ok(Ok(())));
        // Loading works these two out afresh.
        let text = String::from_utf8_lossy(self.platform.get(PATH).unwrap());
        text.split_inclusive('\n').filter(|line| !line.starts_with("\"absm")).collect()
    }

    fn begin_saved(&mut self, part: Restore) -> Result<(), ServerError> {
        let path = GamePath::new(Name::truncated(b"id1"), &[b"a.sav"]);
        self.with(|server, a, c| server.begin_saved_game(a, c, path, part))
    }

    /// Loads a save and joins it while time stands still, and gives the progress after each step.
    fn restore(&mut self, text: impl Into<Vec<u8>>) -> Result<Vec<f32>, ServerError> {
        self.platform.put(PATH, text);
        self.begin_saved(Restore::Everything)?;
        let steps = self.finish_loading()?;
        self.frozen = true;
        let joined = (0..4).try_for_each(|_| self.try_tick());
        self.frozen = false;
        joined.map(|()| steps)
    }
}

/// A save as other engines and earlier releases write it.
fn without_note(save: &str) -> String {
    save.split_inclusive('\n').filter(|line| !line.starts_with("//")).collect()
}

/// A level that has changed since it spawned: it has a rune, a gap and a rocket in flight.
fn eventful() -> Rig {
    let mut rig = Rig::new();
    rig.exec("skill 2");
    let entities = [
        probe("AddRune", r#"message "two\nlines \\ {" wait 0.25 movedir "0 -1.5 0""#),
        probe("Vanish", ""),
        probe("Vanish", ""),
        "{ classname light style 33 spawnflags 1 } { classname monster_army origin \"100 100 24\" }".into(),
    ];
    rig.enter_hall(HALL, &entities.concat()).unwrap();
    rig.wish.angles = Angles::new(-45.0, 90.0, 0.0);
    rig.run(14);
    rig.exec("give h 70; impulse 7");
    rig.run(2);
    rig
}

#[test]
fn a_save_has_the_lines_and_blocks_of_version_5() {
    let mut rig = eventful();
    let (hash, text) = (rig.hash(), rig.save());
    assert_eq!(rig.hash(), hash);
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(
        lines[..4],
        ["5", "______________________kills:__0/__1____", "100.000000", "25.000000"]
    );
    // The level began at 1, and has had three ticks of 0.1 s and nineteen of 1/60.
    assert_eq!(lines[18..22], ["2", "hall", "1.616667", "m"]);
    assert_eq!(
        (lines[21 + 33], lines[21 + 63], lines[21 + 64]),
        ("a", "m", "// Temblor's note, version 1")
    );
    for part in [
        "\"serverflags\" \"1.000000\"\n",
        "\"next_map\" \"\"\n",
        "\"think\" \"AddRune\"\n",
        "\"owner\" \"1\"\n",
        "\"movedir\" \"0.000000 -1.500000 0.000000\"\n\"message\" \"two\nlines \\\\ {\"\n",
        "}\n{\n}\n{\n",
    ] {
        assert!(text.contains(part), "{part}");
    }
    for absent in ["origin_x", "\"frags\"", "v_forward", "StartFrame"] {
        assert!(!text.contains(absent), "{absent}");
    }
}

#[test]
fn a_loaded_game_is_saved_as_it_was_and_its_player_is_not_put_in_again() {
    let mut rig = eventful();
    let text = rig.save();
    rig.exec("skill 0; deathmatch 1");
    rig.enter("start", Arrival::NewGame).unwrap();
    rig.restore(&*text).unwrap();
    assert_eq!((rig.save(), rig.player().health), (text, 70.0));
    assert_eq!(
        [SharedVar::Skill.id(), Var::Deathmatch.id()].map(|var| rig.console.vars.number(var)),
        [2.0, 0.0]
    );
    assert_eq!(rig.wish.angles, Angles::new(-45.0, 90.0, 0.0));
    assert!(rig.heard().contains(&ServerMessage::LightStyle { index: 33, pattern: b"a" }));
    assert_eq!(rig.platform.open_files(), 0);
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    let mut rig = eventful();
    let text = rig.save();
    let play = |rig: &mut Rig| {
        rig.wish.forward = 400;
        rig.run(60);
        (rig.player().origin, rig.player().health)
    };
    let (origin, health) = play(&mut rig);
    rig.restore(text).unwrap();
    let again = play(&mut rig);
    assert!((again.0 - origin).length() < 0.01 && (again.1 - health).abs() < 0.01);
}

#[test]
fn runes_and_what_the_player_came_with_survive_a_load_and_a_restart() {
    let mut rig = eventful();
    rig.exec("changelevel hall; give h 5");
    let text = rig.save();
    rig.enter("start", Arrival::NewGame).unwrap();
    rig.restore(text).unwrap();
    rig.exec("restart");
    assert_eq!((rig.vm(|vm| vm.globals().serverflags), rig.player().health), (1.0, 70.0));
}

#[test]
fn loading_touches_nothing_and_a_player_who_never_moved_faces_as_the_level_says() {
    let mut rig = Rig::new();
    rig.frozen = true;
    let trigger = r#"{ classname probe netname pad solid 1 touch SayTouch mins "-999 -999 0" maxs "0 999 99" }"#;
    rig.enter_hall(&format!("{HALL}\" angle \"90"), trigger).unwrap();
    rig.vm(|vm| vm[PLAYER].v_angle = Angles::ZERO);
    let text = rig.save();
    rig.wish.angles = Angles::ZERO;
    rig.restore(text).unwrap();
    assert_eq!((rig.printed(), rig.wish.angles.yaw), (String::new(), 90.0));
    rig.run(1);
    assert_eq!(rig.printed(), "pad player\n");
}

#[test]
fn a_save_with_far_more_entities_than_its_level_loads_in_steps() {
    let mut rig = eventful();
    let extra = "{\n\"classname\" \"a crowd of things with a name that is rather long\"\n}\n";
    let text = rig.save() + &extra.repeat(5000);
    let steps = rig.restore(text).unwrap();
    assert!(steps.is_sorted() && steps.len() > 5000 * extra.len() / (16 * 1024));
    assert_eq!(rig.all("a crowd of things with a name that is rather long").len(), 5000);
}

#[test]
fn an_entity_beyond_the_saves_last_has_no_baseline_that_the_client_lacks() {
    let mut rig =
        Rig::hall(HALL, r#"{ classname probe model progs/missile.mdl origin "-300 0 30" }"#);
    let text = rig.save();
    rig.restore(&text[..text.rfind('{').unwrap()]).unwrap();
    rig.exec("impulse 7");
    rig.run(2);
    let update = rig.heard().into_iter().find_map(|message| match message {
        ServerMessage::Entity(update) if update.entity == 3 => Some(update),
        _ => None,
    });
    assert_ne!(update.unwrap().apply(&EntityState::default()).model, 0);
    assert_eq!(rig.fields(Entity(3)).owner, PLAYER);
}

#[test]
fn the_forms_that_other_engines_and_editors_write_are_read() {
    let mut rig = eventful();
    let text = rig.save();
    for form in [
        without_note(&text),
        text.replace("version 1\n// map ", "version 2\n// map 1"),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}\n\n"),
        text.replace("\n2\nhall\n", "\n2.000000\nhall\n"),
        text.replace("\"health\" \"70.000000\"", "\t\"health\"  \"70\" \"modelflags\" \"1\""),
        format!("{text}/*\n// QSS\nsv.model_precache 1 \"maps/hall.bsp\" {{ **/\n// end"),
    ] {
        rig.restore(form).unwrap();
        assert_eq!(rig.save(), text);
    }
}

#[test]
fn a_save_that_cannot_begin_is_named_and_the_game_goes_on() {
    let mut rig = eventful();
    let (hash, text) = (rig.hash(), rig.save());
    for (damaged, error) in [
        (String::new(), "id1/a.sav is not a saved game."),
        (
            text.replacen('5', "6", 1),
            "id1/a.sav is a save of version 6, and Temblor reads version 5.",
        ),
        (
            text.replace("1.616667", "1,616667"),
            "id1/a.sav is damaged: line 21 should have a number.",
        ),
        (
            without_note(&text).replacen('{', "[", 1),
            "id1/a.sav is damaged: line 86 should have a {.",
        ),
        (text[..text.len() - 20].into(), "id1/a.sav is cut short."),
        (text[..=text.find('}').unwrap()].into(), "id1/a.sav is cut short."),
        (text.clone() + &"{}".repeat(8192), "id1/a.sav holds more than a level can."),
        (text.replace("\nhall\n", "\nabsent\n"), "maps/absent.bsp is missing."),
    ] {
        assert_eq!(rig.restore(damaged).unwrap_err().to_string(), error);
        assert_eq!((rig.hash(), rig.platform.open_files()), (hash, 0));
    }
}

#[test]
fn a_value_that_the_game_cannot_take_is_an_error_with_its_line() {
    let mut rig = eventful();
    let text = rig.save();
    for (good, bad, error) in [
        ("\"70.000000\"", "\"70,5\"", "is damaged: line # should have a number"),
        (" -1.500000 ", " ", "is damaged: line # should have three numbers"),
        ("AddRune", "Other", "was saved with another progs.dat: this one lacks what line # names"),
        ("\"owner\" \"1\"", "\"owner\" \"99\"", "is cut short"),
    ] {
        let line = text[..text.find(good).unwrap()].lines().count();
        let found = rig.restore(text.replace(good, bad)).unwrap_err().to_string();
        assert_eq!(found, format!("{PATH} {}.", error.replace('#', &line.to_string())));
    }
}

#[test]
fn a_damaged_save_is_refused_or_plays_without_a_panic() {
    let mut rig = eventful();
    let text = rig.save();
    let play = |copy| rig.restore(copy).and_then(|_| (0..5).try_for_each(|_| rig.try_tick()));
    let refused =
        damaged_copies(text.as_bytes()).take(300).map(play).filter(Result::is_err).count();
    assert!((100..300).contains(&refused), "{refused}");
}

#[test]
fn there_is_no_saving_without_a_game_or_dead_or_in_a_deathmatch() {
    let mut rig = Rig::new();
    assert_eq!(rig.try_save(), Err(Refusal::NoGame));
    rig.enter_hall(HALL, "").unwrap();
    rig.exec("give h 0");
    assert_eq!(rig.try_save(), Err(Refusal::Dead));
    rig.exec("deathmatch 1; restart");
    assert_eq!((rig.try_save(), rig.platform.get(PATH)), (Err(Refusal::Deathmatch), None));
}

#[test]
fn a_save_that_fails_leaves_the_last_one_to_load() {
    let mut rig = eventful();
    let text = rig.save();
    // It is written, and then there are two renames.
    for cut in 0..3 {
        rig.run(1);
        rig.platform.changes_left = Some(cut);
        assert_eq!(rig.try_save(), Ok(Err(IoError::Denied)));
        rig.begin_saved(Restore::Everything).unwrap();
        rig.finish_loading().unwrap();
        rig.frozen = true;
        rig.run(4);
        (rig.frozen, rig.platform.changes_left) = (false, None);
        assert_eq!(rig.save(), text);
    }
    rig.platform.changes_left = Some(3);
    assert_eq!(rig.try_save(), Ok(Ok(())));
}

/// The test game with each of some names changed to another of its length.
fn progs_with(changes: &[(&str, &str)]) -> Vec<u8> {
    let change =
        |name| changes.iter().find(|it| it.0.as_bytes() == name).map_or(name, |it| it.1.as_bytes());
    TEST_PROGS.split(|&byte| byte == 0).map(change).collect::<Vec<_>>().join(&0)
}

#[test]
fn models_are_matched_by_name_after_the_games_code_has_changed() {
    const MISSILE: &str = "progs/missile.mdl";
    const GRENADE: &str = "progs/grenade.mdl";
    // The game gets a global that holds a model's number, as id's has for the player's eyes.
    let global = ("tally_ends", "modelindex");
    let mut rig = Rig::new();
    rig.platform.put("id1/progs.dat", progs_with(&[global]));
    let entities = format!("{{ classname probe model {MISSILE} }} {{ classname probe model *4 }}");
    rig.enter_hall(HALL, &entities).unwrap();
    let numbers = |rig: &mut Rig| [3, 4].map(|it| rig.fields(Entity(it)).modelindex);
    let [missile, block] = numbers(&mut rig);
    let pair = |number: f32| format!("\"modelindex\" \"{number:.6}\"");
    let text = rig.save().replacen(&pair(0.0), &pair(missile), 1);

    // The grenade is precached straight after the missile.
    rig.platform
        .put("id1/progs.dat", progs_with(&[global, (MISSILE, GRENADE), (GRENADE, MISSILE)]));
    rig.restore(&*text).unwrap();
    assert_eq!(numbers(&mut rig), [missile + 1.0, block]);
    assert!(rig.save().split('}').next().unwrap().contains(&pair(missile + 1.0)));
}

#[test]
fn a_model_that_the_game_has_dropped_is_kept_while_its_file_is_and_is_never_another() {
    let mut rig = Rig::hall(HALL, "");
    rig.exec("impulse 7");
    rig.run(2);
    let (text, before) = (rig.save(), rig.fields(Entity(3)).modelindex);
    assert!(text.contains(&format!("// {before} progs/missile.mdl\n")));
    rig.platform
        .put("id1/progs/missil2.mdl", rig.platform.get("id1/progs/missile.mdl").unwrap().to_vec());
    rig.platform.put("id1/progs.dat", progs_with(&[("progs/missile.mdl", "progs/missil2.mdl")]));
    rig.restore(&*text).unwrap();
    let after = rig.fields(Entity(3)).modelindex;
    assert!(rig.save().contains(&format!("// {after} progs/missile.mdl\n")));
    rig.restore(text.replace("progs/missile.mdl", "progs/gone.mdl")).unwrap();
    assert_eq!(rig.fields(Entity(3)).modelindex, 0.0);
}

#[test]
fn a_save_of_a_level_that_has_changed_gives_only_the_players_things_and_runes() {
    let mut rig = eventful();
    let text = rig.save();
    rig.platform
        .put("id1/maps/hall.bsp", hall_with("{ classname info_player_start origin \"-99 0 24\" }"));
    let error = rig.restore(text).unwrap_err().to_string();
    assert_eq!(error, "id1/a.sav was saved in a level that has changed since.");
    rig.exec("skill 0");
    rig.begin_saved(Restore::Inventory).unwrap();
    rig.finish_loading().unwrap();
    rig.run(6);
    assert_eq!((rig.player().health, rig.player().origin.x), (70.0, -99.0));
    assert_eq!(
        (rig.vm(|vm| vm.globals().serverflags), rig.console.vars.number(SharedVar::Skill)),
        (1.0, 2.0)
    );
}

#[test]
fn a_save_takes_no_more_memory_than_its_level_did_however_many_empty_slots_it_has() {
    let mut rig = eventful();
    let taken = |rig: &mut Rig| {
        rig.with(|_, assets, _| assets.library.memory.needed_for(&Default::default()))
    };
    let (before, text) = (taken(&mut rig), rig.save() + &"{\n}\n".repeat(1000));
    rig.restore(text).unwrap();
    assert_eq!(taken(&mut rig), before);
}
