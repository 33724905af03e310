//! The loader's rules, on a PRX of a few words.

use super::*;

const ADDRESS: u32 = 0x0880_c000;
/// Where the file has its one segment, and the table of relocations.
const SEGMENT_AT: usize = 128;
const RELOCATIONS_AT: usize = 256;
/// Where the segment has a `lui`, an `addiu`, a `jal` and a pointer, after the module's information.
const CODE_AT: u32 = 64;
const CODE: [u32; 4] = [0x3c02_0000, 0x2442_4010, 0x0c00_0010, 0x40];

fn prx(relocations: &[[u32; 2]]) -> Vec<u32> {
    let mut file = vec![0; RELOCATIONS_AT / 4];
    file[..13].copy_from_slice(&[
        0x464c_457f,
        0x1_0101,
        0,
        0,
        0x0008_ffa0,
        1,
        0,
        52,
        0,
        0,
        0,
        2,
        0,
    ]);
    let (at, len) = (SEGMENT_AT as u32, size_of_val(relocations) as u32);
    file[13..21].copy_from_slice(&[1, at, 0, at, 80, 96, 7, 16]);
    file[21..29].copy_from_slice(&[0x7000_00a0, RELOCATIONS_AT as u32, 0, 0, len, 0, 0, 16]);
    file[(at + CODE_AT) as usize / 4..][..4].copy_from_slice(&CODE);
    [&file, relocations.as_flattened()].concat()
}

fn relocate(file: &[u32]) -> Result<Vec<u32>, LoadError> {
    let image = prx::relocate(bytemuck::cast_slice(file), ADDRESS)?.image;
    Ok(image[CODE_AT as usize..].chunks(4).map(bytemuck::pod_read_unaligned).collect())
}

#[test]
fn addresses_move_with_the_program_and_the_rest_of_its_memory_is_zeroed() {
    let relocations = [[CODE_AT, 5], [CODE_AT + 4, 6], [CODE_AT + 8, 4], [CODE_AT + 12, 2]];
    // 0x4010 becomes 0x08810010, which carries into the high half.
    let wanted = [0x3c02_0881, 0x2442_0010, 0x0e20_3010, 0x0880_c040, 0, 0, 0, 0];
    assert_eq!(relocate(&prx(&relocations)), Ok(wanted.into()));
}

#[test]
fn a_pointer_is_relocated_at_any_byte() {
    // The pointer is the top half of the `jal`, and above that the low half of the next word.
    let image = relocate(&prx(&[[CODE_AT + 10, 2]])).unwrap();
    assert_eq!(image[2..4], [0xcc00_0010, 0x08c0]);
}

#[test]
fn a_relocation_that_the_firmware_could_not_apply_is_refused() {
    for (relocation, error) in [
        ([CODE_AT, 5], LoadError::Refused("an address has no low half")),
        ([CODE_AT, 9], LoadError::RelocationType(9)),
        ([CODE_AT, 0x102], LoadError::Refused("a relocation names no segment")),
        ([CODE_AT + 2, 4], LoadError::Misaligned("relocated word", CODE_AT + 2)),
        ([80, 2], LoadError::OutOfBounds("relocated word", 80)),
    ] {
        assert_eq!(relocate(&prx(&[relocation])), Err(error));
    }
}

#[test]
fn a_header_that_the_firmware_could_not_read_is_refused() {
    for (word, value, error) in [
        (4, 0x0008_0002, LoadError::Refused("it is not a PRX for MIPS")),
        (7, 54, LoadError::Misaligned("table of segments", 54)),
        (16, 130, LoadError::Misaligned("module information", 130)),
        (17, 100, LoadError::Refused("a segment is longer in the file than in memory")),
        (18, 32 << 20, LoadError::Refused("a segment is past 32 MiB")),
        (22, 258, LoadError::Misaligned("table of relocations", 258)),
    ] {
        let mut file = prx(&[[CODE_AT + 12, 2]]);
        file[word] = value;
        assert_eq!(relocate(&file), Err(error));
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let file = prx(&[[CODE_AT + 12, 2]]);
    assert!((0..file.len()).all(|len| relocate(&file[..len]).is_err()));
}
