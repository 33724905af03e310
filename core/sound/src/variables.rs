//! The console variables of the mixer and the music.

use temblor_console::variables;

variables! {
    /// A variable of the mixer and the music.
    pub enum Var in bank 1;

    Volume "volume" "0.7" Kept Remote "The loudness of sounds, from 0 to 1";
    BgmHardware "bgm_hardware" "1" Kept QuakeC
        "Whether the PSP's own decoder plays MP3 music, from the next track on";
    BgmVolume "bgmvolume" "1" Kept Remote "The loudness of music, from 0 to 1";
    AmbientLevel "ambient_level" "0.3" Temp Remote "The loudness of water and wind";
    AmbientFade "ambient_fade" "100" Temp Remote "How fast water and wind come and go";
    SndMuffle "snd_muffle" "1" Kept Remote "Muffles sounds while the player's head is in a liquid";
    NoSound "nosound" "0" Temp Remote "Starts no sounds";
}
