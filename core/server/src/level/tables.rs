//! The server's part of the level's arena.
//!
//! ```text
//! | world | progs.dat | the tables below | globals, entities, strings | other models →
//! ```
//!
//! Once the entities' tables have grown, they lie beyond the other models.

use core::ops::Range;

use temblor_base::{Digest, OutOfMemory, Span};
use temblor_console::Console;
use temblor_formats::entities::Entities;
use temblor_formats::progs::{Layout, Type};
use temblor_level::collision::{Area, AreaGrids};
use temblor_level::visibility::Pvs;
use temblor_protocol::{self as protocol, EntityState, Version};
use temblor_quakec::bind_builtins;
use temblor_resources::Assets;
use temblor_storage::Cause;

use super::StaticEntity;
use super::entity_tables::EntityTables;
use crate::builtins::Prompt;
use crate::error::{Outcome, ServerError};
use crate::extras::{ExtensionField, ExtensionFields};
use crate::game::{Game, OptionalFields, State};
use crate::nav::NavTables;
use crate::physics::{Physics, Pushers};
use crate::players::Connections;
use crate::players::rewind::History;
use crate::send::{BlendFields, GuestFile, Mail, Mailbox, Sender, Stats};

/// The most entities in any level. A sound's message has 13 bits for its entity.
pub const MAX_ENTITIES: usize = 8192;
/// A level has room for this many entities besides those in its text. It is all that id allowed.
pub(crate) const SPARE_ENTITIES: usize = 600;
/// Or for as many as fit in this many bytes, if those are more: about 1,500 of the original game's.
pub(super) const SPARE_ENTITY_BYTES: usize = 1200 * 1024;
/// A quarter of what the block has beyond this goes to more.
const PLENTY_BYTES: usize = 36 << 20;
/// A saved game that would leave fewer of those than this has outgrown them.
const LEAST_SPARE_ENTITIES: usize = 64;
/// The room for strings besides those in its text.
const SPARE_TEXT_BYTES: usize = 64 * 1024;
/// Spawn functions make some entities besides those in the text. Any more are sent without a baseline.
const SPARE_BASELINES: usize = 64;
/// `makestatic` can hand over as many entities as have baselines, within these.
const LEAST_STATIC_ENTITIES: usize = 512;
const MAX_STATIC_ENTITIES: usize = protocol::Limits::MAX.static_entities as usize;

const PROGS: &[u8] = b"progs.dat";

/// What a level needs room for, besides what its text says.
#[derive(Clone, Copy)]
pub(crate) struct LeastLimits {
    /// What `max_edicts` asks for.
    pub(crate) least_entities: usize,
    /// What a saved game has.
    pub(crate) entities: usize,
    pub(crate) text_bytes: usize,
    /// How many entities its level had room for, if it says.
    pub(crate) capacity: Option<usize>,
}

/// The sizes of a level's tables.
struct Limits {
    entities: usize,
    /// The entities that can have a baseline.
    baselines: usize,
    /// The room for the game's strings.
    text_bytes: usize,
    players: usize,
}

impl LeastLimits {
    pub(crate) const NONE: Self =
        Self { least_entities: 0, entities: 0, text_bytes: 0, capacity: None };

    /// The limits of a level with some text. A saved game gets what it had when it was played, and so
    /// fits in the same memory.
    fn for_level(self, text: &[u8], spare_entities: usize, players: usize) -> Limits {
        let (mut entities, mut spawned_bytes) = (spare_entities, 0);
        for keys in Entities::new(text) {
            entities += 1;
            if let Some(keys) = keys.ok().filter(|_| self.text_bytes > 0) {
                spawned_bytes +=
                    keys.pairs().map(|(_, value)| Self::for_value(value)).sum::<usize>();
            }
        }
        let baselines = entities - spare_entities + players + SPARE_BASELINES;
        if self.entities + LEAST_SPARE_ENTITIES > entities {
            let had = self.capacity.unwrap_or(self.entities + SPARE_ENTITIES);
            entities = entities.max(had).max(self.entities);
        }
        let restored_bytes = self.text_bytes.saturating_add(spawned_bytes + SPARE_TEXT_BYTES / 2);
        let text_bytes = restored_bytes.max(text.len() + SPARE_TEXT_BYTES);
        Limits {
            entities: entities.max(self.least_entities).min(MAX_ENTITIES),
            baselines: baselines.min(protocol::Limits::MAX.baselines.into()),
            text_bytes,
            players,
        }
    }

    /// The bytes that a value takes, if it may be a string. The few strings that start as numbers
    /// fit in the spare room.
    pub(crate) fn for_value(value: &[u8]) -> usize {
        if matches!(value, [b'-' | b'0'..=b'9', ..]) { 0 } else { value.len() + 1 }
    }
}

/// A level's tables, during one of the server's calls.
pub(crate) struct OpenLevel<'a> {
    pub(crate) game: Game<'a>,
    pub(crate) physics: Physics<'a>,
    pub(crate) sender: Sender<'a>,
}

/// Where a level's tables are.
pub(crate) struct Tables {
    world: Range<u32>,
    progs: Span<u8>,
    optional: OptionalFields,
    extras: ExtensionFields,
    grids: Span<AreaGrids>,
    baselines: Span<EntityState>,
    static_entities: Span<StaticEntity>,
    mail: Span<Mailbox>,
    stats: Span<Stats>,
    guests: Span<GuestFile>,
    history: Span<History>,
    prompts: Span<Prompt>,
    nav: NavTables,
    entities: EntityTables,
    pvs: Pvs,
    version: Version,
}

impl Tables {
    /// Reads the game's code and allocates the rest, after a world that starts at `start`.
    pub(crate) fn new(
        assets: &mut Assets<'_>,
        start: u32,
        least: LeastLimits,
        clients: &Connections,
    ) -> Outcome<Self> {
        let world_end = assets.library.memory.top();
        let file = assets.load_file(PROGS)?;
        let layout = Layout::check(assets.region.get(file)).map_err(ServerError::Progs)?;
        let digest = Digest::new().bytes(assets.region.get(file)).finish()[0];
        bind_builtins(assets.region.get_mut(file), layout);
        let level = assets.library.models.level_files()[0].name;
        Self::allocate(assets, start..world_end, (file, digest), layout, least, clients)
            .map_err(|error| Cause::from(error).of(level.as_bytes()).into())
    }

    fn allocate(
        assets: &mut Assets<'_>,
        world: Range<u32>,
        (file, progs_digest): (Span<u8>, u32),
        layout: Layout,
        least: LeastLimits,
        clients: &Connections,
    ) -> Result<Self, OutOfMemory> {
        const PURPOSE: &str = "the game's entities";
        let text = assets.level(0).entities;
        let extra = (assets.library.memory.size() as usize).saturating_sub(PLENTY_BYTES) / 4;
        let spare = SPARE_ENTITIES.max((SPARE_ENTITY_BYTES + extra) / (4 * layout.entity_words()));
        let Limits { entities, baselines, text_bytes, players } =
            least.for_level(text, spare, clients.slots());
        let progs = layout.view(assets.region.get(file));
        let number = |name| {
            progs.field_named(name).filter(|field| field.kind() == Type::Float).map(|f| f.offset)
        };
        let extras = ExtensionFields::of(&progs);
        Ok(Self {
            extras,
            optional: OptionalFields {
                progs_digest,
                gravity: number(b"gravity"),
                items2: number(b"items2"),
                blend: BlendFields::of(&progs),
                scale: number(b"scale"),
                effects: if progs.global_named(b"EF_QUADLIGHT").is_some() { u8::MAX } else { 15 },
            },
            grids: assets.alloc(1, PURPOSE)?,
            baselines: assets.alloc(baselines, PURPOSE)?,
            static_entities: assets
                .alloc(baselines.clamp(LEAST_STATIC_ENTITIES, MAX_STATIC_ENTITIES), PURPOSE)?,
            mail: assets.alloc(Mail::mailboxes_for(players), "the players' messages")?,
            stats: assets.alloc(players, "the players' messages")?,
            guests: assets
                .alloc(if clients.is_shared() { players } else { 0 }, "the players' messages")?,
            history: assets.alloc((clients.is_shared() && extras.are_wanted()).into(), PURPOSE)?,
            prompts: assets.alloc(players, "the players' messages")?,
            nav: NavTables::new(assets, extras.has(ExtensionField::NavRole))?,
            entities: EntityTables::new(assets, (file, layout), entities, text_bytes)?,
            world,
            progs: file,
            pvs: Pvs::new(),
            version: Version::NetQuake,
        })
    }

    /// As [`Server::wants_more_entities`](crate::Server::wants_more_entities).
    pub(crate) fn are_crowded(&self) -> bool {
        self.entities.are_crowded()
    }

    pub(crate) fn grow(&mut self, assets: &mut Assets<'_>, room: usize) {
        self.entities.grow(assets, room);
    }

    /// Brings the entities back into the arena, if that has been rewound to before them.
    pub(crate) fn follow_rewind(&mut self, assets: &mut Assets<'_>) {
        if self.entities.stretch.end > assets.library.memory.top() {
            self.entities.relocate(assets, self.entities.slots.len());
        }
    }

    pub(crate) fn open<'a>(
        &'a mut self,
        state: &'a mut State,
        assets: &'a mut Assets<'_>,
        console: &'a mut Console,
    ) -> OpenLevel<'a> {
        let entities = &mut self.entities;
        let (lent, assets) = assets.lend(self.world.start..entities.stretch.end);
        let (world, rest) = lent.split_at(self.world.end);
        let world = assets.library.models.level_files()[0].level(world.into_view());
        let (mut rest, mut rows) = rest.split_at(entities.stretch.start);
        let vm = entities.machine.open_with(rest.take(self.progs), &mut rows);
        let area = Area::new(&mut rest.take(self.grids)[0], rows.take(entities.links));
        let slots = rows.take(entities.slots);
        let (leaves, baselines) = (rows.take(entities.leaves), rest.take(self.baselines));
        let pushers = Pushers::new(rows.take(entities.pushed), rows.take(entities.riders));
        let physics = Physics { pushers, contents: rows.take(entities.contents) };
        let (static_entities, mail, stats) =
            (rest.take(self.static_entities), rest.take(self.mail), rest.take(self.stats));
        let sender =
            Sender { leaves, baselines, pvs: &mut self.pvs, guests: rest.take(self.guests) };
        let game = Game {
            world,
            vm,
            optional: self.optional,
            area,
            slots,
            calls: 0,
            static_entities,
            mail: Mail(mail, &mut self.version),
            stats,
            history: rest.take(self.history),
            prompts: rest.take(self.prompts),
            nav: self.nav.open(&mut rest),
            passed: rest.into_view(),
            extras: &self.extras,
            state,
            console,
            assets,
        };
        OpenLevel { game, physics, sender }
    }
}
