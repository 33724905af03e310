//! The console variables of Tower.

use temblor_console::variables;

variables! {
    /// A variable of Tower.
    pub enum Var in bank 4;

    TowerDetail "tower_detail" "1" Kept Remote
        "From 0 to 2: how far off Tower draws pipes, panels and beams";
}
