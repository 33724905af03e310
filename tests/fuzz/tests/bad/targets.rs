//! Each fuzz target for a moment, on the same inputs in every run.

use temblor_base::Random;
use temblor_fuzz::TARGETS;
use temblor_testkit::pick;

/// Plays a target's first seed, which must work, and then so many damaged seeds.
fn try_target(name: &str, inputs: usize) {
    let target = TARGETS.iter().find(|target| target.name == name).unwrap();
    let (seeds, mut random) = ((target.seeds)(), Random::new(1));
    let whole = (target.run)(&seeds[0]);
    assert_eq!(whole.failure, None);
    let mut changed = 0;
    for _ in 0..inputs {
        let mut input = pick(&seeds, &mut random).clone();
        (target.damage)(&mut input, &mut random);
        changed += usize::from(!seeds.contains(&input));
        (target.run)(&input);
    }
    assert!(changed > inputs / 2, "only {changed} inputs were damaged");
}

macro_rules! tests {
    ($($test:ident: $name:literal $inputs:literal,)*) => {
        $(#[test]
        fn $test() {
            try_target($name, $inputs);
        })*

        #[test]
        fn every_target_has_a_test_and_a_program() {
            assert!(TARGETS.iter().map(|target| target.name).eq([$($name),*]));
            $(assert!(include_str!("../../Cargo.toml").contains(concat!("/", $name, ".rs")));)*
        }
    };
}

tests! {
    damaged_archives_and_pictures_are_refused_or_drawn: "art" 60,
    a_damaged_level_is_refused_or_traced_charted_and_drawn: "level" 200,
    damaged_entities_are_refused_or_spawned: "entities" 100,
    a_damaged_model_or_sprite_is_refused_or_drawn: "model" 300,
    a_damaged_sound_is_refused_or_mixed: "sound" 150,
    damaged_progs_are_refused_or_run: "progs" 100,
    no_argument_or_field_makes_a_game_or_a_hud_harm_the_engine: "quakec" 200,
    a_damaged_demo_is_refused_or_played: "demo" 300,
    a_damaged_save_is_refused_or_played: "save" 100,
    a_forged_save_of_tower_is_refused_or_played: "tower" 6,
    no_command_setting_or_tape_harms_the_engine: "text" 40,
    damaged_cooked_files_change_nothing_and_forged_ones_do_no_harm: "cooked" 300,
    the_tools_refuse_or_convert_a_damaged_file: "tools" 40,
    no_packet_harms_a_host_or_a_guest: "packets" 30,
}

#[test]
fn the_seeds_of_packets_play_a_shared_game_through_a_level_change() {
    let target = TARGETS.iter().find(|target| target.name == "packets").unwrap();
    for seed in (target.seeds)() {
        let text = (target.run)(&seed).text();
        let second_level = text.split("ann: hello").nth(1).and_then(|it| it.split_once("-----"));
        assert!(second_level.is_some_and(|(_, rest)| rest.contains("ann: again")), "{text}");
    }
}
