//! The console variables of the engine itself.

use temblor_console::{Table, variables};

/// Every crate's variables.
pub const VARIABLES: &[Table] = &[
    temblor_shared::SharedVar::TABLE,
    temblor_sound::Var::TABLE,
    temblor_server::Var::TABLE,
    temblor_client::Var::TABLE,
    crate::session::NativeVar::TABLE,
    temblor_ui::Var::TABLE,
    Var::TABLE,
    temblor_multiplayer::Var::TABLE,
];

variables! {
    /// A variable of the engine itself.
    pub(crate) enum Var in bank 6;

    Registered "registered" "0" Temp QuakeC "Tells the game that all its episodes are installed";
    Autosave "autosave" "1" Kept Config "Saves to autosave.sav as each level starts";
    SysClock "sys_clock" "333" Kept Config "The PSP's speed in MHz, from 222 to 333; less saves battery";
    SysPowerSave "sys_powersave" "1" Kept Config
        "Slows the PSP down while its frames are cheap, to save battery";
    CookLimit "cook_limit" "512" Kept Config
        "The MiB of cooked files that a game's folder may have, for quicker loading; 0 uses none";
    JoyDeadZone "joy_deadzone" "0.25" Kept QuakeC "The part of a stick's travel that does nothing";
    JoyExponent "joy_exponent" "2" Kept QuakeC "From 1 to 3: how much finer a stick aims near its middle";
    RSpeeds "r_speeds" "0" Temp Remote "Shows where the frames' time goes, and the memory in use";
    RFullbright "r_fullbright" "0" Temp Remote "Draws the level without its shadows";
    RFilter "r_filter" "1" Kept Remote "Smooths textures; 0 shows their square texels";
    RWaterAlpha "r_wateralpha" "0.7" Kept Remote "The opacity of clear water, unless its level gives one";
    RSlimeAlpha "r_slimealpha" "0" Temp Remote "The opacity of slime; 0 is as water";
    RLavaAlpha "r_lavaalpha" "0" Temp Remote "The opacity of lava; 0 is as a level's wateralpha, or else opaque";
    RTeleAlpha "r_telealpha" "0" Temp Remote "The opacity of teleporters; 0 is as water";
}

#[cfg(test)]
mod tests {
    use temblor_base::text::leading_number;
    use temblor_console::Console;

    use super::*;

    #[test]
    fn every_default_number_is_what_its_text_says_and_every_name_is_its_own() {
        let vars = Console::new(VARIABLES).vars;
        for var in vars.declared() {
            let declared = vars.declaration(var).unwrap();
            assert_eq!(vars.number(var), leading_number(declared.default.as_bytes()));
            assert_eq!(vars.declared_as(declared.name.as_bytes()), Some(var));
            assert!(crate::dispatch::find(declared.name.as_bytes()).is_none(), "{}", declared.name);
        }
    }

    #[test]
    fn each_of_the_menus_options_sets_a_variable_that_there_is() {
        let vars = Console::new(VARIABLES).vars;
        let is_missing = |name: &&str| vars.declared_as(name.as_bytes()).is_none();
        assert_eq!(temblor_ui::option_variables().find(is_missing), None);
    }

    #[test]
    fn what_is_cooked_ahead_of_time_fits_a_players_usual_limit() {
        let limit = Console::new(VARIABLES).vars.number(Var::CookLimit);
        assert_eq!(limit, f32::from(crate::cook::DEFAULT_COOK_LIMIT_MIB));
    }
}
