//! The functions that a script calls by number. To add one, add an arm.

use temblor_base::text::leading_number;
use temblor_base::{Angles, Name, Vec3, math};
use temblor_console::label_of;
use temblor_quakec::{FunctionName, StringRef, axes_along, is_library_extension};
use temblor_render::{Image, Rect};
use temblor_shared::SharedVar;

use super::Run;
use super::drawing::tint;
use crate::{ClientError, ScriptFault};

/// The longest line that is drawn. The screen is narrower.
const MAX_LINE: usize = 128;

/// A text without the marks that colour it, such as `^1`.
fn without_marks(text: &[u8]) -> heapless::Vec<u8, MAX_LINE> {
    let (mut rest, mut plain) = (text, heapless::Vec::new());
    while !plain.is_full() {
        rest = match *rest {
            [] => break,
            [b'^', b'0'..=b'9', ref after @ ..] => after,
            [b'^', byte @ b'^', ref after @ ..] | [byte, ref after @ ..] => {
                plain.extend([byte]);
                after
            }
        };
    }
    plain
}

impl Run<'_, '_, '_> {
    pub(super) fn builtin(&mut self, number: u32) -> Result<(), ClientError> {
        let (stats, status) = (self.inputs.stats, self.inputs.status);
        match number {
            // `getstatf`, which takes some of the bits if it is told which.
            331 if self.vm.argument_count() > 1 => {
                let bits = stats
                    .bits(self.number(0) as usize, status)
                    .unbounded_shr(self.number(1) as u32);
                self.vm.set_result(
                    (bits & !u32::MAX.unbounded_shl(self.number_or(2, 1.0) as u32)) as f32,
                );
            }
            331 => self.vm.set_result(stats.number(self.number(0) as usize, status)),
            330 => self.vm.set_result(stats.bits(self.number(0) as usize, status)),
            332 => self.give_text(stats.text(self.number(0) as usize)),
            316..=328 | 822 => self.drawing_builtin(number),
            348 => self.describe_player(),
            903 => {
                self.describe_player();
                let text: StringRef = bytemuck::cast(self.vm.global(1));
                self.vm.set_result(leading_number(self.vm.string(text)));
            }
            // `serverkey`: NetQuake's servers have none.
            354 => self.give_text(b""),
            1 => {
                let axes = self.vm.argument::<Angles>(0).axes();
                self.set_axes([axes.forward, axes.right, axes.up]);
            }
            432 => self.set_axes(axes_along(self.vector(0).normalized())),
            // `break`, `traceon` and `traceoff`
            6 | 29 | 30 => {}
            _ if self.vm.call_library(number).map_err(|fault| self.fault(fault))? => {}
            _ => self.console_builtin(number)?,
        }
        Ok(())
    }

    /// A HUD's globals are wherever its compiler has put them.
    fn set_axes(&mut self, axes: [Vec3; 3]) {
        for (place, axis) in self.memory.axes.into_iter().zip(axes) {
            place.inspect(|&offset| self.vm.set_global(offset.into(), axis));
        }
    }

    /// No text is the null string, which is the only one that `if` takes for false.
    fn give_text(&mut self, text: &[u8]) {
        let text = if text.is_empty() { StringRef::NULL } else { self.vm.temporary_text(text) };
        self.vm.set_result(text);
    }

    fn picture(&mut self, index: usize) -> Option<Image> {
        self.memory.pictures.get(&self.vm, self.vm.string(self.vm.argument(index)), &mut self.host)
    }

    fn drawing_builtin(&mut self, number: u32) {
        let (at, size) = (self.vector(0), self.vector(1));
        let tint_from = |run: &Self, index: usize| match index < run.vm.argument_count() {
            true => tint(run.vector(index), run.number_or(index + 1, 1.0)),
            false => [u8::MAX; 4],
        };
        match number {
            // `iscachedpic`, `precache_pic` and `drawgetimagesize`
            316..=318 => match (number, self.picture(0)) {
                (316, image) => self.vm.set_result(f32::from(image.is_some())),
                (317, Some(_)) => self.vm.set_result(self.vm.argument::<u32>(0)),
                (_, Some(it)) => {
                    self.vm.set_result(Vec3::new(it.width.into(), it.height.into(), 0.0))
                }
                (_, None) => self.vm.set_result(Vec3::ZERO),
            },
            // `freepic`: the cache frees what is not drawn.
            319 => {}
            // `drawcharacter`, `drawrawstring` and `drawstring`
            320 | 321 | 326 => {
                let (side, tint) = (self.vector(2).x, tint_from(self, 3));
                let (character, text) =
                    ([self.number(1) as i32 as u8], || self.vm.string(self.vm.argument(1)));
                match (&mut self.pen, number) {
                    (None, _) => {}
                    (Some(pen), 320) => pen.text(at, side, &character, tint),
                    (Some(pen), 321) => pen.text(at, side, text(), tint),
                    (Some(pen), _) => pen.text(at, side, &without_marks(text()), tint),
                }
            }
            // `drawpic`
            322 => {
                let (size, tint) = (self.vector(2), tint_from(self, 3));
                if let (Some(image), Some(pen)) = (self.picture(1), &mut self.pen) {
                    pen.picture(at, size, &image, tint);
                }
            }
            // `drawsubpic`, whose part is in fractions of the picture.
            328 => {
                let (from, extent, tint) = (self.vector(3), self.vector(4), tint_from(self, 5));
                if let (Some(image), Some(pen)) = (self.picture(2), &mut self.pen) {
                    let of = |part: f32, side: i16| {
                        math::round(math::clamp(part, 0.0, 1.0) * f32::from(side)) as i16
                    };
                    let [x, width] = [from.x, extent.x].map(|part| of(part, image.width));
                    let [y, height] = [from.y, extent.y].map(|part| of(part, image.height));
                    pen.picture(at, size, &image.part(Rect::new(x, y, width, height)), tint);
                }
            }
            323 => {
                let colour = tint_from(self, 2);
                self.pen.iter_mut().for_each(|pen| pen.fill(at, size, colour));
            }
            // Temblor's own: a row of a menu, which a finger can tap.
            822 => {
                let row = self.number(2) as u8;
                self.pen.iter_mut().for_each(|pen| pen.mark_row(at, size, row));
            }
            // `drawsetcliparea` and `drawresetcliparea`
            324 | 325 => {
                let area =
                    [0, 2].map(|first| Vec3::new(self.number(first), self.number(first + 1), 0.0));
                self.pen.iter_mut().for_each(|pen| pen.clip_to((number == 324).then_some(area)));
            }
            // `stringwidth`
            _ => {
                let text = self.vm.string(self.vm.argument(0));
                let len =
                    if self.number(1) != 0.0 { without_marks(text).len() } else { text.len() };
                let side = if self.vm.argument_count() > 2 { self.vector(2).x } else { 8.0 };
                self.vm.set_result(len as f32 * side);
            }
        }
    }

    /// `getplayerkeyvalue`. The numbers from −1 down are the players from the best score down.
    fn describe_player(&mut self) {
        let (players, number) = (&self.inputs.status.players, self.number(0) as i32);
        let mut ranked = players.clone();
        ranked.retain(|player| !player.name.is_empty());
        ranked.sort_unstable_by_key(|player| core::cmp::Reverse(player.frags));
        let player =
            if number < 0 { ranked.get(!number as usize) } else { players.get(number as usize) };
        let Some(player) = player.filter(|player| !player.name.is_empty()) else {
            return self.give_text(b"");
        };
        let value = match self.vm.string(self.vm.argument(1)) {
            b"name" => return self.give_text(player.name.as_bytes()),
            b"frags" => player.frags,
            b"topcolor" => (player.colours >> 4).into(),
            b"bottomcolor" => (player.colours & 15).into(),
            b"viewentity" => players
                .iter()
                .position(|it| it.name == player.name)
                .map_or(0, |slot| slot as i16 + 1),
            _ => return self.give_text(b""),
        };
        let text = self.vm.temporary_string(format_args!("{value}"));
        self.vm.set_result(text);
    }

    #[inline(never)]
    fn console_builtin(&mut self, number: u32) -> Result<(), ClientError> {
        let (console, first) = (&mut *self.host.console, self.vm.string(self.vm.argument(0)));
        match number {
            7 => self.vm.set_result(self.memory.random.fraction()),
            10 | 11 => {
                let text = Name::truncated(self.vm.joined_text(0).trim_ascii());
                return Err(self.blame(ScriptFault::GaveUp(text)));
            }
            25 if !console.vars.is_on(SharedVar::Developer) => {}
            25 | 339 => console.print(&self.vm.joined_text(0)),
            45 => self.vm.set_result(console.vars.number_named(first).unwrap_or(0.0)),
            46 => console.append_by(self.inputs.source, &self.vm.joined_text(0)),
            72 => {
                let value = self.vm.string(self.vm.argument(1));
                console.vars.set_named(self.inputs.source, first, value).ok();
            }
            99 => self.vm.set_result(f32::from(is_library_extension(first))),
            // `localsound`
            80 | 177 => self.host.mixer.play_local(first, self.host.assets, console),
            // `registercommand`
            352 => _ = self.memory.commands.push(Name::truncated(first)),
            // Temblor's own: the label of a key that runs a command, on the pad if that was used last.
            820 => {
                let label = console.bindings.label_for(first, self.inputs.on_pad);
                self.give_text(label);
            }
            // Likewise, of the key that confirms, cancels or erases in a menu.
            821 => {
                let key = self.memory.menu_keys.get(self.number(0) as usize);
                self.give_text(key.map_or(b"", |&key| label_of(key)));
            }
            _ if self.memory.console_builtins.call(number, &mut self.vm, console) => {}
            _ => {
                return Err(self.blame(ScriptFault::NoSuchBuiltin(
                    FunctionName::new(self.vm.builtin_name()),
                    number,
                )));
            }
        }
        Ok(())
    }
}
