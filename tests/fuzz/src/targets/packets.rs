//! What another machine sends, to a host and to a guest.
//!
//! An input is datagrams, each after its length. An empty one lets a frame pass. The seeds are what two
//! engines say to each other, and a run is the same each time, so a seed played back joins a game.

use temblor_base::Random;
use temblor_engine::Address;
use temblor_testkit::{DATAGRAM_HEADER, Mailbox, mend_length};

use super::{choose, chosen, code};
use crate::run::{Activity, MAX_STEPS, Run};
use crate::{Played, Trial};

/// A side's command line, and the other's address.
type Side = (&'static str, Address);

const HOST: Side =
    ("--game strike --listen 3 +cook_limit 0 +bots 1 +map room", Address::Udp([10, 0, 0, 2], 4000));
const GUEST: Side = (
    "--game strike +cook_limit 0 +name ann +connect host ++forward ++attack",
    Address::Udp([10, 0, 0, 1], 26_000),
);
/// The frames of a seed, and the most of any input.
const FRAMES: usize = 75;

/// Where the seeds have the guest chat, and the host change level.
const ORDERS: [(usize, usize, &str); 3] =
    [(25, 1, "say hello; color 4; ping"), (35, 0, "changelevel room"), (65, 1, "say again")];

fn start((arguments, other): Side) -> Run {
    Trial::new().watched().with_any_geometry().with_network(Mailbox::new(other)).start(arguments)
}

fn mailbox(run: &mut Run) -> &mut Mailbox {
    run.platform.mailbox.as_mut().expect("it has a network")
}

fn split(mut input: &[u8]) -> Vec<Vec<u8>> {
    let next = || {
        let (len, rest) = input.split_first_chunk()?;
        let datagram;
        (datagram, input) = rest.split_at(usize::from(u16::from_le_bytes(*len)).min(rest.len()));
        Some(datagram.to_vec())
    };
    std::iter::from_fn(next).collect()
}

fn join(datagrams: &[Vec<u8>]) -> Vec<u8> {
    datagrams.iter().flat_map(|it| [&(it.len() as u16).to_le_bytes(), &it[..]].concat()).collect()
}

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let (mut runs, mut heard) = ([HOST, GUEST].map(start), [Vec::new(), Vec::new()]);
    for frame in 0..FRAMES {
        for side in [0, 1] {
            let sent = std::mem::take(&mut mailbox(&mut runs[1 - side]).sent);
            heard[side].extend(sent.iter().cloned().chain([Vec::new()]));
            mailbox(&mut runs[side]).arriving.extend(sent);
            play_frame(&mut runs[side], frame, side);
        }
    }
    runs.into_iter().for_each(|run| drop(run.finish()));
    (0..).zip(heard).map(|(side, datagrams)| chosen(join(&datagrams), side)).collect()
}

/// Gives the orders that are due, and finishes any load that they or the datagrams begin.
fn play_frame(run: &mut Run, frame: usize, side: usize) {
    let due = ORDERS.iter().filter(|order| (order.0, order.1) == (frame, side));
    due.for_each(|order| run.type_line(order.2));
    let next = (0..MAX_STEPS).map(|_| run.step()).find(|&it| it != Activity::Loading);
    assert!(next.expect("the load ends") == Activity::Playing, "another machine has ended the run");
}

/// Damages a datagram, or puts a copy of it in another's place. Its header keeps the right length, or it
/// would go no further.
pub(super) fn damage(input: &mut Vec<u8>, random: &mut Random) {
    let side = input.pop().unwrap_or(0);
    let mut datagrams = split(input);
    let full =
        Vec::from_iter((0..datagrams.len()).filter(|&at| datagrams[at].len() > DATAGRAM_HEADER));
    for _ in 0..if full.is_empty() { 0 } else { 1 + random.below(4) } {
        let [from, to] = [(); 2].map(|()| *temblor_testkit::pick(&full, random));
        let mut datagram = datagrams[if random.below(4) == 0 { from } else { to }].clone();
        let kept = if random.below(4) == 0 { 0 } else { DATAGRAM_HEADER.min(datagrams[to].len()) };
        let mut rest = datagram.split_off(kept.min(datagram.len()));
        if !rest.is_empty() {
            code::damage_demo(&mut rest, random);
        }
        datagrams[to].splice(kept.., rest);
        mend_length(&mut datagrams[to]);
    }
    *input = chosen(join(&datagrams), side);
}

pub(super) fn run(input: &[u8]) -> Played {
    let (bytes, side) = choose(input, &[0, 1]);
    let (mut run, datagrams) = (start([HOST, GUEST][side]), split(bytes));
    for (frame, datagrams) in datagrams.split(Vec::is_empty).take(FRAMES).enumerate() {
        mailbox(&mut run).arriving.extend(datagrams.iter().cloned());
        play_frame(&mut run, frame, side);
    }
    Played::of(run)
}
