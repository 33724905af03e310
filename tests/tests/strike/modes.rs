//! Team deathmatch, the gun game, and hostages.

use super::*;

#[test]
fn a_deathmatch_brings_the_dead_back_and_ends_at_five_kills_for_each_round() {
    let line =
        "--frames 3600 +bots 10 +spectate 1 +match_mode 1 +match_score 2 +developer 1 +map gorge";
    let outcome = simulate(&TestDir::new(), line);
    let report = outcome.report();
    assert_eq!(["matches", "plants", "stuck_bots"].map(|it| report.count(it)), [1.0, 0.0, 0.0]);
    // Five a side could not make ten kills with one life each.
    assert!(report.count("kills") >= 10.0 && outcome.log.contains("all the kills they need"));
}

#[test]
fn a_gun_game_is_won_with_its_last_weapon() {
    let line = "--frames 20000 +bots 10 +spectate 1 +match_mode 2 +developer 1 +map harbour";
    let outcome = simulate(&TestDir::new(), line);
    assert!(outcome.log.contains("The last gun has been used"), "{}", outcome.log);
}

#[test]
fn a_gun_games_first_words_leave_its_gauges_clear() {
    watch(&TestDir::new(), "+bots 0 +match_mode 2 +map gorge", |seat| {
        seat.wait(60);
        assert_shows(seat, "gun-game");
    });
}

#[test]
fn bots_lead_hostages_home_while_a_raider_lives() {
    // The player is a Guard who stays at the start, with better friends than enemies.
    let line =
        "--frames 30000 +match_team 1 +match_score 16 +friend_skill 2 +bot_skill 0 +map harbour";
    assert!(simulate(&TestDir::new(), line).report().count("rescues") > 0.0);
}

#[test]
fn a_soldier_is_seen_to_hold_what_it_carries() {
    play("+bots 0 +map kasbah", |seat| {
        assert!(seat.ask("edict 1").contains("progs/s_pistol.mdl"));
        seat.ask("impulse 3");
        seat.wait(2);
        assert!(seat.ask("edict 1").contains("progs/s_knife.mdl"));
    });
}

#[test]
fn a_guard_who_leads_half_of_the_hostages_home_wins_the_round() {
    watch(&TestDir::new(), "+bots 0 +match_team 1 +map harbour", |seat| {
        go_live(seat);
        stand(seat, [6.0, 24.6], 64.0, [10.0, 200.0]);
        assert_shows(seat, "hostage");
        stand(seat, [3.4, 25.0], 64.0, [10.0, 180.0]);
        hold(seat, "use", 2);
        stand(seat, [4.0, 25.6], 64.0, [0.0, 0.0]);
        hold(seat, "use", 2);
        assert_eq!(own(seat, "money"), 800.0);
        stand(seat, [15.0, 16.0], 32.0, [0.0, 90.0]);
        assert_shows(seat, "leading");
        stand(seat, [15.0, 2.0], 32.0, [0.0, 0.0]);
        assert_eq!(own(seat, "money"), 800.0 + 2.0 * 500.0 + 3250.0);
    });
}
