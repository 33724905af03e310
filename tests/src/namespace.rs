//! Programs with real sockets, which can reach nothing but each other.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use temblor_testkit::required;
use tempfile::NamedTempFile;

use crate::outcome::last_lines;

/// How long anything is waited for, on a machine that is busy with other tests.
const PATIENCE: Duration = Duration::from_secs(240);

/// A network namespace that has only loopback, and a host name that resolves.
pub struct Namespace(Program);

/// Only root can make one without becoming the root of a user namespace first.
fn is_root() -> bool {
    fs::metadata("/proc/self").is_ok_and(|own| own.uid() == 0)
}

impl Namespace {
    /// A new one, unless the test has to be skipped.
    pub fn new() -> Option<Self> {
        let ip = required("/usr/bin/unshare".into()).and(required("/usr/sbin/ip".into()))?;
        let script =
            format!("{} link set lo up && hostname localhost && echo ready && cat", ip.display());
        let mut unshare = Command::new("unshare");
        unshare.args((!is_root()).then_some("--map-root-user"));
        let mut holder = Program::start(unshare.args(["--net", "--uts", "sh", "-c", &script]));
        holder.until_said("ready");
        Some(Self(holder))
    }

    /// A command that runs a program in it.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut nsenter = Command::new("nsenter");
        nsenter.args(["--net", "--uts", "--target", &self.0.child.id().to_string()]);
        nsenter.args(["--user", "--preserve-credentials"].into_iter().filter(|_| !is_root()));
        nsenter.arg(program);
        nsenter
    }
}

/// A program that runs beside the test. It ends when this is dropped, with all that it has started.
pub struct Program {
    child: Child,
    output: NamedTempFile,
    /// A file that it writes in place of its output, if any.
    pub(crate) log: Option<PathBuf>,
    /// How much of what it has said has been waited for.
    heard: usize,
}

impl Program {
    /// Starts it.
    pub fn start(command: &mut Command) -> Self {
        let output = NamedTempFile::new().expect("a temporary file can be made");
        let append = || File::options().append(true).open(output.path()).expect("it can be opened");
        command.stdin(Stdio::piped()).stdout(append()).stderr(append()).process_group(0);
        let child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self { child, output, log: None, heard: 0 }
    }

    /// Types a line on its standard input.
    pub fn order(&mut self, line: &str) {
        let input = self.child.stdin.as_mut().expect("it is a pipe");
        writeln!(input, "{line}").unwrap_or_else(|_| panic!("it has ended:\n{}", self.said()));
    }

    /// All that it has said.
    pub fn said(&self) -> String {
        let bytes = fs::read(self.log.as_deref().unwrap_or(self.output.path()));
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into()
    }

    /// Waits until it says some text that has not been waited for yet, and gives all up to there.
    #[track_caller]
    pub fn until_said(&mut self, text: &str) -> String {
        self.nudge_until_said(text, |_| {})
    }

    /// The same, and does something to it several times a second meanwhile.
    #[track_caller]
    pub fn nudge_until_said(&mut self, text: &str, mut nudge: impl FnMut(&mut Self)) -> String {
        let began = Instant::now();
        for round in 0.. {
            let has_ended = self.child.try_wait().expect("it can be asked").is_some();
            let said = self.said();
            if let Some((before, _)) = said[self.heard..].split_once(text) {
                self.heard += before.len() + text.len();
                return before.to_owned();
            } else if has_ended || began.elapsed() > PATIENCE {
                break;
            } else if round % 10 == 0 {
                nudge(self);
            }
            std::thread::sleep(Duration::from_millis(30));
        }
        let output = fs::read_to_string(self.output.path()).unwrap_or_default();
        panic!(
            "\"{text}\" is never said:\n{}\n{}",
            last_lines(&self.said()),
            self.log.as_ref().map_or("", |_| &output)
        );
    }

    /// Waits for it to end, and sees that it has succeeded.
    #[track_caller]
    pub fn succeeds(&mut self) {
        let status = self.child.wait().expect("it can be waited for");
        assert!(status.success(), "it ended with {status}:\n{}", self.said());
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            // QuakeSpasm answers the first with a question.
            let group =
                format!("kill -TERM -{0}; sleep 0.2; kill -KILL -{0} 2>&-", self.child.id());
            Command::new("sh").args(["-c", &group]).status().ok();
            self.child.wait().ok();
        }
    }
}
