//! The console variables of the client.

use temblor_console::{VarId, variables};
use temblor_shared::SharedVar;

variables! {
    /// A variable of the client.
    pub enum Var in bank 3;

    // The controls
    ClForwardSpeed "cl_forwardspeed" "200" Kept QuakeC "Walking speed forwards";
    ClBackSpeed "cl_backspeed" "200" Kept QuakeC "Walking speed backwards";
    ClSideSpeed "cl_sidespeed" "350" Temp QuakeC "Walking speed sideways";
    ClUpSpeed "cl_upspeed" "200" Temp QuakeC "Swimming speed upwards and downwards";
    ClMoveSpeedKey "cl_movespeedkey" "2.0" Temp QuakeC "Multiplies movement while running";
    ClAlwaysRun "cl_alwaysrun" "1" Kept QuakeC "Runs unless the speed key is held";
    ClYawSpeed "cl_yawspeed" "140" Temp QuakeC "Degrees a second that keys turn the view";
    ClPitchSpeed "cl_pitchspeed" "150" Temp QuakeC "Degrees a second that keys tilt the view";
    ClAngleSpeedKey "cl_anglespeedkey" "1.5" Temp QuakeC "Multiplies turning while the speed key is held";
    ClMaxPitch "cl_maxpitch" "90" Kept QuakeC "How far down the player can look";
    ClMinPitch "cl_minpitch" "-90" Kept QuakeC "How far up the player can look";
    ClNoLerp "cl_nolerp" "0" Temp QuakeC "Shows entities where the last message put them, unblended";
    ClWeaponWheel "cl_weaponwheel" "1" Kept QuakeC "Opens a wheel of weapons while +weaponwheel is held";
    Sensitivity "sensitivity" "3" Kept QuakeC "Multiplies the mouse's movement";
    FreeLook "freelook" "1" Kept Config "The mouse looks up and down even without +mlook";
    LookSpring "lookspring" "0" Kept QuakeC "Levels the view when mouse look ends";
    LookStrafe "lookstrafe" "0" Kept QuakeC "During mouse look, the mouse sidesteps instead of turning";
    MPitch "m_pitch" "0.022" Kept QuakeC "Degrees of tilt for a mouse count; negative inverts";
    MYaw "m_yaw" "0.022" Kept QuakeC "Degrees of turn for a mouse count";
    MForward "m_forward" "1" Kept QuakeC "Forward speed for a mouse count";
    MSide "m_side" "0.8" Kept QuakeC "Sideways speed for a mouse count";
    JoySensitivityYaw "joy_sensitivity_yaw" "240" Kept QuakeC "Degrees a second that a stick turns the view";
    JoySensitivityPitch "joy_sensitivity_pitch" "130" Kept QuakeC
        "Degrees a second that a stick tilts the view";
    JoyInvert "joy_invert" "0" Kept QuakeC "Pushing a stick forwards looks down";

    // The view
    ClBob "cl_bob" "0.02" Temp Remote "How far the view bobs with speed";
    ClBobCycle "cl_bobcycle" "0.6" Temp Remote "The seconds that a bob takes";
    ClBobUp "cl_bobup" "0.5" Temp Remote "The part of a bob that is spent rising";
    VCenterMove "v_centermove" "0.15" Temp Remote "Seconds of walking before the view levels itself";
    VCenterSpeed "v_centerspeed" "500" Temp Remote "How fast the view levels itself";
    VKickTime "v_kicktime" "0.5" Temp Remote "The seconds that a blow shakes the view";
    VKickRoll "v_kickroll" "0.6" Temp Remote "How far a blow leans the view";
    VKickPitch "v_kickpitch" "0.6" Temp Remote "How far a blow tilts the view";
    VGunKick "v_gunkick" "1" Temp Remote "Firing kicks the view";
    VIdleScale "v_idlescale" "0" Temp Remote "How much the view sways";
    VIYawCycle "v_iyaw_cycle" "2" Temp Remote "The speed of the sway's turn";
    VIRollCycle "v_iroll_cycle" "0.5" Temp Remote "The speed of the sway's lean";
    VIPitchCycle "v_ipitch_cycle" "1" Temp Remote "The speed of the sway's tilt";
    VIYawLevel "v_iyaw_level" "0.3" Temp Remote "The size of the sway's turn";
    VIRollLevel "v_iroll_level" "0.1" Temp Remote "The size of the sway's lean";
    VIPitchLevel "v_ipitch_level" "0.3" Temp Remote "The size of the sway's tilt";
    ScrOfsX "scr_ofsx" "0" Temp Remote "Moves the eye forwards";
    ScrOfsY "scr_ofsy" "0" Temp Remote "Moves the eye to the right";
    ScrOfsZ "scr_ofsz" "0" Temp Remote "Moves the eye upwards";
    ChaseActive "chase_active" "0" Temp Remote "Shows the player from behind";
    ChaseBack "chase_back" "100" Temp Remote "The chase camera's distance behind";
    ChaseUp "chase_up" "16" Temp Remote "The chase camera's distance above";
    ChaseRight "chase_right" "0" Temp Remote "The chase camera's distance to the right";

    // The screen
    ViewSize "viewsize" "100" Kept Remote
        "The picture's size; 110 hides the inventory and 120 the status bar";
    Fov "fov" "90" Kept Remote "The field of view in degrees";
    FovAdapt "fov_adapt" "1" Kept Remote "Widens fov, which is meant for a 4:3 screen, to suit this one";
    Gamma "gamma" "1" Kept Remote "Lower is brighter";
    Crosshair "crosshair" "0" Kept Remote "Marks the middle of the view";
    ScrSbarAlpha "scr_sbaralpha" "0.75" Kept Remote "The status bar's opacity; at 1 the view ends above it";
    ClNoCsqc "cl_nocsqc" "0" Temp Remote
        "From the next level on, shows Quake's status bar in place of a game's own HUD";
    HudScale "hud_scale" "1" Kept Remote "The size of the status bar, from 1 to 1.5";
    GlCshiftPercent "gl_cshiftpercent" "100" Temp Remote
        "The strength of flashes and tints, as a percentage";
    ScrCenterTime "scr_centertime" "2" Temp Remote
        "The seconds that a message stays in the middle of the screen";
    ScrPrintSpeed "scr_printspeed" "8" Temp Remote "Characters a second of an episode's closing text";
    ShowPause "showpause" "1" Temp Remote "Shows a plaque while the game is paused";
    RDrawViewModel "r_drawviewmodel" "1" Temp Remote "Draws the weapon in hand";
    RViewModelQuake "r_viewmodel_quake" "0" Kept Remote "Holds the weapon higher while the status bar shows";
    RLerpModels "r_lerpmodels" "1" Kept Remote
        "Blends a model's frames; 2 does so through muzzle flashes too";
    RLerpMove "r_lerpmove" "1" Kept Remote "Smooths monsters' steps";
    RWaterWarp "r_waterwarp" "1" Temp Remote "Makes the view swell and shrink in liquids";
    RDrawEntities "r_drawentities" "1" Temp Remote "Draws what is not the level itself";
    RSpan "r_span" "0" Kept QuakeC "Draws in software, in the 256 colours of the original";
    RDynamic "r_dynamic" "1" Kept Remote "Lets shots and explosions light the level";
    RColouredLight "r_colouredlight" "1" Kept QuakeC
        "Colours the light of levels that have a .lit file, and of shots there";
    RSkyFog "r_skyfog" "0.5" Temp Remote "How much of the sky fog hides, from 0 to 1, unless the level says";
    RFog "r_fog" "1" Kept Remote "Shows the fog that a level asks for";
    RSkyBox "r_skybox" "1" Kept Remote "Shows the sky box that a Quake level names";
    RClearWater "r_clearwater" "1" Kept Remote "Lets water be seen through, in levels that were made for it";
    RAlpha "r_alpha" "1" Kept Remote "Lets glass, ghosts and the like be seen through";
    RDecals "r_decals" "1" Kept Remote "Leaves bullet holes, blood and scorches on the level";
    RShadows "r_shadows" "1" Kept Remote "Puts a round shadow under monsters, players and items";
    RCubes "r_cubes" "1" Kept Remote "Draws particles as small lit cubes instead of squares";
    RRipple "r_ripple" "1" Kept Remote "Makes r_waterwarp ripple the picture, instead of swelling it";
    RTeleportWarp "r_teleportwarp" "1" Kept Remote "Warps the view for a moment after teleporting";
    SndFollow "snd_follow" "1" Kept Remote "Moves a sound with the entity that makes it";
}

/// The departures from the original game, all of which `preset classic` sets to 0.
pub const DEPARTURES: [VarId; 18] = [
    Var::RLerpModels.id(),
    Var::RLerpMove.id(),
    Var::FovAdapt.id(),
    Var::ClAlwaysRun.id(),
    SharedVar::SvFineAim.id(),
    Var::RColouredLight.id(),
    Var::RFog.id(),
    Var::RSkyBox.id(),
    Var::RClearWater.id(),
    Var::RAlpha.id(),
    Var::RDecals.id(),
    Var::RShadows.id(),
    Var::RCubes.id(),
    Var::RRipple.id(),
    Var::RTeleportWarp.id(),
    Var::ClWeaponWheel.id(),
    Var::SndFollow.id(),
    temblor_sound::Var::SndMuffle.id(),
];
