//! `temblor pak`, `export` and `check`, as a shell sees them.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use temblor_assets::write::pak;
use temblor_testkit::{checkout, files_under, required, shared_data};
use tempfile::{TempDir, tempdir};

/// Prints the Khronos validator's errors and warnings, and then the number of files.
const VALIDATE: &str = "
    const [validator, ...files] = process.argv.slice(1);
    (async () => {
        for (const file of files) {
            const report = await require(validator).validateBytes(new Uint8Array(fs.readFileSync(file)));
            report.issues.messages.filter((it) => it.severity < 2).forEach((it) => console.log(file, it));
        }
        console.log(files.length);
    })()";

fn temblor(folder: &TempDir, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_temblor"));
    let Output { status, stdout, stderr } =
        command.args(arguments).current_dir(folder).output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

fn succeeds(folder: &TempDir, arguments: &[&str]) -> String {
    let (status, printed) = temblor(folder, arguments);
    assert_eq!(status, 0, "{arguments:?}: {printed}");
    printed
}

fn put(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
}

fn get(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

/// The built-in game, as loose files in `id1`.
fn loose_game() -> TempDir {
    let folder = tempdir().unwrap();
    temblor_assets::files()
        .iter()
        .for_each(|(name, bytes)| put(&folder, &format!("id1/{name}"), bytes));
    folder
}

#[test]
fn a_pak_survives_create_and_extract_byte_for_byte() {
    let folder = loose_game();
    put(&folder, "id1/empty file", "");
    succeeds(&folder, &["pak", "create", "id1", "a.pak"]);
    succeeds(&folder, &["pak", "extract", "a.pak", "out"]);
    succeeds(&folder, &["pak", "create", "out", "b.pak"]);
    assert!(get(&folder, "a.pak") == get(&folder, "b.pak"));
    for (name, bytes) in temblor_assets::files() {
        assert!(get(&folder, &format!("out/{name}")) == bytes, "{name}");
    }
    assert!(succeeds(&folder, &["pak", "list", "a.pak"]).contains("       768  gfx/palette.lmp\n"));
}

#[test]
fn extraction_stays_in_its_folder_whatever_the_names_say() {
    let folder = tempdir().unwrap();
    let names = [
        "../up",
        "a/../../up",
        "..\\up",
        "/up",
        "c:up",
        "a/.. /up",
        "link/up",
        "",
        "\x1b[2J",
        "good",
    ];
    put(&folder, "bad.pak", pak(&names.map(|name| (name, "new"))));
    put(&folder, "out/other", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), folder.path().join("out/link")).unwrap();
    let (status, printed) = temblor(&folder, &["pak", "extract", "--force", "bad.pak", "out"]);
    assert_eq!((status, get(&folder, "out/good")), (1, b"new".into()));
    assert!(printed.contains("../up is left out") && !printed.contains('\x1b'), "{printed}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn nothing_is_replaced_without_force() {
    let folder = tempdir().unwrap();
    put(&folder, "a.pak", pak(&[("first", "new"), ("second", "new")]));
    put(&folder, "out/second", "old");
    assert_eq!(temblor(&folder, &["pak", "extract", "a.pak", "out"]).0, 1);
    assert_eq!(temblor(&folder, &["pak", "create", "out", "a.pak"]).0, 1);
    assert!(get(&folder, "out/second") == b"old" && !folder.path().join("out/first").exists());
    succeeds(&folder, &["pak", "extract", "a.pak", "out", "--force"]);
    assert_eq!(get(&folder, "out/second"), b"new");
}

#[test]
fn export_replaces_a_file_that_differs_only_by_force_and_else_writes_none() {
    let folder = loose_game();
    for out in ["a.glb", "a.png"] {
        put(&folder, out, "mine");
        let (status, said) = temblor(&folder, &["export", "id1/maps/start.bsp", out]);
        assert!(status == 1 && said.contains("--force") && get(&folder, out) == b"mine", "{said}");
        succeeds(&folder, &["export", "--force", "id1/maps/start.bsp", out]);
        assert!(get(&folder, out) != b"mine");
        succeeds(&folder, &["export", "id1/maps/start.bsp", out]);
    }
    succeeds(&folder, &["export", "id1/gfx.wad", "art"]);
    let pictures = files_under(&folder.path().join("art"), "png");
    pictures.iter().for_each(|picture| fs::remove_file(picture).unwrap());
    fs::write(&pictures[pictures.len() / 2], "retouched").unwrap();
    assert_eq!(temblor(&folder, &["export", "id1/gfx.wad", "art"]).0, 1);
    assert_eq!(fs::read_dir(folder.path().join("art")).unwrap().count(), 1);
}

#[test]
fn a_pak_has_none_of_what_playing_leaves_in_its_folder() {
    let folder = tempdir().unwrap();
    let own = "S0.SAV s1.sav.replaced .temblor-a.unfinished Cooked/data.bin temblor.cfg config.cfg \
               qconsole.log temblor0007.png";
    let games = ["autoexec.cfg", "demo1.dem", "gfx/logo.png", "progs.dat"];
    own.split(' ').chain(games).for_each(|name| put(&folder, &format!("mod/{name}"), ""));
    assert!(succeeds(&folder, &["pak", "create", "mod", "a.pak"]).contains("S0.SAV is left out"));
    let listed = succeeds(&folder, &["pak", "list", "a.pak"]);
    assert_eq!(Vec::from_iter(listed.lines().filter_map(|it| it.rsplit(' ').next())), games);
}

#[cfg(unix)]
#[test]
fn a_new_mod_that_fails_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$0\" new-mod paint";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_temblor")]).current_dir(&folder);
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
    assert_eq!(temblor(&folder, &["new-mod", "paint", "--basedir", "absent"]).0, 1);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

struct Glb(Value, Vec<u8>);

impl Glb {
    fn of(folder: &TempDir, file: &str) -> Self {
        succeeds(folder, &["export", "--force", file, "out.glb"]);
        let bytes = get(folder, "out.glb");
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self(serde_json::from_slice(&bytes[20..end]).unwrap(), bytes[end + 8..].into())
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.0[list][index.as_u64().unwrap() as usize]
    }

    fn triples<T: bytemuck::Pod>(&self, accessor: &Value) -> Vec<[T; 3]> {
        let view = self.item("bufferViews", &self.item("accessors", accessor)["bufferView"]);
        let [start, len] =
            ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        self.1[start..][..len].chunks(12).map(bytemuck::pod_read_unaligned).collect()
    }

    fn named(&self, list: &str, name: &str) -> &Value {
        self.0[list].as_array().unwrap().iter().find(|item| item["name"] == name).expect(name)
    }

    /// How many times a mesh winds around a point, after checking that it is closed.
    fn winding(&self, mesh: &str, point: [f32; 3]) -> f32 {
        let primitive = &self.named("meshes", mesh)["primitives"][0];
        let corners = self.triples::<f32>(&primitive["attributes"]["POSITION"]);
        let (mut edges, mut angle) = (HashMap::new(), 0.0);
        for triangle @ [i, j, k] in self.triples::<u32>(&primitive["indices"]) {
            [[i, j], [j, k], [k, i]]
                .into_iter()
                .for_each(|edge| *edges.entry(edge).or_insert(0) += 1);
            let towards = |at: u32| {
                (temblor_base::Vec3::from(corners[at as usize]) - point.into()).normalized()
            };
            let [a, b, c] = triangle.map(towards);
            angle += 2.0 * a.cross(b).dot(c).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a));
        }
        assert!(
            edges
                .iter()
                .all(|(&[from, to], &count)| count == 1 && edges.get(&[to, from]) == Some(&1))
        );
        (angle / (4.0 * std::f32::consts::PI)).round()
    }
}

#[test]
fn a_levels_liquids_and_hull_are_closed_and_where_they_belong_with_y_up() {
    let glb = Glb::of(&loose_game(), "id1/maps/start.bsp");
    let (in_pool, at_start, in_floor) =
        ([416.3, -40.2, 272.1], [-384.3, 25.2, 0.1], [-384.3, 20.2, 0.1]);
    assert_eq!([in_pool, at_start].map(|point| glb.winding("water", point)), [1.0, 0.0]);
    assert_eq!([at_start, in_floor].map(|point| glb.winding("world hull", point)), [0.0, 1.0]);
    assert!(glb.named("nodes", "*1")["extras"]["classname"].is_string());
}

#[test]
fn a_models_frames_become_animations_by_their_names() {
    let Some(data) = shared_data() else { return };
    // Its frames are called flame, kick, and frame3 to frame8.
    let glb = Glb::of(&tempdir().unwrap(), data.join("id1/progs/v_shot.mdl").to_str().unwrap());
    let times =
        |name| glb.item("accessors", &glb.named("animations", name)["samplers"][0]["input"]);
    assert_eq!([&times("kick")["count"], &times("frame")["count"]], [1, 6]);
    assert!((times("frame")["max"][0].as_f64().unwrap() - 0.5).abs() < 1e-6);
}

#[test]
fn every_shared_level_and_model_passes_the_khronos_validator() {
    let validator = required(checkout().join("target/tools/gltf/node_modules/gltf-validator"));
    let Some((data, validator)) = shared_data().zip(validator) else { return };
    let (folder, text) = (tempdir().unwrap(), |path: &Path| path.to_str().unwrap().to_owned());
    let all = ["id1", "samples", "goldsrc"]
        .map(|part| ["bsp", "mdl"].map(|kind| files_under(&data.join(part), kind)));
    let export = |(number, file): (usize, &Path)| {
        let out = format!("{number}-{}.glb", file.file_stem().unwrap().display());
        succeeds(&folder, &["export", "--basedir", &text(&data), &text(file), &out]);
        out
    };
    let files: Vec<_> =
        all.iter().flatten().flatten().map(AsRef::as_ref).enumerate().map(export).collect();
    let mut node = Command::new("node");
    let output =
        node.args(["-e", VALIDATE, &text(&validator)]).args(&files).current_dir(&folder).output();
    assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), format!("{}\n", files.len()));
}

/// The pixels of a PNG file.
fn pixels_of(png: Vec<u8>) -> Vec<[u8; 4]> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.as_chunks().0.to_vec()
}

#[test]
fn a_levels_lightmap_has_the_colours_of_the_lit_file_beside_it() {
    let Some(data) = shared_data() else { return };
    let folder = loose_game();
    let is_grey = || {
        let glb = Glb::of(&folder, "id1/a.bsp");
        let view = glb.item("bufferViews", &glb.named("images", "lightmap")["bufferView"]);
        let png = glb.1[view["byteOffset"].as_u64().unwrap() as usize..].to_vec();
        pixels_of(png).iter().all(|&[red, green, blue, _]| red == green && green == blue)
    };
    put(&folder, "id1/a.bsp", fs::read(data.join("id1/maps/lq_e0m4.bsp")).unwrap());
    assert!(is_grey());
    put(&folder, "id1/a.lit", fs::read(data.join("id1/maps/lq_e0m4.lit")).unwrap());
    assert!(!is_grey());
}

#[test]
fn a_wad3s_textures_have_their_own_colours_and_a_level_finds_them_or_names_the_wad() {
    let Some(data) = shared_data() else { return };
    let (folder, read) =
        (tempdir().unwrap(), |name| fs::read(data.join("goldsrc").join(name)).unwrap());
    put(&folder, "cstrike/maps/a.bsp", read("hl_lqdm1.bsp"));
    let printed = succeeds(&folder, &["export", "cstrike/maps/a.bsp", "a.glb"]);
    assert!(printed.contains("lq_hl.wad is missing"), "{printed}");

    let wad = read("lq_hl.wad");
    put(&folder, "valve/LQ_HL.WAD", &wad);
    assert!(!succeeds(&folder, &["export", "cstrike/maps/a.bsp", "level"]).contains("missing"));
    succeeds(&folder, &["export", "valve/LQ_HL.WAD", "wad"]);
    // The first lump's first texel, and the palette that is two bytes after its last mip.
    let word = |at: usize| u32::from_le_bytes(wad[at..][..4].try_into().unwrap()) as usize;
    let (entry, lump) = (word(8), word(word(8)));
    let palette = lump + word(lump + 36) + word(lump + 16) * word(lump + 20) / 64 + 2;
    let colour = &wad[palette + 3 * usize::from(wad[lump + word(lump + 24)])..][..3];
    let name = String::from_utf8_lossy(temblor_base::text::until_nul(&wad[entry + 16..][..16]))
        .to_lowercase();
    assert_eq!(&pixels_of(get(&folder, &format!("wad/{name}.png")))[0][..3], colour);
    for file in fs::read_dir(folder.path().join("level")).unwrap().map(|it| it.unwrap().file_name())
    {
        let [own, shared] =
            ["level", "wad"].map(|from| get(&folder, &format!("{from}/{}", file.display())));
        assert!(own == shared, "{file:?}");
    }
}

#[test]
fn check_names_a_wad_that_is_missing() {
    let Some(data) = shared_data() else { return };
    let folder = loose_game();
    put(&folder, "id1/maps/village.bsp", fs::read(data.join("goldsrc/hl_lqdm1.bsp")).unwrap());
    let printed = temblor(&folder, &["check", "id1"]).1;
    assert!(
        printed.contains("lq_hl.wad is missing") && !printed.contains("cannot be played:"),
        "{printed}"
    );
}

#[test]
fn a_picture_takes_its_colours_from_the_palette_in_a_pak() {
    let folder = tempdir().unwrap();
    let palette: Vec<_> = (0..=255).flat_map(|index| [index, 0, 255 - index]).collect();
    put(
        &folder,
        "game/ID1/PAK0.PAK",
        pak(&[("gfx/palette.lmp", palette), ("gfx/a.lmp", vec![2, 0, 0, 0, 1, 0, 0, 0, 7, 255])]),
    );
    succeeds(&folder, &["export", "--basedir", "game", "gfx/a.lmp", "a.png"]);
    assert_eq!(pixels_of(get(&folder, "a.png")), [[7, 0, 248, 255], [0; 4]]);
}

#[test]
fn a_file_that_is_cut_short_is_named_and_leaves_nothing() {
    let folder = loose_game();
    put(&folder, "id1/cut.bsp", &get(&folder, "id1/maps/start.bsp")[..5000]);
    let (status, printed) = temblor(&folder, &["export", "id1/cut.bsp", "cut.glb"]);
    assert!(status == 1 && printed.contains("id1/cut.bsp is cut short"), "{printed}");
    assert!(!folder.path().join("cut.glb").exists());
}

/// The built-in level, with so many MiB of visibility data.
fn swollen_level(folder: &TempDir, mib: usize) -> Vec<u8> {
    const VISIBILITY: usize = 4 + 4 * 8;
    let mut level = get(folder, "id1/maps/start.bsp");
    let lump = [level.len(), mib << 20].map(|number| (number as u32).to_le_bytes()).concat();
    level[VISIBILITY..][..8].copy_from_slice(&lump);
    level.resize(level.len() + (mib << 20), 0xff);
    level
}

#[test]
fn check_names_the_model_that_a_level_needs_and_what_is_missing() {
    let folder = loose_game();
    put(&folder, "id1/maps/big.bsp", swollen_level(&folder, 24));
    put(&folder, "id1/maps/vast.bsp", swollen_level(&folder, 50));
    put(&folder, "id1/maps/junk.bsp", "junk");
    fs::remove_dir_all(folder.path().join("id1/sound")).unwrap();
    for level in ["kasbah", "depot", "outpost", "gorge", "harbour"] {
        fs::remove_file(folder.path().join(format!("id1/maps/{level}.bsp"))).unwrap();
    }
    let files = || fs::read_dir(folder.path().join("id1")).unwrap().count();
    for missing in [".wav is missing.", "progs.dat is missing"] {
        let (before, (status, printed)) = (files(), temblor(&folder, &["check", "id1"]));
        let lines = [
            "start  fits a PSP-1000",
            "big    needs a PSP-2000",
            "vast   cannot be played",
            "junk   cannot be played",
            missing,
        ];
        assert!(status == 1 && lines.iter().all(|line| printed.contains(line)), "{printed}");
        assert_eq!(files(), before);
        fs::remove_file(folder.path().join("id1/progs.dat")).ok();
    }
}

#[test]
fn a_new_mod_plays_as_it_is_and_overwrites_nothing() {
    let folder = tempdir().unwrap();
    assert_eq!(temblor(&folder, &["new-mod", "paint"]).0, 0);
    assert!(folder.path().join("paint/src/match/weapons.qc").exists());
    let play = "--headless --no-draw --game paint --frames 1500 --report r.json +spectate 1 +match_mode 1 +map depot";
    assert_eq!(temblor(&folder, &play.split(' ').collect::<Vec<_>>()).0, 0);
    let report: Value =
        serde_json::from_slice(&fs::read(folder.path().join("r.json")).unwrap()).unwrap();
    assert!(report["game"]["kills"].as_u64() > Some(0), "{report}");

    let (status, said) = temblor(&folder, &["new-mod", "paint"]);
    assert!(status == 1 && said.contains("paint exists already"), "{said}");
    for name in ["../up", "strike", "Tower", "id1", "cstrike", ""] {
        assert_eq!(temblor(&folder, &["new-mod", name]).0, 2, "{name}");
    }
}

#[test]
fn a_cstrike_folder_is_checked_as_strike_and_lends_its_maps_to_a_new_mod() {
    let (folder, Some(shared)) = (tempdir().unwrap(), shared_data()) else { return };
    let game = folder.path().join("cstrike");
    ["maps", "models"].iter().for_each(|name| fs::create_dir_all(game.join(name)).unwrap());
    fs::copy(shared.join("goldsrc/hl_lqdm2.bsp"), game.join("maps/pit.bsp")).unwrap();
    fs::write(game.join("models/hostage.mdl"), "IDST").unwrap();
    let (status, said) = temblor(&folder, &["check", "cstrike"]);
    assert!(status == 0 && said.contains("pit"), "{said}");

    temblor(&folder, &["new-mod", "paint"]);
    let (status, said) =
        temblor(&folder, &["--headless", "--game", "paint", "--frames", "2", "+map", "pit"]);
    assert_eq!(status, 0, "{said}");
}

#[test]
fn extracting_goes_on_past_a_file_that_has_a_folders_name() {
    let folder = tempdir().unwrap();
    put(&folder, "odd.pak", pak(&[("maps/", ""), ("a", "1"), ("a/b", "2"), ("maps/c", "3")]));
    let (status, said) = temblor(&folder, &["pak", "extract", "odd.pak", "out"]);
    assert!(status == 1 && said.contains("a is left out: a folder has its name"), "{said}");
    assert_eq!(["out/a/b", "out/maps/c"].map(|name| get(&folder, name)), [b"2", b"3"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_survive_extracting_and_creating() {
    let (folder, mut bytes) = (tempdir().unwrap(), pak(&[("caf<", "four"), ("caf>", "more")]));
    for (plain, accented) in [(b"caf<", 0xe8), (b"caf>", 0xe9)] {
        let at = bytes.windows(4).position(|it| it == plain).unwrap();
        bytes[at + 3] = accented;
    }
    put(&folder, "old.pak", &bytes);
    assert_eq!(temblor(&folder, &["pak", "extract", "old.pak", "out"]).0, 0);
    assert_eq!(temblor(&folder, &["pak", "create", "out", "new.pak"]).0, 0);
    assert_eq!(get(&folder, "new.pak"), bytes);
}

#[test]
fn check_names_a_table_that_overflows_and_an_entity_that_the_game_lacks() {
    let folder = loose_game();
    let mut level = get(&folder, "id1/maps/start.bsp");
    let [start, len] =
        [4, 8].map(|at| u32::from_le_bytes(level[at..at + 4].try_into().unwrap()) as usize);
    let more = "{\n\"classname\" \"ambient_hum\"\n}\n".repeat(600)
        + "{\n\"classname\" \"monster_new\"\n}\n";
    let text = [&level[start..start + len - 1], more.as_bytes()].concat();
    let lump = [level.len(), text.len()].map(|number| (number as u32).to_le_bytes()).concat();
    level[4..12].copy_from_slice(&lump);
    put(&folder, "id1/maps/start.bsp", [level, text].concat());
    let (_, printed) = temblor(&folder, &["check", "id1"]);
    for line in
        ["some were dropped. (start)", "The game has no monster_new, so that is left out. (start)"]
    {
        assert!(printed.contains(line), "{printed}");
    }
}
