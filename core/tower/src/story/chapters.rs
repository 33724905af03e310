//! The story, as a table of beats for each chapter. Their words are in the text, under their keys.

use super::consequences::{Consequence, Need};
use crate::actors::Breed;
use crate::art::Prop;
use crate::people::Neighbour;
use crate::play::Item;
use crate::script::{Key, key};

/// Where a beat is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Home,
    /// The chapter's half landing.
    Annex,
    /// The floor of the ring that is in a round, and in the place of one of the four first kinds.
    Ring(u8, u8),
    Number(u8),
}

/// What ends a beat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Speaking to someone, or reading what they left if they are dead.
    Talk(Neighbour),
    /// Speaking to someone. This and the next two are passed over if they are dead.
    Chat(Neighbour),
    /// Bringing them to the plot.
    Lead(Neighbour),
    /// As `Hold`, with them there.
    Guard(Neighbour, Breed, u8),
    Use(Prop),
    /// Killing one of a breed that is bigger than the rest, who has so many of another with it.
    Slay(Breed, Breed, u8),
    /// Staying by a prop for so many seconds while monsters come.
    Hold(Prop, Breed, u8),
    /// Finishing so many contracts.
    Work(u8),
    /// Living through a Shift, which it calls.
    Shelter,
}

pub(crate) struct Beat {
    pub(crate) key: Key,
    pub(crate) setting: Setting,
    pub(crate) plot: [i8; 2],
    pub(crate) goal: Goal,
    /// What follows from it. If there is more than one list, the player answers to choose.
    pub(crate) outcomes: &'static [&'static [Consequence]],
}

pub(crate) struct Chapter {
    /// How many floors from home the lift goes once its first work is done.
    pub(crate) range: u8,
    pub(crate) beats: &'static [Beat],
}

macro_rules! beats {
    ($($key:literal $setting:expr, $plot:expr, $goal:expr $(=> $([$($consequence:expr),*])|+)?;)*) => {
        &[$(Beat { key: key!($key), setting: $setting, plot: $plot, goal: $goal, outcomes: &[$($(&[$($consequence),*]),+)?] }),*]
    };
}

const TENANTS: u8 = 0;
const WARDENS: u8 = 1;
const FITTERS: u8 = 2;
const CHOIR: u8 = 3;
const STRAYS: u8 = 4;

/// The first is the first contract, which has no beats. Each other has the half landing of its number.
#[rustfmt::skip]
pub(crate) static CHAPTERS: [Chapter; 8] = {
    use {Breed::*, Consequence::*, Goal::*, Neighbour::*, Prop::*, Setting::*};
    const LANDING: [i8; 2] = [0, 0];
    [
        Chapter { range: 3, beats: &[] },
        Chapter { range: 3, beats: beats! {
            "1.oda" Home, LANDING, Talk(Oda);
            "1.bruno" Home, LANDING, Talk(Bruno);
            "1.work" Home, LANDING, Work(3);
            "1.button" Ring(0, 2), [3, 2], Use(Papers);
            "1.hanne" Home, LANDING, Chat(Hanne);
            "1.brake" Ring(0, 3), [-4, 2], Use(Valve);
            "1.hoarder" Ring(0, 3), [-5, -3], Slay(Skitter, Skitter, 4) => [Gift(Item::Wire), Gift(Item::Wire)];
            "1.fee" Home, LANDING, Work(3);
            "1.forewoman" Annex, [2, 1], Use(Console);
            "1.cold" Annex, [5, -2], Use(Valve);
            "1.hot" Annex, [3, -6], Use(Valve) => [Gift(Item::Bandage), Gift(Item::Rounds)];
            "1.hold" Annex, [3, -6], Hold(Valve, Skitter, 35);
            "1.copper" Annex, [-1, -4], Slay(Boiler, Skitter, 2) => [Coupons(40)];
            "1.parcel" Annex, [-2, -7], Use(Papers) => [Karma(5)] | [Coupons(200), Karma(-8), Regard(CHOIR, 15), Skip(1)];
            "1.dress" Home, LANDING, Chat(Oda) => [Helped(Oda), Regard(TENANTS, 15), Gift(Item::Stew), Gift(Item::Stew)];
            "1.rota" Home, [1, 0], Use(Papers);
            "1.canteen" Number(62), [4, 5], Use(Clock);
            "1.hooter" Number(62), [-3, 6], Use(Valve) => [Gift(Item::Bandage)];
            "1.sound" Number(62), [-3, 6], Hold(Valve, Skitter, 30);
            "1.sleeper" Number(62), [-5, 1], Slay(Lodger, Skitter, 1);
            "1.clock" Number(62), [4, 5], Use(Clock) => [Karma(6), Regard(TENANTS, 10), Gift(Item::Tea)] | [Coupons(90), Karma(-8), Regard(WARDENS, 10)];
        } },
        Chapter { range: 7, beats: beats! {
            "2.bruno" Home, LANDING, Talk(Bruno);
            "2.work" Home, LANDING, Work(4);
            "2.button" Ring(1, 1), [-4, 3], Use(Valve);
            "2.marit" Home, LANDING, Chat(Marit);
            "2.mould" Ring(1, 3), [5, -3], Use(Glass);
            "2.grazer" Ring(1, 3), [6, 2], Slay(Ram, Skitter, 0) => [Gift(Item::Bandage), Gift(Item::Rounds)];
            "2.boil" Ring(1, 0), [-3, -4], Hold(Valve, Coat, 40) => [Gift(Item::Salve)];
            "2.fee" Home, LANDING, Work(3);
            "2.notice" Annex, [-2, 1], Use(Papers);
            "2.pump" Annex, [4, 3], Use(Console) => [Gift(Item::Shells), Gift(Item::Bandage)];
            "2.attendant" Annex, [7, -1], Slay(Bather, Bather, 2) => [Coupons(60)];
            "2.sluice" Annex, [4, -5], Use(Valve) => [Karma(8)] | [Coupons(220), Karma(-25), Regard(STRAYS, -40), Skip(3)];
            "2.pumping" Annex, [-1, -6], Hold(Valve, Bather, 60);
            "2.belt" Annex, [3, -6], Use(Papers);
            "2.father" Home, LANDING, Chat(Bruno) => [Helped(Bruno), Regard(FITTERS, 30), Gift(Item::Shotgun), Gift(Item::Shells)];
            "2.card" Home, [1, 0], Use(Papers);
            "2.pillar" Ring(15, 2), [5, -4], Use(Console);
            "2.queue" Ring(15, 2), [5, -4], Hold(Console, Lodger, 40);
            "2.dog" Ring(15, 2), [-1, -6], Slay(Ram, Skitter, 2);
            "2.turnup" Ring(15, 2), [-1, -6], Use(Papers) => [Gift(Item::Shells), Gift(Item::Bandage)];
        } },
        Chapter { range: 12, beats: beats! {
            "3.pim" Home, LANDING, Talk(Pim);
            "3.work" Home, LANDING, Work(4);
            "3.button" Ring(2, 0), [4, -3], Use(Stall);
            "3.liev" Home, LANDING, Chat(Liev);
            "3.fork" Ring(2, 2), [4, 4], Use(Bell);
            "3.echo" Ring(2, 2), [-1, 6], Slay(Knocker, Moth, 3);
            "3.box" Ring(2, 1), [-5, 3], Use(Papers) => [Karma(8), Regard(CHOIR, 25)] | [Coupons(160), Karma(-10), Regard(CHOIR, -15)];
            "3.fee" Home, LANDING, Work(3);
            "3.pawn" Annex, [-3, -2], Use(Stall);
            "3.book" Annex, [-6, 3], Use(Papers) => [Gift(Item::Brick), Gift(Item::Brick), Gift(Item::Brick)];
            "3.bailiffs" Annex, [-6, 3], Hold(Papers, Doorman, 30);
            "3.chief" Annex, [-1, 6], Slay(Doorman, Coat, 2) => [Coupons(120)];
            "3.caught" Annex, [4, 5], Chat(Pim) => [Coupons(-300), Karma(10), Skip(1)] | [Karma(6), Regard(WARDENS, -10), Ambush(Doorman)]
                | [Coupons(150), Karma(-30), Regard(WARDENS, 15), Dies(Pim), Skip(2)];
            "3.run" Annex, LANDING, Lead(Pim);
            "3.door" Home, LANDING, Chat(Pim) => [Helped(Pim), Regard(STRAYS, 70)];
            "3.pledge" Home, [1, 0], Use(Papers) => [Gift(Item::Lamp)];
            "3.sorting" Ring(14, 1), [-5, -4], Use(Console);
            "3.jam" Ring(14, 1), [1, -7], Use(Valve);
            "3.blow" Ring(14, 1), [1, -7], Hold(Valve, Moth, 45);
            "3.clog" Ring(14, 1), [6, -3], Slay(Matron, Skitter, 3);
            "3.letters" Ring(14, 1), [6, -3], Use(Papers) => [Karma(8), Regard(u8::MAX, 10)] | [Coupons(250), Karma(-10)];
        } },
        Chapter { range: 17, beats: beats! {
            "4.hanne" Home, LANDING, Talk(Hanne);
            "4.work" Home, LANDING, Work(4);
            "4.ticket" Ring(3, 2), [-3, -4], Use(Papers);
            "4.gone" Home, [1, 0], Use(Papers);
            "4.wall" Number(9), [5, -4], Use(Sheet);
            "4.oda" Number(9), [7, 1], Chat(Oda);
            "4.home" Number(9), LANDING, Lead(Oda) => [Karma(8), Regard(TENANTS, 15), Gift(Item::Tonic)];
            "4.fee" Home, LANDING, Work(3);
            "4.index" Annex, [3, 2], Use(Console);
            "4.floors" Annex, [6, -3], Use(Papers);
            "4.moths" Annex, [1, -6], Slay(Moth, Moth, 7) => [Gift(Item::Ledger), Gift(Item::Salve)];
            "4.shift" Annex, [1, -6], Shelter;
            "4.stroh" Annex, [-4, -3], Use(Papers) => [Karma(6)] | [Coupons(260), Karma(-4), Regard(WARDENS, 10), Skip(1)];
            "4.tell" Home, LANDING, Chat(Hanne) => [Helped(Hanne), Regard(WARDENS, 30), Gift(Item::Plate)];
            "4.doors" Ring(12, 2), [5, 4], Use(Papers);
            "4.twice" Ring(12, 2), [-1, 6], Slay(Knocker, Knocker, 1);
            "4.hut" Ring(13, 1), [-6, 3], Use(Stall);
            "4.siren" Ring(13, 1), [-6, 3], Shelter;
            "4.bag" Ring(13, 1), [-3, -4], Use(Papers) => [Karma(8), Restore, Gift(Item::Tonic)] | [Coupons(300), Karma(-12)];
        } },
        Chapter { range: 24, beats: beats! {
            "5.marit" Home, LANDING, Talk(Marit);
            "5.work" Home, LANDING, Work(4);
            "5.sample" Ring(5, 3), [5, 2], Use(Glass);
            "5.bruno" Ring(4, 1), [1, 1], Chat(Bruno);
            "5.gear" Ring(4, 1), [5, -4], Lead(Bruno);
            "5.splice" Ring(4, 1), [5, -4], Guard(Bruno, Skitter, 50);
            "5.weight" Ring(4, 1), [-1, -6], Slay(Lodger, Lodger, 2) => [Regard(FITTERS, 15), Gift(Item::Nails), Gift(Item::Nails)];
            "5.fee" Home, LANDING, Work(3);
            "5.desk" Annex, [-2, 2], Use(Console);
            "5.anders" Annex, [-7, -1], Use(Papers);
            "5.visiting" Annex, [-4, -5], Hold(Console, Lodger, 50);
            "5.matron" Annex, [2, -7], Slay(Matron, Lodger, 1) => [Gift(Item::Salve)];
            "5.doctor" Annex, [4, -5], Chat(Marit) => [Karma(10)] | [Coupons(500), Karma(-30), Regard(FITTERS, 20), Dies(Marit), Skip(2)];
            "5.walk" Annex, [6, 1], Lead(Marit);
            "5.cured" Annex, [6, 1], Chat(Marit) => [Helped(Marit), Gift(Item::Salve), Gift(Item::Salve), Gift(Item::Tonic)];
            "5.orders" Annex, [2, 3], Use(Valve);
            "5.bicycle" Ring(11, 2), [4, 5], Use(Bell);
            "5.sleeves" Ring(11, 2), [4, 5], Hold(Bell, Coat, 45);
            "5.uniform" Ring(11, 2), [-3, 6], Slay(Coat, Coat, 3);
            "5.pocket" Ring(11, 2), [-3, 6], Use(Papers) => [Gift(Item::Rounds), Gift(Item::Rounds)];
            "5.customs" Ring(11, 1), [6, -1], Use(Stall) => [Coupons(-900), Regard(WARDENS, 15), Gift(Item::Salve), Gift(Item::Bottle), Gift(Item::Bottle)]
                | [Regard(WARDENS, -20), Ambush(Doorman)];
        } },
        Chapter { range: 32, beats: beats! {
            "6.liev" Home, LANDING, Talk(Liev);
            "6.work" Home, LANDING, Work(4);
            "6.pass" Ring(6, 1), [-5, 2], Use(Papers);
            "6.pim" Home, LANDING, Chat(Pim);
            "6.first" Ring(7, 1), [4, -4], Use(Statue);
            "6.second" Ring(9, 3), [-4, -5], Use(Statue);
            "6.third" Ring(12, 0), [5, 3], Use(Statue);
            "6.map" Home, LANDING, Chat(Pim) => [Gift(Item::Glass), Gift(Item::Bottle), Gift(Item::Bottle)];
            "6.fee" Home, LANDING, Work(3);
            "6.brief" Annex, [2, -3], Use(Console);
            "6.attempts" Annex, [7, -4], Use(Papers);
            "6.erasers" Annex, [6, 3], Hold(Console, Moth, 55);
            "6.checker" Annex, [1, 6], Slay(Knocker, Boiler, 2) => [Gift(Item::Salve)];
            "6.cantor" Annex, [-2, 5], Chat(Liev) => [Karma(8)] | [Coupons(300), Karma(-6), Regard(CHOIR, -20), Skip(3)];
            "6.walk" Annex, [-6, 1], Lead(Liev);
            "6.song" Annex, [-6, 1], Guard(Liev, Skitter, 45);
            "6.answer" Annex, [-6, 1], Chat(Liev) => [Helped(Liev), Regard(CHOIR, 50)];
            "6.button" Annex, [-2, 1], Use(Papers);
            "6.tull" Ring(9, 2), [-5, -4], Use(Statue);
            "6.pen" Ring(9, 2), [1, -7], Slay(Usher, Boiler, 1);
            "6.sign" Ring(9, 2), [-5, -4], Hold(Statue, Doorman, 45);
            "6.reply" Ring(9, 2), [-5, -4], Use(Statue) => [Karma(6), Experience(200)] | [Karma(6), Regard(TENANTS, 20)];
        } },
        Chapter { range: 32, beats: beats! {
            "7.oda" Home, LANDING, Talk(Oda);
            "7.work" Home, LANDING, Work(4);
            "7.cord" Ring(8, 2), [4, 5], Use(Papers);
            "7.soap" Ring(10, 2), [-5, 4], Use(Console);
            "7.bailiff" Ring(14, 0), [3, -5], Slay(Doorman, Usher, 1);
            "7.writ" Ring(14, 0), [3, -5], Use(Papers) => [Gift(Item::Salve), Coupons(200)];
            "7.fee" Home, LANDING, Work(3);
            "7.hall" Annex, [1, 1], Use(Papers);
            "7.lean" Annex, [6, 3], Use(Clock);
            "7.ushers" Annex, [10, 6], Hold(Statue, Usher, 40);
            "7.notice" Annex, [13, 11], Use(Papers) => [Gift(Item::Salve), Gift(Item::Rounds), Gift(Item::Rounds)];
            "7.shift" Annex, [13, 11], Shelter;
            "7.caretaker" Annex, [18, 13], Slay(Ram, Coat, 2) => [Gift(Item::Salve)];
            "7.paper" Annex, [21, 17], Use(Sheet);
            "7.hold" Annex, [21, 17], Hold(Sheet, Knocker, 45);
            "7.window" Annex, [22, 17], Use(Window) => [Needs(Need::Friends(4)), End(1)] | [Needs(Need::Either(Liev, Liev)), End(2)]
                | [Needs(Need::Either(Oda, Hanne)), End(QUIET_ENDING)] | [End(LONE_ENDING)];
        } },
    ]
};

/// The ending after which there are no Shifts.
pub(crate) const QUIET_ENDING: u8 = 3;
/// The one in which the player leaves everybody behind.
pub(crate) const LONE_ENDING: u8 = 4;
