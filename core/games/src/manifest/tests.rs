extern crate std;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use temblor_base::Random;
use temblor_console::Console;

use super::*;

const SAMPLE: &str = "// Temblor manifest, version 1
variable gore 1 kept \"How much there is\"
menu newgame \"Caf\u{e9} - it's open\"
slider \"Gore level\" gore \"Less or more\" -0.5 2 0.25
action Hook \"impulse 30\"
";

fn over_quakes(file: &[u8]) -> Result<Manifest, ManifestError> {
    let mut manifest = Manifest::new();
    manifest.start_from(None);
    manifest.add(file, Layer::Folder).map(|()| manifest)
}

fn refusal(file: &str) -> String {
    over_quakes(file.as_bytes()).err().expect("it is wrong").to_string()
}

#[test]
fn the_built_in_manifests_are_right_and_leave_room_for_a_changed_copy() {
    for game in built_in::GAMES {
        let mut manifest = Manifest::new();
        assert_eq!(manifest.add(QUAKES.as_bytes(), Layer::Quake), Ok(()));
        assert_eq!(manifest.add(game.manifest.as_bytes(), Layer::BuiltIn), Ok(()));
        assert_eq!(manifest.add(game.manifest.as_bytes(), Layer::Folder), Ok(()));
        assert_eq!(manifest.declare_variables(&mut Console::new(&[]).vars), Ok(()));
    }
}

#[test]
fn a_manifest_means_the_same_however_it_was_saved() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
    };
    let curled = SAMPLE.replace(" \"", " \u{201c}").replace('"', "\u{201d}");
    let texts = [
        SAMPLE.into(),
        SAMPLE.trim_end().into(),
        SAMPLE.split_once('\n').unwrap().1.into(),
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', " \t// A comment\n\n\t"),
        SAMPLE.replace("slider", "Slider").replace("kept", "KEPT").replace("0.", "0,"),
        SAMPLE.replace('\u{e9}', "e\u{301}").replace(' ', "\u{a0}"),
        curled.replace('\'', "\u{2019}").replace(" - ", " \u{2013} ").replace('-', "\u{2212}"),
    ];
    let latin = SAMPLE.chars().map(|letter| letter as u8).collect();
    let others = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin];
    for file in texts.map(String::into_bytes).into_iter().chain(others) {
        let manifest = over_quakes(&file).unwrap();
        let menus = manifest.menus(Conditions::MET);
        assert_eq!(menus.heading(PageName::NewGame), (None, "Cafe - it's open"));
        let rows: Vec<_> = menus.rows(PageName::NewGame).map(|it| (it.label, it.effect)).collect();
        assert_eq!(rows, [("Gore level", Effect::Slider("gore", "Less or more", [-50, 200, 25]))]);
        assert!(menus.actions().eq([Action { label: "Hook", command: "impulse 30" }]));
    }
}

#[test]
fn what_a_manifest_leaves_out_is_quakes_and_only_its_own_rows_are_distrusted() {
    let manifest = over_quakes(SAMPLE.as_bytes()).unwrap();
    let makers =
        |page| Vec::from_iter(manifest.menus(Conditions::MET).rows(page).map(|row| row.maker));
    assert_eq!(makers(PageName::SinglePlayer), [Source::Player; 5]);
    assert_eq!(makers(PageName::NewGame), [Source::Config]);
    assert_eq!(
        manifest
            .menus(Conditions { uses_own_menus: false, ..Conditions::MET })
            .heading(PageName::NewGame)
            .1,
        "Skill"
    );
    assert!(manifest.has(Extension::WeaponWheel) && !manifest.has(Extension::GoldSrcMaps));
}

#[test]
fn no_built_in_manifest_has_a_mistake() {
    for game in crate::built_in::GAMES {
        let mut manifest = Manifest::new();
        assert!(manifest.add(QUAKES.as_bytes(), Layer::Quake).is_ok());
        let mistake = manifest.add(game.manifest.as_bytes(), Layer::BuiltIn).err();
        assert_eq!(mistake.map(|it| it.to_string()), None);
    }
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let variables: String = (0..25).map(|it| format!("variable v{it} 0 temp a\n")).collect();
    for (file, expected) in [
        ("\r\n\r\ntitel a", "line 3 starts with no word"),
        ("title My mod", "line 1 has too many words"),
        ("action Fire \"save s0\"", "line 1 has an action that is no"),
        ("action Fire \"+attack; resetcfg\"", "line 1 has an action that is no"),
        ("begin Go", "line 1 is a row, but comes before any menu"),
        ("menu main a\nchoice Blood autosave a Off On", "line 2 sets a variable that no line"),
        ("variable a 0 temp a\nmenu main a\nslider a a a 1 1 1", "line 3 needs from 1 to 1000"),
        ("variable a 0 temp a\nmenu main a\nslider a a a 0 1,000 1", "line 3 needs a number"),
        (&format!("menu main a\n{}", "begin a\n".repeat(14)), "line 15 is a row that its menu"),
        (&variables, "line 25 declares a variable after"),
        (&"help a\n".repeat(200), "is more than a manifest has room for"),
        ("// Temblor manifest, version 2\nnovelty", "is of version 2, which needs a newer"),
    ] {
        assert!(refusal(file).contains(expected), "{}", refusal(file));
    }
}

#[test]
fn a_damaged_manifest_is_refused_or_has_only_rows_that_can_be_read_back() {
    let (mut random, mut accepted) = (Random::new(1), 0);
    for _ in 0..300 {
        let mut file = built_in::GAMES[0].manifest.as_bytes().to_vec();
        let place = random.below(file.len() as u32) as usize;
        file.splice(place..=place, vec![random.below(256) as u8; random.below(3) as usize]);
        if let Ok(manifest) = over_quakes(&file) {
            assert!(manifest.lines.iter().all(|line| manifest.statement(line).is_some()));
            accepted += 1;
        }
    }
    assert!((1..300).contains(&accepted), "{accepted}");
}
