//! The string functions of later engines. Places count from 0, and nothing is out of range.

use temblor_base::Vec3;
use temblor_base::text::leading_number;

use super::{Text, format};
use crate::strings::MAX_STRING_BYTES;
use crate::{Fault, StringRef, Vm};

impl Vm<'_> {
    /// A built-in's string arguments from `first` on, end to end. Those who call this are never
    /// inlined, which keeps the text off the stack of built-ins that nest.
    pub fn joined_text(&self, first: usize) -> heapless::Vec<u8, MAX_STRING_BYTES> {
        let parts =
            (first..self.argument_count()).flat_map(|index| self.string(self.argument(index)));
        parts.copied().take(MAX_STRING_BYTES).collect()
    }
}

/// `strzone`.
#[inline(never)]
pub(super) fn keep(vm: &mut Vm<'_>) -> Result<StringRef, Fault> {
    vm.keep_string(&vm.joined_text(0))
}

/// Runs a built-in if it is one of these, and says whether it was.
#[inline(never)]
pub(super) fn run(vm: &mut Vm<'_>, number: u32) -> bool {
    if let Some(result) = measure(vm, number) {
        vm.set_result(result);
    } else if let Some(made) = make(vm, number) {
        let made = vm.temporary_text(&made);
        vm.set_result(made);
    } else if number == 117 {
        let mut words = vm
            .string(vm.argument(0))
            .split(|byte| b" \t'".contains(byte))
            .filter(|word| !word.is_empty());
        let vector = Vec3::ZERO.map(|_| words.next().map_or(0.0, leading_number));
        vm.set_result(vector);
    } else {
        return false;
    }
    true
}

/// A whole number that the caller may leave out.
fn optional(vm: &Vm<'_>, index: usize) -> Option<i32> {
    (index < vm.argument_count()).then(|| vm.argument::<f32>(index) as i32)
}

/// A place in a text, which counts from the end if it is negative.
fn place(text: &[u8], at: i32) -> usize {
    if at < 0 {
        text.len().saturating_sub(at.unsigned_abs() as usize)
    } else {
        text.len().min(at as usize)
    }
}

fn measure(vm: &Vm<'_>, number: u32) -> Option<f32> {
    let text = |index| vm.string(vm.argument(index));
    Some(match number {
        81 => leading_number(text(0)),
        114 => text(0).len() as f32,
        // `strstrofs`
        221 => {
            let (whole, part) = (text(0), text(1));
            let part = &part[..part.len().min(MAX_STRING_BYTES)];
            vm.spend((whole.len() / 16).saturating_mul(part.len()));
            let mut starts = optional(vm, 2).unwrap_or(0).max(0) as usize..=whole.len();
            starts.find(|&at| whole[at..].starts_with(part)).map_or(-1.0, |at| at as f32)
        }
        // `str2chr`
        222 => text(0)
            .get(place(text(0), optional(vm, 1).unwrap_or(0)))
            .map_or(0.0, |&byte| byte.into()),
        // `strncmp`, `strcasecmp` and `strncasecmp`
        228..=230 => {
            let limit = optional(vm, 2).map_or(usize::MAX, |limit| limit as usize);
            let fold = |&byte: &u8| if number == 228 { byte } else { byte.to_ascii_lowercase() };
            let [a, b] = [0, 1].map(|index| text(index).iter().take(limit).map(fold));
            (a.cmp(b) as i8).into()
        }
        _ => return None,
    })
}

fn make(vm: &Vm<'_>, number: u32) -> Option<Text> {
    let first = vm.string(vm.argument(0));
    let bytes = first.iter().take(MAX_STRING_BYTES);
    Some(match number {
        115 => vm.joined_text(0),
        627 => format::fill_in(vm),
        // `substring`, whose length of −1 reaches the end.
        116 => {
            let rest = &first[place(first, optional(vm, 1).unwrap_or(0))..];
            let len = match optional(vm, 2).unwrap_or(-1) {
                -1 => rest.len(),
                len @ ..-1 => place(rest, len + 1),
                len => place(rest, len),
            };
            rest[..len].iter().copied().take(MAX_STRING_BYTES).collect()
        }
        // `chr2str`
        223 => (0..vm.argument_count()).map(|index| vm.argument::<f32>(index) as u8).collect(),
        // `strconv`
        224 => {
            let styles = [0, 1, 2].map(|index| vm.argument::<f32>(index) as u8);
            vm.joined_text(3)
                .iter()
                .enumerate()
                .map(|(place, &byte)| restyled(byte, place, styles))
                .collect()
        }
        480 => bytes.map(u8::to_ascii_lowercase).collect(),
        481 => bytes.map(u8::to_ascii_uppercase).collect(),
        _ => return None,
    })
}

/// A character in another case and colour. The font has its letters in white and red, and its digits
/// in two more colours. A style of 0 changes nothing.
fn restyled(byte: u8, place: usize, [case, letters, digits]: [u8; 3]) -> u8 {
    const RED: u8 = 0x80;
    const OTHER_ZERO: u8 = 0x12;
    let plain = byte & !RED;
    let digit =
        [b'0', OTHER_ZERO].into_iter().map(|zero| plain.wrapping_sub(zero)).find(|&it| it < 10);
    if let Some(digit) = digit {
        let zeros = [b'0', b'0' | RED, OTHER_ZERO, OTHER_ZERO | RED];
        return zeros.get(usize::from(digits).wrapping_sub(1)).map_or(byte, |zero| zero + digit);
    }
    let colour = match letters {
        _ if plain < 16 => return byte,
        1 => 0,
        2 => RED,
        5 | 6 if plain.is_ascii_alphabetic() => {
            RED * u8::from(place % 2 == usize::from(letters - 5))
        }
        _ => byte & RED,
    };
    colour
        | match case {
            1 => plain.to_ascii_lowercase(),
            2 => plain.to_ascii_uppercase(),
            _ => plain,
        }
}

#[cfg(test)]
mod tests {
    use super::restyled;

    #[test]
    fn text_changes_case_and_colour_by_kind_of_character() {
        let of =
            |styles| core::array::from_fn(|place| restyled(b"a\xe2 7\n"[place], place, styles));
        assert_eq!(of([0, 0, 0]), *b"a\xe2 7\n");
        assert_eq!(of([2, 2, 3]), *b"\xc1\xc2\xa0\x19\n");
        assert_eq!(of([0, 5, 2]), *b"\xe1b \xb7\n");
    }
}
