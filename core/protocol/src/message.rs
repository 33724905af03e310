//! The messages, as values.

use bytemuck::{Pod, Zeroable};
use temblor_base::{Angles, Vec3};

use super::{BlendMode, ClientData, Edition, EntityState, EntityUpdate};

/// One thing that a server says. Text is in Quake's character set, without its NUL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ServerMessage<'a> {
    /// Nothing.
    Nop,
    /// The game, or the demo, is over.
    Disconnect,
    /// Sets one of the client's counters.
    Stat {
        /// See [`stat`](super::stat).
        index: u8,
        /// Its new value.
        value: i32,
    },
    /// Gives a game's own HUD a number. This is an extension.
    NumberStat {
        /// See [`stat`](super::stat).
        index: u8,
        /// Its new value.
        value: f32,
    },
    /// Gives a game's own HUD some text. This is an extension.
    TextStat {
        /// See [`stat`](super::stat).
        index: u8,
        /// Its new value.
        text: &'a [u8],
    },
    /// The entity that the player looks out of.
    SetView(u16),
    /// Starts a sound.
    Sound(Sound),
    /// The server's time. It begins each tick's messages.
    Time(f32),
    /// Text for the console.
    Print(&'a [u8]),
    /// Text for the end of the command buffer, perhaps only part of a line.
    StuffText(&'a [u8]),
    /// Turns the player's view.
    SetAngles(Angles),
    /// A new level begins.
    ServerInfo(ServerInfo<'a>),
    /// Sets how a light flickers.
    LightStyle {
        /// Which style.
        index: u8,
        /// A letter for each tenth of a second, from `a`, dark, to `z`.
        pattern: &'a [u8],
    },
    /// Names a player.
    PlayerName {
        /// The player's slot, from 0.
        player: u8,
        /// The name.
        name: &'a [u8],
    },
    /// Gives a player's score.
    PlayerFrags {
        /// The player's slot, from 0.
        player: u8,
        /// The score.
        frags: i16,
    },
    /// Dresses a player.
    PlayerColors {
        /// The player's slot, from 0.
        player: u8,
        /// The shirt's colour times 16, plus the trousers'.
        colors: u8,
    },
    /// The state of the client's own player.
    ClientData(ClientData),
    /// Silences one of an entity's channels.
    StopSound {
        /// The entity's number.
        entity: u16,
        /// From 0 to 7.
        channel: u8,
    },
    /// A puff of particles.
    Particles {
        /// Where they start.
        origin: Vec3,
        /// Their drift, which travels in sixteenths, from −8 to 8.
        direction: Vec3,
        /// How many; 255 stands for an explosion's 1,024.
        count: u8,
        /// A palette index.
        color: u8,
    },
    /// The player was hurt.
    Damage {
        /// What the armour took.
        armor: u8,
        /// What the body took.
        blood: u8,
        /// Where the blow came from.
        from: Vec3,
    },
    /// Adds a model that never changes.
    StaticEntity(EntityState),
    /// Gives the state from which an entity's updates differ.
    Baseline {
        /// The entity's number.
        entity: u16,
        /// Its state.
        state: EntityState,
    },
    /// A short-lived effect.
    TempEntity(TempEntity),
    /// The game stops or goes on.
    Pause(bool),
    /// A stage of joining, from 1 to 3, is complete. The first [`Self::Entity`] is the fourth.
    Signon(u8),
    /// Text for the middle of the screen.
    CenterPrint(&'a [u8]),
    /// One more monster is dead.
    KilledMonster,
    /// One more secret is found.
    FoundSecret,
    /// Adds a sound that loops for ever.
    StaticSound {
        /// Where it is.
        origin: Vec3,
        /// Its number in the level's list.
        sound: u16,
        /// 255 is full.
        volume: u8,
        /// In 64ths.
        attenuation: u8,
    },
    /// Shows the level's totals.
    Intermission,
    /// Shows an episode's closing text.
    Finale(&'a [u8]),
    /// Chooses the music (`svc_cdtrack`).
    Music {
        /// The track to play.
        track: u8,
        /// The track to repeat after it.
        repeat: u8,
    },
    /// Shows the help pages.
    SellScreen,
    /// Shows text as a finale does, without its heading.
    Cutscene(&'a [u8]),
    /// An entity is in sight during this tick.
    Entity(EntityUpdate),
    /// Names the sky box. Protocol 15 leaves this out.
    SkyBox(&'a [u8]),
    /// Flashes the screen, as a pickup does. Protocol 15 leaves this out.
    BonusFlash,
    /// Changes the fog. Protocol 15 leaves this out.
    Fog {
        /// In 255ths.
        density: u8,
        /// Red, green and blue.
        color: [u8; 3],
        /// How long the change takes, in hundredths of a second.
        fade: i16,
    },
    /// An extension, which demos leave out: the room that the next [`Self::ServerInfo`] needs.
    Limits(Limits),
    /// An extension, which demos leave out: the server's settings that change what a client shows.
    Rules(Rules),
    /// The [`ClientData::counts`], after data in protocol 15 that has had to cut one to 255.
    Counts([u16; 6]),
    /// An extension: the entity whose update has just come is not solid during this tick.
    Blend {
        /// The entity's number, or 0 for the static entity that was added last.
        entity: u16,
        /// How it is blended.
        mode: BlendMode,
    },
    /// An extension, which demos leave out: what a guest predicts its own movement from.
    Motion {
        /// Its player's entity.
        entity: u16,
        /// The number of the last of its moves that the server has run.
        last_move: u16,
        /// The `State` of `temblor-movement` after that, or nothing if it cannot be predicted.
        state: &'a [u8],
    },
    /// An extension, which follows that: something near the player.
    Obstacle(Obstacle),
    /// An extension, which demos leave out: how long a player's datagrams take there and back.
    PlayerPing {
        /// The player's slot, from 0.
        player: u8,
        /// In milliseconds.
        ping: u16,
    },
}

impl ServerMessage<'_> {
    /// Whether it is one of Temblor's own.
    pub fn is_extension(&self) -> bool {
        matches!(
            self,
            Self::Blend { .. }
                | Self::NumberStat { .. }
                | Self::TextStat { .. }
                | Self::Limits(_)
                | Self::Rules(_)
                | Self::Counts(_)
                | Self::Motion { .. }
                | Self::Obstacle(_)
                | Self::PlayerPing { .. }
        )
    }
}

/// An entity that a player may soon run into, climb or swim in. It travels as it lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Obstacle {
    /// Where it is.
    pub origin: Vec3,
    /// Its number.
    pub entity: u16,
    /// The level's submodel that it has the shape of, or 0 if it is a box.
    pub submodel: u16,
    /// The corners of that box, about the origin.
    pub corners: [[i16; 3]; 2],
    /// How a submodel is turned, in 65,536ths of a turn.
    pub angles: [i16; 3],
    /// [`Self::BODY`], [`Self::BRUSH`], [`Self::LADDER`], or the contents of a pool.
    pub kind: i16,
}

impl Obstacle {
    /// The most in a snapshot.
    pub const MAX: usize = 8;
    /// A player, a monster or the like.
    pub const BODY: i16 = 1;
    /// Something that can be stood on.
    pub const BRUSH: i16 = 0;
    /// A ladder.
    pub const LADDER: i16 = -16;
}

/// How big a client's tables must be for a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// One more than the highest number that an entity can have.
    pub entities: u16,
    /// The most entities that have a baseline.
    pub baselines: u16,
    /// The static entities.
    pub static_entities: u16,
}

impl Limits {
    /// The most that a client makes room for.
    pub const MAX: Self = Self { entities: 8192, baselines: 4096, static_entities: 4096 };
}

/// The server's settings that change what a client shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// `sv_gravity`, which particles feel.
    pub gravity: f32,
    /// How items and weapons are numbered.
    pub edition: Edition,
}

/// What a client must know to load a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ServerInfo<'a> {
    /// How many players there can be.
    pub max_clients: u8,
    /// Whether the game is a deathmatch.
    pub deathmatch: bool,
    /// The level's title.
    pub title: &'a [u8],
    /// The models, from number 1, which is the level itself.
    pub models: Names<'a>,
    /// The sounds, from number 1, without `sound/`.
    pub sounds: Names<'a>,
}

/// Names end to end, each followed by a NUL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Names<'a>(pub &'a [u8]);

impl<'a> Names<'a> {
    /// Each name in turn.
    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.0.split(|&byte| byte == 0).take_while(|name| !name.is_empty())
    }
}

/// A sound that starts now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// The entity that makes it.
    pub entity: u16,
    /// From 1 to 7 it replaces the entity's sound on that channel; 0 never does.
    pub channel: u8,
    /// Its number in the level's list.
    pub sound: u16,
    /// 255 is full.
    pub volume: u8,
    /// In 64ths.
    pub attenuation: u8,
    /// Where it is.
    pub origin: Vec3,
}

impl Sound {
    pub(super) const USUAL_VOLUME: u8 = 255;
    pub(super) const USUAL_ATTENUATION: u8 = 64;
}

/// An effect that the client plays out by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TempEntity {
    /// Something happened at a point.
    Impact(Impact, Vec3),
    /// An explosion in chosen colours (`TE_EXPLOSION2`).
    ColoredExplosion {
        /// Where it is.
        origin: Vec3,
        /// The first palette index.
        first_color: u8,
        /// How many indices follow from there. It may be 0.
        colors: u8,
    },
    /// A beam, which replaces its entity's earlier one.
    Beam {
        /// What it looks like.
        kind: Beam,
        /// Whose it is.
        entity: u16,
        /// Where it starts.
        start: Vec3,
        /// Where it ends.
        end: Vec3,
    },
}

/// The effects that need only a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impact {
    /// A nail hit a wall.
    Spike = 0,
    /// A heavy nail hit a wall.
    SuperSpike = 1,
    /// A pellet hit a wall.
    Gunshot = 2,
    /// A rocket or grenade went off.
    Explosion = 3,
    /// A spawn blew up.
    TarExplosion = 4,
    /// A scrag's spit hit a wall.
    WizardSpike = 7,
    /// A death knight's flame hit a wall.
    KnightSpike = 8,
    /// Something rose from lava.
    LavaSplash = 10,
    /// Something teleported.
    Teleport = 11,
}

/// The kinds of beam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beam {
    /// A shambler's, `progs/bolt.mdl`.
    Lightning1 = 5,
    /// The player's, `progs/bolt2.mdl`.
    Lightning2 = 6,
    /// A trap's, `progs/bolt3.mdl`.
    Lightning3 = 9,
    /// A grappling hook's, `progs/beam.mdl`.
    Grapple = 13,
}

/// One thing that a client says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClientMessage<'a> {
    /// What the player wants to do during the next tick.
    Move(Move),
    /// An extension: a move with its number, which the server runs once. Its angles must be
    /// [rounded](Move::rounded).
    NumberedMove(u16, Move),
    /// An extension: the number of the last snapshot that has come.
    Acknowledge(u16),
    /// A console command for the server, such as `god`.
    Command(&'a [u8]),
    /// The player leaves.
    Disconnect,
    /// Nothing. A reader passes over it.
    Nop,
}

/// A player's aim, movement and buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    /// The last [`ServerMessage::Time`] that the client has had, by which a server measures its delay.
    pub time: f32,
    /// The exact direction of the view.
    pub angles: Angles,
    /// The speed wished for, forwards.
    pub forward: i16,
    /// The speed wished for, rightwards.
    pub side: i16,
    /// The speed wished for, upwards.
    pub up: i16,
    /// Whether the fire button is down.
    pub attack: bool,
    /// Whether the jump button is down.
    pub jump: bool,
    /// Whether the use button is down.
    pub uses: bool,
    /// Which of `+button3` to `+button6` are down, from the lowest bit up.
    pub buttons: u8,
    /// A request to the game, such as a weapon's number, or 0.
    pub impulse: u8,
}
