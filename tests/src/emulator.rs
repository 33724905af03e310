//! Running an EBOOT in PPSSPP.

use std::fs;
use std::process::Command;

use temblor_testkit::checkout;

use crate::eboot::{GAME, PROBE};
use crate::test_dir::command_line;
use crate::{Image, Outcome, TestDir};

/// The real seconds after which a run is taken to be stuck.
const TIMEOUT_SECONDS: u32 = 600;
/// What comes before each line that the program prints, in the emulator's log.
const PRINTED: &str = "[libretro INFO] [PRINTF] stdout: ";

/// PPSSPP as a PSP-1000, and what to do to it during a run. Its frames are the screen's sixty a
/// second since it booted, whatever the program is doing.
#[derive(Clone)]
pub struct Emulator {
    options: Vec<String>,
    shots: Vec<String>,
}

impl Emulator {
    /// The emulator, unless the test has to be skipped. `cargo xtask setup` installs it.
    pub fn find() -> Option<Self> {
        crate::eboot::is_at_hand("ppsspp")?;
        Some(Self { options: Vec::new(), shots: Vec::new() })
    }

    fn with(mut self, option: String) -> Self {
        self.options.push(option);
        self
    }

    /// Changes the pad at a frame, as in `cross=1,lx=-0.5`. The buttons are `cross`, `circle`,
    /// `square`, `triangle`, `up`, `down`, `left`, `right`, `l`, `r`, `select` and `start`.
    pub fn pad(self, frame: u32, changes: &str) -> Self {
        self.with(format!("--pad={frame}:{changes}"))
    }

    /// Adds the screen after a frame to [`Outcome::shots`].
    pub fn shoot(mut self, frame: u32) -> Self {
        self.shots.push(frame.to_string());
        self.with(format!("--shot={frame}"))
    }

    /// Adds the screen as the program left it to [`Outcome::shots`].
    pub fn shoot_last(mut self) -> Self {
        self.shots.push("last".into());
        self.with("--last-shot".into())
    }

    /// Pulls the plug after a frame.
    pub fn stop_at(self, frame: u32) -> Self {
        self.with(format!("--frames={frame}"))
    }

    /// Makes it a PSP-2000, which has 64 MiB.
    pub fn slim(self) -> Self {
        self.with("--slim".into())
    }

    /// Records [`Outcome::sound`].
    pub fn with_sound(self) -> Self {
        self.with("--audio".into())
    }

    /// Draws one frame in nine, which is about three times as quick and leaves every emulated time as
    /// it is. The frames of [`Emulator::pad`] and the like are then nine times as long.
    pub fn hurried(self) -> Self {
        self.with("--opt=frameskip=8".into())
    }

    /// Records [`Outcome::samples`].
    pub fn profiling(self) -> Self {
        self.with("--profile".into())
    }

    /// Runs Temblor, freshly built, with these arguments in its `temblor.cmdline`.
    pub fn run(&self, test_dir: &TestDir, arguments: &str) -> Outcome {
        self.boot(test_dir.write("temblor.cmdline", command_line(arguments)))
    }

    /// Runs Temblor as a player does: with no arguments, unless the test's folder has its own.
    pub fn boot(&self, test_dir: &TestDir) -> Outcome {
        self.emulate(GAME.install(test_dir))
    }

    /// Lets others that are online meet it over ad hoc.
    pub fn with_lobby(self) -> Self {
        self.with("--lobby".into())
    }

    /// Starts Temblor as a player does, in real time and at 127.0.0.`host`. `run.js` says what it can be
    /// ordered to do, and leaves its files in the test folder's `emulator`.
    #[cfg(target_os = "linux")]
    pub fn start_online(
        &self,
        namespace: &crate::Namespace,
        test_dir: &TestDir,
        host: u8,
    ) -> crate::Program {
        let (mut runner, results) = (namespace.command("node"), test_dir.path("emulator"));
        runner
            .arg(checkout().join("tests/ppsspp/run.js"))
            .arg(GAME.install(test_dir).path(""))
            .arg(&results);
        runner
            .args([format!("--timeout={TIMEOUT_SECONDS}"), format!("--net={host}")])
            .args(&self.options);
        let mut program = crate::Program::start(&mut runner);
        program.log = Some(results.join("emu.log"));
        program
    }

    /// The emulator wants every core, so tests take turns, even from different processes. A turn lasts until
    /// this is dropped.
    pub fn take_turn() -> fs::File {
        let turn = fs::File::create(checkout().join("target/tools/ppsspp.lock"));
        let turn = turn.expect("the lock file can be made");
        turn.lock().expect("the lock file can be locked");
        turn
    }

    /// Runs one of the drills in `psp-app/examples/probe`.
    pub fn drill(&self, test_dir: &TestDir, name: &str) -> Outcome {
        self.emulate(PROBE.install(test_dir).write("drill.txt", name))
    }

    /// Runs the `EBOOT.PBP` that is in a test's folder.
    pub fn emulate(&self, test_dir: &TestDir) -> Outcome {
        let results = TestDir::new();
        let mut runner = Command::new("node");
        runner
            .arg(checkout().join("tests/ppsspp/run.js"))
            .args([test_dir.path(""), results.path("")]);
        runner.arg(format!("--timeout={TIMEOUT_SECONDS}")).args(&self.options);
        let turn = Self::take_turn();
        let output = runner.output().expect("node can be run");
        drop(turn);

        let log = results.read_text("emu.log").unwrap_or_default();
        let lines: Vec<_> = log.lines().filter_map(|line| line.strip_prefix(PRINTED)).collect();
        let why = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "PPSSPP stopped: {why}\n{}", lines.join("\n"));

        let written = results.path("ms0/PSP/GAME/X");
        if written.exists() {
            test_dir.copy(&written, "");
        }
        let file = |name| results.read(name).unwrap_or_default();
        let shot =
            |frame| results.read(&format!("shot-{frame}.png")).expect("the frame is reached");
        Outcome {
            sound: bytemuck::pod_collect_to_vec(&file("audio.s16")),
            samples: bytemuck::pod_collect_to_vec(&file("profile.u32")),
            shots: self.shots.iter().map(|frame| Image::from_png(&shot(frame))).collect(),
            ..Outcome::of_eboot(test_dir, lines)
        }
    }
}
