//! Makes small `progs.dat` files, and runs them.

use temblor_base::{Arena, Region};
use temblor_formats::progs::{Layout, SYSTEM_FIELDS, SYSTEM_GLOBALS};
use temblor_quakec::{Fault, FunctionRef, Machine, Vm};
use temblor_testkit::Block;

/// The globals that hold a result and the first argument.
pub(crate) const RESULT: u16 = 1;
pub(crate) const ARGUMENT: u16 = 4;
/// The entities that [`with_file`] has room for, and the bytes of new strings.
pub(crate) const ENTITIES: usize = 4;
pub(crate) const TEXT_BYTES: usize = 64;

pub(crate) struct Assembler {
    statements: Vec<[u16; 4]>,
    functions: Vec<[u32; 9]>,
    strings: Vec<u8>,
    globals: Vec<u32>,
}

impl Assembler {
    pub(crate) fn new() -> Self {
        let globals = vec![0; SYSTEM_GLOBALS];
        Self { statements: vec![[0; 4]], functions: vec![[0; 9]], strings: vec![0], globals }
    }

    /// New globals with these values.
    pub(crate) fn words(&mut self, words: &[u32]) -> u16 {
        self.globals.extend(words);
        (self.globals.len() - words.len()) as u16
    }

    pub(crate) fn numbers(&mut self, numbers: &[f32]) -> u16 {
        self.words(bytemuck::cast_slice(numbers))
    }

    /// Adds text to the constants, and gives its value.
    pub(crate) fn text(&mut self, text: &str) -> u32 {
        self.strings.extend(text.bytes().chain([0]));
        (self.strings.len() - text.len() - 1) as u32
    }

    /// A global that holds the function which is added next.
    pub(crate) fn next_function(&mut self) -> u16 {
        self.words(&[self.functions.len() as u32])
    }

    pub(crate) fn builtin(&mut self, number: i32) -> u16 {
        let global = self.next_function();
        self.functions.push([-number as u32, 0, 0, 0, 0, 0, 0, 0, 0]);
        global
    }

    /// Adds a function with some locals, the first of which may be a one-word parameter.
    pub(crate) fn function(
        &mut self,
        name: &str,
        locals: std::ops::Range<u16>,
        parameters: u32,
        code: &[[u16; 4]],
    ) {
        let (start, name) = (self.statements.len() as u32, self.text(name));
        let (first, len) = (locals.start.into(), locals.len() as u32);
        self.functions.push([start, first, len, 0, name, 0, parameters, 1, 0]);
        self.statements.extend(code);
    }

    pub(crate) fn main(&mut self, code: &[[u16; 4]]) -> &mut Self {
        self.function("main", 0..0, 0, code);
        self
    }

    pub(crate) fn file(&self) -> Vec<u8> {
        let mut strings = self.strings.clone();
        strings.resize(strings.len().next_multiple_of(4), 0);
        let lumps: [(&[u8], usize); 6] = [
            (bytemuck::cast_slice(&self.statements), self.statements.len()),
            (&[], 0),
            (&[], 0),
            (bytemuck::cast_slice(&self.functions), self.functions.len()),
            (&strings, strings.len()),
            (bytemuck::cast_slice(&self.globals), self.globals.len()),
        ];
        let (mut header, mut body) = (vec![6u32, 5927], Vec::<u8>::new());
        for (bytes, count) in lumps {
            header.extend([60 + body.len() as u32, count as u32]);
            body.extend(bytes);
        }
        header.push(SYSTEM_FIELDS as u32);
        [bytemuck::cast_slice(&header), &body[..]].concat()
    }

    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut Vm<'_>) -> T) -> T {
        with_file(&self.file(), work).unwrap()
    }

    /// Runs `main`, and gives the three words that it returns.
    pub(crate) fn run(&self) -> Result<[f32; 3], Fault> {
        self.with(run_main)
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
