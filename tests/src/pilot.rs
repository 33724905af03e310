//! A script that plays Strike with the pad. It never aims up or down, crouches or dodges.

use std::collections::VecDeque;

use temblor_engine::{Event, Key};

use crate::Seat;

/// The keys that print the player's fields and each bot's, with no console to let go of the buttons.
const PEEKS: &[u8; 10] = b"hijklmnopu";

/// The numbers in one of the fields that `edict` has printed. One that is zero is not listed.
pub fn numbers_in(text: &str, field: &str) -> Vec<f32> {
    let line = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(' '));
    let words = line.unwrap_or("0 0 0").split([' ', '\'', '"']);
    words.filter_map(|word| word.parse().ok()).collect()
}

/// What the pilot last saw of a soldier.
#[derive(Clone, Copy, Default)]
struct Soldier {
    place: [f32; 2],
    team: f32,
    is_alive: bool,
    /// Whether a bot is fighting the player, and so is in the player's sight too.
    sees_player: bool,
}

/// Follows a friend, turns on whoever has seen it, and fires while the crosshair is red.
#[derive(Default)]
pub struct Pilot {
    soldiers: [Soldier; PEEKS.len()],
    /// Where the friend has been.
    trail: VecDeque<[f32; 2]>,
    is_walking: bool,
    turns: usize,
    /// The player's fields, as they last were.
    pub fields: String,
}

impl Pilot {
    /// The config that it needs for a match of ten that is under way, whose player has the first seat.
    pub fn bindings(seat: &mut Seat<'_>) -> String {
        let mut entity = 1;
        let binding = |&key: &u8| {
            let line = format!("bind {} \"edict {entity}\"\n", char::from(key));
            let fields = seat.ask(&format!("edict {entity}"));
            let next = fields.lines().find_map(|line| line.strip_prefix("next_soldier"));
            entity = next.and_then(|it| it.split(' ').next_back()?.parse().ok()).unwrap_or(1);
            line
        };
        PEEKS.iter().map(binding).collect()
    }

    /// A tape that it has recorded, with only the pad's events.
    pub fn without_peeks(tape: &str) -> String {
        let is_peek =
            |line: &&str| matches!(line.as_bytes(), [.., b' ', key] if PEEKS.contains(key));
        tape.lines().filter(|line| !is_peek(line)).flat_map(|line| [line, "\n"]).collect()
    }

    fn peek(&mut self, seat: &mut Seat<'_>, slot: usize) -> String {
        let (start, key) = (seat.log().len(), Key(PEEKS[slot]));
        seat.input.events.extend([Event::Down(key), Event::Up(key)]);
        seat.wait(1);
        let fields = seat.log()[start..].to_owned();
        let [origin, team, alive, enemy] =
            ["origin", "team", "alive", "enemy"].map(|field| numbers_in(&fields, field));
        self.soldiers[slot] = Soldier {
            place: [origin[0], origin[1]],
            team: team[0],
            is_alive: alive[0] > 0.0,
            sees_player: enemy[0] == 1.0,
        };
        fields
    }

    /// Plays for three ticks.
    pub fn play(&mut self, seat: &mut Seat<'_>) {
        self.turns += 1;
        let threat = self.soldiers.iter().position(|it| it.is_alive && it.sees_player);
        self.peek(seat, 1 + self.turns % 9);
        self.peek(seat, threat.unwrap_or(1 + (self.turns + 4) % 9));
        self.fields = self.peek(seat, 0);
        let (own, number) = (self.soldiers[0], |field| numbers_in(&self.fields, field)[0]);
        let mut tap = |key| seat.input.events.extend([Event::Down(key), Event::Up(key)]);
        if number("shop_row") > 0.0 {
            self.is_walking = false;
            self.trail.clear();
            return tap([Key::PAD_SQUARE, Key::PAD_CIRCLE][self.turns % 2]);
        }
        let is_locked = number("aim_drag") > 0.0;
        if is_locked {
            tap(Key::PAD_R);
        }
        let from_here = |[x, y]: [f32; 2]| (x - own.place[0]).hypot(y - own.place[1]);
        let friends = self.soldiers[1..].iter().filter(|it| it.is_alive && it.team == own.team);
        let last = self.trail.back().copied().unwrap_or(own.place);
        let near_trail =
            |it: &&Soldier| (it.place[0] - last[0]).hypot(it.place[1] - last[1]) < 400.0;
        self.trail.extend(friends.into_iter().find(near_trail).map(|it| it.place));
        while self.trail.front().is_some_and(|&it| !(40.0..500.0).contains(&from_here(it))) {
            self.trail.pop_front();
        }
        let goal = threat.map(|slot| self.soldiers[slot].place).or(self.trail.front().copied());
        let is_blocked = self.is_walking
            && numbers_in(&self.fields, "velocity").iter().all(|it| it.abs() < 90.0);
        let yaw = numbers_in(&self.fields, "v_angle")[1];
        let turn = match goal {
            _ if is_locked && threat.is_none() => 0.0,
            Some([x, y]) if threat.is_some() || !is_blocked => {
                let bearing = (y - own.place[1]).atan2(x - own.place[0]).to_degrees();
                (yaw - bearing + 540.0).rem_euclid(360.0) - 180.0
            }
            _ => 20.0 * f32::from(is_blocked),
        };
        seat.input.stick = [((turn / 3.0).round() / 4.0).clamp(-1.0, 1.0) + 0.0, 0.0];
        let walks = own.is_alive && threat.is_none() && !is_locked;
        if walks != std::mem::replace(&mut self.is_walking, walks) {
            let event = if walks { Event::Down } else { Event::Up };
            seat.input.events.extend([event(Key::PAD_TRIANGLE)]);
        }
    }

    /// Plays until the result is up.
    pub fn finish_match(&mut self, seat: &mut Seat<'_>) {
        while numbers_in(&self.fields, "panel")[0] != 3.0 {
            assert!(self.turns < 40_000, "the match does not end");
            self.play(seat);
        }
        seat.input.stick = [0.0; 2];
    }
}
