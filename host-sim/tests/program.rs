//! The `temblor` program, as a shell and a desktop see it.

use std::process::{Command, Output};

const TEMBLOR: &str = env!("CARGO_BIN_EXE_temblor");

/// Runs in a folder of its own, with no display, and returns the files that were left there too.
fn run(program: &str, arguments: &[&str]) -> (Output, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&folder).env_remove("DISPLAY");
    let output = command.output().unwrap();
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

#[cfg(target_os = "linux")]
mod x11 {
    use super::*;

    #[test]
    fn with_no_display_the_way_out_is_named() {
        let (output, _) = run(TEMBLOR, &[]);
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stderr).contains("--headless"), "{output:?}");
    }

    #[test]
    fn the_window_passes_on_keys_buttons_and_the_wheel() {
        for tool in ["/usr/bin/xvfb-run", "/usr/bin/xdotool"] {
            let Some(_) = temblor_testkit::required(tool.into()) else { return };
        }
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
        let (output, files) = run(
            "xvfb-run",
            &["--auto-servernum", "--server-args=-noreset", "sh", "-c", script, TEMBLOR],
        );
        assert_eq!(output.status.code(), Some(0), "{output:?}");
        assert!(files.contains(&"r.json".into()), "{files:?}");
    }
}
