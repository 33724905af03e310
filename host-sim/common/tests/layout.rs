//! What is taken from each kind of folder that players have.

use temblor_host::layout::{Found, Kind, Plan};

/// Each copy as `from > to`, and the notes. A level whose name has `hl_` in it is GoldSrc's.
fn plan(paths: &str) -> (Vec<String>, String) {
    let found = |path: &str| {
        let version: u32 = if path.contains("hl_") && Found::needs_start(path) { 30 } else { 29 };
        Found { path: path.into(), start: version.to_le_bytes() }
    };
    let files: Vec<_> = paths.split_whitespace().map(found).collect();
    let plan = Plan::of(&files);
    let copies = plan.items.iter().map(|item| format!("{} > {}", files[item.from].path, item.to));
    (copies.collect(), plan.notes.join("\n"))
}

#[test]
fn steams_original_is_taken_with_the_remasters_music() {
    let (copies, notes) = plan(
        "Quake/rerelease/id1/pak0.pak Quake/rerelease/id1/music/track02.ogg
         Quake/rerelease/mg1/pak0.pak Quake/rerelease/QuakeEX.kpf Quake/Winquake.exe
         Quake/Id1/PAK0.PAK Quake/Id1/PAK1.PAK Quake/Id1/glquake/ogre.ms2 Quake/hipnotic/pak0.pak
         Quake/rerelease/hipnotic/pak0.pak Quake/qw/pak0.pak",
    );
    let wanted = [
        "Quake/hipnotic/pak0.pak > hipnotic/pak0.pak",
        "Quake/rerelease/id1/music/track02.ogg > id1/music/track02.ogg",
        "Quake/Id1/PAK0.PAK > id1/pak0.pak",
        "Quake/Id1/PAK1.PAK > id1/pak1.pak",
    ];
    assert_eq!(copies, wanted);
    assert!(notes.contains("rerelease/mg1 is left out: it needs the 2021 release"), "{notes}");
    assert!(!notes.contains("This is the 2021"), "{notes}");
}

#[test]
fn the_original_wins_even_from_a_deeper_folder() {
    let (copies, _) = plan("Q/QuakeEX.kpf Q/id1/pak0.pak Q/Original/Id1/pak0.pak Q/game.gog");
    assert_eq!(copies, ["Q/Original/Id1/pak0.pak > id1/pak0.pak"]);
}

#[test]
fn the_remaster_alone_is_taken_with_a_warning() {
    let (copies, notes) = plan("rerelease/id1/pak0.pak rerelease/dopa/pak0.pak");
    assert_eq!(copies.len(), 2);
    assert!(notes.starts_with("This is the 2021 release"), "{notes}");
}

#[test]
fn half_life_lends_only_its_maps_wads_and_skies() {
    let (copies, notes) = plan(
        "HL/valve/halflife.wad HL/valve/gfx.wad HL/valve/config.cfg HL/valve/sound/a.wav
         HL/valve/models/a.mdl HL/cstrike/maps/hl_a.bsp HL/cstrike/maps/hl_a.nav
         HL/cstrike/gfx/env/DesUp.tga HL/cstrike/overviews/a.bmp HL/tfc/maps/hl_c.bsp
         HL/cstrike_downloads/maps/hl_a.bsp HL/cstrike_downloads/maps/hl_b.bsp",
    );
    let wanted = [
        "HL/cstrike/gfx/env/DesUp.tga > cstrike/gfx/env/desup.tga",
        "HL/cstrike/maps/hl_a.bsp > cstrike/maps/hl_a.bsp",
        "HL/cstrike_downloads/maps/hl_b.bsp > cstrike/maps/hl_b.bsp",
        "HL/valve/halflife.wad > valve/halflife.wad",
    ];
    assert_eq!(copies, wanted);
    assert!(notes.starts_with("hl/tfc is left out"), "{notes}");
}

#[test]
fn bare_files_go_to_the_game_that_they_are_for() {
    assert_eq!(plan("PAK1.PAK notes.txt").0, ["PAK1.PAK > id1/pak1.pak"]);
    assert_eq!(plan("dm.bsp").0, ["dm.bsp > id1/maps/dm.bsp"]);
    assert_eq!(plan("music/track02.mp3").0, ["music/track02.mp3 > id1/music/track02.mp3"]);
    assert_eq!(plan("cs.wad").0, ["cs.wad > strike/cs.wad"]);
    let wanted = ["pack/a.wad > strike/a.wad", "pack/hl_a.bsp > strike/maps/hl_a.bsp"];
    assert_eq!(plan("pack/hl_a.bsp pack/a.wad pack/gfx.wad pack/pak0.pak").0, wanted);
}

#[test]
fn a_mod_keeps_its_name_and_leaves_its_sources_and_litter_behind() {
    let (copies, _) = plan(
        "Mod/progs.dat Mod/src/progs.dat Mod/src/ai.qc Mod/cooked/data.bin Mod/._pak0.pak
         Mod/music/a.ogg Mod/music/a.mp3 Mod/pak007.pak",
    );
    assert_eq!(copies, ["Mod/music/a.mp3 > mod/music/a.mp3", "Mod/progs.dat > mod/progs.dat"]);
}

#[test]
fn another_engines_game_and_a_stray_pak_are_no_mods() {
    let (copies, _) = plan("all/pak0.pak all/Quake/id1/pak0.pak all/Quake2/baseq2/pak0.pak");
    assert_eq!(copies, ["all/Quake/id1/pak0.pak > id1/pak0.pak"]);
    assert!(plan("Pictures/cat.bmp Pictures/music/a.mp3").0.is_empty());
}

#[test]
fn saves_and_settings_are_personal() {
    let names = ["id1/autoexec.cfg", "id1/config.cfg", "id1/default.cfg", "id1/s0.sav"];
    let plan = Plan::of(&names.map(|path| Found { path: path.into(), start: [0; 4] }));
    let kinds: Vec<_> = plan.items.iter().map(|item| item.kind).collect();
    assert_eq!(kinds, [Kind::Personal, Kind::Personal, Kind::Data, Kind::Personal]);
}

#[test]
fn a_bare_pak_is_a_stray_and_a_bare_save_of_tower_is_towers() {
    let files = [("a.sav", b"Temb"), ("b.sav", b"5\nTh"), ("pak0.pak", b"PACK")];
    let plan = Plan::of(&files.map(|(path, &start)| Found { path: path.into(), start }));
    let items = Vec::from_iter(plan.items.iter().map(|item| (&*item.to, item.kind)));
    let saves = ["id1/b.sav", "tower/a.sav"].map(|to| (to, Kind::Personal));
    assert_eq!(items, [saves[0], ("id1/pak0.pak", Kind::Stray), saves[1]]);
}

#[test]
fn of_two_mods_with_one_name_only_one_is_taken() {
    for other in ["all/more/mod", "all/mod"] {
        let (copies, notes) =
            plan(&format!("all/Mod/progs.dat {other}/pak0.pak {other}/music/track02.mp3"));
        assert_eq!(copies, ["all/Mod/progs.dat > mod/progs.dat"]);
        assert_eq!(notes, format!("{other} is left out: another mod has its name."));
    }
}

fn plan_of(paths: &[&str]) -> Plan {
    Plan::of(&Vec::from_iter(paths.iter().map(|&path| Found { path: path.into(), start: [0; 4] })))
}

#[test]
fn a_file_with_its_game_in_its_name_goes_there_from_any_folder_and_nowhere_else() {
    let plan = plan_of(&[
        "[Strike] s0 (2).sav",
        "Downloads/[my mod] temblor.cfg",
        "[..] a.sav",
        "[strike] pak0.pak",
        "[strike] s0.sav",
    ]);
    let homes = Vec::from_iter(plan.items.iter().map(|item| (&*item.to, item.kind)));
    let wanted = ["id1/[..] a.sav", "my mod/temblor.cfg", "strike/s0.sav"];
    assert_eq!(homes, wanted.map(|to| (to, Kind::Personal)));
    assert_eq!(plan.notes, ["[strike] s0.sav is left out: [Strike] s0 (2).sav has its place."]);
}

#[test]
fn a_folder_holds_a_rival_if_each_has_data_that_the_other_lacks_and_they_share_no_code_or_pak() {
    let has_rival = |new: &str, old: &str| {
        let installed = old.split(' ').map(String::from).collect();
        plan_of(&Vec::from_iter(new.split(' '))).rival(&installed).is_some()
    };
    assert!(has_rival("m/progs.dat", "m/pak0.pak") && has_rival("m/maps/a.bsp", "m/maps/b.bsp"));
    assert!(has_rival("m/progs.dat m/gfx/a.lmp", "m/pak0.pak m/gfx/a.lmp"));
    assert!(has_rival("id1/pak0.pak", "id1/gfx/palette.lmp"));
    assert!(!has_rival("m/pak0.pak m/pak1.pak", "m/pak0.pak m/maps/mine.bsp"));
    assert!(!has_rival("m/progs.dat", "m/s0.sav m/temblor.cfg m/mine.dem other/pak0.pak"));
    assert!(!has_rival("pak1.pak dm.bsp", "id1/pak0.pak"));
    assert!(!has_rival("id1/pak0.pak", "id1/maps/dm.bsp"));
}

#[test]
fn what_is_brought_together_is_all_taken_under_its_real_name() {
    let plan = plan_of(&["pak0 (1).pak", "arena/arena/progs.dat"]);
    let mut places = Vec::from_iter(plan.items.iter().map(|item| &*item.to));
    places.sort_unstable();
    assert_eq!(places, ["arena/progs.dat", "id1/pak0.pak"]);
}
