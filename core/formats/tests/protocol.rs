//! Protocol 15 and demo framing, against their definitions and QuakeSpasm's recordings.

use temblor_base::{Angles, Random, Vec3};
use temblor_formats::demo::{BlockHeader, DemoError, Header};
use temblor_formats::protocol::*;

fn encode(message: ServerMessage<'_>) -> Vec<u8> {
    let mut buffer = heapless::Vec::<u8, MAX_MESSAGE_BYTES>::new();
    message.write(&mut buffer).unwrap();
    buffer.to_vec()
}

fn decode(bytes: &[u8]) -> Result<ServerMessage<'_>, ProtocolError> {
    Reader::new(bytes).next().unwrap()
}

#[test]
fn the_shared_demos_are_rewritten_as_quakespasm_wrote_them() {
    let Some(data) = temblor_testkit::shared_data() else { return };
    for (demo, map) in [(1, "lq_e0m1"), (2, "lq_e0m4"), (3, "lq_e0m6")] {
        let file = std::fs::read(data.join(format!("id1/demo{demo}.dem"))).unwrap();
        let mut rest = &file[Header::parse(&file).unwrap().len..];
        let (mut level, mut ticks) = (None, 0);
        while let Some((header, body)) = rest.split_first_chunk() {
            let (block, after) = body.split_at(BlockHeader::parse(header).unwrap().len);
            let mut reader = Reader::new(block);
            while let (before, Some(message)) = (reader.rest(), reader.next()) {
                let (message, original) = (message.unwrap(), before.len() - reader.rest().len());
                match message {
                    ServerMessage::ServerInfo(info) => level = info.models.iter().next(),
                    ServerMessage::Time(_) => ticks += 1,
                    _ => {}
                }
                // QuakeSpasm also sends the player's values that round to zero.
                if !matches!(message, ServerMessage::ClientData(_)) {
                    assert_eq!(encode(message), before[..original], "{message:?}");
                }
                assert_eq!(decode(&encode(message)), Ok(message));
            }
            rest = after;
        }
        assert_eq!(level, Some(format!("maps/{map}.bsp").as_bytes()));
        assert!(rest.is_empty() && ticks > 1300);
    }
}

#[test]
fn any_bytes_are_an_error_or_messages_that_survive_rewriting() {
    let mut random = Random::new(15);
    for _ in 0..20_000 {
        let mut bytes: Vec<u8> = (0..=random.below(40)).map(|_| random.bits() as u8).collect();
        bytes[0] %= [36, 255][random.below(2) as usize];
        for message in Reader::new(&bytes).flatten() {
            if !matches!(message, ServerMessage::Time(time) if time.is_nan()) {
                assert_eq!(decode(&encode(message)), Ok(message));
            }
        }
    }
}

#[test]
fn coordinates_are_cut_to_eighths_and_angles_rounded_to_256ths() {
    assert_eq!([1.24, -1.24, 4095.9, 4096.0].map(coordinate_to_short), [9, -9, 32767, -32768]);
    assert_eq!([0.7, 0.71, 90.0, -90.0, 359.9].map(angle_to_byte), [0, 1, 64, 192, 0]);
}

#[test]
fn fields_absent_from_an_update_come_from_the_baseline() {
    let origin = Vec3::new(8.0, 16.0, 24.0);
    let baseline = EntityState { origin, model: 3, skin: 1, ..EntityState::default() };
    let state = EntityState { angles: Angles::new(0.0, 90.0, 0.0), frame: 7, ..baseline };
    let update = EntityUpdate::between(300, &baseline, &state, 0, true);
    let bytes = encode(ServerMessage::Entity(update));
    assert_eq!(bytes, [0x80 | 0x40 | 0x20 | 0x10 | 1, 0x40, 44, 1, 7, 64]);
    let Ok(ServerMessage::Entity(read)) = decode(&bytes) else { panic!("not an update") };
    assert_eq!((read.entity, read.steps(), read.apply(&baseline)), (300, true, state));
}

#[test]
fn later_protocols_are_refused_by_name() {
    for (version, name) in [(666i32, "666 (FitzQuake)"), (999, "999 (RMQ)")] {
        let bytes = [&[11][..], &version.to_le_bytes()].concat();
        assert!(decode(&bytes).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn a_message_that_does_not_fit_leaves_the_buffer_as_it_was() {
    let mut buffer = heapless::Vec::<u8, 6>::new();
    ServerMessage::Signon(1).write(&mut buffer).unwrap();
    assert_eq!(ServerMessage::Print(b"abc").write(&mut buffer), Err(BufferFull));
    assert_eq!(buffer, [25, 1]);
}

#[test]
fn a_demo_starts_with_a_track_line() {
    assert_eq!(Header::parse(b"-1\nxyz"), Ok(Header { forced_track: None, len: 3 }));
    assert_eq!(Header::parse(b"12\r\n"), Ok(Header { forced_track: Some(12), len: 4 }));
    assert_eq!(Header::parse(b"PACK\n"), Err(DemoError::NotADemo));
    assert_eq!(BlockHeader::parse(&[0xff; 16]), Err(DemoError::BlockTooLong(u32::MAX)));
}

#[test]
fn a_clients_move_keeps_its_exact_angles() {
    let angles = Angles::new(-12.345, 271.01, 0.5);
    let wish = Move { angles, forward: -400, side: 350, up: 1, jump: true, ..Move::default() };
    let messages =
        [ClientMessage::Move(wish), ClientMessage::Command(b"god"), ClientMessage::Disconnect];
    let mut bytes = heapless::Vec::<u8, 64>::new();
    messages.iter().for_each(|message| message.write(&mut bytes).unwrap());
    assert!(ClientReader::new(&bytes).eq(messages.map(Ok)));
}

#[test]
fn protocol_15s_own_move_is_read_and_a_later_extension_is_refused() {
    let bytes = [1, 3, 0, 0, 0, 0, 0, 64, 0, 200, 0, 0, 0, 0, 0, 1, 7, 64, 2, 0];
    let angles = Angles::new(0.0, 90.0, 0.0);
    let wish = Move { angles, forward: 200, attack: true, impulse: 7, ..Move::default() };
    let expected = [Ok(ClientMessage::Move(wish)), Err(ProtocolError::UnknownMessage(64))];
    assert!(ClientReader::new(&bytes).eq(expected));
}
