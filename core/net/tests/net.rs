//! The channel and the control datagrams, against NetQuake's format.

use temblor_base::{Address, Random};
use temblor_net::{
    Allowance, Channel, Control, Link, Millis, NetError, Offer, Player, Rate, Search, Summary,
};

#[derive(Default)]
struct Wire(Vec<Vec<u8>>);

impl Link for Wire {
    fn send(&mut self, datagram: &[u8]) {
        self.0.push(datagram.to_vec());
    }
}

/// A channel with its buffers, and what it has sent.
struct End {
    channel: Channel,
    outgoing: Vec<u8>,
    incoming: Vec<u8>,
    wire: Wire,
}

impl End {
    fn new(room: usize) -> Self {
        let (channel, wire) = (Channel::new(0), Wire::default());
        Self { channel, outgoing: Vec::new(), incoming: vec![0; room], wire }
    }

    fn put(&mut self, message: &[u8]) {
        self.outgoing = message.to_vec();
        self.channel.begin_reliable(message.len());
    }

    fn transmit(&mut self, now: Millis) {
        self.channel.transmit(&self.outgoing, now, &mut self.wire);
    }

    fn take(&mut self, datagram: &[u8], now: Millis) -> Result<Option<Vec<u8>>, NetError> {
        let message = self.channel.receive(datagram, &mut self.incoming, now, &mut self.wire)?;
        Ok(message.map(|(_, bytes)| bytes.to_vec()))
    }
}

#[test]
fn a_long_message_goes_in_fragments_each_sent_again_until_acknowledged() {
    let mut end = End::new(0);
    end.put(&[7; 1025]);
    [0, 499, 500].into_iter().for_each(|now| end.transmit(now));
    assert!(!end.channel.is_free());
    for number in [0, 0, 1] {
        assert_eq!(end.take(&[0, 2, 0, 8, 0, 0, 0, number], 600), Ok(None));
        end.transmit(600);
    }
    let first = [&[0, 1, 4, 8, 0, 0, 0, 0][..], &[7; 1024]].concat();
    assert_eq!(end.wire.0, [first.clone(), first, vec![0, 9, 0, 9, 0, 0, 0, 1, 7]]);
    assert!(end.channel.is_free());
}

#[test]
fn a_fragment_is_sent_again_soon_on_a_quick_link_and_once_a_second_to_a_silent_peer() {
    let mut end = End::new(0);
    end.put(&[1]);
    end.transmit(0);
    end.take(&[0, 2, 0, 8, 0, 0, 0, 0], 100).unwrap();
    assert_eq!(end.channel.round_trip(), Some(100));
    end.put(&[2]);
    let is_sent = |&now: &Millis| {
        end.wire.0.clear();
        end.transmit(100 + now);
        !end.wire.0.is_empty()
    };
    assert_eq!(
        Vec::from_iter((0..5000).filter(is_sent)),
        [0, 190, 570, 950, 1710, 2470, 3470, 4470]
    );
}

#[test]
fn unreliable_messages_are_numbered_and_stale_ones_are_dropped() {
    let (mut sender, mut receiver) = (End::new(0), End::new(0));
    for byte in [5, 6, 7] {
        sender.channel.send_unreliable(&[byte], 0, &mut sender.wire);
    }
    assert_eq!(sender.wire.0[1], [0, 0x10, 0, 9, 0, 0, 0, 1, 6]);
    let take = |index: usize| receiver.take(&sender.wire.0[index], 0).unwrap().map(|it| it[0]);
    assert_eq!([1, 0, 1, 2].map(take), [Some(6), None, None, Some(7)]);
}

#[test]
fn reliable_messages_arrive_once_and_in_order_whatever_the_link_does() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let messages: Vec<_> =
            (0..30).map(|byte| vec![byte; 1 + random.below(4000) as usize]).collect();
        let mut ends = [End::new(4096), End::new(4096)];
        let (mut unsent, mut received) = (messages.iter(), Vec::new());
        for now in (0..200_000).step_by(10) {
            if ends[0].channel.is_free() {
                unsent.next().into_iter().for_each(|message| ends[0].put(message));
            }
            for side in 0..2 {
                ends[side].transmit(now);
                // Any datagram on its way may be next, and it may be lost, or stay to come again.
                let flying = &mut ends[1 - side].wire.0;
                if !flying.is_empty() {
                    let (index, fate) =
                        (random.below(flying.len() as u32) as usize, random.below(4));
                    let datagram =
                        if fate == 0 { flying[index].clone() } else { flying.remove(index) };
                    if fate != 1 {
                        received.extend(ends[side].take(&datagram, now).unwrap());
                    }
                }
            }
        }
        assert!(received == messages, "seed {seed}: {} came", received.len());
    }
}

#[test]
fn a_bad_datagram_and_too_long_a_message_are_errors() {
    let mut end = End::new(2);
    for datagram in
        [&[0, 1][..], &[0, 1, 0, 4], &[0, 9, 0, 9, 0, 0, 0, 0], &[0, 4, 0, 8, 0, 0, 0, 0]]
    {
        assert_eq!(end.take(datagram, 0), Err(NetError::Malformed));
    }
    assert_eq!(end.take(&[0, 1, 0, 11, 0, 0, 0, 0, 1, 2, 3], 0), Err(NetError::TooLong));
}

const SUMMARY: Summary<'_> = Summary {
    address: b"a",
    name: b"n",
    level: b"l",
    players: [1, 4],
    game: b"g",
    is_locked: true,
};

#[test]
fn control_datagrams_are_netquakes_with_additions_that_other_engines_ignore() {
    let offer = Some(Offer { extensions: 1, release: b"r", game: b"g", password: b"" });
    let player = Player { index: 1, name: b"n", colors: 2, frags: -1, seconds: 3 };
    for (control, body) in [
        (Control::Connect { version: 3, offer: None }, &b"\x01QUAKE\0\x03"[..]),
        (Control::Connect { version: 3, offer }, b"\x01QUAKE\0\x03T\x01r\0g\0\0"),
        (Control::Accept { port: 26000, extensions: 0 }, b"\x81\x90\x65\0\0"),
        (Control::Accept { port: 26000, extensions: 1 }, b"\x81\x90\x65\0\0T\x01"),
        (Control::Reject(b"Full"), b"\x82Full\0"),
        (Control::ServerQuery, b"\x02QUAKE\0\x03"),
        (Control::Server(SUMMARY), b"\x83a\0n\0l\0\x01\x04\x03T\x01g\0"),
        (Control::PlayerQuery(1), b"\x03\x01"),
        (Control::Player(player), b"\x84\x01n\0\x02\0\0\0\xff\xff\xff\xff\x03\0\0\0private\0"),
        (Control::RuleQuery(b""), b"\x04\0"),
        (Control::Rule(Some([b"r", b"1"])), b"\x85r\x001\0"),
        (Control::Rule(None), b"\x85"),
    ] {
        let bytes = [&[0x80, 0, 0, 4 + body.len() as u8], body].concat();
        assert_eq!(control.to_bytes(), *bytes);
        assert_eq!(Control::parse(&bytes), Ok(control));
    }
    let proquake = b"\x80\0\0\x13\x01QUAKE\0\x03\x01\x23\0\0\0\0\0";
    assert_eq!(Control::parse(proquake), Ok(Control::Connect { version: 3, offer: None }));
}

#[test]
fn a_search_lists_each_game_once_until_it_stops_answering() {
    let mut search = Search::new();
    assert_eq!([0, 699, 700].map(|now| search.is_query_due(now)), [true, false, true]);
    for (host, name) in [([10, 0, 0, 2], "a"), ([127, 0, 0, 1], "a"), ([10, 0, 0, 3], "b\nc")] {
        search.hear(Address::Udp(host, 26000), &Summary { name: name.as_bytes(), ..SUMMARY }, 730);
    }
    let found = search.found().iter().map(|game| (game.name.to_string(), game.ping));
    assert_eq!(Vec::from_iter(found), [("a".into(), 30), ("b".into(), 30)]);
    search.is_query_due(4730);
    assert!(search.found().is_empty());
}

#[test]
fn an_allowance_gives_a_burst_and_then_one_in_each_interval() {
    let (mut allowance, rate) = (Allowance::WHOLE, Rate { burst: 3, interval: 100 });
    let taken = (5000..5300).filter(|&now| allowance.take(rate, now));
    assert_eq!(Vec::from_iter(taken), [5000, 5001, 5002, 5100, 5200]);
}
