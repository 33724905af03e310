//! The `temblor` program, as a shell and a desktop see it.

use std::path::Path;
use std::process::{Command, Output};

const TEMBLOR: &str = env!("CARGO_BIN_EXE_temblor");

/// Runs in a folder that is the home folder too, with no display.
fn run_in(folder: &Path, program: &str, arguments: &[&str]) -> Output {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env("HOME", folder);
    command.env_remove("DISPLAY").env_remove("XDG_DATA_HOME").output().unwrap()
}

/// Runs in a new such folder, and returns the files that were left there too.
fn run(program: &str, arguments: &[&str]) -> (Output, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let output = run_in(folder.path(), program, arguments);
    let entries = std::fs::read_dir(&folder).unwrap();
    (output, entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect())
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn bad_usage_is_named_and_has_status_2() {
    let (output, _) = run(TEMBLOR, &["--fast"]);
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(text(&output.stderr), "temblor: There is no option --fast. See temblor --help.\n");
}

#[test]
fn a_headless_run_needs_no_display_and_writes_to_the_current_folder() {
    let (output, files) = run(TEMBLOR, &["--headless", "--frames", "2", "--report", "r.json"]);
    assert_eq!(output.status.code(), Some(0), "{output:?}");
    assert!(files.contains(&"r.json".into()), "{files:?}");
}

#[test]
fn help_and_version_are_printed_and_leave_no_files() {
    let (output, files) = run(TEMBLOR, &["--version"]);
    assert_eq!(text(&output.stdout), format!("temblor {}\n", env!("CARGO_PKG_VERSION")));
    let (help, more_files) = run(TEMBLOR, &["--help", "--basedir", "there"]);
    assert!(text(&help.stdout).contains("--fullscreen"), "{help:?}");
    assert!(text(&help.stdout).ends_with("saves are in there\n"), "{help:?}");
    assert!(output.status.success() && help.status.success());
    assert!(files.is_empty() && more_files.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn saves_go_to_the_usual_place_unless_the_games_are_in_the_current_folder() {
    let home = tempfile::tempdir().unwrap();
    let saves_in = |environment: &str, base: &str| {
        let script = format!(
            "{environment} \"$0\" --headless --no-draw --frames 2 --game tower +tower_new 1 +save here"
        );
        let output = run_in(home.path(), "sh", &["-c", &script, TEMBLOR]);
        assert!(output.status.success(), "{output:?}");
        std::fs::remove_file(home.path().join(base).join("tower/here.sav")).expect(base);
    };
    saves_in("", ".local/share/temblor");
    saves_in("XDG_DATA_HOME=$HOME/data", "data/temblor");
    assert_eq!(std::fs::read_dir(&home).unwrap().count(), 2);
    std::fs::create_dir(home.path().join("Id1")).unwrap();
    saves_in("", ".");
}

#[cfg(target_os = "linux")]
mod x11 {
    use super::*;

    /// Runs a script on a screen of 1280 by 720, unless the test is skipped. `$0` is the program.
    fn on_screen(folder: &Path, script: &str) -> Option<()> {
        for tool in ["/usr/bin/xvfb-run", "/usr/bin/xdotool", "/usr/bin/openbox"] {
            temblor_testkit::required(tool.into())?;
        }
        let screen = "--server-args=-noreset -screen 0 1280x720x24";
        let arguments = ["--auto-servernum", screen, "sh", "-c", script, TEMBLOR];
        let output = run_in(folder, "xvfb-run", &arguments);
        assert_eq!(output.status.code(), Some(0), "{output:?}");
        Some(())
    }

    #[test]
    fn alt_enter_fills_the_screen_and_is_remembered_but_a_flag_is_not() {
        // The window manager ends with the screen.
        let script = r#"
            openbox >wm.log 2>&1 &
            patiently() { for _ in $(seq 300); do "$@" && return; sleep 0.1; done; exit 1; }
            window() { xdotool search --onlyvisible --name Temblor "$@"; }
            is() { window getwindowgeometry | grep -q "$1"; }
            start() { timeout 60 "$0" --game strike +disconnect "$@" >log & }
            stop() { kill $!; wait $!; true; }
            patiently xdotool get_num_desktops
            start; patiently is 960x544; window windowfocus --sync; sleep 0.5
            xdotool key alt+Return; patiently is 1280x720
            patiently test -e .local/share/temblor/temblor.window; stop
            start --windowed; patiently is 960x544; stop
            start; patiently is 1280x720; stop
            start --fullscreen --basedir elsewhere; patiently is 1280x720; stop"#;
        on_screen(tempfile::tempdir().unwrap().path(), script);
    }

    #[test]
    fn sound_reaches_alsas_default_device() {
        let home = tempfile::tempdir().unwrap();
        let device =
            "pcm.!default { type file; slave.pcm { type null } file heard.s16; format raw }";
        std::fs::write(home.path().join(".asoundrc"), device).unwrap();
        let script = r#"timeout 60 "$0" --game strike --frames 40 +map start +impulse 9 ++attack"#;
        let Some(_) = on_screen(home.path(), script) else { return };
        let heard = std::fs::read(home.path().join("heard.s16")).unwrap();
        let levels = heard.as_chunks().0.iter().map(|&it| i16::from_ne_bytes(it).unsigned_abs());
        assert!(heard.len() > 44_100 && levels.max() > Some(3000), "{} bytes", heard.len());
    }

    #[test]
    fn with_no_display_the_way_out_is_named() {
        let (output, _) = run(TEMBLOR, &[]);
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stderr).contains("--headless"), "{output:?}");
    }

    #[test]
    fn the_window_passes_on_keys_buttons_and_the_wheel() {
        // Only a key, then a button, then the wheel ends the game. They are tried until it has,
        // but not before the level is up, when any key would open the menu.
        let script = r#"
            timeout 60 "$0" --game strike --report r.json +alias last "bind mwheelup quit" \
                +bind k "bind mouse3 last" +map start +echo ready >log &
            while kill -0 $! && ! grep -q ready log; do sleep 0.1; done
            while kill -0 $! && [ ! -e r.json ]; do
                xdotool search --onlyvisible --name Temblor windowfocus
                xdotool mousemove 99 99 key k click 2 click 4 sleep 0.2
            done
            wait $!"#;
        let folder = tempfile::tempdir().unwrap();
        let Some(_) = on_screen(folder.path(), script) else { return };
        assert!(folder.path().join("r.json").exists());
    }
}
