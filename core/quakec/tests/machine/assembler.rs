//! Runs small `progs.dat` files.

use temblor_base::{Arena, Region};
use temblor_formats::progs::{Layout, SYSTEM_GLOBALS};
use temblor_quakec::{Fault, FunctionRef, Machine, Vm};
pub(crate) use temblor_testkit::Assembler;
use temblor_testkit::Block;

/// The globals that hold a result and the first argument.
pub(crate) const RESULT: u16 = 1;
pub(crate) const ARGUMENT: u16 = 4;
/// The entities that [`with_file`] has room for, and the bytes of new strings.
pub(crate) const ENTITIES: usize = 4;
pub(crate) const TEXT_BYTES: usize = 64;

pub(crate) trait Runs {
    fn with<T>(&self, work: impl FnOnce(&mut Vm<'_>) -> T) -> T;

    /// Runs `main`, and gives the three words that it returns.
    fn run(&self) -> Result<[f32; 3], Fault> {
        self.with(run_main)
    }
}

impl Runs for Assembler {
    fn with<T>(&self, work: impl FnOnce(&mut Vm<'_>) -> T) -> T {
        with_file(&self.file(), work).unwrap()
    }
}

/// Lets `work` use a fresh machine, or says why the file is refused.
pub(crate) fn with_file<T>(file: &[u8], work: impl FnOnce(&mut Vm<'_>) -> T) -> Result<T, String> {
    const BLOCK_BYTES: u32 = 2 << 20;
    let (mut block, mut arena) = (Block::new(BLOCK_BYTES as usize), Arena::new(0..BLOCK_BYTES));
    let mut region = Region::new(block.bytes());
    let span = arena.alloc(file.len(), "the file").unwrap();
    region.get_mut(span).copy_from_slice(file);
    let layout = Layout::check(region.get(span)).map_err(|error| error.to_string())?;
    let allocate = |len, purpose| arena.alloc(len, purpose);
    let mut machine = Machine::new(span, layout, ENTITIES, TEXT_BYTES, allocate).unwrap();
    let mut vm = machine.open(&mut region);
    vm.reset();
    Ok(work(&mut vm))
}

/// Runs a function to its end, with built-ins that do nothing.
pub(crate) fn run(vm: &mut Vm<'_>, function: FunctionRef) -> Result<[f32; 3], Fault> {
    let call = vm.call(function)?;
    while vm.resume(call)?.is_some() {}
    Ok(result(vm))
}

pub(crate) fn result(vm: &Vm<'_>) -> [f32; 3] {
    let globals: &[f32; SYSTEM_GLOBALS] = bytemuck::cast_ref(vm.globals());
    *globals[RESULT.into()..].first_chunk().unwrap()
}

pub(crate) fn run_main(vm: &mut Vm<'_>) -> Result<[f32; 3], Fault> {
    run(vm, vm.function_named(b"main").unwrap())
}
