//! A folder to run the engine in.

use std::fs;
use std::path::{Path, PathBuf};

use temblor_testkit::checkout;
use tempfile::TempDir;

/// What every run is asked to leave in the test's folder. A run's own arguments come later, and win.
pub(crate) const REPORT: &str = "report.json";
pub(crate) const SCREENSHOT: &str = "screenshot.png";

/// A new, empty base directory, which on the PSP is the EBOOT's folder too. What one run writes is
/// there for the next. If the test fails, the folder stays in `target/stages`.
pub struct TestDir(TempDir);

impl TestDir {
    /// An empty folder, in which only the built-in game can be played.
    pub fn new() -> Self {
        let stages = checkout().join("target/stages");
        fs::create_dir_all(&stages).expect("target/stages can be made");
        Self(TempDir::with_prefix_in("stage-", stages).expect("a test's folder can be made"))
    }

    /// Where a file of the test's folder is. The empty name is the folder itself.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Adds a file, and its folders.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        let folder = path.parent().expect("a file is in a folder");
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes));
        written.unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
        self
    }

    /// Adds a copy of a file, or of a folder and all that is in it.
    pub fn copy(&self, from: &Path, name: &str) -> &Self {
        for (name, bytes) in read_tree(from, name) {
            self.write(&name, bytes);
        }
        self
    }

    /// Adds a PAK, such as `id1/pak0.pak`, of all that is in a folder.
    pub fn pack(&self, folder: &Path, name: &str) -> &Self {
        self.write(name, temblor_assets::write::pak(&read_tree(folder, "")))
    }

    /// A file's bytes, if it is there.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path(name)).ok()
    }

    /// A file's text, if it is there.
    pub fn read_text(&self, name: &str) -> Option<String> {
        self.read(name).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Removes a file, and returns its bytes if it was there.
    pub fn take(&self, name: &str) -> Option<Vec<u8>> {
        self.read(name).inspect(|_| fs::remove_file(self.path(name)).expect("the file can go"))
    }
}

impl Default for TestDir {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for TestDir {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.disable_cleanup(true);
            eprintln!("The test's folder is kept in {}", self.0.path().display());
        }
    }
}

/// The whole command line of a run.
pub(crate) fn command_line(arguments: &str) -> String {
    if arguments.contains("--no-draw") {
        return format!("--report {REPORT} {arguments}");
    }
    format!("--report {REPORT} --screenshot {SCREENSHOT} {arguments}")
}

/// The files at or under `path` in order, named as if that were called `name`.
fn read_tree(path: &Path, name: &str) -> Vec<(String, Vec<u8>)> {
    let Ok(entries) = fs::read_dir(path) else {
        let bytes = fs::read(path);
        let bytes = bytes.unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
        return vec![(name.to_owned(), bytes)];
    };
    let mut entries: Vec<_> =
        entries.map(|entry| entry.expect("it is listed").file_name()).collect();
    entries.sort();
    let files = entries.iter().flat_map(|entry| {
        let name = format!("{name}/{}", entry.display());
        read_tree(&path.join(entry), name.trim_start_matches('/'))
    });
    files.collect()
}
