//! The desktop's program on real sockets.

use temblor_tests::{Namespace, Program, Report, TestDir, numbers_in};

pub(super) fn start_temblor(namespace: &Namespace, test_dir: &TestDir, arguments: &str) -> Program {
    let mut command = namespace.command(env!("CARGO_BIN_EXE_temblor-under-test"));
    command.args(["--basedir", "."]).args(arguments.split(' ')).current_dir(test_dir.path(""));
    Program::start(&mut command)
}

/// What a dedicated server prints for a line.
pub(super) fn ask(host: &mut Program, line: &str) -> String {
    host.order(&format!("echo [ask]; {line}; echo [asked]"));
    host.until_said("[ask]");
    host.until_said("[asked]")
}

/// Waits until a dedicated server has seen one of its players look in three directions.
#[track_caller]
pub(super) fn until_turning(host: &mut Program, name: &str) {
    let mut yaws = Vec::new();
    host.nudge_until_said("[turning]", |host| {
        let status = ask(host, "status");
        let number = status
            .lines()
            .find_map(|line| line.strip_prefix('#')?.split_once(&format!(" {name},")));
        if let Some((number, _)) = number {
            yaws.push(numbers_in(&ask(host, &format!("edict {number}")), "v_angle")[1]);
            yaws.dedup();
        }
        if yaws.len() >= 4 {
            yaws.clear();
            host.order("echo [turning]");
        }
    });
}

#[test]
fn a_headless_host_and_guest_keep_real_time_and_report_their_traffic() {
    let Some(namespace) = Namespace::new() else { return };
    let test_dir = TestDir::new();
    let run = |more: &str| {
        start_temblor(
            &namespace,
            &test_dir,
            &format!("--headless --no-draw --game strike --port 26123 {more}"),
        )
    };
    let mut host = run("--listen 2 +hostname attic +map start");
    host.until_said("The Proving Yard");
    let began = std::time::Instant::now();
    let mut guest =
        run("--frames 240 --report net.json +name ann +slist +connect localhost +say hello");
    guest.until_said("attic: start, 1/2 players");
    host.until_said("ann: hello");
    guest.succeeds();
    assert!(began.elapsed().as_secs_f32() > 3.0);
    let Report { net, .. } = serde_json::from_slice(&test_dir.take("net.json").unwrap()).unwrap();
    assert_eq!((net.role.as_str(), net.players), ("guest", 2));
    assert!(net.packets_sent > 30 && net.bytes_received > net.packets_received * 8, "{net:?}");
}
