//! What the linker and `prxgen` leave undone, or can get wrong.

use anyhow::{Context, Result, ensure};
use object::read::elf::{ElfFile32, ProgramHeader, SectionHeader};
use object::{LittleEndian, Object, ObjectSection, elf};

/// Where an ELF header has the offset of the section table, `e_shoff`.
const SECTION_TABLE_AT: usize = 32;
/// The bytes in the record of an imported library.
const LIBRARY_LEN: usize = 20;
/// Where that has its `u16` count of functions.
const COUNT_AT: usize = 10;
/// Where it has the address of its first function's number. The numbers take four bytes each.
const NUMBERS_AT: usize = 12;

/// Writes into each imported library's record how many of its functions the linker has kept.
pub(super) fn count_imports(bytes: &mut [u8]) -> Result<()> {
    let elf = ElfFile32::<LittleEndian>::parse(&*bytes)?;
    let section = |name| elf.section_by_name(name).with_context(|| format!("there is no {name}"));
    let (start, len) = section(".lib.stub")?.file_range().context("nothing is imported")?;
    let numbers = section(".rodata.sceNid")?;
    let numbers_end = (numbers.address() + numbers.size()) as u32;
    write_counts(bytes[start as usize..][..len as usize].as_chunks_mut().0, numbers_end);
    Ok(())
}

/// A library's numbers run up to the next library's.
fn write_counts(libraries: &mut [[u8; LIBRARY_LEN]], numbers_end: u32) {
    let start = |library: &[u8; _]| u32::from_le_bytes(library.as_chunks().0[NUMBERS_AT / 4]);
    let starts: Vec<u32> = libraries.iter().map(start).collect();
    for (library, start) in libraries.iter_mut().zip(&starts) {
        let end = starts.iter().filter(|&other| other > start).min().unwrap_or(&numbers_end);
        library[COUNT_AT..][..2].copy_from_slice(&(((end - start) / 4) as u16).to_le_bytes());
    }
}

/// Moves the section table, which `prxmin` puts straight after the sections' names, to a multiple of
/// four. The firmware reads it in place as words, and would stop on an address error.
pub(super) fn align_section_table(prx: &mut Vec<u8>) -> Result<()> {
    let field = prx.get_mut(SECTION_TABLE_AT..).and_then(<[u8]>::first_chunk_mut);
    let field = field.context("the PRX has no header")?;
    let start = u32::from_le_bytes(*field);
    let aligned = start.next_multiple_of(4);
    *field = aligned.to_le_bytes();
    prx.splice(start as usize..start as usize, (start..aligned).map(|_| 0));
    Ok(())
}

/// The bytes of RAM that a PRX takes, once it is sure that each section will land at its address.
pub(super) fn loaded_len(prx: &[u8]) -> Result<usize> {
    let prx = ElfFile32::<LittleEndian>::parse(prx)?;
    let order = LittleEndian;
    let segment = prx.elf_program_headers().first().context("the PRX has no segment")?;
    for section in prx.sections() {
        let header = section.elf_section_header();
        if header.sh_flags(order).contains(elf::SHF_ALLOC) {
            let landing = header.sh_offset(order).wrapping_sub(segment.p_offset(order));
            let end = section.address() + section.size();
            let is_in_place = u64::from(landing) == section.address();
            let is_zeroed = header.sh_type(order) == elf::SHT_NOBITS;
            ensure!(
                (is_in_place || is_zeroed) && end <= segment.p_memsz(order).into(),
                "{} is linked at {:#x} but would load at {landing:#x}. A static in it is aligned \
                 to {} bytes: align that at run time instead",
                section.name()?,
                section.address(),
                section.align(),
            );
        }
    }
    Ok(segment.p_memsz(order) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_has_the_numbers_up_to_the_next_in_memory() {
        let mut libraries = [108, 100, 120].map(|start| {
            let mut library = [0; LIBRARY_LEN];
            library[NUMBERS_AT] = start;
            library
        });
        write_counts(&mut libraries, 124);
        assert_eq!(libraries.map(|library| library[COUNT_AT]), [3, 2, 1]);
    }

    /// A PRX whose one segment starts at byte 0x100, with one section at address 0x40.
    fn prx_with_section_at(offset: u32) -> Vec<u8> {
        let header = [0x464c_457f, 0x0001_0101, 0, 0, 0x0008_ffa0, 1, 0, 52, 84, 0];
        let sizes_and_counts = [32 << 16 | 52, 40 << 16 | 1, 2 << 16 | 3];
        let segment = [elf::PT_LOAD.0, 0x100, 0, 0, 0x80, 0x90, 7, 16];
        let section =
            [1, elf::SHT_PROGBITS.0, elf::SHF_ALLOC.0 as u32, 0x40, offset, 4, 0, 0, 64, 0];
        let names =
            [0, elf::SHT_STRTAB.0, 0, 0, 204, 4, 0, 0, 1, 0, u32::from_le_bytes(*b"\0.d\0")];
        let words = [&header[..], &sizes_and_counts, &segment, &[0; 10], &section, &names].concat();
        let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.resize(0x200, 0);
        bytes
    }

    #[test]
    fn a_section_table_moves_up_to_a_multiple_of_four() {
        let with_table_at = |start: usize| {
            let mut prx = vec![0; start];
            prx[SECTION_TABLE_AT] = start as u8;
            [prx, b"table".to_vec()].concat()
        };
        for (start, wanted) in [(52, 52), (53, 56), (54, 56), (55, 56)] {
            let mut prx = with_table_at(start);
            align_section_table(&mut prx).unwrap();
            assert_eq!(prx, with_table_at(wanted));
        }
    }

    #[test]
    fn a_section_that_would_load_off_its_address_is_refused() {
        assert_eq!(loaded_len(&prx_with_section_at(0x140)).unwrap(), 0x90);
        let refusal = loaded_len(&prx_with_section_at(0x160)).unwrap_err().to_string();
        assert!(refusal.starts_with(".d is linked at 0x40 but would load at 0x60"), "{refusal}");
    }
}
