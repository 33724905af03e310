//! EBOOTs in PPSSPP, with each other and with the other platforms.

use temblor_testkit::{checkout, shared_data};
use temblor_tests::{Emulator, Namespace, Program, TestDir, real_progs};

use super::sockets::{ask, start_temblor, until_turning};
use crate::browser::page_and_browser;

#[test]
fn two_psps_finish_a_round_of_strike_over_ad_hoc_from_the_menus() {
    let Some((emulator, namespace)) = Emulator::find().zip(Namespace::new()) else { return };
    let _turn = Emulator::take_turn();
    let (emulator, sticks) = (emulator.hurried(), [TestDir::new(), TestDir::new()]);
    // With no bots, the round ends once the guest has given up.
    sticks[0].write("strike/autoexec.cfg", "bots 0; match_map depot; bind PAD_UP \"edict 2\"");
    sticks[1].write(
        "strike/autoexec.cfg",
        "name guest; bind PAD_UP kill; bind PAD_DOWN \"say good game\"",
    );
    let mut host = emulator.clone().with_lobby().start_online(&namespace, &sticks[0], 2);
    let mut guest = emulator.start_online(&namespace, &sticks[1], 3);
    for psp in [&mut host, &mut guest] {
        psp.until_said("Starting graphics");
        psp.order(&format!("{}down down cross", "- ".repeat(12)));
    }
    host.order("cross - ...");
    host.until_said("Others can join");
    host.order("circle up - - ...");
    guest.order("down cross\ncross - ...");
    guest.until_said("Depot");
    guest.order("circle up - - ...");
    host.until_said("deaths");
    guest.order("circle down - - ...");
    // The guest is alive again in the next round.
    host.until_said("alive");
    host.until_said("guest: good game");
}

/// As much of the shared game as two levels need.
fn small_game() -> Option<TestDir> {
    let (id1, loose, test_dir) = (shared_data()?.join("id1"), TestDir::new(), TestDir::new());
    let maps = std::fs::read_dir(id1.join("maps")).unwrap().map(|it| it.unwrap().file_name());
    let maps = maps.map(|name| format!("maps/{}", name.display()));
    let is_wanted =
        |name: &String| ["/b_", "/lq_e0m1.", "/lq_e0m2."].iter().any(|it| name.contains(it));
    for name in ["gfx", "gfx.wad", "progs", "sound"]
        .map(String::from)
        .into_iter()
        .chain(maps.filter(is_wanted))
    {
        loose.copy(&id1.join(&name), &name);
    }
    loose.copy(
        &real_progs().unwrap_or_else(|| checkout().join("tests/progs/progs.dat")),
        "progs.dat",
    );
    loose.write("quake.rc", "bind LEFTARROW +left; bind ` toggleconsole; stuffcmds");
    test_dir.pack(&loose.path(""), "id1/pak0.pak");
    Some(test_dir)
}

#[test]
fn a_psp_on_wifi_a_desktop_and_a_browser_share_a_game_through_a_level_change() {
    let Some((emulator, namespace)) = Emulator::find().zip(Namespace::new()) else { return };
    let Some(((web, chromium), test_dir)) = page_and_browser().zip(small_game()) else { return };
    let _turn = Emulator::take_turn();
    let arguments =
        "--dedicated 4 --websocket 26001 +hostname attic +coop 1 +nomonsters 1 +map lq_e0m1";
    let mut host = start_temblor(&namespace, &test_dir, arguments);
    host.until_said("Others can join");

    test_dir.write("temblor.cmdline", "--game id1 +name psp +connect 127.0.0.1");
    let mut psp = emulator.hurried().start_online(&namespace, &test_dir, 2);
    // This gets it through the system's dialog.
    psp.order("cross - ...");
    psp.until_said("Baseless Base Banter");
    psp.order("lx=-1");
    let mut desktop = start_temblor(
        &namespace,
        &test_dir,
        "--headless --no-draw +name desk +connect localhost ++left",
    );
    let mut node = namespace.command("node");
    node.args(["--test", "tests/joining.js"]).current_dir(web);
    let mut page =
        Program::start(node.env("TEMBLOR_STAGE", test_dir.path("")).env("CHROMIUM", chromium));

    for name in ["psp", "desk", "page"] {
        until_turning(&mut host, name);
    }
    host.order("say first level");
    for guest in [&mut psp, &mut desktop] {
        guest.until_said("attic: first level");
    }
    host.order("changelevel lq_e0m2");
    host.nudge_until_said("page: the page has followed", |host| host.order("say second level"));
    for (guest, name) in [(&mut psp, "psp"), (&mut desktop, "desk")] {
        guest.nudge_until_said("attic: second level", |_| host.order("say second level"));
        until_turning(&mut host, name);
    }
    let status = ask(&mut host, "status");
    assert!(status.contains("3 active") && status.contains("lq_e0m2"), "{status}");
    host.order("quit");
    psp.until_said("The host has ended the game.");
    page.succeeds();
}
