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
    (output, entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect())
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

#[cfg(target_os = "linux")]
#[test]
fn without_a_gpu_the_model_draws_and_says_so() {
    let script = "WGPU_BACKEND=metal \"$0\" --headless --renderer gpu --width 640 --frames 1 --screenshot a.png";
    let (output, files) = run("sh", &["-c", script, TEMBLOR]);
    assert!(output.status.success() && files.contains(&"a.png".into()), "{output:?}");
    assert!(text(&output.stderr).contains("There is no usable GPU"), "{output:?}");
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

#[test]
fn a_base_directory_that_is_not_there_is_an_error_and_is_not_made() {
    let line = ["--headless", "--basedir", "qauke", "--game", "tower", "+tower_new", "+save", "a"];
    let (output, files) = run(TEMBLOR, &line);
    assert!(text(&output.stderr).contains("qauke is not a folder"), "{output:?}");
    assert_eq!((output.status.code(), files), (Some(1), vec![]));
}

/// Runs a script in a new folder. `$0` is the program.
#[cfg(target_os = "linux")]
fn succeeds_in_shell(script: &str) {
    let (output, _) = run("sh", &["-exc", script, TEMBLOR]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[cfg(target_os = "linux")]
#[test]
fn paths_that_are_not_utf8_work_in_the_game_and_in_the_tools() {
    succeeds_in_shell(
        r#"odd=$(printf 'caf\351'); mkdir "$odd"
        "$0" new-mod paint --basedir="$odd"; mv "$odd/paint" "$odd/$odd"
        "$0" --headless --basedir "$odd" --game "$odd" --frames 3 --report="$odd/$odd.json" \
            --screenshot "$odd.png" --record-tape "$odd.tape" +map start +wait +save a
        test -s "$odd/$odd/a.sav" -a -s "$odd/$odd.json" -a -s "$odd.png" -a -s "$odd.tape"
        "$0" pak create "$odd/$odd" "$odd.pak"; "$0" pak extract "$odd.pak" "$odd/id1"
        "$0" cook "$odd/$odd"
        mkdir "$odd/PSP"; "$0" install "$odd" --from "$odd/$odd"
        test -s "$odd/PSP/GAME/Temblor/$odd/progs.dat" -a "$(ls | wc -l)" = 4"#,
    );
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_changes_no_exit_status() {
    succeeds_in_shell(
        r#"ends() { wanted=$1; shift; status=0; "$0" "$@" >/dev/full 2>&1 || status=$?; test $status = $wanted; }
        ends 2 --fast; ends 1 --game strike; ends 1 --headless --game strike +map absent
        ends 1 pak list absent.pak; ends 0 --headless --no-draw --frames 2 --game strike +map start"#,
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_can_go_to_standard_output() {
    succeeds_in_shell(r#""$0" --headless --frames 1 --report /dev/stdout | grep state_hash"#);
}

/// A game of Tower that says `ready` once it has something to lose.
#[cfg(target_os = "linux")]
const IN_PROGRESS: &str =
    "--basedir . --game tower +autosave 1 +tower_new 1 +wait +wait +wait +echo ready";

#[cfg(target_os = "linux")]
#[test]
fn a_signal_to_end_has_the_game_saved_first_unless_it_is_to_be_ignored() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    let cases = [("", "HUP", 1), ("", "INT", 2), ("", "TERM", 15), ("nohup", "TERM HUP", 15)];
    for (wrapper, signals, ending) in cases {
        let folder = tempfile::tempdir().unwrap();
        // Whatever runs the tests may itself ignore a signal.
        let line = format!("--default-signal {wrapper} temblor --headless --no-draw {IN_PROGRESS}");
        let words = line.split_whitespace().map(|it| if it == "temblor" { TEMBLOR } else { it });
        let mut command = Command::new("env");
        command.args(words).current_dir(&folder).stdout(std::process::Stdio::piped());
        let mut game = command.spawn().unwrap();
        let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().trim() == "ready"));
        // The ignored one goes first, and has time to do its harm.
        for signal in signals.rsplit(' ') {
            let script = format!("kill -s {signal} {}; sleep 0.2", game.id());
            run_in(folder.path(), "sh", &["-c", &script]);
        }
        assert_eq!(game.wait().unwrap().signal(), Some(ending), "{signals}");
        assert!(folder.path().join("tower/resume.sav").exists(), "{signals}");
    }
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
            mkdir elsewhere
            start --fullscreen --basedir elsewhere; patiently is 1280x720; stop"#;
        on_screen(tempfile::tempdir().unwrap().path(), script);
    }

    #[test]
    fn a_game_in_a_window_is_saved_on_a_signal_and_when_the_display_goes() {
        let Some(_) = temblor_testkit::required("/usr/bin/Xvfb".into()) else { return };
        succeeds_in_shell(&format!(
            r#"patiently() {{ for _ in $(seq 600); do "$@" && return; sleep 0.1; done; exit 1; }}
            timeout 120 Xvfb -noreset -displayfd 3 3>display >/dev/null 2>&1 & screen=$!
            patiently test -s display; export DISPLAY=":$(cat display)"
            ends() {{
                timeout 60 "$0" {IN_PROGRESS} >log 2>errors & game=$!
                patiently grep -q ready log; eval kill "$1"
                status=0; wait $game || status=$?
                test $status = $2; rm tower/resume.sav log
            }}
            ends '$game' 143; ends '$screen' 1; grep 'has gone' errors"#
        ));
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
