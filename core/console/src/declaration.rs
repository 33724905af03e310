//! How a crate declares its variables, with [`variables!`](crate::variables).
//!
//! Each crate's table has a bank of its own, so a variable's place in [`Variables`](crate::Variables) is
//! a constant although no crate knows of all the others.

use crate::Source;

/// How many banks there are. The last holds the variables of the game's manifest.
pub(crate) const BANKS: usize = 10;
/// The most variables in one bank.
pub(crate) const BANK_LEN: usize = 96;

/// Which changes to a variable are stored for the next run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Persistence {
    /// None: a value lasts until the game changes or the program ends.
    Temp,
    /// The player's.
    Kept,
    /// Anyone's, since the variable is there for a mod to keep something in.
    ForMod,
    /// The same, for what a player has won, which resetting the options leaves as it is.
    Earned,
}

/// All that is fixed about a variable.
#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    /// What players call it.
    pub name: &'a str,
    /// Its value at the start.
    pub default: &'a str,
    /// Which changes to it are stored.
    pub persistence: Persistence,
    /// The least trusted source that may set it.
    pub open_to: Source,
    /// What it does, in a line.
    pub help: &'a str,
}

/// One crate's variables.
#[derive(Clone, Copy)]
pub struct Table {
    /// A number that no other table has.
    pub bank: usize,
    /// The variables, in the order of their enum.
    pub rows: &'static [Declaration<'static>],
}

/// A variable of any table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VarId(pub(crate) usize);

impl VarId {
    /// The variable in a row of a bank.
    #[inline(always)]
    pub const fn new(bank: usize, row: usize) -> Self {
        Self(bank * BANK_LEN + row)
    }
}

/// Declares an enum of variables, and its `TABLE` for [`Console::new`](crate::Console::new). Each row
/// is `Variant "name" "default" Persistence Source "help";`.
#[macro_export]
macro_rules! variables {
    (
        $(#[$doc:meta])* $vis:vis enum $enum:ident in bank $bank:literal;
        $($variant:ident $name:literal $default:literal $persistence:ident $open_to:ident $help:literal;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(dead_code, reason = "QuakeC reads some variables, by name")]
        $vis enum $enum {
            $(#[doc = concat!("`", $name, "`: ", $help, ".")] $variant,)*
        }

        impl $enum {
            /// Their declarations.
            $vis const TABLE: $crate::Table = $crate::Table {
                bank: $bank,
                rows: &[$($crate::Declaration {
                    name: $name,
                    default: $default,
                    persistence: $crate::Persistence::$persistence,
                    open_to: $crate::Source::$open_to,
                    help: $help,
                }),*],
            };

            /// The same variable, to go in one list with those of other tables.
            #[inline(always)]
            $vis const fn id(self) -> $crate::VarId {
                $crate::VarId::new($bank, self as usize)
            }
        }

        impl From<$enum> for $crate::VarId {
            #[inline(always)]
            fn from(var: $enum) -> Self {
                var.id()
            }
        }
    };
}
