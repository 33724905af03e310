//! The table of built-in variables. To add one, add a row.

use crate::Source;

/// What the table says of a variable.
pub(crate) struct Setting {
    pub(crate) name: &'static str,
    pub(crate) default: &'static str,
    pub(crate) archived: bool,
    pub(crate) help: &'static str,
}

/// A player's choice of the variable is kept between runs.
const KEPT: bool = true;
/// The variable lasts until the game changes or the program ends.
const TEMP: bool = false;

macro_rules! settings {
    ($($variant:ident $name:literal $default:literal $archived:ident $help:literal;)*) => {
        /// A built-in variable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Var {
            $(#[doc = concat!("`", $name, "`: ", $help, ".")] $variant,)*
        }

        impl Var {
            /// Every one of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        pub(crate) const SETTINGS: &[Setting] =
            &[$(Setting { name: $name, default: $default, archived: $archived, help: $help }),*];
    };
}

impl Var {
    /// The variable that players call `name`, in any case.
    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().copied().find(|var| name.eq_ignore_ascii_case(var.name().as_bytes()))
    }

    /// What players call it.
    pub fn name(self) -> &'static str {
        SETTINGS[self as usize].name
    }

    /// Its value at the start.
    pub fn default_text(self) -> &'static str {
        SETTINGS[self as usize].default
    }

    /// Whether a player's choice of it is kept between runs.
    pub fn is_archived(self) -> bool {
        SETTINGS[self as usize].archived
    }

    /// The least trusted source that may set it.
    pub fn open_to(self) -> Source {
        match self {
            Self::Autosave | Self::SysClock | Self::SysPowerSave | Self::CookLimit => {
                Source::Config
            }
            // These have the level loaded and cooked again, or outlast a demo.
            Self::RSpan | Self::RColouredLight | Self::BgmHardware | Self::ScrConSpeed => {
                Source::QuakeC
            }
            // The table ends with the view, the screen and sound.
            _ if self as usize >= Self::ClBob as usize => Source::Remote,
            _ => Source::QuakeC,
        }
    }

    /// Whether it is kept for a mod's own use, so that the mod decides what is stored.
    pub(crate) fn is_mods_own(self) -> bool {
        matches!(
            self,
            Self::SavedGameCfg | Self::Saved1 | Self::Saved2 | Self::Saved3 | Self::Saved4
        )
    }

    /// What it does, in a line.
    pub fn help(self) -> &'static str {
        SETTINGS[self as usize].help
    }
}

settings! {
    // The game
    Skill "skill" "1" TEMP "Difficulty of the next level: 0 easy, 1 normal, 2 hard, 3 nightmare";
    Deathmatch "deathmatch" "0" TEMP "Nonzero makes the next level a deathmatch";
    Coop "coop" "0" TEMP "Nonzero makes the next level cooperative";
    Teamplay "teamplay" "0" TEMP "The game's rule for teams; 0 is none";
    FragLimit "fraglimit" "0" TEMP "The score that ends a deathmatch level; 0 is none";
    TimeLimit "timelimit" "0" TEMP "The minutes that a deathmatch level lasts; 0 is for ever";
    SameLevel "samelevel" "0" TEMP "Exits lead back to the same level";
    NoExit "noexit" "0" TEMP "Exits kill in a deathmatch";
    NoMonsters "nomonsters" "0" TEMP "Leaves monsters out of the next level";
    Pausable "pausable" "1" TEMP "Allows the pause command";
    Registered "registered" "0" TEMP "Tells the game that all its episodes are installed";
    Developer "developer" "0" TEMP "Prints messages meant for the makers of maps and mods";
    Temp1 "temp1" "0" TEMP "For a mod's own use";
    GameCfg "gamecfg" "0" TEMP "For a mod's own use";
    SavedGameCfg "savedgamecfg" "0" KEPT "For a mod's own use";
    Saved1 "saved1" "0" KEPT "For a mod's own use";
    Saved2 "saved2" "0" KEPT "For a mod's own use";
    Saved3 "saved3" "0" KEPT "For a mod's own use";
    Saved4 "saved4" "0" KEPT "For a mod's own use";
    Scratch1 "scratch1" "0" TEMP "For a mod's own use";
    Scratch2 "scratch2" "0" TEMP "For a mod's own use";
    Scratch3 "scratch3" "0" TEMP "For a mod's own use";
    Scratch4 "scratch4" "0" TEMP "For a mod's own use";
    Autosave "autosave" "1" KEPT "Saves to autosave.sav as each level starts";
    MissionPack "missionpack" "0" TEMP "Whose status bar the game needs: 0 Quake, 1 hipnotic, 2 rogue";
    MaxEdicts "max_edicts" "0" TEMP "The entities that the next level has room for, if more than usual";
    PrCheckExtension "pr_checkextension" "1" TEMP "Tells a mod that it may call checkextension";
    HostFramerate "host_framerate" "0" TEMP "The length of a tick in seconds; 0 is 1/60";
    SysClock "sys_clock" "333" KEPT "The PSP's speed in MHz, from 222 to 333; less saves battery";
    SysPowerSave "sys_powersave" "1" KEPT "Slows the PSP down while its frames are cheap, to save battery";
    CookLimit "cook_limit" "512" KEPT
        "The MiB of cooked files that a game's folder may have, for quicker loading; 0 uses none";

    // Matches, which a game has if its configs set `match_score`
    Bots "bots" "0" KEPT "The bots in a match, which has room for ten soldiers";
    BotSkill "bot_skill" "0" KEPT "How well bots play: 0 easy, 1 normal, 2 hard";
    Spectate "spectate" "0" TEMP "Leaves the match to the bots, and watches them";
    MatchTeam "match_team" "0" KEPT "The player's first side: 0 attacks, 1 defends";
    MatchScore "match_score" "0" KEPT "The rounds that a team must win";
    MatchMap "match_map" "" KEPT "The level on which the menu starts a match";
    AimAssist "aim_assist" "1" KEPT "In a match, slows the stick over an enemy and leads near misses to them";

    // Physics
    SvGravity "sv_gravity" "800" TEMP "Downward acceleration";
    SvFriction "sv_friction" "4" TEMP "How fast the ground and water slow a player";
    EdgeFriction "edgefriction" "2" TEMP "Multiplies friction near a drop";
    SvStopSpeed "sv_stopspeed" "100" TEMP "Below this speed friction no longer weakens";
    SvMaxSpeed "sv_maxspeed" "320" TEMP "The fastest that a player can run";
    SvAccelerate "sv_accelerate" "10" TEMP "How fast a player gains speed";
    SvMaxVelocity "sv_maxvelocity" "2000" TEMP "The fastest that anything moves along an axis";
    SvNoStep "sv_nostep" "0" TEMP "Stops players from climbing steps";
    SvIdealPitchScale "sv_idealpitchscale" "0.8" TEMP "How far the view tilts on slopes";
    SvAim "sv_aim" "1" KEPT
        "The cosine of the angle within which shots find a target; 1 is no help";
    SvAltNoclip "sv_altnoclip" "1" KEPT "With noclip, forward is wherever the player looks";
    SvFineAim "sv_fineaim" "1" KEPT "Aims exactly where the player looks, not to 256ths of a turn";
    SvFreezeNonClients "sv_freezenonclients" "0" TEMP "Stops time for all but the player";

    // The player
    ClName "_cl_name" "player" KEPT "The player's name; the name command sets it";
    ClColor "_cl_color" "0" KEPT
        "Shirt colour times 16 plus trouser colour; the color command sets it";
    ClForwardSpeed "cl_forwardspeed" "200" KEPT "Walking speed forwards";
    ClBackSpeed "cl_backspeed" "200" KEPT "Walking speed backwards";
    ClSideSpeed "cl_sidespeed" "350" TEMP "Walking speed sideways";
    ClUpSpeed "cl_upspeed" "200" TEMP "Swimming speed upwards and downwards";
    ClMoveSpeedKey "cl_movespeedkey" "2.0" TEMP "Multiplies movement while running";
    ClAlwaysRun "cl_alwaysrun" "1" KEPT "Runs unless the speed key is held";
    ClYawSpeed "cl_yawspeed" "140" TEMP "Degrees a second that keys turn the view";
    ClPitchSpeed "cl_pitchspeed" "150" TEMP "Degrees a second that keys tilt the view";
    ClAngleSpeedKey "cl_anglespeedkey" "1.5" TEMP "Multiplies turning while the speed key is held";
    ClMaxPitch "cl_maxpitch" "90" KEPT "How far down the player can look";
    ClMinPitch "cl_minpitch" "-90" KEPT "How far up the player can look";
    ClNoLerp "cl_nolerp" "0" TEMP "Shows entities where the last message put them, unblended";
    ClWeaponWheel "cl_weaponwheel" "1" KEPT "Opens a wheel of weapons while +weaponwheel is held";
    Sensitivity "sensitivity" "3" KEPT "Multiplies the mouse's movement";
    LookSpring "lookspring" "0" KEPT "Levels the view when mouse look ends";
    LookStrafe "lookstrafe" "0" KEPT "During mouse look, the mouse sidesteps instead of turning";
    MPitch "m_pitch" "0.022" KEPT "Degrees of tilt for a mouse count; negative inverts";
    MYaw "m_yaw" "0.022" KEPT "Degrees of turn for a mouse count";
    MForward "m_forward" "1" KEPT "Forward speed for a mouse count";
    MSide "m_side" "0.8" KEPT "Sideways speed for a mouse count";
    JoySensitivityYaw "joy_sensitivity_yaw" "240" KEPT "Degrees a second that a stick turns the view";
    JoySensitivityPitch "joy_sensitivity_pitch" "130" KEPT "Degrees a second that a stick tilts the view";
    JoyDeadZone "joy_deadzone" "0.25" KEPT "The part of a stick's travel that does nothing";
    JoyExponent "joy_exponent" "2" KEPT "From 1 to 3: how much finer a stick aims near its middle";
    JoySwapMoveLook "joy_swapmovelook" "0" KEPT "Moves with the stick that looks, and the reverse";
    JoyInvert "joy_invert" "0" KEPT "Pushing a stick forwards looks down";

    // The view. A demo may set what follows, apart from those that `open_to` names.
    ClBob "cl_bob" "0.02" TEMP "How far the view bobs with speed";
    ClBobCycle "cl_bobcycle" "0.6" TEMP "The seconds that a bob takes";
    ClBobUp "cl_bobup" "0.5" TEMP "The part of a bob that is spent rising";
    ClRollAngle "cl_rollangle" "2.0" TEMP "Degrees that the view leans in a sidestep";
    ClRollSpeed "cl_rollspeed" "200" TEMP "The sideways speed at which the lean is full";
    VCenterMove "v_centermove" "0.15" TEMP "Seconds of walking before the view levels itself";
    VCenterSpeed "v_centerspeed" "500" TEMP "How fast the view levels itself";
    VKickTime "v_kicktime" "0.5" TEMP "The seconds that a blow shakes the view";
    VKickRoll "v_kickroll" "0.6" TEMP "How far a blow leans the view";
    VKickPitch "v_kickpitch" "0.6" TEMP "How far a blow tilts the view";
    VGunKick "v_gunkick" "1" TEMP "Firing kicks the view";
    VIdleScale "v_idlescale" "0" TEMP "How much the view sways";
    VIYawCycle "v_iyaw_cycle" "2" TEMP "The speed of the sway's turn";
    VIRollCycle "v_iroll_cycle" "0.5" TEMP "The speed of the sway's lean";
    VIPitchCycle "v_ipitch_cycle" "1" TEMP "The speed of the sway's tilt";
    VIYawLevel "v_iyaw_level" "0.3" TEMP "The size of the sway's turn";
    VIRollLevel "v_iroll_level" "0.1" TEMP "The size of the sway's lean";
    VIPitchLevel "v_ipitch_level" "0.3" TEMP "The size of the sway's tilt";
    ScrOfsX "scr_ofsx" "0" TEMP "Moves the eye forwards";
    ScrOfsY "scr_ofsy" "0" TEMP "Moves the eye to the right";
    ScrOfsZ "scr_ofsz" "0" TEMP "Moves the eye upwards";
    ChaseActive "chase_active" "0" TEMP "Shows the player from behind";
    ChaseBack "chase_back" "100" TEMP "The chase camera's distance behind";
    ChaseUp "chase_up" "16" TEMP "The chase camera's distance above";
    ChaseRight "chase_right" "0" TEMP "The chase camera's distance to the right";

    // The screen
    ViewSize "viewsize" "100" KEPT
        "The picture's size; 110 hides the inventory and 120 the status bar";
    Fov "fov" "90" KEPT "The field of view in degrees";
    FovAdapt "fov_adapt" "1" KEPT "Widens fov, which is meant for a 4:3 screen, to suit this one";
    Gamma "gamma" "1" KEPT "Lower is brighter";
    Crosshair "crosshair" "0" KEPT "Marks the middle of the view";
    ScrSbarAlpha "scr_sbaralpha" "0.75" KEPT "The status bar's opacity; at 1 the view ends above it";
    ClNoCsqc "cl_nocsqc" "0" TEMP "From the next level on, shows Quake's status bar in place of a game's own HUD";
    HudScale "hud_scale" "1" KEPT "The size of the status bar, from 1 to 1.5";
    GlCshiftPercent "gl_cshiftpercent" "100" TEMP "The strength of flashes and tints, as a percentage";
    ConNotifyTime "con_notifytime" "3" TEMP
        "The seconds that a message stays at the top of the screen";
    ScrCenterTime "scr_centertime" "2" TEMP
        "The seconds that a message stays in the middle of the screen";
    ScrPrintSpeed "scr_printspeed" "8" TEMP "Characters a second of an episode's closing text";
    ScrConSpeed "scr_conspeed" "500" KEPT "How fast the console slides";
    ScrShowFps "scr_showfps" "0" KEPT "Shows the frames drawn in a second";
    RSpeeds "r_speeds" "0" TEMP "Shows where the frames' time goes, and the memory in use";
    ShowPause "showpause" "1" TEMP "Shows a plaque while the game is paused";
    RDrawViewModel "r_drawviewmodel" "1" TEMP "Draws the weapon in hand";
    RViewModelQuake "r_viewmodel_quake" "0" KEPT "Holds the weapon higher while the status bar shows";
    RLerpModels "r_lerpmodels" "1" KEPT "Blends a model's frames; 2 does so through muzzle flashes too";
    RLerpMove "r_lerpmove" "1" KEPT "Smooths monsters' steps";
    RWaterWarp "r_waterwarp" "1" TEMP "Makes the view swell and shrink in liquids";
    RDrawEntities "r_drawentities" "1" TEMP "Draws what is not the level itself";
    RFullbright "r_fullbright" "0" TEMP "Draws the level without its shadows";
    RSpan "r_span" "0" KEPT "Draws in software, in the 256 colours of the original";
    RFilter "r_filter" "1" KEPT "Smooths textures; 0 shows their square texels";
    RDynamic "r_dynamic" "1" KEPT "Lets shots and explosions light the level";
    RColouredLight "r_colouredlight" "1" KEPT "Colours the light of levels that have a .lit file, and of shots there";
    RFog "r_fog" "1" KEPT "Shows the fog that a level asks for";
    RSkyBox "r_skybox" "1" KEPT "Shows the sky box that a Quake level names";
    RClearWater "r_clearwater" "1" KEPT "Lets water be seen through, in levels that were made for it";
    RWaterAlpha "r_wateralpha" "0.7" KEPT "The opacity of such water, unless its level gives one";
    RAlpha "r_alpha" "1" KEPT "Lets glass, ghosts and the like be seen through";
    RDecals "r_decals" "1" KEPT "Leaves bullet holes, blood and scorches on the level";
    RShadows "r_shadows" "1" KEPT "Puts a round shadow under monsters, players and items";
    RCubes "r_cubes" "1" KEPT "Draws particles as small lit cubes instead of squares";
    RRipple "r_ripple" "1" KEPT "Makes r_waterwarp ripple the picture, instead of swelling it";
    RTeleportWarp "r_teleportwarp" "1" KEPT "Warps the view for a moment after teleporting";
    TowerDetail "tower_detail" "1" KEPT "From 0 to 2: how far off Tower draws pipes, panels and beams";

    // Sound
    Volume "volume" "0.7" KEPT "The loudness of sounds, from 0 to 1";
    BgmHardware "bgm_hardware" "1" KEPT "Whether the PSP's own decoder plays MP3 music, from the next track on";
    BgmVolume "bgmvolume" "1" KEPT "The loudness of music, from 0 to 1";
    AmbientLevel "ambient_level" "0.3" TEMP "The loudness of water and wind";
    AmbientFade "ambient_fade" "100" TEMP "How fast water and wind come and go";
    SndFollow "snd_follow" "1" KEPT "Moves a sound with the entity that makes it";
    SndMuffle "snd_muffle" "1" KEPT "Muffles sounds while the player's head is in a liquid";
    NoSound "nosound" "0" TEMP "Starts no sounds";
}
