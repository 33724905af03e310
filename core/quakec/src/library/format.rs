//! `sprintf`: the flags `-`, `+` and `0`, a width, a precision, and the letters `cdfgisvx`.

use core::fmt::Write;

use temblor_base::Vec3;
use temblor_formats::progs::MAX_PARAMETERS;

use super::Text;
use crate::Vm;
use crate::strings::MAX_STRING_BYTES;

/// More decimals than a number has.
const MAX_PRECISION: usize = 16;

type Digits = heapless::String<192>;

/// Passes over a byte if it is next, and says whether it was.
fn skip(format: &mut &[u8], byte: u8) -> bool {
    format.strip_prefix(&[byte]).inspect(|rest| *format = rest).is_some()
}

fn take_count(format: &mut &[u8]) -> usize {
    let len = format.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let digits = format.split_off(..len).unwrap_or_default().iter();
    digits.fold(0, |count, digit| (count * 10 + usize::from(digit - b'0')).min(MAX_STRING_BYTES))
}

fn write_number(digits: &mut Digits, number: f32, letter: u8, precision: Option<usize>) {
    let decimals = precision.unwrap_or(6).min(MAX_PRECISION);
    match letter {
        b'd' | b'i' => write!(digits, "{}", number as i32),
        b'x' => write!(digits, "{:x}", number as i32),
        b'f' => write!(digits, "{number:.decimals$}"),
        _ => write!(digits, "{number}"),
    }
    .ok();
}

pub(super) fn fill_in(vm: &Vm<'_>) -> Text {
    let (mut format, mut text) = (vm.string(vm.argument(0)), Text::new());
    let mut arguments = 1..vm.argument_count().min(MAX_PARAMETERS);
    while let Some(&byte) = format.split_off_first() {
        if byte != b'%' || skip(&mut format, b'%') {
            text.push(byte).ok();
            continue;
        }
        let flags = format.iter().take_while(|flag| b"-+0".contains(flag)).count();
        let (flags, width) =
            (format.split_off(..flags).unwrap_or_default(), take_count(&mut format));
        let precision = skip(&mut format, b'.').then(|| take_count(&mut format));
        let (Some(&letter), Some(index)) = (format.split_off_first(), arguments.next()) else {
            break;
        };

        let (number, mut digits) = (vm.argument::<f32>(index), Digits::new());
        let character = [number as u8];
        let mut piece = match letter {
            b's' => {
                let string = vm.string(vm.argument(index));
                &string[..string.len().min(precision.unwrap_or(usize::MAX))]
            }
            b'c' => &character,
            b'v' => {
                for (axis, part) in vm.argument::<Vec3>(index).to_array().into_iter().enumerate() {
                    digits.push_str(if axis > 0 { " " } else { "" }).ok();
                    write_number(&mut digits, part, b'g', None);
                }
                digits.as_bytes()
            }
            _ => {
                digits.push_str(if flags.contains(&b'+') && number >= 0.0 { "+" } else { "" }).ok();
                write_number(&mut digits, number, letter, precision);
                digits.as_bytes()
            }
        };
        let gap = width.saturating_sub(piece.len());
        let (before, after) = if flags.contains(&b'-') { (0, gap) } else { (gap, 0) };
        let filler = if flags.contains(&b'0') { b'0' } else { b' ' };
        let signed = filler == b'0' && matches!(piece, [b'-' | b'+', ..]);
        let sign = piece.split_off(..usize::from(signed)).unwrap_or_default();
        let padded = sign.iter().copied().chain(core::iter::repeat_n(filler, before));
        let padded = padded.chain(piece.iter().copied()).chain(core::iter::repeat_n(b' ', after));
        text.extend(padded.take(MAX_STRING_BYTES - text.len()));
    }
    text
}
