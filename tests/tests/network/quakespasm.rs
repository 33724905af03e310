//! QuakeSpasm as a guest and as a host.

use temblor_testkit::required;
use temblor_tests::{Namespace, Program, TestDir, numbers_in, shared_game};

use super::sockets::{start_temblor, until_turning};

const PROTOCOLS: [u32; 3] = [15, 666, 999];

fn prepare() -> Option<(Namespace, TestDir)> {
    required("/usr/games/quakespasm".into()).and(required("/usr/bin/xvfb-run".into()))?;
    Namespace::new().zip(shared_game())
}

/// `wrapper` is what it runs under.
fn start_quakespasm(
    namespace: &Namespace,
    test_dir: &TestDir,
    wrapper: &str,
    arguments: &str,
) -> Program {
    let line = format!("{wrapper} stdbuf -oL /usr/games/quakespasm -basedir . {arguments}");
    let mut command = namespace.command("env");
    command
        .args(line.split_whitespace())
        .env("HOME", test_dir.path(""))
        .current_dir(test_dir.path(""));
    Program::start(&mut command)
}

#[test]
fn quakespasm_joins_temblor_and_follows_it_through_every_protocol() {
    let Some((namespace, test_dir)) = prepare() else { return };
    let mut host =
        start_temblor(&namespace, &test_dir, "--dedicated 4 +hostname attic +coop 1 +map lqdm1");
    host.until_said("Others can join");
    test_dir.write(
        "id1/join.cfg",
        "developer 1; host_maxfps 20; name spasm; +left; connect 127.0.0.1\n",
    );
    let mut guest = start_quakespasm(
        &namespace,
        &test_dir,
        "GALLIUM_NOOP=1 xvfb-run -n 150 -a",
        "-fsaa 0 -nosound -nojoy -window -width 320 -height 200 +exec join.cfg",
    );
    for (protocol, level) in PROTOCOLS.into_iter().zip(["lqdm2", "lqdm1", "lqdm2"]) {
        until_turning(&mut host, "spasm");
        host.order(&format!("sv_protocol {protocol}; changelevel {level}"));
        guest.until_said(&format!("Using protocol {protocol}"));
        until_turning(&mut host, "spasm");
        host.order(&format!("say this is {level}"));
        guest.until_said(&format!("attic: this is {level}"));
    }
    host.order("quit");
    host.succeeds();
    guest.until_said("Server disconnected");
}

#[test]
fn temblor_joins_quakespasm_on_every_protocol_and_follows_it_to_another_level() {
    let Some((namespace, test_dir)) = prepare() else { return };
    let waits = |ticks| "wait\n".repeat(ticks);
    let walk =
        format!("{}viewpos; +forward\n{}-forward; viewpos; say walked\n", waits(30), waits(40));
    test_dir.write("id1/walk.cfg", walk);
    let games = PROTOCOLS.map(|protocol| {
        let port = 26_000 + protocol;
        let arguments =
            format!("-dedicated 4 -port {port} -protocol {protocol} +coop 1 +map lqdm1");
        let host = start_quakespasm(&namespace, &test_dir, "", &arguments);
        (protocol, port, host)
    });
    for (protocol, port, mut host) in games {
        host.nudge_until_said("map:     lqdm1", |host| host.order("status;"));
        let arguments =
            format!("--headless --no-draw +name ann +connect localhost:{port} +exec walk.cfg");
        let mut guest = start_temblor(&namespace, &test_dir, &arguments);
        host.until_said("ann: walked");
        let said = guest.until_said("ann: walked").replace(['(', ')'], "");
        let places: Vec<_> = said.lines().filter(|line| line.starts_with("Viewpos:")).collect();
        let [before, after] = [0, 1].map(|at| numbers_in(places[at], "Viewpos:"));
        assert!(super::apart(&before, &after) > 60.0, "{protocol}: {said}");

        // It joins lines that come together.
        host.order("changelevel lqdm2;");
        host.nudge_until_said("map:     lqdm2", |host| host.order("status;"));
        guest.nudge_until_said("second level", |_| host.order("say second level;"));
    }
}
