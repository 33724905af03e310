//! A player who knows only what the screen says, which `tower_status` prints, and has only the PSP's buttons.

use std::collections::HashMap;

use temblor_engine::{Event, Key};
use temblor_tests::Seat;

/// What a command line needs for the pilot to see.
pub(super) const EYES: &str = "+bind F11 tower_status";

const FORWARD: Key = Key::PAD_TRIANGLE;
const BACK: Key = Key::PAD_CROSS;
const SIDESTEPS: [Key; 2] = [Key::PAD_SQUARE, Key::PAD_CIRCLE];
const FIRE: Key = Key::PAD_R;

/// What is bought, the most needed first, and how much of it.
#[rustfmt::skip]
const SHOPPING: [(&str, u32); 20] = [
    ("Flask of water", 3), ("Grey bread", 3), ("Black tea", 2), ("Bandage", 3), ("Rounds", 18), ("Cleaver", 1), ("Quilted vest", 1),
    ("Bandage", 8), ("Flask of water", 7), ("Tinned stew", 4), ("Black tea", 6), ("Rounds", 60), ("Medic's tin", 2), ("Fire axe", 1),
    ("Waders", 1), ("Shells", 16), ("Dust mask", 1), ("Curtain-rod rifle", 1), ("Nail driver", 1), ("Medic's tin", 4),
];
const VALUABLES: [&str; 6] =
    ["Brass valve", "Old ledger", "Warm gland", "Shift glass", "Photograph", "Copper wire"];
/// The best first, each with what it fires.
const GUNS: [(&str, &str); 4] = [
    ("Curtain-rod rifle", "Rounds"),
    ("Nail driver", "Nails"),
    ("Pipe gun", "Shells"),
    ("Warden's pistol", "Rounds"),
];
const CLUBS: [&str; 4] = ["Fire axe", "Cleaver", "Length of pipe", "Fists"];

/// One printing of `tower_status`.
#[derive(Default)]
pub(super) struct Screen(pub(super) String);

impl Screen {
    pub(super) fn line(&self, name: &str) -> &str {
        self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or("")
    }

    /// The number after a word.
    pub(super) fn number(&self, word: &str) -> u32 {
        let mut words = self.0.split_whitespace().skip_while(|&it| it != word);
        words.nth(1).and_then(|number| number.parse().ok()).unwrap_or(0)
    }

    /// The degrees to turn to something, and the centimetres to it.
    fn way(&self, name: &str) -> Option<(f32, u32)> {
        let mut words = self.line(name).split(' ');
        Some((words.next()?.parse().ok()?, words.nth(1)?.parse().ok()?))
    }

    fn count(&self, item: &str) -> u32 {
        let mut things =
            self.line("bag").split(", ").skip(1).filter_map(|thing| thing.split_once(' '));
        things.find(|thing| thing.1 == item).map_or(0, |thing| thing.0.parse().unwrap())
    }

    fn rows(&self) -> Vec<&str> {
        self.0.lines().filter_map(|line| line.strip_prefix("row: ")).collect()
    }

    fn page(&self) -> &str {
        self.line("panel").split(' ').next().unwrap_or("")
    }
}

pub(super) struct Pilot<'s, 'a> {
    pub(super) seat: &'s mut Seat<'a>,
    pub(super) screen: Screen,
    /// The second and the name of each new thing, and of each death.
    pub(super) novelties: Vec<(u32, String)>,
    pub(super) deaths: Vec<(u32, String)>,
    held: Vec<Key>,
    /// How often it has taken each kind of contract.
    jobs: HashMap<String, u32>,
    /// The turn before which it will not do each of several things again.
    waits: HashMap<&'static str, u32>,
    turn: u32,
    /// Where it is, and for how many turns it has been there while it was trying to walk.
    stuck: (String, u32),
    /// For how many turns it has been fighting.
    fighting: u32,
    is_shopping: bool,
}

impl<'s, 'a> Pilot<'s, 'a> {
    /// The turns in a second.
    const SECOND: u32 = 30;

    pub(super) fn new(seat: &'s mut Seat<'a>) -> Self {
        let (screen, novelties, deaths, held, jobs, waits, stuck) = Default::default();
        Self {
            seat,
            screen,
            novelties,
            deaths,
            held,
            jobs,
            waits,
            turn: 0,
            stuck,
            fighting: 0,
            is_shopping: false,
        }
    }

    /// Plays until the screen is as wanted, which must be within so many minutes.
    pub(super) fn play_until(&mut self, minutes: u32, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..minutes * 60 * Self::SECOND {
            self.turn += 1;
            self.look();
            if is_done(self) {
                return self.steer(0.0, &[]);
            } else if !self.screen.page().is_empty() {
                self.work_panel();
            } else if !self.see_to_needs() && !self.fight() {
                self.go_on();
            }
        }
        panic!("the pilot is lost:\n{}", self.screen.0);
    }

    fn look(&mut self) {
        let start = self.seat.log().len();
        self.seat.input.events.extend([Event::Down(Key::F11), Event::Up(Key::F11)]);
        self.seat.wait(2);
        self.seat.sound.clear();
        self.screen = Screen(self.seat.log()[start..].to_owned());
        let newest = self.screen.line("newest");
        if !newest.is_empty() && self.novelties.last().is_none_or(|last| last.1 != newest) {
            self.novelties.push((self.screen.number("seconds"), newest.to_owned()));
        }
    }

    /// Says whether it is time to do something again, and if so waits for some seconds before the next time.
    fn is_due(&mut self, what: &'static str, seconds: u32) -> bool {
        let next = self.waits.entry(what).or_default();
        let is_due = self.turn >= *next;
        if is_due {
            *next = self.turn + seconds * Self::SECOND;
        }
        is_due
    }

    /// Turns towards a bearing with the stick, and holds just some buttons.
    fn steer(&mut self, degrees: f32, keys: &[Key]) {
        let tilt = [(3.0, 0.0), (8.0, 0.45), (18.0, 0.7), (f32::MAX, 1.0)]
            .iter()
            .find(|step| degrees.abs() < step.0)
            .unwrap()
            .1;
        self.seat.input.stick = [tilt * degrees.signum() + 0.0, 0.0];
        let ups = self.held.iter().filter(|key| !keys.contains(key)).map(|&key| Event::Up(key));
        let downs = keys.iter().filter(|key| !self.held.contains(key)).map(|&key| Event::Down(key));
        self.seat.input.events.extend(ups.chain(downs));
        self.held = keys.to_vec();
    }

    fn tap(&mut self, keys: &[Key]) {
        self.steer(0.0, &[]);
        self.seat.wait(1);
        keys.chunks(4).for_each(|keys| self.seat.tap(keys));
        self.look();
    }

    /// Chooses the first row that has some words, and says whether there is one.
    fn choose(&mut self, words: &str) -> bool {
        let rows = self.screen.rows();
        let Some(wanted) =
            rows.iter().position(|row| row.contains(words) && !row.ends_with("you can't"))
        else {
            return false;
        };
        let cursor = rows.iter().position(|row| row.starts_with('>')).unwrap_or(0);
        let mut keys = vec![
            if wanted < cursor { Key::PAD_UP } else { Key::PAD_DOWN };
            wanted.abs_diff(cursor)
        ];
        keys.push(Key::PAD_CROSS);
        self.tap(&keys);
        true
    }

    fn close(&mut self) {
        if !self.screen.page().is_empty() {
            self.tap(&[Key::PAD_CIRCLE]);
        }
    }

    fn open_bag(&mut self) {
        self.tap(&[Key::PAD_DOWN]);
        while self.screen.page() == "Perks" {
            let _ = ["Solid", "Thick", "Heavy", "Second wind", "First aid", "Steady", ""]
                .iter()
                .any(|perk| self.choose(perk));
            if self.screen.page().is_empty() {
                self.tap(&[Key::PAD_DOWN]);
            }
        }
    }

    fn use_item(&mut self, item: &str) {
        self.open_bag();
        self.choose(&format!(" {item} |"));
        self.close();
    }

    /// Has the arrow point to the first of some things that there is, and says whether there is any.
    fn pin(&mut self, things: &[&str]) -> bool {
        self.open_bag();
        self.tap(&[Key::PAD_LEFT]);
        let has_chosen = things.iter().any(|thing| self.choose(thing));
        self.close();
        has_chosen
    }

    fn work_panel(&mut self) {
        let (task, words) =
            (self.screen.line("task").to_owned(), self.screen.line("panel").to_owned());
        let has_chosen = match self.screen.page() {
            "Death" => {
                self.deaths.push((
                    self.screen.number("seconds"),
                    format!("floor {}: {task}", self.screen.number("floor")),
                ));
                self.choose("Wake as")
            }
            "Passage" if words.contains("I am a neighbour") => self.choose("Keep it shut"),
            "Passage" => self.choose(""),
            "Lift" => self.choose("your task"),
            "Talk" if self.is_shopping => self.shop(),
            "Talk" if task.contains(": job ") => self.choose("any work"),
            "Offer" => {
                let kinds = self
                    .screen
                    .rows()
                    .into_iter()
                    .filter_map(|row| Some(row[2..].split_once(',')?.0.to_owned()));
                let kind = kinds.min_by_key(|kind| self.jobs.get(kind).copied()).unwrap();
                *self.jobs.entry(kind.clone()).or_default() += 1;
                self.choose(&kind)
            }
            _ => false,
        };
        if !has_chosen {
            self.close();
        }
    }

    /// Sells and buys, if it is speaking to a trader. It leaves the conversation to be closed.
    fn shop(&mut self) -> bool {
        if self.choose("things to sell") {
            self.is_shopping = false;
            for item in VALUABLES {
                (0..self.screen.count(item)).for_each(|_| _ = self.choose(item));
            }
            self.close();
            self.choose("are you selling");
            for (item, enough) in SHOPPING {
                let mut had = u32::MAX;
                while std::mem::replace(&mut had, self.screen.count(item)) != had
                    && had < enough
                    && self.choose(item)
                {}
            }
            self.close();
        }
        false
    }

    /// Eats, drinks, mends and takes perks, and says whether it has.
    fn see_to_needs(&mut self) -> bool {
        let screen = &self.screen;
        let (health, most) = (screen.number("health"), screen.number("most"));
        let wants = [
            (screen.line("task").contains("eat some bread"), &["Grey bread"][..]),
            (health + 90 < most || health < 35, &["Medic's tin", "Night nurse's tonic"]),
            (health + 50 < most, &["Bandage"]),
            (screen.number("water") < 45, &["Flask of water", "Black tea"]),
            (screen.number("food") < 45, &["Tinned stew", "Grey bread", "Wall fungus"]),
            (screen.number("sleep") < 50, &["Night nurse's tonic", "Black tea"]),
        ];
        let mut items =
            wants.into_iter().filter(|want| want.0 && health > 0).flat_map(|want| want.1);
        match items.find(|item| screen.count(item) > 0) {
            Some(item) => self.use_item(item),
            None if screen.number("perks") > 0 && health > 0 => self.use_item("nothing"),
            None => return false,
        }
        true
    }

    /// Deals with a foe that is near enough to matter, and says whether there is one.
    fn fight(&mut self) -> bool {
        let is_calm = self.screen.line("shift").starts_with("Calm");
        let Some((degrees, distance)) =
            self.screen.way("foe").filter(|foe| foe.1 < if is_calm { 1100 } else { 280 })
        else {
            self.fighting = self.fighting.saturating_sub(1);
            return false;
        };
        // One that cannot be got at is left alone for a while.
        self.fighting = (self.fighting + 1) % (45 * Self::SECOND);
        if self.fighting > 40 * Self::SECOND {
            return false;
        }
        let foe = self.screen.line("foe").to_owned();
        let is_small = ["Skitter", "Moth", "Doorman"].iter().any(|name| foe.ends_with(name));
        let gun = GUNS
            .iter()
            .find(|gun| self.screen.count(gun.0) > 0 && self.screen.count(gun.1) > 0)
            .filter(|_| !is_small)
            .map(|gun| gun.0);
        let weapon =
            gun.or(CLUBS.into_iter().find(|club| self.screen.count(club) > 0)).unwrap_or("Fists");
        if !self.screen.line("bag").starts_with(weapon) && self.is_due("arm", 1) {
            self.use_item(weapon);
            return true;
        }
        let is_in_reach = if gun.is_some() {
            degrees.abs() < 9.0 && distance < 900 || distance < 200
        } else {
            degrees.abs() < 28.0 && distance < 280
        };
        let mut keys = Vec::from_iter((is_in_reach && !foe.contains("shielded")).then_some(FIRE));
        if foe.contains("charging")
            || foe.ends_with("Boiler")
            || foe.ends_with("Matron")
            || self.screen.line("warning") == "Keep moving"
        {
            keys.push(SIDESTEPS[(self.turn / 25 % 2) as usize]);
        }
        if degrees.abs() < 40.0 && distance > if gun.is_some() { 800 } else { 230 } {
            keys.push(FORWARD);
        } else if gun.is_some() && distance < 400 {
            keys.push(BACK);
        }
        self.steer(degrees, &keys);
        true
    }

    /// Follows the arrow, and uses what it leads to.
    fn go_on(&mut self) {
        let (task, thing) =
            (self.screen.line("task").to_owned(), self.screen.line("use").to_owned());
        let (is_calm, is_there) = (
            self.screen.line("shift").starts_with("Calm"),
            self.screen.way("goal").is_some_and(|goal| goal.1 < 320),
        );
        let is_wanted =
            match thing.as_str() {
                "" | "Open the locker" | "Seal the hatch" | "Sleep" | "Flush"
                | "Work at the bench" => false,
                "Choose a floor" => task.starts_with("Take the lift") && is_calm,
                "Search the locker" | "Search the body" | "Ask who is there"
                | "Force the hatch" => true,
                _ => is_there || thing.ends_with("by the sleeve"),
            };
        if is_wanted && self.is_due("use", 1) {
            return self.tap(&[Key::PAD_L]);
        }
        if is_calm
            && self.screen.number("chapter") > 0
            && !task.starts_with("To: ")
            && !task.starts_with("Lead")
        {
            let is_short =
                SHOPPING[..5].iter().any(|&(item, enough)| 2 * self.screen.count(item) < enough);
            let coupons = self.screen.number("coupons");
            if (is_short && coupons > 40 || coupons > 700) && self.is_due("shop", 200) {
                return self.is_shopping = self.pin(&["A trader"]);
            }
        }
        let straggler = self
            .screen
            .way("straggler")
            .filter(|way| way.1 < 1200 && self.screen.number("Siren") > 22);
        let way = straggler.or(self.screen.way("compass")).filter(|way| way.1 > 30);
        let mut keys = Vec::from_iter(way.filter(|way| way.0.abs() < 25.0).map(|_| FORWARD));
        let place = self.screen.0.split(" bearing").next().unwrap_or("").to_owned();
        self.stuck = if place == self.stuck.0 && way.is_some() {
            (place, self.stuck.1 + 1)
        } else {
            (place, 0)
        };
        if self.stuck.1 % 90 > 60 || self.screen.line("warning") == "Keep moving" {
            keys.push(SIDESTEPS[(self.turn / 45 % 2) as usize]);
        }
        self.steer(way.map_or(0.0, |way| way.0), &keys);
    }
}
