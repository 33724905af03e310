//! Writing a save (`Host_Savegame_f`). It changes nothing in the game.

use core::fmt::{self, Write};

use temblor_base::{IoError, Name};
use temblor_formats::localisation::look_up;
use temblor_formats::progs::{Definition, Type};
use temblor_protocol::Alpha;
use temblor_quakec::{Entity, Vm};
use temblor_storage::{Destination, Output};

use super::note::{Note, map_digest};
use super::{MAX_VALUE_BYTES, OVER, Refusal, VERSION};
use crate::entities::Slot;
use crate::game::{Game, State};
use crate::level::SPARE_ENTITIES;
use crate::players::{ClientId, LOCAL_PLAYER};

/// The length of the line that menus show, and where in it the count of kills starts.
const COMMENT_LEN: usize = 39;
const KILLS_AT: usize = 22;

/// Shows a number as `printf`'s `%f` does.
struct Decimal(f32);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Most are whole, and those need none of the long arithmetic.
        match self.0 as i16 {
            whole if f32::from(whole).to_bits() == self.0.to_bits() => write!(f, "{whole}.000000"),
            _ => write!(f, "{:.6}", self.0),
        }
    }
}

pub(crate) fn check_saveable(game: &Game<'_>) -> Result<(), Refusal> {
    if !game.state.clients[ClientId::LOCAL].has_body() {
        Err(Refusal::NoGame)
    } else if game.vm.globals().deathmatch != 0.0 {
        Err(Refusal::Deathmatch)
    } else if game.state.clients.is_shared() {
        Err(Refusal::Multiplayer)
    } else if game.vm[LOCAL_PLAYER].health <= 0.0 {
        Err(Refusal::Dead)
    } else {
        Ok(())
    }
}

#[inline(never)] // The buffer takes 16 KiB of stack.
pub(crate) fn save(game: &mut Game<'_>, file: Destination<'_>) -> Result<(), IoError> {
    let Game { vm, state, slots, assets, world, optional, .. } = game;
    let entities = slots.len() + if state.is_crowded { SPARE_ENTITIES } else { 0 };
    let note = Note { map: map_digest(world), progs: optional.progs_digest, entities };
    let title = Name::truncated(look_up(assets.texts(), vm.string(vm[Entity::WORLD].message)));
    assets.replace_file(file, |out| {
        // The output keeps its own errors.
        write_heading(out, vm, state, &title)
            .and_then(|()| note.write(out, vm, &state.precache, world.submodels.len()))
            .and_then(|()| write_blocks(out, vm, slots))
            .ok();
    })
}

fn write_heading(out: &mut Output<'_>, vm: &Vm<'_>, state: &State, title: &Name) -> fmt::Result {
    writeln!(out, "{VERSION}")?;
    let (globals, mut kills) = (vm.globals(), heapless::String::<32>::new());
    write!(
        kills,
        "kills:{:3}/{:3}",
        globals.killed_monsters as i32, globals.total_monsters as i32
    )?;
    let spaces = core::iter::repeat(b' ');
    let title = title.as_bytes().iter().copied().chain(spaces.clone());
    let mark = if state.is_over { OVER } else { b"" };
    let comment = title.take(KILLS_AT).chain(kills.bytes()).chain(spaces);
    for byte in comment.take(COMMENT_LEN - mark.len()) {
        out.put(&[if matches!(byte, b'\t'..=b'\r' | b' ') { b'_' } else { byte }]);
    }
    out.put(mark);
    writeln!(out)?;
    for parm in state.clients[ClientId::LOCAL].parms {
        writeln!(out, "{}", Decimal(parm))?;
    }
    writeln!(out, "{}", state.skill)?;
    out.put(state.name.as_bytes());
    writeln!(out, "\n{:.6}", state.clock.exact)?;
    for &pattern in &state.precache.light_styles {
        let pattern = if vm.is_empty(pattern) { b"m" } else { vm.string(pattern) };
        for &letter in pattern.iter().take(MAX_VALUE_BYTES) {
            out.put(&[if letter <= b' ' { b'a' } else { letter }]);
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_blocks(out: &mut Output<'_>, vm: &Vm<'_>, slots: &[Slot]) -> fmt::Result {
    let progs = vm.progs();
    writeln!(out, "{{")?;
    for &global in progs.global_definitions.iter().filter(|global| global.is_saved()) {
        if matches!(global.kind(), Type::Float | Type::String | Type::Entity) {
            write_pair(out, vm, global, vm.value(None, global))?;
        }
    }
    writeln!(out, "}}")?;
    for (entity, slot) in (0..vm.entity_count() as u16).map(Entity).zip(slots) {
        writeln!(out, "{{")?;
        let words = vm.entity_words(entity);
        // Most fields are zeros, and none has over three words.
        let may_be_set = |field: &&Definition| {
            let three = words.get(field.offset.into()..).and_then(<[u32]>::first_chunk);
            three.is_none_or(|[a, b, c]| a | b | c != 0)
        };
        let fields = if slot.is_in_use() { progs.field_definitions } else { &[] };
        for &field in fields.iter().filter(may_be_set) {
            let value = vm.value(Some(entity), field);
            // A vector's parts are also fields of their own, with names such as `origin_x`.
            if value.iter().any(|&word| word != 0)
                && !matches!(progs.name(field.name), [.., b'_', _])
            {
                write_pair(out, vm, field, value)?;
            }
        }
        if slot.alpha != Alpha::NONE {
            writeln!(out, "\"alpha\" \"{}\"", Decimal(slot.alpha.key()))?;
        }
        writeln!(out, "}}")?;
    }
    Ok(())
}

fn write_pair(out: &mut Output<'_>, vm: &Vm<'_>, key: Definition, value: &[u32]) -> fmt::Result {
    let (progs, decimal) = (vm.progs(), |index: usize| Decimal(f32::from_bits(value[index])));
    [b"\"", progs.name(key.name), b"\" \""].into_iter().for_each(|part| out.put(part));
    match key.kind() {
        Type::Float => write!(out, "{}", decimal(0))?,
        Type::Vector => write!(out, "{} {} {}", decimal(0), decimal(1), decimal(2))?,
        Type::Entity => write!(out, "{}", vm.resolve(bytemuck::cast(value[0])).0)?,
        Type::String => {
            for byte in vm.string(bytemuck::cast(value[0])).iter().take(MAX_VALUE_BYTES) {
                // The format has no way to write a double quote.
                out.put(match byte {
                    b'"' => b"'",
                    b'\\' => br"\\",
                    _ => core::slice::from_ref(byte),
                });
            }
        }
        Type::Function => {
            out.put(progs.functions.get(value[0] as usize).map_or(b"", |it| progs.name(it.name)));
        }
        Type::Field => {
            let mut fields = progs.field_definitions.iter();
            let field = fields.find(|field| u32::from(field.offset) == value[0]);
            out.put(field.map_or(b"", |field| progs.name(field.name)));
        }
        Type::Void => {}
    }
    writeln!(out, "\"")
}
