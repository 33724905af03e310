//! The console variables of network play.

use temblor_console::variables;

variables! {
    /// A variable of network play.
    pub enum Var in bank 7;

    Listen "listen" "0" Temp Script "Lets others join a game whose maxplayers is over 1";
    Port "port" "26000" Temp Script "The port on which a game is hosted, and on which others are looked for";
    NetAdHoc "net_adhoc" "1" Kept Script "A PSP hosts and searches ad hoc; 0 is over Wi-Fi";
    NetMessageTimeout "net_messagetimeout" "30" Temp Config "The seconds after which a silent guest is dropped";
    SvPassword "sv_password" "" Temp Script "What a guest must give to join, in any case";
    Password "password" "" Temp Script "What is given to a host that asks for a password";
}
