//! The three protocols and demo framing, against their definitions and QuakeSpasm's recordings.

use temblor_base::{Angles, Random, Vec3};
use temblor_formats::demo::{BlockHeader, DemoError, Header};
use temblor_protocol::*;

const FITZQUAKE: Protocol = Protocol { version: Version::FitzQuake, ..Protocol::PLAIN };

const fn rmq(flags: u32) -> Protocol {
    Protocol { version: Version::Rmq(flags), ..Protocol::PLAIN }
}

fn encode(message: ServerMessage<'_>) -> Vec<u8> {
    encode_in(Protocol::PLAIN, message)
}

fn encode_in(protocol: Protocol, message: ServerMessage<'_>) -> Vec<u8> {
    let mut buffer = heapless::Vec::<u8, MAX_MESSAGE_BYTES>::new();
    message.write(&mut buffer, protocol).unwrap();
    buffer.to_vec()
}

fn decode(bytes: &[u8]) -> Result<ServerMessage<'_>, ProtocolError> {
    Reader::new(bytes, Protocol::PLAIN).next().unwrap()
}

/// Checks that a message has these bytes, and that they are read back as it and nothing more.
#[track_caller]
fn assert_travels(protocol: Protocol, message: ServerMessage<'_>, bytes: &[u8]) {
    assert_eq!(encode_in(protocol, message), bytes);
    assert_eq!(Reader::new(bytes, protocol).collect::<Vec<_>>(), [Ok(message)]);
}

fn wide_state() -> EntityState {
    let (alpha, scale) = (Alpha(128), Scale::from_sixteenths(32));
    EntityState { model: 0x123, frame: 0x456, alpha, scale, ..EntityState::default() }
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
            let mut reader = Reader::new(block, Protocol::PLAIN);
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
    for protocol in [Protocol::PLAIN, Protocol::EXTENDED, FITZQUAKE, rmq(2 | 8), rmq(4 | 16)] {
        for _ in 0..20_000 {
            let mut bytes: Vec<u8> = (0..=random.below(60)).map(|_| random.bits() as u8).collect();
            bytes[0] %= [46, 255][random.below(2) as usize];
            for message in Reader::new(&bytes, protocol).flatten() {
                // Protocol 15 reads these, which mods write by hand, but does not write them.
                let is_later = match message {
                    ServerMessage::SkyBox(_)
                    | ServerMessage::BonusFlash
                    | ServerMessage::Fog { .. } => true,
                    ServerMessage::Sound(it) => {
                        it.entity >= 8192 || it.channel >= 8 || it.sound > 255
                    }
                    _ => false,
                };
                let protocol =
                    if is_later && !protocol.version.is_wide() { FITZQUAKE } else { protocol };
                let again = encode_in(protocol, message);
                // As text, so that what is not a number equals itself.
                let read: Vec<_> = Reader::new(&again, protocol).flatten().collect();
                assert_eq!(format!("{read:?}"), format!("{:?}", [message]));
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
fn a_levels_first_message_names_the_protocol_of_the_rest() {
    let (models, sounds) = (Names(b"a\0"), Names(b""));
    let info = ServerInfo { max_clients: 4, deathmatch: true, title: b"t", models, sounds };
    let rest = b"\x04\x01t\0a\0\0\0";
    for (protocol, start) in [
        (Protocol::PLAIN, &[11, 15, 0, 0, 0][..]),
        (FITZQUAKE, &[11, 0x9a, 2, 0, 0]),
        (rmq(130), &[11, 0xe7, 3, 0, 0, 130, 0, 0, 0]),
    ] {
        let bytes = [start, rest].concat();
        assert_travels(protocol, ServerMessage::ServerInfo(info), &bytes);
        let mut reader = Reader::new(&bytes, Protocol::PLAIN);
        assert!(reader.next().unwrap().is_ok() && reader.protocol() == protocol);
    }
    assert_eq!(decode(&[11, 28, 0, 0, 0]), Err(ProtocolError::OtherProtocol(28)));
}

#[test]
fn protocol_666_adds_bytes_to_an_update_and_protocol_15_leaves_them_out() {
    let mut update = EntityUpdate::between(5, &EntityState::default(), &wide_state(), 0, false);
    update.next_think = Some(51);
    // Bits 0, 6, 10 and 15 to 20; then alpha, scale, the two high bytes and the next think.
    let bytes = [0xc1, 0x84, 0x1f, 5, 0x23, 0x56, 128, 32, 4, 1, 51];
    assert_travels(FITZQUAKE, ServerMessage::Entity(update), &bytes);
    assert_eq!(encode(ServerMessage::Entity(update)), [0xc1, 0x04, 5, 0, 0x56]);
}

#[test]
fn protocol_666_has_wide_baselines_and_static_entities_only_where_it_must() {
    let (state, place) = (wide_state(), [0; 9]);
    let wide = [&[15, 0x23, 1, 0x56, 4, 0, 0][..], &place, &[128, 32]].concat();
    let baseline = ServerMessage::Baseline { entity: 300, state };
    assert_travels(FITZQUAKE, baseline, &[&[42, 44, 1][..], &wide].concat());
    assert_travels(FITZQUAKE, ServerMessage::StaticEntity(state), &[&[43][..], &wide].concat());
    let plain = ServerMessage::StaticEntity(EntityState { model: 7, ..EntityState::default() });
    assert_travels(FITZQUAKE, plain, &[&[20, 7, 0, 0, 0][..], &place].concat());
}

#[test]
fn protocol_666_adds_high_bytes_to_the_clients_data_and_protocol_15_stops_at_255() {
    let data = ServerMessage::ClientData(ClientData {
        view_height: 22,
        weapon_model: 0x102,
        armor: 0x203,
        ammo: 0x304,
        ammo_counts: [1, 0x405, 3, 4],
        weapon_frame: 0x506,
        weapon_alpha: Alpha(9),
        health: 100,
        ..ClientData::NONE
    });
    // Bits 9, 12 to 18, 20 and 23 to 25.
    let start = [15, 0x00, 0xf2, 0x97, 0x03, 0, 0, 0, 0];
    let rest = [6, 3, 2, 100, 0, 4, 1, 5, 3, 4, 0, 1, 2, 3, 4, 5, 9];
    assert_travels(FITZQUAKE, data, &[&start[..], &rest].concat());
    assert_eq!(encode(data), [15, 0, 0x72, 0, 0, 0, 0, 6, 255, 0, 100, 0, 255, 1, 255, 3, 4, 0]);
}

#[test]
fn protocol_666_has_wide_sounds_and_three_more_messages() {
    let (origin, volume, attenuation) = (Vec3::ZERO, 255, 64);
    let sound = Sound { entity: 0x2001, channel: 3, sound: 0x102, volume, attenuation, origin };
    assert_travels(
        FITZQUAKE,
        ServerMessage::Sound(sound),
        &[6, 24, 1, 0x20, 3, 2, 1, 0, 0, 0, 0, 0, 0],
    );
    let ambient = ServerMessage::StaticSound { origin, sound: 0x102, volume, attenuation };
    assert_travels(FITZQUAKE, ambient, &[44, 0, 0, 0, 0, 0, 0, 2, 1, 255, 64]);
    for (message, bytes, command) in [
        (ServerMessage::SkyBox(b"a"), &[37, b'a', 0][..], "sky \"a\"\n"),
        (ServerMessage::BonusFlash, &[40], "bf\n"),
        (
            ServerMessage::Fog { density: 1, color: [2, 3, 4], fade: 0x105 },
            &[41, 1, 2, 3, 4, 5, 1],
            "fog 39e-4 78e-4 117e-4 156e-4 261e-2\n",
        ),
    ] {
        assert_travels(FITZQUAKE, message, bytes);
        // Mods write these by hand under any protocol. We send an old engine the command instead.
        assert_eq!(decode(bytes), Ok(message));
        assert_eq!(decode(&encode(message)), Ok(ServerMessage::StuffText(command.as_bytes())));
    }
}

#[test]
fn protocol_999s_flags_say_how_coordinates_and_angles_travel() {
    for (flags, x, bytes) in [
        (0, -1.25, &[0xf6, 0xff][..]),
        (8, -2.0 + 51.0 / 255.0, &[0xfe, 0xff, 51]),
        (16, 5000.5, &[0, 0x44, 0x9c, 0x45]),
        (128, 5000.5, &[0x88, 0x38, 1, 0]),
    ] {
        let damage = ServerMessage::Damage { armor: 1, blood: 2, from: Vec3::splat(x) };
        assert_travels(rmq(flags), damage, &[&[19, 1, 2], bytes, bytes, bytes].concat());
        assert_eq!(rmq(flags).coordinate(x), *bytes);
    }
    for (flags, bytes) in [(0, &[0xc0][..]), (2, &[0, 0xc0]), (4, &[0, 0, 0xb4, 0xc2])] {
        let turn = ServerMessage::SetAngles(Vec3::splat(-90.0).into());
        assert_travels(rmq(flags), turn, &[&[10], bytes, bytes, bytes].concat());
        assert_eq!(rmq(flags).angle(-90.0), *bytes);
    }
}

#[test]
fn extensions_are_messages_only_where_they_were_agreed_on() {
    let mode = BlendMode { blending: Blending::ADDED, opacity: 9, colour: [1, 2, 3] };
    let limits = Limits { entities: 0x102, baselines: 3, static_entities: 4 };
    for (message, bytes) in [
        (ServerMessage::Blend { entity: 0x102, mode }, &[112, 2, 1, 3, 9, 1, 2, 3][..]),
        (ServerMessage::NumberStat { index: 33, value: 1.0 }, &[113, 33, 0, 0, 0x80, 0x3f]),
        (ServerMessage::TextStat { index: 34, text: b";" }, &[114, 34, b';', 0]),
        (ServerMessage::Limits(limits), &[115, 2, 1, 3, 0, 4, 0]),
        (
            ServerMessage::Rules(Rules { gravity: 2.0, edition: Edition::Rogue }),
            &[116, 0, 0, 0, 0x40, 2],
        ),
    ] {
        assert_travels(Protocol::EXTENDED, message, bytes);
        assert_eq!(encode(message), []);
        assert_eq!(decode(bytes), Err(ProtocolError::UnknownMessage(bytes[0])));
    }
    let comment = b"\x09//n1cbaaaaiadp\n\0";
    assert_travels(Protocol::DEMO, ServerMessage::NumberStat { index: 33, value: 1.0 }, comment);
    assert_travels(Protocol::EXTENDED, ServerMessage::StuffText(&comment[1..16]), comment);
}

#[test]
fn a_message_that_does_not_fit_leaves_the_buffer_as_it_was() {
    let mut buffer = heapless::Vec::<u8, 6>::new();
    ServerMessage::Signon(1).write(&mut buffer, Protocol::PLAIN).unwrap();
    assert_eq!(ServerMessage::Print(b"abc").write(&mut buffer, Protocol::PLAIN), Err(BufferFull));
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
    messages.iter().for_each(|message| message.write(&mut bytes, Protocol::EXTENDED).unwrap());
    assert!(ClientReader::new(&bytes, Protocol::EXTENDED).eq(messages.map(Ok)));
}

#[test]
fn without_extensions_a_move_has_its_protocols_angles_and_an_exact_one_is_refused() {
    let angles = Angles::new(0.0, 90.0, 0.0);
    let wish =
        Move { time: 2.0, angles, forward: 200, attack: true, impulse: 7, ..Move::default() };
    for (protocol, angles) in [
        (Protocol::PLAIN, &[0, 64, 0][..]),
        (FITZQUAKE, &[0, 0, 0, 64, 0, 0]),
        (rmq(128), &[0, 0, 0, 64, 0, 0]),
        (rmq(4), &[0, 0, 0, 0, 0, 0, 0xb4, 0x42, 0, 0, 0, 0]),
    ] {
        let bytes = [&[3, 0, 0, 0, 0x40], angles, &[200, 0, 0, 0, 0, 0, 1, 7]].concat();
        let mut written = heapless::Vec::<u8, 64>::new();
        ClientMessage::Move(wish).write(&mut written, protocol).unwrap();
        assert_eq!(written[..], bytes);
        let bytes = [&[1], &bytes[..], &[64, 0]].concat();
        let expected = [Ok(ClientMessage::Move(wish)), Err(ProtocolError::UnknownMessage(64))];
        assert!(ClientReader::new(&bytes, protocol).eq(expected));
    }
}
