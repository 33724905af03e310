//! Runs statements.
//!
//! The globals and the entities share one array, which is never shorter than a 16-bit operand can
//! reach. So the compiler can see that no operand is out of bounds and checks none, and the check
//! of the file has shown that each stays among the globals.

use core::cell::Cell;
use core::mem::offset_of;

use temblor_base::Vec3;
use temblor_formats::progs::{Function, Statement, op};

use crate::machine::State;
use crate::strings::equal;
use crate::{Fault, Fields, FunctionRef, Globals, Vm, strings};

/// The words that a vector operand can reach.
pub(crate) const OPERAND_WORDS: usize = (1 << 16) + 2;
/// The most functions that can be under way.
pub(crate) const MAX_CALL_DEPTH: usize = 64;
/// About how many statements one pass may run, in all its calls. A loop is charged as it goes round
/// and a function as it returns, since nothing else can go on for ever. Built-ins pay for their work.
pub(crate) const STATEMENT_BUDGET: i32 = 20 << 20;
/// What a call is charged.
const CALL_COST: i32 = 16;

const RESULT: u16 = (offset_of!(Globals, result) / 4) as u16;
const ARGUMENTS: usize = offset_of!(Globals, arguments) / 4;
const SELF: u16 = (offset_of!(Globals, this) / 4) as u16;
const TIME: u16 = (offset_of!(Globals, time) / 4) as u16;

/// A function that is under way.
pub(crate) struct Frame {
    pub(crate) function: usize,
    return_to: usize,
}

/// A call that the engine made and that has not yet returned.
#[derive(Clone, Copy)]
pub struct Call {
    /// The frames that were there before it.
    depth: usize,
}

impl Call {
    /// How many functions were under way when it was made.
    pub fn depth(self) -> usize {
        self.depth
    }
}

impl Vm<'_> {
    /// Enters one of the game's functions, for [`Vm::resume`] to run.
    #[inline]
    pub fn call(&mut self, FunctionRef(index): FunctionRef) -> Result<Call, Fault> {
        let function = self.progs.functions.get(index as usize);
        let function = function.filter(|function| function.first_statement > 0);
        let depth = self.state.frames.len();
        let words = Cell::from_mut(&mut *self.words).as_slice_of_cells();
        let frame = Frame { function: index as usize, return_to: self.state.counter };
        self.state.counter =
            self.state.enter(words, function.ok_or(Fault::NoSuchFunction)?, frame)?;
        self.state.charge(CALL_COST).map(|()| Call { depth })
    }

    /// Charges the game for work that the engine has done for it, as so many statements.
    #[inline]
    pub fn spend(&self, statements: usize) {
        spend(&self.state.budget, statements);
    }

    /// The name that the game has for the built-in that it is calling.
    #[cold]
    pub fn builtin_name(&self) -> &[u8] {
        let call = self.progs.statements.get(self.state.counter.wrapping_sub(1));
        let function =
            call.and_then(|call| self.progs.functions.get(self.global(call.a.into()) as usize));
        function.map_or(b"", |function| self.progs.name(function.name))
    }

    /// Runs until `call` returns, which gives `None`, or until the game calls a built-in, which
    /// gives its number.
    pub fn resume(&mut self, call: Call) -> Result<Option<u32>, Fault> {
        let (statements, functions) = (self.progs.statements, self.progs.functions);
        let stride = self.progs.entity_words;
        let state = &mut *self.state;
        let text = &self.text[..state.strings.top()];
        let words = Cell::from_mut(&mut *self.words).as_slice_of_cells();
        let g = Operands(words.first_chunk().expect("the machine has room for every operand"));
        let fields = &words[state.first_entity_word..][..state.entity_count * stride];
        let address = |entity: u32, field: u32| {
            (entity as usize).wrapping_mul(stride).wrapping_add(field as usize) as u32
        };
        let field = |at: u32| fields.get(at as usize).ok_or(Fault::NoSuchField);
        let vector_field = |at: u32| {
            fields.get(at as usize..).and_then(<[_]>::first_chunk::<3>).ok_or(Fault::NoSuchField)
        };

        let mut counter = state.counter;
        loop {
            let statement = statements.get(counter).ok_or(Fault::RanOffTheEnd)?;
            let Statement { op, a, b, .. } = *statement;
            let c = || statement.c;
            counter = counter.wrapping_add(1);
            match op {
                op::ADD_F => g.set_number(c(), g.number(a) + g.number(b)),
                op::SUB_F => g.set_number(c(), g.number(a) - g.number(b)),
                op::MUL_F => g.set_number(c(), g.number(a) * g.number(b)),
                op::DIV_F => g.set_number(c(), g.number(a) / g.number(b)),
                op::ADD_V => g.set_vector(c(), g.vector(a) + g.vector(b)),
                op::SUB_V => g.set_vector(c(), g.vector(a) - g.vector(b)),
                op::MUL_V => g.set_number(c(), g.vector(a).dot(g.vector(b))),
                op::MUL_FV => g.set_vector(c(), g.vector(b) * g.number(a)),
                op::MUL_VF => g.set_vector(c(), g.vector(a) * g.number(b)),
                op::BITAND => g.set_number(c(), (g.whole(a) & g.whole(b)) as f32),
                op::BITOR => g.set_number(c(), (g.whole(a) | g.whole(b)) as f32),

                op::EQ_F => g.set_truth(c(), g.number(a) == g.number(b)),
                op::NE_F => g.set_truth(c(), g.number(a) != g.number(b)),
                op::LE => g.set_truth(c(), g.number(a) <= g.number(b)),
                op::GE => g.set_truth(c(), g.number(a) >= g.number(b)),
                op::LT => g.set_truth(c(), g.number(a) < g.number(b)),
                op::GT => g.set_truth(c(), g.number(a) > g.number(b)),
                op::EQ_V => g.set_truth(c(), g.vector(a) == g.vector(b)),
                op::NE_V => g.set_truth(c(), g.vector(a) != g.vector(b)),
                op::EQ_S => g.set_truth(c(), equal(text, [g.word(a), g.word(b)], &state.budget)),
                op::NE_S => g.set_truth(c(), !equal(text, [g.word(a), g.word(b)], &state.budget)),
                op::EQ_E | op::EQ_FNC => g.set_truth(c(), g.word(a) == g.word(b)),
                op::NE_E | op::NE_FNC => g.set_truth(c(), g.word(a) != g.word(b)),
                op::AND => g.set_truth(c(), !g.is_zero(a) && !g.is_zero(b)),
                op::OR => g.set_truth(c(), !g.is_zero(a) || !g.is_zero(b)),
                op::NOT_F => g.set_truth(c(), g.is_zero(a)),
                op::NOT_V => g.set_truth(c(), g.vector(a) == Vec3::ZERO),
                op::NOT_S => g.set_truth(c(), strings::is_empty(text, g.word(a))),
                op::NOT_ENT | op::NOT_FNC => g.set_truth(c(), g.word(a) == 0),

                op::STORE_V => copy(g.three(a), g.three(b)),
                op::STORE_F | op::STORE_S | op::STORE_ENT | op::STORE_FLD | op::STORE_FNC => {
                    g.set_word(b, g.word(a));
                }
                op::LOAD_V => copy(vector_field(address(g.word(a), g.word(b)))?, g.three(c())),
                op::LOAD_F | op::LOAD_S | op::LOAD_ENT | op::LOAD_FLD | op::LOAD_FNC => {
                    g.set_word(c(), field(address(g.word(a), g.word(b)))?.get());
                }
                op::ADDRESS if g.word(a) == 0 && state.world_is_locked => {
                    return Err(Fault::WorldIsLocked);
                }
                op::ADDRESS => g.set_word(c(), address(g.word(a), g.word(b))),
                op::STOREP_V => {
                    copy(g.three(a), vector_field(g.word(b))?);
                    state.writes.note(g.word(b) / stride as u32);
                }
                op::STOREP_F | op::STOREP_S | op::STOREP_ENT | op::STOREP_FLD | op::STOREP_FNC => {
                    field(g.word(b))?.set(g.word(a));
                    state.writes.note(g.word(b) / stride as u32);
                }
                op::STATE => {
                    state.writes.note(g.word(SELF));
                    let own = |byte: usize| field(address(g.word(SELF), byte as u32 / 4));
                    own(offset_of!(Fields, nextthink))?.set((g.number(TIME) + 0.1).to_bits());
                    own(offset_of!(Fields, frame))?.set(g.word(a));
                    own(offset_of!(Fields, think))?.set(g.word(b));
                }

                op::IF if g.word(a) == 0 => {}
                op::IFNOT if g.word(a) != 0 => {}
                op::IF | op::IFNOT => counter = state.jump(counter, b)?,
                op::GOTO => counter = state.jump(counter, a)?,
                op::CALL0..=op::CALL8 => {
                    let index = g.word(a) as usize;
                    let function = functions.get(index).filter(|_| index != 0);
                    let function = function.ok_or(Fault::NoSuchFunction)?;
                    state.charge(CALL_COST)?;
                    if function.first_statement <= 0 {
                        (state.counter, state.argument_count) = (counter, (op - op::CALL0).into());
                        return Ok(Some(function.first_statement.unsigned_abs()));
                    }
                    let frame = Frame { function: index, return_to: counter };
                    counter = state.enter(words, function, frame)?;
                }
                // `RETURN` and `DONE`: the check of the file lets nothing else through.
                _ => {
                    copy(g.three(a), g.three(RESULT));
                    counter = state.leave(words, functions, counter);
                    if state.frames.len() <= call.depth {
                        state.counter = counter;
                        return Ok(None);
                    }
                }
            }
        }
    }
}

impl State {
    #[inline]
    fn charge(&mut self, statements: i32) -> Result<(), Fault> {
        let budget = self.budget.get_mut();
        *budget -= statements;
        if *budget < 0 { Err(Fault::Runaway) } else { Ok(()) }
    }

    /// Where a jump leads from the statement before `next`.
    #[inline]
    fn jump(&mut self, next: usize, by: u16) -> Result<usize, Fault> {
        let by = i32::from(by as i16) - 1;
        if by < 0 {
            self.charge(-by)?;
        }
        Ok(next.wrapping_add_signed(by as isize))
    }

    /// Saves a function's locals, which are globals that an outer call of it may be using, gives
    /// it its arguments, and returns where its code starts.
    #[inline]
    fn enter(
        &mut self,
        words: &[Cell<u32>],
        function: &Function,
        frame: Frame,
    ) -> Result<usize, Fault> {
        let (first, len) = (function.first_local as usize, function.local_words as usize);
        let saved = words[self.saved_top..self.first_entity_word].get(..len);
        let saved = saved.ok_or(Fault::StackOverflow)?;
        self.frames.push(frame).map_err(|_| Fault::StackOverflow)?;
        self.saved_top += len;
        copy_many(&words[first..], saved);

        let mut parameter = first;
        let sizes = function.parameter_words.iter().take(function.parameter_count as usize);
        for (&size, argument) in sizes.zip(words[ARGUMENTS..].as_chunks::<3>().0) {
            copy(argument, &words[parameter..][..size.into()]);
            parameter += usize::from(size);
        }
        Ok(function.first_statement as usize)
    }

    /// Restores the locals of the innermost function, which has got as far as `counter`, and returns
    /// where its caller goes on.
    #[inline]
    fn leave(&mut self, words: &[Cell<u32>], functions: &[Function], counter: usize) -> usize {
        let frame = self.frames.pop().expect("a call is under way");
        let function = &functions[frame.function];
        let locals = &words[function.first_local as usize..][..function.local_words as usize];
        self.saved_top -= locals.len();
        copy_many(&words[self.saved_top..], locals);
        spend(&self.budget, counter.abs_diff(function.first_statement as usize) + locals.len());
        frame.return_to
    }
}

/// Takes from a budget, which the next call or loop then finds to be spent.
#[inline]
pub(crate) fn spend(budget: &Cell<i32>, statements: usize) {
    let left = budget.get() - statements.min(STATEMENT_BUDGET as usize) as i32;
    budget.set(left.max(-1));
}

/// Copies as many words as both have.
#[inline]
fn copy(from: &[Cell<u32>], to: &[Cell<u32>]) {
    from.iter().zip(to).for_each(|(from, to)| to.set(from.get()));
}

/// Fills `to`, which is no longer than `from` and does not overlap it. Four words are loaded before
/// any is stored, so that no store waits for its load.
#[inline]
fn copy_many(from: &[Cell<u32>], to: &[Cell<u32>]) {
    let ((from, from_rest), (to, to_rest)) =
        (from[..to.len()].as_chunks::<4>(), to.as_chunks::<4>());
    for (from, to) in from.iter().zip(to) {
        let words = from.each_ref().map(Cell::get);
        to.iter().zip(words).for_each(|(to, word)| to.set(word));
    }
    copy(from_rest, to_rest);
}

/// The globals, by a statement's operands.
#[derive(Clone, Copy)]
struct Operands<'a>(&'a [Cell<u32>; OPERAND_WORDS]);

impl<'a> Operands<'a> {
    #[inline]
    fn word(self, at: u16) -> u32 {
        self.0[usize::from(at)].get()
    }

    #[inline]
    fn number(self, at: u16) -> f32 {
        f32::from_bits(self.word(at))
    }

    #[inline]
    fn whole(self, at: u16) -> i32 {
        self.number(at) as i32
    }

    /// Whether a number is 0 or −0. The bits are tested because compilers also put entities and
    /// strings through `&&`, and those would be denormals, which some processors take for zero.
    #[inline]
    fn is_zero(self, at: u16) -> bool {
        self.word(at) << 1 == 0
    }

    #[inline]
    fn three(self, at: u16) -> &'a [Cell<u32>] {
        &self.0[usize::from(at)..usize::from(at) + 3]
    }

    #[inline]
    fn vector(self, at: u16) -> Vec3 {
        let component = |axis: usize| f32::from_bits(self.three(at)[axis].get());
        Vec3::new(component(0), component(1), component(2))
    }

    #[inline]
    fn set_word(self, at: u16, word: u32) {
        self.0[usize::from(at)].set(word);
    }

    #[inline]
    fn set_number(self, at: u16, number: f32) {
        self.set_word(at, number.to_bits());
    }

    #[inline]
    fn set_truth(self, at: u16, truth: bool) {
        self.set_word(at, if truth { 1f32.to_bits() } else { 0 });
    }

    #[inline]
    fn set_vector(self, at: u16, vector: Vec3) {
        for (word, component) in self.three(at).iter().zip(vector.to_array()) {
            word.set(component.to_bits());
        }
    }
}
