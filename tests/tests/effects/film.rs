//! Demos of the built-in level, written message by message.

use temblor_base::{Angles, Vec3};
use temblor_protocol::{
    ClientData, EntityState, EntityUpdate, Impact, MAX_MESSAGE_BYTES, Names, Protocol, ServerInfo,
    ServerMessage, TempEntity,
};
use temblor_tests::{Image, TestDir};

/// The numbers of the models in [`LEVEL`]. The door is the right leaf of the hall's.
pub(crate) const WALKER: u16 = 2;
pub(crate) const GUN: u16 = 3;
pub(crate) const DOOR: u16 = 4;
pub(crate) const LIFT: u16 = 5;

const LEVEL: ServerInfo<'static> = ServerInfo {
    max_clients: 1,
    deathmatch: false,
    title: b"",
    models: Names(b"maps/start.bsp\0progs/walker.mdl\0progs/gun.mdl\0*1\0*4\0"),
    sounds: Names(b""),
};

pub(crate) type Message = ServerMessage<'static>;

#[derive(Clone)]
pub(crate) struct Film {
    /// Where the eye is, and where it looks, from the next tick on.
    pub(crate) eye: [f32; 3],
    pub(crate) aim: [f32; 2],
    /// The seconds from one tick to the next.
    pub(crate) tick: f32,
    time: f32,
    bytes: Vec<u8>,
    ticks: u32,
}

pub(crate) fn impact(kind: Impact, origin: [f32; 3]) -> Message {
    ServerMessage::TempEntity(TempEntity::Impact(kind, origin.into()))
}

pub(crate) fn puff(origin: [f32; 3], color: u8, count: u8) -> Message {
    ServerMessage::Particles { origin: origin.into(), direction: Vec3::ZERO, count, color }
}

pub(crate) fn state(model: u16, origin: [f32; 3], yaw: f32) -> EntityState {
    let (origin, angles) = (origin.into(), Angles::new(0.0, yaw, 0.0));
    EntityState { model, origin, angles, ..EntityState::default() }
}

/// A walker steps, and all else glides.
pub(crate) fn entity(number: u16, state: EntityState) -> Message {
    let (blank, steps) = (EntityState::default(), state.model == WALKER);
    ServerMessage::Entity(EntityUpdate::between(number, &blank, &state, 0, steps))
}

impl Film {
    /// `aim` is a pitch and a yaw.
    pub(crate) fn new(eye: [f32; 3], aim: [f32; 2]) -> Self {
        let mut film = Self { eye, aim, tick: 0.05, time: 1.0, bytes: b"-1\n".to_vec(), ticks: 0 };
        film.block(&[ServerMessage::ServerInfo(LEVEL), ServerMessage::SetView(1)]);
        film
    }

    fn block(&mut self, messages: &[Message]) {
        let mut bytes = heapless::Vec::<u8, MAX_MESSAGE_BYTES>::new();
        messages.iter().for_each(|message| message.write(&mut bytes, Protocol::DEMO).unwrap());
        self.bytes.extend((bytes.len() as u32).to_le_bytes());
        self.bytes.extend([self.aim[0], self.aim[1], 0.0].into_iter().flat_map(f32::to_le_bytes));
        self.bytes.extend(bytes);
    }

    /// Adds some ticks that are all alike.
    pub(crate) fn ticks(&mut self, count: u32, messages: &[Message]) -> &mut Self {
        for _ in 0..count {
            (self.ticks, self.time) = (self.ticks + 1, self.time + self.tick);
            let time = ServerMessage::Time(self.time);
            let data = ClientData { health: 100, view_height: 0, ..ClientData::NONE };
            let player = entity(1, state(GUN, self.eye, 0.0));
            self.block(&[&[time, ServerMessage::ClientData(data), player], messages].concat());
        }
        self
    }

    /// Writes it, and gives the commands that play it, a tick a frame, until it stands still at its
    /// last.
    pub(crate) fn test_dir(&self, test_dir: &TestDir, name: &str) -> String {
        let mut held = self.clone();
        (0..8).for_each(|_| held.block(&[ServerMessage::Nop]));
        test_dir.write(&format!("strike/{name}.dem"), held.bytes);
        format!("timedemo {name}\n{}", "wait\n".repeat(self.ticks as usize))
    }

    /// Its last frame.
    pub(crate) fn picture(&self, settings: &str) -> Image {
        let test_dir = TestDir::new();
        let play = self.test_dir(&test_dir, "film");
        test_dir.write("strike/film.cfg", format!("viewsize 120; {settings}; {play}quit"));
        test_dir.run_on_desktop("--game strike +exec film.cfg").succeeded().screenshot().clone()
    }
}
