//! Names that mean something only in other engines. Games' configs are full of them, and a player can do
//! nothing about that, so they get no warning.

fn is_among(name: &[u8], families: &str, names: &str) -> bool {
    let is = |part: &[u8], known: &str| part.eq_ignore_ascii_case(known.as_bytes());
    families.split(' ').any(|start| name.get(..start.len()).is_some_and(|part| is(part, start)))
        || names.split(' ').any(|known| is(name, known))
}

/// A key that Temblor never reports. Other engines' names for a gamepad's buttons are among these, so that
/// a config from one leaves the PSP's as they are.
pub(crate) fn is_key(name: &[u8]) -> bool {
    let families = "JOY AUX DPAD_ PADDLE LTHUMB RTHUMB LSHOULDER RSHOULDER LTRIGGER RTRIGGER ABUTTON BBUTTON XBUTTON \
                    YBUTTON MISC1 TOUCHPAD";
    is_among(name, families, "KP_EQUALS")
}

/// A setting or command for another engine's renderer, window, sound or network.
pub(crate) fn is_setting(name: &[u8]) -> bool {
    let names = "contrast hudstyle if serverinfo topcolor bottomcolor sv_autoload sv_autosave sv_nqplayerphysics \
                 host_maxfps cl_beams_polygons cl_decals cl_fakeshaft cl_stainmaps";
    is_among(
        name,
        "gl_ r_ scr_ vid_ _vid_ _snd_ snd_ joy_ gyro_ net_ cl_particles sv_gameplayfix_",
        names,
    )
}
