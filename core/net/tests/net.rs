//! The channel and the control datagrams, against NetQuake's format.

use std::time::Duration;

use temblor_base::Random;
use temblor_net::{Channel, Control, Delivery, Link, NetError, Outbox};

type End = Channel<4096, 4096>;
const START: Duration = Duration::ZERO;

#[derive(Default)]
struct Wire(Vec<Vec<u8>>);

impl Link for Wire {
    fn send(&mut self, datagram: &[u8]) {
        self.0.push(datagram.to_vec());
    }
}

fn put(end: &mut End, delivery: Delivery, bytes: &[u8]) {
    end.buffer(delivery).unwrap().extend_from_slice(bytes).unwrap();
}

#[test]
fn a_long_message_goes_in_fragments_each_sent_again_after_a_second_until_acknowledged() {
    let (mut end, mut wire) = (End::new(START), Wire::default());
    put(&mut end, Delivery::Reliable, &[7; 1025]);
    for millis in [0, 999, 1000] {
        end.transmit(Duration::from_millis(millis), &mut wire).unwrap();
    }
    assert!(end.buffer(Delivery::Reliable).is_none());
    for number in [0, 0, 1] {
        assert_eq!(end.receive(&[0, 2, 0, 8, 0, 0, 0, number], START, &mut wire), Ok(None));
    }
    let first = [&[0, 1, 4, 8, 0, 0, 0, 0][..], &[7; 1024]].concat();
    assert_eq!(wire.0, [first.clone(), first, vec![0, 9, 0, 9, 0, 0, 0, 1, 7]]);
    assert_eq!(end.buffer(Delivery::Reliable).map(|bytes| bytes.len()), Some(0));
}

#[test]
fn unreliable_messages_are_numbered_and_stale_ones_are_dropped() {
    let (mut sender, mut receiver, mut wire) = (End::new(START), End::new(START), Wire::default());
    for byte in [5, 6, 7] {
        put(&mut sender, Delivery::Unreliable, &[byte]);
        sender.transmit(START, &mut wire).unwrap();
    }
    assert_eq!(wire.0[1], [0, 0x10, 0, 9, 0, 0, 0, 1, 6]);
    let mut take = |index: usize| {
        receiver.receive(&wire.0[index], START, &mut Wire::default()).unwrap().map(|it| it[0])
    };
    assert_eq!([1, 0, 1, 2].map(&mut take), [Some(6), None, None, Some(7)]);
}

#[test]
fn reliable_messages_arrive_once_and_in_order_whatever_the_link_does() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let messages: Vec<_> =
            (0..30).map(|byte| vec![byte; 1 + random.below(4000) as usize]).collect();
        let (mut ends, mut wires) =
            ([End::new(START), End::new(START)], [Wire::default(), Wire::default()]);
        let (mut unsent, mut received) = (messages.iter(), Vec::new());
        for tick in 0..20_000 {
            let now = Duration::from_millis(tick * 10);
            if let Some(bytes) = ends[0].buffer(Delivery::Reliable) {
                bytes.extend(unsent.next().into_iter().flatten().copied());
            }
            for side in 0..2 {
                ends[side].transmit(now, &mut wires[side]).unwrap();
                // Any datagram on its way may be next, and it may be lost, or stay to come again.
                let flying = &mut wires[1 - side].0;
                if !flying.is_empty() {
                    let (index, fate) =
                        (random.below(flying.len() as u32) as usize, random.below(4));
                    let datagram =
                        if fate == 0 { flying[index].clone() } else { flying.remove(index) };
                    if fate != 1 {
                        let message = ends[side].receive(&datagram, now, &mut wires[side]).unwrap();
                        received.extend(message.map(<[u8]>::to_vec));
                    }
                }
            }
        }
        assert!(received == messages, "seed {seed}: {} came", received.len());
    }
}

#[test]
fn a_bad_datagram_too_long_a_message_and_silence_are_errors() {
    let (mut end, wire) = (Channel::<8, 2>::new(START), &mut Wire::default());
    for datagram in
        [&[0, 1][..], &[0, 1, 0, 4], &[0, 9, 0, 9, 0, 0, 0, 0], &[0, 4, 0, 8, 0, 0, 0, 0]]
    {
        assert_eq!(end.receive(datagram, START, wire), Err(NetError::Malformed));
    }
    assert_eq!(
        end.receive(&[0, 9, 0, 11, 0, 0, 0, 0, 1, 2, 3], START, wire),
        Err(NetError::TooLong)
    );
    assert_eq!(end.transmit(Duration::from_secs(300), wire), Ok(()));
    assert_eq!(end.transmit(Duration::from_secs(301), wire), Err(NetError::TimedOut));
}

#[test]
fn extensions_are_offered_and_accepted_in_bytes_that_other_engines_ignore() {
    for (control, bytes) in [
        (Control::Connect { extensions: 0 }, &b"\x80\0\0\x0c\x01QUAKE\0\x03"[..]),
        (Control::Connect { extensions: 1 }, b"\x80\0\0\x0e\x01QUAKE\0\x03T\x01"),
        (Control::Accept { port: 26000, extensions: 0 }, b"\x80\0\0\x09\x81\x90\x65\0\0"),
        (Control::Accept { port: 26000, extensions: 1 }, b"\x80\0\0\x0b\x81\x90\x65\0\0T\x01"),
        (Control::Reject(b"Full"), b"\x80\0\0\x0a\x82Full\0"),
    ] {
        assert_eq!(control.to_bytes(), *bytes);
        assert_eq!(Control::parse(bytes), Ok(control));
    }
    let proquake = b"\x80\0\0\x13\x01QUAKE\0\x03\x01\x23\0\0\0\0\0";
    assert_eq!(Control::parse(proquake), Ok(Control::Connect { extensions: 0 }));
}
