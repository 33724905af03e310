//! A game over the shared data, which either engine can play.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use temblor_testkit::{checkout, files_under, required, shared_data, skip};
use temblor_tests::{Outcome, TestDir};

use super::save::Save;

/// What makes the two engines alike. Each warns of the other's words.
const PREAMBLE: &str = "preset classic; sv_protocol 15; host_framerate 0.013888889
host_maxfps 1000; r_norefresh 1; vid_vsync 0; v_centerspeed 0
cl_alwaysrun 0; cl_forwardspeed 400; cl_backspeed 400
";

/// Where the next run starts to look for a free X display. Two at once would choose the same.
static DISPLAY: AtomicU32 = AtomicU32::new(200);

pub(crate) struct Arena {
    pub(crate) test_dir: TestDir,
    /// The game's folder. QuakeSpasm writes to one of that name in the user's home, so it is unique.
    pub(crate) game: String,
    /// Whether the game is the one that `QUAKE_PROGS` names.
    pub(crate) is_real: bool,
}

impl Arena {
    fn new(progs: PathBuf, is_real: bool) -> Option<Self> {
        let (id1, test_dir) = (shared_data()?.join("id1"), TestDir::new());
        fs::create_dir(test_dir.path("id1")).unwrap();
        for name in ["gfx", "gfx.wad", "maps", "progs", "sound"] {
            symlink(id1.join(name), test_dir.path("id1").join(name)).unwrap();
        }
        let game = format!("temblor-{}", test_dir.path("").file_name().unwrap().display());
        test_dir.copy(&progs, &format!("{game}/progs.dat"));
        Some(Self { test_dir, game, is_real })
    }

    /// The test game, unless the test has to be skipped.
    pub(crate) fn test_game() -> Option<Self> {
        Self::new(checkout().join("tests/progs/progs.dat"), false)
    }

    /// The game that `QUAKE_PROGS` names, unless the test has to be skipped.
    pub(crate) fn real_game() -> Option<Self> {
        let progs = std::env::var_os("QUAKE_PROGS");
        if progs.is_none() {
            skip("QUAKE_PROGS does not name a progs.dat");
        }
        Self::new(progs?.into(), true)
    }

    /// Those of the two games that there are.
    pub(crate) fn games() -> impl Iterator<Item = Self> {
        [Self::test_game, Self::real_game].into_iter().filter_map(|make| make())
    }

    /// The shared levels, and each one's text.
    pub(crate) fn levels(&self) -> Vec<(String, String)> {
        let level = |path: PathBuf| {
            let bytes = fs::read(&path).unwrap();
            let [start, len] =
                [4, 8].map(|at| u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize);
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            (name, String::from_utf8_lossy(&bytes[start..][..len]).into_owned())
        };
        let all = files_under(&self.test_dir.path("id1/maps"), "bsp").into_iter().map(level);
        let levels: Vec<_> = all.filter(|(name, _)| !name.starts_with("b_")).collect();
        assert_eq!(levels.len(), 22);
        levels
    }

    /// Adds a file to the game's folder.
    pub(crate) fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.test_dir.write(&format!("{}/{name}", self.game), bytes);
    }

    pub(crate) fn get(&self, name: &str) -> Vec<u8> {
        self.test_dir.read(&format!("{}/{name}", self.game)).unwrap_or_else(|| panic!("no {name}"))
    }

    /// A save that Temblor wrote.
    pub(crate) fn save(&self, name: &str) -> Save {
        Save::parse(&self.get(&format!("{name}.sav")))
    }

    fn put_script(&self, name: &str, script: &str) {
        let alias = format!("alias w50 \"{}\"", "wait;".repeat(50));
        self.put(name, format!("{PREAMBLE}{alias}\n{script}\ntoggleconsole; quit\n"));
    }

    /// Has Temblor run a script, as the player's.
    pub(crate) fn run(&self, script: &str) -> Outcome {
        self.put("quake.rc", "");
        self.put_script("script.cfg", script);
        self.test_dir.run_on_desktop(&format!("--no-draw --game {} +exec script.cfg", self.game))
    }

    /// Has QuakeSpasm run a script, with some saves of the game's folder to load, unless the test
    /// has to be skipped.
    pub(crate) fn run_quakespasm(&self, script: &str, saves: &[&str]) -> Option<Reference> {
        let program = required("/usr/games/quakespasm".into())?;
        let xvfb = required("/usr/bin/xvfb-run".into())?;
        let mut reference =
            Reference { folder: home().join(".quakespasm").join(&self.game), log: String::new() };
        fs::create_dir_all(&reference.folder).unwrap();
        for name in saves {
            fs::write(reference.folder.join(name), self.get(name)).unwrap();
        }
        self.put_script("quake.rc", script);
        let display = DISPLAY.fetch_add(10, Ordering::Relaxed).to_string();
        let output = Command::new(xvfb)
            // Mesa then draws nothing.
            .env("GALLIUM_NOOP", "1")
            .args(["-n", &display, "-s", "-screen 0 320x200x24"])
            .args("-a timeout -s KILL 40".split(' '))
            .arg(program)
            .args("-fsaa 0 -noudp -nolan -nosound -nojoy -window -width 320 -height 200".split(' '))
            .args(["-basedir", ".", "-game", &self.game])
            .current_dir(self.test_dir.path(""))
            .output()
            .unwrap();
        reference.log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
        let is_clean = output.status.success() && !reference.log.contains("Host_Error");
        assert!(is_clean, "QuakeSpasm ended with {}:\n{}", output.status, reference.log);
        Some(reference)
    }

    /// Has both engines run a script, and gives Temblor's and QuakeSpasm's version of each save.
    pub(crate) fn run_both(&self, script: &str) -> Vec<(String, Save, Save)> {
        let Some(reference) = self.run_quakespasm(script, &[]) else { return Vec::new() };
        self.run(script).succeeded();
        let names = script.lines().filter_map(|line| line.strip_prefix("save "));
        names.map(|name| (name.to_owned(), self.save(name), reference.save(name))).collect()
    }
}

/// What came of a run of QuakeSpasm. Its folder goes when this does.
pub(crate) struct Reference {
    folder: PathBuf,
    pub(crate) log: String,
}

impl Reference {
    pub(crate) fn get(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.join(name)).unwrap_or_else(|_| panic!("no {name}:\n{}", self.log))
    }

    pub(crate) fn save(&self, name: &str) -> Save {
        Save::parse(&self.get(&format!("{name}.sav")))
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.folder).ok();
    }
}

/// QuakeSpasm asks the user database, not `HOME`.
fn home() -> PathBuf {
    let entry = Command::new("sh").args(["-c", "getent passwd \"$(id -u)\""]).output().unwrap();
    String::from_utf8(entry.stdout).unwrap().split(':').nth(5).unwrap().into()
}
