//! The messages of a short demo, with one of each kind.

use temblor_base::{Angles, Vec3};
use temblor_protocol::ServerMessage::{self, *};
use temblor_protocol::{self as wire, Beam, Impact, Protocol};

use super::bytes;

/// Stands between two blocks.
const BREAK: [u8; 3] = *b"|||";

/// A demo of some messages, with a new block after each `|||`.
pub fn blocks(mut messages: &[u8]) -> Vec<u8> {
    let mut file = b"-1\n".to_vec();
    while !messages.is_empty() {
        let end = messages.windows(BREAK.len()).position(|window| window == BREAK);
        let (block, rest) = messages.split_at(end.unwrap_or(messages.len()));
        file.extend([&bytes(&[block.len() as u32, 0, 0, 0]), block].concat());
        messages = rest.strip_prefix(&BREAK).unwrap_or_default();
    }
    file
}

/// Those that join the room, and then play a tick with some more in it, and some without.
pub fn messages(more: &[ServerMessage<'_>]) -> Vec<u8> {
    let state = |model: u16| wire::EntityState {
        origin: Vec3::new(-140.0 + 20.0 * f32::from(model), 0.0, 40.0),
        model,
        frame: 1,
        colormap: 1,
        ..Default::default()
    };
    let info = ServerInfo(wire::ServerInfo {
        max_clients: 2,
        deathmatch: true,
        title: b"Room",
        models: wire::Names(
            b"maps/room.bsp\0*1\0progs/player.mdl\0progs/blast.spr\0maps/start.bsp\0",
        ),
        sounds: wire::Names(b"misc/tick.wav\0"),
    });
    let origin = state(4).origin;
    let hum = StaticSound { origin, sound: 1, volume: 200, attenuation: 64 };
    let mut blocks = vec![
        vec![info, Music { track: 2, repeat: 2 }, SetView(1), Signon(1)],
        vec![Baseline { entity: 3, state: state(3) }, StaticEntity(state(4)), hum, Signon(2)],
        vec![
            LightStyle { index: 1, pattern: b"az" },
            PlayerName { player: 0, name: b"a" },
            Signon(3),
        ],
    ];
    for (tick, more) in (0..).zip([&[], more, &[], &[], &[], &[], &[]]) {
        let data =
            wire::ClientData { health: 90, weapon_model: 3, items: 0x1013, ..Default::default() };
        let updates = (1..6).map(|entity| {
            let state = wire::EntityState {
                origin: state(entity).origin * (1.0 + 0.1 * tick as f32),
                ..state(entity)
            };
            Entity(wire::EntityUpdate::between(
                entity,
                &Default::default(),
                &state,
                tick * 3,
                false,
            ))
        });
        // From 0, or else the first frames would only be blended up to the first tick.
        let time = Time(f32::from(tick) / 30.0);
        blocks.push(
            [time, ClientData(data)].into_iter().chain(updates).chain(more.to_vec()).collect(),
        );
    }
    let mut buffer = heapless::Vec::<u8, { wire::MAX_MESSAGE_BYTES }>::new();
    for block in blocks {
        block
            .iter()
            .try_for_each(|message| message.write(&mut buffer, Protocol::DEMO))
            .expect("the demo is short");
        buffer.extend(BREAK);
    }
    buffer.to_vec()
}

/// What else a server can say, in groups.
pub(crate) fn groups() -> Vec<Vec<ServerMessage<'static>>> {
    let (origin, end) = (Vec3::new(-60.0, 0.0, 2.0), Vec3::new(100.0, 30.0, 60.0));
    let impact = |kind| TempEntity(wire::TempEntity::Impact(kind, origin));
    let mode = wire::BlendMode::of_fields(0.5, 0.0, 0.0, [0.0; 3]);
    vec![
        [Impact::Spike, Impact::Gunshot, Impact::Explosion, Impact::Teleport].map(impact).to_vec(),
        vec![
            TempEntity(wire::TempEntity::Beam {
                kind: Beam::Lightning2,
                entity: 1,
                start: origin,
                end,
            }),
            TempEntity(wire::TempEntity::ColoredExplosion { origin, first_color: 9, colors: 4 }),
            Particles { origin, direction: Vec3::ZERO, count: 9, color: 70 },
            Damage { armor: 4, blood: 9, from: end },
        ],
        vec![
            Sound(wire::Sound {
                entity: 3,
                channel: 1,
                sound: 1,
                volume: 9,
                attenuation: 9,
                origin,
            }),
            StopSound { entity: 3, channel: 1 },
            SetAngles(Angles::new(10.0, 20.0, 30.0)),
            Blend { entity: 2, mode },
            Blend { entity: 3, mode },
            Blend { entity: 4, mode },
        ],
        vec![
            Stat { index: 21, value: 100 },
            NumberStat { index: 29, value: 2.0 },
            NumberStat { index: 33, value: 2.0 },
            TextStat { index: 40, text: b"a" },
            PlayerFrags { player: 0, frags: 3 },
            PlayerColors { player: 0, colors: 0x4d },
            StuffText(b"bf; +showscores; v_cshift 9 9 9 99\n"),
        ],
        vec![Print(b"\x01a\n"), CenterPrint(b"a\nb"), KilledMonster, FoundSecret, Pause(true)],
        vec![Intermission],
        vec![Finale(b"a\nb"), Cutscene(b"c"), SellScreen],
    ]
}
