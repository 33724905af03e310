//! `preset classic` and `preset default`.

use temblor_client::DEPARTURES;
use temblor_console::{Source, Variables};

/// A value for each of the settings that depart from the original.
#[derive(Clone, Copy)]
pub(crate) enum Preset {
    Classic,
    Default,
}

impl Preset {
    pub(crate) fn apply(self, vars: &mut Variables) {
        self.apply_by(Source::Player, vars);
    }

    pub(crate) fn apply_by(self, source: Source, vars: &mut Variables) {
        for var in DEPARTURES {
            match self {
                Self::Classic => vars.set_by(source, var, b"0"),
                Self::Default => _ = vars.reset_by(source, var),
            }
        }
    }

    pub(crate) fn is_in_force(self, vars: &Variables) -> bool {
        DEPARTURES.into_iter().all(|var| {
            let text = match (self, vars.declaration(var)) {
                (Self::Default, Some(declared)) => declared.default,
                _ => "0",
            };
            vars.number(var) == temblor_base::text::leading_number(text.as_bytes())
        })
    }
}
