//! A PSP-1000's radio, on the device model, which holds it to 222 MHz and to the order of the system's calls.

use temblor_tests::{Device, Outcome, Party, TestDir};

use super::host_yard;

/// Boots a PSP with a command line, beside a desktop that `prepare` has started.
fn play_beside(
    device: &Device,
    line: &str,
    prepare: impl for<'a> FnOnce(&mut Party<'a>, &'a TestDir) + Send,
) -> (Outcome, String) {
    let (stick, desk) = (TestDir::new(), TestDir::new());
    stick.write("temblor.cmdline", line);
    Party::hold(0, |party| {
        prepare(party, &desk);
        let outcome = device.boot_among(&stick, |radio| party.wait_with(radio));
        (outcome, party[0].log().to_owned())
    })
}

fn host<'a>(party: &mut Party<'a>, desk: &'a TestDir) {
    host_yard(party, desk, "");
}

#[test]
fn a_psp_joins_over_wifi_by_name_and_over_ad_hoc_and_gets_its_memory_back() {
    let Some(device) = Device::find() else { return };
    let waits = "+wait ".repeat(10);
    let visits =
        ["host1", "02-00-0a-00-00-01"].map(|host| format!("+connect {host} +say {host} {waits}"));
    let line = format!("--game strike +name psp {} +map start +wait +echo Alone", visits.join(""));
    let (outcome, hosts_log) = play_beside(&device.after("Alone", 30, "quit"), &line, host);
    assert!(
        hosts_log.contains("psp: host1\n") && hosts_log.contains("psp: 02-00"),
        "{hosts_log}\n{}",
        outcome.log
    );
    let alone = Device::find().unwrap().run(&TestDir::new(), "--game strike --frames 2 +map start");
    assert_eq!((outcome.status, outcome.ram_to_spare), (Some(0), alone.ram_to_spare));
}

#[test]
fn the_switch_sleep_and_a_lost_signal_each_give_a_message_and_the_menu() {
    let Some(device) = Device::find() else { return };
    for (incident, cause) in [
        ("wlan=0", "The WLAN switch is off."),
        ("sleep", "The PSP has slept"),
        ("nosignal", "The connection to the network was lost."),
    ] {
        for line in ["+connect host1", "--listen 4 +map start"] {
            let device = device.clone().after("The Proving Yard", 90, incident);
            // The first row of the menu that comes up leads to a new game.
            let device = [30, 50, 70, 90].into_iter().fold(device, |device, at| {
                device.after(cause, at, "cross=1").after(cause, at + 5, "cross=0")
            });
            let (outcome, _) = play_beside(
                &device.after(cause, 130, "quit"),
                &format!("--game strike {line}"),
                host,
            );
            assert_eq!(outcome.status, Some(0), "{}", outcome.log);
        }
    }
}

#[test]
fn with_the_switch_off_hosting_says_so() {
    let Some(device) = Device::find() else { return };
    let device = device.at(1, "wlan=0").after("The WLAN switch is off.", 20, "quit");
    let (outcome, _) = play_beside(&device, "--game strike --listen 4 +map start", host);
    assert_eq!(outcome.status, Some(0));
}
