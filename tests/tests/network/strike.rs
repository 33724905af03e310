//! Strike, with people in some of its seats.

use temblor_engine::Key;
use temblor_tests::{Party, TestDir, Weather, numbers_in};

use super::field;

fn host_match<'a>(party: &mut Party<'a>, test_dir: &'a TestDir, more: &str) {
    party.start(test_dir, &format!("--game strike --listen 4 +name host {more} +map depot"));
    party.until_playing(0);
}

/// A field of each of the first three players.
fn each(party: &mut Party<'_>, name: &str) -> [f32; 3] {
    [1, 2, 3].map(|player| field(party, player, name)[0])
}

#[test]
fn each_player_is_a_soldier_with_a_shop_and_a_hud_of_their_own() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_match(party, &test_dir, "+bots 2");
        let [ann, bob] = ["ann", "bob"].map(|name| party.join(&test_dir, "strike", name));
        party.order(0, "bots 3");
        party.until(|party| each(party, "shop_row").iter().all(|&row| row > 0.0));
        assert_eq!(each(party, "team").iter().sum::<f32>(), 4.0);
        let [row, ..] = each(party, "shop_row");
        party.tap(ann, &[Key::PAD_CROSS, Key::PAD_DOWN]);
        party.tap(bob, &[Key::PAD_CIRCLE]);
        party.wait(10);
        assert_eq!(each(party, "shop_row"), [row, row + 1.0, 0.0]);
        let [hosts, anns, bobs] = each(party, "money");
        assert!(anns < hosts && hosts == bobs);
        party.look(ann).see("CIRCLE: done");
        assert_eq!(party.look(bob).find("CIRCLE: done"), None);
    });
}

#[test]
fn a_guest_takes_a_bots_seat_and_hands_it_back_with_no_new_match() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_match(party, &test_dir, "+bots 9");
        let alive = |party: &mut Party<'_>| {
            let soldiers = (1..200).map(|entity| party.ask(0, &format!("edict {entity}")));
            soldiers.filter(|fields| numbers_in(fields, "alive")[0] > 0.0).count()
        };
        let began = field(party, 1, "deployed_time")[0];
        let [ann, _] = ["ann", "bob"].map(|name| party.join(&test_dir, "strike", name));
        assert_eq!((each(party, "deployed_time"), alive(party)), ([began; 3], 10));
        party.order(ann, "disconnect");
        party.wait(10);
        assert_eq!((each(party, "alive"), alive(party)), ([1.0, 0.0, 1.0], 10));
        assert_eq!(field(party, 1, "deployed_time")[0], began);
    });
}

#[test]
fn a_team_hears_its_own_and_the_scoreboard_has_names_and_pings() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        party.air().weather = Weather { delay: 45, ..Weather::default() };
        host_match(party, &test_dir, "+bots 9");
        let [ann, bob] = ["ann", "bob"].map(|name| party.join(&test_dir, "strike", name));
        party.order(bob, "say_team left; say right; name robert");
        party.until_told(ann, "bob: right");
        assert!(party[0].log().contains("bob (team): left") && !party[ann].log().contains("left"));
        party.wait(60 * 12);
        party.order(ann, "+showscores");
        let ping = party.ask(0, "ping").lines().nth(2).unwrap().trim().replace(" ann", "");
        assert!((90..135).contains(&ping.parse().unwrap()), "{ping}");
        party.look(ann).see("robert");
    });
}

#[test]
fn a_shot_is_judged_by_what_its_shooter_saw_up_to_a_fifth_of_a_second_back() {
    let test_dir = TestDir::new();
    for (delay, hits) in [(50, true), (250, false)] {
        Party::hold(0, |party| {
            party.air().weather = Weather { delay, ..Weather::default() };
            host_match(party, &test_dir, "+coop 1 +bots 0 +aim_assist 0 +match_mode 1");
            let ann = party.join(&test_dir, "strike", "ann");
            party.wait(60 * 20);
            let [place, angles] = ["origin", "v_angle"].map(|name| field(party, 2, name));
            let (sin, cos) = angles[1].to_radians().sin_cos();
            let stand = |aside: f32| {
                let [x, y] =
                    [place[0] + 90.0 * cos - aside * sin, place[1] + 90.0 * sin + aside * cos];
                format!("setpos {x} {y} {}; noclip 0", place[2])
            };
            party.order(0, &stand(0.0));
            party.tap(ann, &[Key::PAD_CIRCLE]);
            party.wait(90);
            // The host is out of the way well before the shot reaches it.
            party.order(0, &stand(70.0));
            party.order(ann, "+attack; wait; wait; -attack");
            party.wait(60);
            assert!(field(party, 2, "shot_time")[0] > 0.0);
            assert_eq!(field(party, 1, "health")[0] < 100.0, hits, "{delay}");
        });
    }
}

#[test]
fn a_match_begins_afresh_once_there_is_someone_to_play_against() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_match(party, &test_dir, "+bots 0");
        party.wait(60 * 30);
        party.join(&test_dir, "strike", "ann");
        party.wait(10);
        let [money, alive] =
            ["money", "alive"].map(|name| [1, 2].map(|it| field(party, it, name)[0]));
        assert_eq!((money, alive), ([800.0; 2], [1.0; 2]));
    });
}

#[test]
fn a_guest_has_strikes_own_weapon_wheel() {
    let test_dir = TestDir::new();
    Party::hold(0, |party| {
        host_match(party, &test_dir, "+bots 0 +match_mode 1");
        let ann = party.join(&test_dir, "strike", "ann");
        party.wait(60 * 20);
        party.order(ann, "+weaponwheel");
        party.wait(40);
        party.look(ann).see("Pistol");
    });
}
