//! `temblor install`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use temblor_assets::write::pak;
use tempfile::TempDir;

const TEMBLOR: &str = env!("CARGO_BIN_EXE_temblor");
const BASE: &str = "stick/PSP/GAME/Temblor";
const INSTALL: &str = "install stick --from Quake";

/// A folder that has Steam's Quake and an empty stick, and is the home folder too.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        let wanted = ["gfx.wad", "gfx/palette.lmp", "gfx/colormap.lmp", "maps/start.bsp"];
        let mut files = temblor_assets::files();
        files.retain(|(name, _)| wanted.contains(&&name[..]));
        assert_eq!(files.len(), wanted.len());
        desk.put("Quake/Id1/PAK0.PAK", pak(&files));
        desk.put("Quake/Id1/config.cfg", "theirs");
        desk.put("Quake/Id1/s0.sav", "theirs");
        desk.put("Quake/Winquake.exe", "MZ");
        desk.put("Quake/rerelease/id1/pak0.pak", "the remaster");
        desk.put("Quake/rerelease/id1/music/track02.ogg", include_bytes!("tone.ogg"));
        fs::create_dir(desk.path("stick")).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The exit status, and all that was printed.
    fn run(&self, program: &str, arguments: &[&str]) -> (Option<i32>, String) {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.0);
        let output =
            command.env("HOME", self.0.path()).env_remove("XDG_DATA_HOME").output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    fn expect(&self, line: &str, status: i32, words: &str) {
        let (found, printed) = self.run(TEMBLOR, &line.split(' ').collect::<Vec<_>>());
        assert!(found == Some(status) && printed.contains(words), "{found:?}: {printed}");
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn steams_quake_is_copied_and_cooked_and_its_music_converted_only_once() {
    let desk = Desk::new();
    desk.expect(INSTALL, 0, "id1: 1 cooked");
    let names = names_in(&desk.path(BASE).join("id1"));
    assert_eq!(names, ["config.cfg", "cooked", "music", "pak0.pak", "s0.sav"]);
    assert!(desk.read(&format!("{BASE}/id1/pak0.pak")) == desk.read("Quake/Id1/PAK0.PAK"));
    assert!(desk.read(&format!("{BASE}/id1/music/track02.wav")).starts_with(b"RIFF"));
    assert_eq!(names_in(&desk.path("Quake/Id1")), ["PAK0.PAK", "config.cfg", "s0.sav"]);
    desk.expect(INSTALL, 0, "Files copied: 0 (0 B). Up to date: 3.\nid1: 0 cooked, 1 up to date");
}

#[test]
fn saves_and_settings_stay_in_any_case_and_damaged_data_is_replaced_by_force() {
    let desk = Desk::new();
    let (mut damaged, there) = (desk.read("Quake/Id1/PAK0.PAK"), "stick/psp/game/TEMBLOR/ID1");
    damaged[100_000] ^= 1;
    desk.put("Quake/Id1/s1.sav", "theirs");
    desk.put(&format!("{there}/PAK0.PAK"), damaged);
    let own = ["CONFIG.CFG", "S0.SAV", "s1.sav.replaced"];
    own.iter().for_each(|name| desk.put(&format!("{there}/{name}"), "mine"));
    desk.expect(
        &format!("{INSTALL} --no-music --force"),
        0,
        "there already, and stay as they are: 3.",
    );
    assert!(own.iter().all(|name| desk.read(&format!("{there}/{name}")) == b"mine"));
    assert!(desk.read(&format!("{there}/PAK0.PAK")) == desk.read("Quake/Id1/PAK0.PAK"));
    assert_eq!(names_in(&desk.path(there)).len(), own.len() + ["PAK0.PAK", "cooked"].len());
}

#[cfg(unix)]
#[test]
fn a_run_that_is_cut_off_leaves_no_half_file_and_the_next_finishes_it() {
    let desk = Desk::new();
    // The system ends a program whose file outgrows the limit, or fails the write if told to.
    let limited = |start: &str| {
        desk.run("sh", &["-c", &format!("{start} ulimit -f 64; exec \"$0\" {INSTALL}"), TEMBLOR])
    };
    let (status, printed) = limited("trap '' XFSZ;");
    assert!(status == Some(1) && printed.contains("pak0.pak cannot be written"), "{printed}");
    assert_eq!(names_in(&desk.path(BASE)), ["id1"]);
    assert_eq!(limited("ulimit -c 0;").0, None);
    assert_eq!(names_in(&desk.path(BASE).join("id1")), ["config.cfg"]);
    desk.expect(INSTALL, 0, "Files copied: 2");
    assert_eq!(names_in(&desk.path(BASE)), ["id1"]);
}

#[test]
fn a_wrong_folder_is_named_and_nothing_is_written() {
    let desk = Desk::new();
    desk.put("papers/letter.txt", "");
    desk.put("broken/id1/pak0.pak", "PACK");
    desk.expect("install papers --from Quake", 1, "papers is not the root of a Memory Stick");
    desk.expect("install absent --from Quake", 1, "Is the Memory Stick connected?");
    desk.expect("install stick --from papers", 1, "papers has no game in it");
    desk.expect("install stick --from absent", 1, "absent cannot be read");
    desk.expect("install stick --from broken", 1, "pak0.pak is");
    desk.expect("install stick", 2, "needs --from");
    assert!(names_in(&desk.path("stick")).is_empty());
}

#[test]
fn any_folder_on_the_way_to_temblors_stands_for_the_stick() {
    let desk = Desk::new();
    desk.put(&format!("{BASE}/EBOOT.PBP"), "");
    for stick in ["stick/PSP", "stick/PSP/GAME", BASE] {
        let line = format!("install {stick} --from Quake/Id1/PAK0.PAK");
        desk.expect(&line, 0, &format!("Installed in {}", Path::new(BASE).display()));
    }
}

#[test]
fn a_folder_of_another_name_is_temblors_only_if_its_eboot_is() {
    let desk = Desk::new();
    for (title, status, words) in [("Other", 1, "is not the root"), ("Temblor", 0, "Installed")] {
        desk.put("stick/PSP/GAME/Port/EBOOT.PBP", format!("\0PBP\0PSF{title}\0"));
        desk.expect("install stick/PSP/GAME/Port --from Quake", status, words);
    }
}

#[test]
fn a_bare_pak_does_not_replace_quakes() {
    let desk = Desk::new();
    desk.expect(INSTALL, 0, "Installed");
    desk.put("downloads/pak0.pak", pak(&[("progs.dat", "a mod")]));
    desk.expect("install stick --from downloads/pak0.pak", 1, "Put it in a folder");
    assert!(desk.read(&format!("{BASE}/id1/pak0.pak")) == desk.read("Quake/Id1/PAK0.PAK"));
}

#[cfg(target_os = "linux")]
#[test]
fn one_games_pak_replaces_anothers_only_by_force() {
    let desk = Desk::new();
    let (installed, line) = (".local/share/temblor/id1", "install --computer --from Other");
    desk.expect("install --computer --from Quake --no-music", 0, "Installed");
    desk.put("Other/id1/pak0.pak", pak(&temblor_assets::files()));
    desk.put("Other/id1/a.cfg", "comes before the PAK");
    desk.expect(line, 1, "pak0.pak that is there already, so nothing has been copied");
    assert!(desk.read(&format!("{installed}/pak0.pak")) == desk.read("Quake/Id1/PAK0.PAK"));
    assert!(!desk.path(installed).join("a.cfg").exists());
    desk.expect(&format!("{line} --force"), 0, "Files copied: 2");
    assert!(desk.read(&format!("{installed}/pak0.pak")) == desk.read("Other/id1/pak0.pak"));
}

#[test]
fn two_mods_of_one_name_are_not_merged_but_a_mod_gets_its_patch() {
    let desk = Desk::new();
    desk.expect(INSTALL, 0, "Installed");
    desk.put("first/arena/pak0.pak", pak(&[("a.cfg", "first")]));
    desk.put("second/Arena/progs.dat", "second");
    desk.expect("install stick --from first/arena", 0, "Files copied: 1");
    desk.expect("install stick --from second/Arena", 1, "is installed, which has arena/pak0.pak");
    desk.put("first/arena/pak1.pak", pak(&[("a.cfg", "patched")]));
    desk.expect("install stick --from first/arena", 0, "Files copied: 1");
    assert_eq!(names_in(&desk.path(BASE).join("arena")), ["pak0.pak", "pak1.pak"]);
}

#[test]
fn a_loose_save_or_settings_file_goes_to_the_game_that_its_contents_show() {
    let desk = Desk::new();
    desk.expect(INSTALL, 0, "Installed");
    // A mod with Strike's code and a level of its own, and one with other code.
    let progs = fs::read(temblor_testkit::checkout().join("tests/progs/progs.dat")).unwrap();
    desk.expect(&format!("new-mod paint --basedir {BASE}"), 0, "Wrote");
    let files = temblor_assets::files();
    let more = "paint/maps/own.bsp probes/maps/b_shell0.bsp probes/progs/v_shot.mdl \
                probes/maps/b_bh25.bsp probes/progs/player.mdl \
                probes/progs/missile.mdl probes/progs/grenade.mdl";
    for name in more.split(' ') {
        let like = if name.ends_with(".bsp") { "start.bsp" } else { ".mdl" };
        desk.put(
            &format!("{BASE}/{name}"),
            &files.iter().find(|it| it.0.ends_with(like)).unwrap().1,
        );
    }
    desk.put(&format!("{BASE}/probes/progs.dat"), progs);
    for (game, level) in [("strike", "start"), ("paint", "own"), ("probes", "start")] {
        let play = format!("--headless --no-draw --frames 9 --basedir {BASE} --game {game}");
        desk.expect(&format!("{play} +map {level} +wait +wait +save s5"), 0, "");
        let home = desk.path(&format!("{BASE}/{game}/s5.sav"));
        fs::rename(&home, desk.path("s5(1).sav")).unwrap();
        desk.expect("install stick --from s5(1).sav", 0, "Files copied: 1");
        assert!(home.exists(), "{game}");
    }
    for (game, line) in [
        ("strike", "bots \"3\""),
        ("strike", "career1_medals \"31\""),
        ("tower", "tower_detail \"2\""),
        ("tower", "bind PAD_L \"tower_bag\""),
        ("id1", "bind b \"bot_add\""),
        ("id1", "hostname \"match_night; bots\""),
        ("id1", "bind t \"say no bots\""),
        ("id1", "fov \"99\""),
    ] {
        desk.put("temblor.cfg", format!("// Temblor's settings, version 1\n{line}\n"));
        desk.expect("install stick --from temblor.cfg", 0, "Files copied: 1");
        let home = format!("{BASE}/{game}/temblor.cfg");
        assert_eq!(desk.read(&home), desk.read("temblor.cfg"));
        fs::remove_file(desk.path(&home)).unwrap();
    }
    desk.put("temblor.cfg", "// Zoë's\r// Temblor's settings, version 1\rtower_detail 2\r");
    desk.expect("install stick --from temblor.cfg", 0, "Files copied: 1");
    assert_eq!(desk.read(&format!("{BASE}/tower/temblor.cfg")), desk.read("temblor.cfg"));
}

#[test]
fn finding_the_places_of_files_takes_time_in_proportion_to_their_number() {
    let time = |count: u32| {
        let desk = Desk::new();
        for number in 0..count {
            desk.put(&format!("{BASE}/id1/sound/old{number}.wav"), "");
            desk.put(&format!("Quake/Id1/sound/new{number}.wav"), "");
        }
        // The last file ends the run before the copying, whose time is the disk's.
        desk.put(&format!("{BASE}/id1/z.cfg"), "one");
        desk.put("Quake/Id1/z.cfg", "another");
        let once = |_| {
            let began = std::time::Instant::now();
            desk.expect(INSTALL, 1, "z.cfg that is there already");
            began.elapsed()
        };
        (0..3).map(once).min().unwrap()
    };
    // Sixteen times the files would take 256 times as long if each had its folder read.
    let [few, many] = [250, 4000].map(time);
    assert!(many < 64 * few, "{few:?}, and then {many:?}");
}

#[test]
fn a_damaged_track_is_named_and_the_next_is_converted() {
    let desk = Desk::new();
    desk.put("Quake/rerelease/id1/music/track01.ogg", "OggS");
    desk.expect(INSTALL, 1, "track01.ogg cannot be converted");
    assert!(desk.path(&format!("{BASE}/id1/music/track02.wav")).exists());
}

#[cfg(target_os = "linux")]
#[test]
fn goldsrc_maps_for_this_computer_are_cooked_and_play_with_no_basedir() {
    let Some(data) = temblor_testkit::shared_data() else { return };
    let desk = Desk::new();
    let shared = |name: &str| fs::read(data.join("goldsrc").join(name)).unwrap();
    desk.put("Half-Life/cstrike/maps/hl_lqdm1.bsp", shared("hl_lqdm1.bsp"));
    desk.put("Half-Life/valve/LQ_HL.WAD", shared("lq_hl.wad"));
    desk.put("Half-Life/valve/sound/unused.wav", "");
    desk.expect("install --computer --from Half-Life", 0, "cstrike: 1 cooked");
    assert_eq!(names_in(&desk.path(".local/share/temblor/valve")), ["lq_hl.wad"]);
    desk.expect("--headless --no-draw --frames 1 +map hl_lqdm1", 0, "");
}

#[test]
fn a_mods_zip_is_installed_with_its_maps_companions_and_its_troubles_are_said_once() {
    let desk = Desk::new();
    desk.put("Quake/Id1/pak1.pak", temblor_assets::pak());
    desk.expect("install stick --from Quake --no-music", 0, "Installed in");
    let mut zip = zip::ZipWriter::new(fs::File::create(desk.path("jam.zip")).unwrap());
    let files = ["jam/progs.dat", "jam/maps/start.ent", "jam/gfx/env/a_up.png", "jam/jam.def"];
    for name in files.into_iter().chain(["../outside.cfg"]) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        let text = if name.ends_with(".ent") { "{ classname worldspawn }" } else { "junk" };
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let (status, printed) = desk.run(TEMBLOR, &["install", "stick", "--from", "jam.zip"]);
    assert!(status == Some(0) && printed.contains("jam.def"), "{printed}");
    assert_eq!(printed.matches("progs.dat is ").count(), 1, "{printed}");
    assert_eq!(files.map(|name| desk.path(BASE).join(name).exists()), [true, true, true, false]);
    assert_eq!(names_in(&desk.path(BASE)), ["id1", "jam"]);
}

#[test]
fn a_mod_is_said_to_need_quake_unless_it_is_derived_from_strike() {
    for (marker, needs_quake) in [("mod/autoexec.cfg", true), ("mod/Match.cfg", false)] {
        let desk = Desk::new();
        desk.put("mod/progs.dat", "junk");
        desk.put(marker, "");
        let (_, printed) = desk.run(TEMBLOR, &["install", "stick", "--from", "mod"]);
        assert!(printed.contains("Files copied: 2"), "{printed}");
        assert_eq!(printed.contains("need Quake"), needs_quake, "{printed}");
    }
}
