//! What Temblor adds to a save, as comments before the globals, which every engine passes over.
//! `docs/reference/formats.md` defines them.

use core::fmt::{self, Write};

use temblor_base::Digest;
use temblor_level::Level;
use temblor_quakec::Vm;
use temblor_storage::Output;

use super::reader::{Place, Reader, Reading, Word};
use super::{SaveFault, Summary, number};
use crate::error::Outcome;
use crate::game::Game;
use crate::level::{self, Precache};

/// A note of any other version is passed over, as other engines do.
const HEADING: &str = "Temblor's note, version 1";

/// What a save was made with.
#[derive(Clone, Copy)]
pub(super) struct Note {
    /// The [`map_digest`].
    pub(super) map: u32,
    /// The digest of `progs.dat`.
    pub(super) progs: u32,
    /// How many entities the level is to have room for.
    pub(super) entities: usize,
}

/// The digest of what a saved game depends on in a map: its entities, and what they run into. A map
/// that has only been lit or textured again keeps it.
pub(super) fn map_digest(world: &Level<'_>) -> u32 {
    let mut digest = Digest::new().bytes(world.entities);
    for plane in world.planes {
        let [x, y, z] = plane.normal.to_array();
        digest = digest.words(&[x, y, z, plane.offset].map(f32::to_bits));
    }
    for node in world.clip_nodes {
        digest = digest.words(&[node.plane, node.children[0] as u32, node.children[1] as u32]);
    }
    digest.finish()[0]
}

impl Note {
    /// The world and its submodels, which are the first `brush_models`, need no names.
    pub(super) fn write(
        self,
        out: &mut Output<'_>,
        vm: &Vm<'_>,
        precache: &Precache,
        brush_models: usize,
    ) -> fmt::Result {
        let Self { map, progs, entities } = self;
        writeln!(out, "// {HEADING}\n// map {map}\n// progs {progs}\n// entities {entities}")?;
        for (model, number) in precache.models.iter().zip(1u32..).skip(brush_models) {
            write!(out, "// {number} ")?;
            vm.string(model.name).iter().for_each(|&byte| out.put(&[byte.max(b' ')]));
            writeln!(out)?;
        }
        Ok(())
    }

    /// Reads the note that comes next, if one does, and says where its models are.
    pub(super) fn read(text: &mut Reading<'_>, word: &mut Word) -> Option<(Self, Place)> {
        text.comment(word).filter(|line| *line == HEADING.as_bytes())?;
        let mut value = |key: &[u8]| number::<u32>(text.comment(word)?.strip_prefix(key)?);
        let (map, progs, entities) = (value(b"map ")?, value(b"progs ")?, value(b"entities ")?);
        Some((Self { map, progs, entities: entities as usize }, text.0.place))
    }
}

/// Refuses a save of another map, and warns of one from other code.
pub(crate) fn compare_with(game: &mut Game<'_>, save: &Summary) -> Outcome {
    let Some((note, _)) = save.note else { return Ok(()) };
    if note.map != map_digest(&game.world) {
        return Err(SaveFault::OtherMap.of(&save.path));
    }
    if note.progs != game.optional.progs_digest {
        writeln!(game.console, "progs.dat has changed since {} was saved.", save.path);
    }
    Ok(())
}

/// Finds, by its name, each model that a save has a number for. One that the game no longer
/// precaches is added, if its file is still there.
#[inline(never)] // The buffers take 20 KiB of stack.
pub(crate) fn match_models(game: &mut Game<'_>, save: &Summary) -> Outcome {
    let Some((_, models)) = save.note else { return Ok(()) };
    let refuse = |fault: SaveFault| fault.of(&save.path);
    let mut reader = Reader::open(game.assets.platform, &save.path, models).map_err(refuse)?;
    let (mut word, mut outcome) = (Word::new(), Ok(()));
    while outcome.is_ok()
        && let Some(line) = Reading(&mut reader, game.assets.platform).comment(&mut word)
    {
        let (first, name) = line.split_at(line.iter().take_while(|&&it| it != b' ').count());
        if let Some(saved_number) = number(first) {
            outcome = level::match_model(game, saved_number, name.trim_ascii());
        }
    }
    reader.close(game.assets.platform);
    outcome.and(reader.failure.map_or(Ok(()), |error| Err(refuse(error.into()))))
}
