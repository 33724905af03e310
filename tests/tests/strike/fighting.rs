//! Buying, shooting and reloading.

use temblor_engine::Key;

use super::*;

#[test]
fn the_pad_buys_what_there_is_money_for() {
    TestDir::new().sit("--game strike --no-draw +bots 0 +map kasbah", |seat| {
        seat.wait(110);
        let mut buy = |keys: &[Key]| {
            keys.iter().chain(&[Key::PAD_CROSS]).for_each(|&key| seat.tap(&[key]));
            ["money", "magazine", "grenades"].map(|field| own(seat, field))
        };
        // From the heavy pistol across to the vest, which costs 900, and up to the grenade.
        assert_eq!(buy(&[Key::PAD_RIGHT]), [800.0, 15.0, 0.0]);
        assert_eq!(buy(&[Key::PAD_UP]), [500.0, 15.0, 1.0]);
        assert_eq!(buy(&[]), [500.0, 15.0, 1.0]);
        // The last row is the kit, which is no use to a Raider.
        assert_eq!(buy(&[Key::PAD_DOWN; 4]), [500.0, 15.0, 1.0]);
        seat.tap(&[Key::PAD_CIRCLE]);
        assert_eq!(own(seat, "shop_row"), 0.0);
    });
}

#[test]
fn a_rifle_and_a_vest_take_one_press_or_two() {
    for keys in [&[Key::PAD_SQUARE][..], &[Key::PAD_CROSS; 2]] {
        play("+bots 0 +map kasbah", |seat| {
            // Two losses leave 4,100.
            for _ in 0..2 {
                seat.ask("kill");
                while own(seat, "shop_row") == 0.0 {
                    seat.wait(60);
                }
                seat.tap(&[Key::PAD_CIRCLE]);
                seat.wait(90);
            }
            seat.tap(&[Key::PAD_LEFT]);
            keys.iter().for_each(|&key| seat.tap(&[key]));
            let kit = ["money", "magazine", "armorvalue"].map(|field| own(seat, field));
            assert_eq!(kit, [4100.0 - 2500.0 - 900.0, 30.0, 100.0]);
        });
    }
}

/// Buys the ware so many rows under the grenade, and throws it at the ground ahead.
fn throw(seat: &mut Seat<'_>, rows: usize, impulse: u32) {
    seat.wait(110);
    let keys = [
        &[Key::PAD_RIGHT, Key::PAD_UP][..],
        &vec![Key::PAD_DOWN; rows],
        &[Key::PAD_CROSS, Key::PAD_CIRCLE],
    ];
    keys.concat().into_iter().for_each(|key| seat.tap(&[key]));
    seat.wait(60);
    stand(seat, [14.0, 17.0], 32.0, [32.0, 90.0]);
    seat.ask(&format!("impulse {impulse}"));
    seat.wait(40);
    hold(seat, "attack", 2);
    seat.ask("force_centerview");
}

#[test]
fn a_flash_blinds_its_thrower_only_if_they_look() {
    let blind_ends = [90.0, 270.0].map(|yaw| {
        watch(&TestDir::new(), "+bots 0 +map kasbah", |seat| {
            throw(seat, 2, 5);
            stand(seat, [14.0, 17.0], 32.0, [0.0, yaw]);
            seat.wait(70);
            own(seat, "blind_ends")
        })
    });
    assert!(blind_ends[0] - blind_ends[1] > 2.0, "{blind_ends:?}");
}

#[test]
fn smoke_hides_a_street_until_it_clears() {
    watch(&TestDir::new(), "+bots 0 +map kasbah", |seat| {
        throw(seat, 3, 6);
        seat.wait(180);
        stand(seat, [14.5, 12.0], 32.0, [0.0, 90.0]);
        assert_shows(seat, "smoke");
        let puffs = |seat: &mut Seat<'_>| {
            (2..260).filter(|it| seat.ask(&format!("edict {it}")).contains("smoke.spr")).count()
        };
        assert_eq!(puffs(seat), 4);
        seat.wait(16 * 60);
        assert_eq!(puffs(seat), 0);
    });
}

#[test]
fn a_pistol_fires_once_a_press_and_its_recoil_recovers() {
    play("+bots 0 +map kasbah", |seat| {
        seat.ask("+attack");
        assert_eq!(own(seat, "recoil"), 1.0);
        seat.wait(60);
        assert_eq!([own(seat, "magazine"), own(seat, "recoil")], [14.0, 0.0]);
    });
}

#[test]
fn a_reload_takes_its_time_and_its_rounds_from_the_reserve() {
    play("+bots 0 +map kasbah", |seat| {
        for _ in 0..3 {
            hold(seat, "attack", 2);
            seat.wait(12);
        }
        hold(seat, "button4", 2);
        seat.wait(90);
        assert_eq!(own(seat, "magazine"), 12.0);
        seat.wait(30);
        assert_eq!([own(seat, "magazine"), own(seat, "reserve")], [15.0, 57.0]);
    });
}

/// The health of a bot that cannot move, after one shot from 72 units west of it at a height.
fn after_a_shot(settings: &str, [height, yaw]: [f32; 2]) -> f32 {
    TestDir::new().sit(
        &format!("--game strike --no-draw +bots 1 {settings} +map kasbah +god +sv_accelerate 0"),
        |seat| {
            seat.wait(110);
            let bot = first_bot(seat);
            let at = numbers(seat, bot, "origin");
            // It has neither seen nor heard anything yet when the round goes live.
            let pitch = (64.0 - height).atan2(72.0).to_degrees();
            seat.ask(&format!(
                "setpos {} {} {} {pitch} {yaw} 0; noclip 0; impulse 21",
                at[0] - 72.0,
                at[1],
                at[2]
            ));
            while own(seat, "magazine") == 15.0 {
                hold(seat, "attack", 1);
            }
            if numbers(seat, bot, "alive")[0] == 0.0 {
                0.0
            } else {
                numbers(seat, bot, "health")[0]
            }
        },
    )
}

#[test]
fn a_shot_to_the_head_kills_and_one_to_the_legs_does_less() {
    // The pistol's 27 is 26 after 56 units.
    let health = [64.0, 44.0, 10.0].map(|height| after_a_shot("+aim_assist 0", [height, 0.0]));
    assert_eq!(health, [0.0, 100.0 - 26.0, 100.0 - 20.0]);
}

#[test]
fn assistance_leads_a_near_miss_to_the_chest_unless_it_is_off() {
    let over_the_head = [78.0, 0.0];
    assert_eq!(
        [0, 1].map(|on| after_a_shot(&format!("+aim_assist {on}"), over_the_head)),
        [100.0, 74.0]
    );
}
