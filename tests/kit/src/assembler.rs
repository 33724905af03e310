use std::ops::Range;

use temblor_formats::progs::{SYSTEM_FIELDS, SYSTEM_GLOBALS, Type};

/// Makes a small `progs.dat`.
#[derive(Clone)]
pub struct Assembler {
    statements: Vec<[u16; 4]>,
    functions: Vec<[u32; 9]>,
    fields: Vec<[u32; 2]>,
    strings: Vec<u8>,
    globals: Vec<u32>,
    entity_words: usize,
}

impl Assembler {
    /// A program with only the globals and fields that the engine knows.
    pub fn new() -> Self {
        Self {
            statements: vec![[0; 4]],
            functions: vec![[0; 9]],
            fields: Vec::new(),
            strings: vec![0],
            globals: vec![0; SYSTEM_GLOBALS],
            entity_words: SYSTEM_FIELDS,
        }
    }

    /// New globals with these values.
    pub fn words(&mut self, words: &[u32]) -> u16 {
        self.globals.extend(words);
        (self.globals.len() - words.len()) as u16
    }

    /// The same for numbers.
    pub fn numbers(&mut self, numbers: &[f32]) -> u16 {
        self.words(bytemuck::cast_slice(numbers))
    }

    /// Gives a global another first value.
    pub fn set(&mut self, global: u16, word: u32) {
        self.globals[usize::from(global)] = word;
    }

    /// Adds text to the constants, and gives its value.
    pub fn text(&mut self, text: &str) -> u32 {
        self.strings.extend(text.bytes().chain([0]));
        (self.strings.len() - text.len() - 1) as u32
    }

    /// Names the field at an offset, or else a new one, and gives its offset.
    pub fn field(&mut self, name: &str, kind: Type, offset: Option<usize>) -> usize {
        let (name, offset) = (self.text(name), offset.unwrap_or(self.entity_words));
        self.fields.push([kind as u32 | (offset as u32) << 16, name]);
        self.entity_words = self.entity_words.max(offset + kind.words());
        offset
    }

    /// The number of the function that is added next.
    pub fn function_count(&self) -> u32 {
        self.functions.len() as u32
    }

    /// A global that holds the function which is added next.
    pub fn next_function(&mut self) -> u16 {
        self.words(&[self.function_count()])
    }

    /// A global that holds one of the engine's functions.
    pub fn builtin(&mut self, number: i32) -> u16 {
        let global = self.next_function();
        self.functions.push([-number as u32, 0, 0, 0, 0, 0, 0, 0, 0]);
        global
    }

    /// Adds a function with some locals, the first of which may be a one-word parameter.
    pub fn function(&mut self, name: &str, locals: Range<u16>, parameters: u32, code: &[[u16; 4]]) {
        let (start, name) = (self.statements.len() as u32, self.text(name));
        let (first, len) = (locals.start.into(), locals.len() as u32);
        self.functions.push([start, first, len, 0, name, 0, parameters, 1, 0]);
        self.statements.extend(code);
    }

    /// Adds a function called `main`.
    pub fn main(&mut self, code: &[[u16; 4]]) -> &mut Self {
        self.function("main", 0..0, 0, code);
        self
    }

    /// The whole file.
    pub fn file(&self) -> Vec<u8> {
        let mut strings = self.strings.clone();
        strings.resize(strings.len().next_multiple_of(4), 0);
        let lumps: [(&[u8], usize); 6] = [
            (bytemuck::cast_slice(&self.statements), self.statements.len()),
            (&[], 0),
            (bytemuck::cast_slice(&self.fields), self.fields.len()),
            (bytemuck::cast_slice(&self.functions), self.functions.len()),
            (&strings, strings.len()),
            (bytemuck::cast_slice(&self.globals), self.globals.len()),
        ];
        let (mut header, mut body) = (vec![6u32, 5927], Vec::<u8>::new());
        for (bytes, count) in lumps {
            header.extend([60 + body.len() as u32, count as u32]);
            body.extend(bytes);
        }
        header.push(self.entity_words as u32);
        [bytemuck::cast_slice(&header), &body[..]].concat()
    }
}

impl Default for Assembler {
    fn default() -> Self {
        Self::new()
    }
}
