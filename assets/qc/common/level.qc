// A level's lights, its exit and the tally that follows.

float LIGHT_STARTS_OFF = 1, EXIT_AT_ONCE = 1;
float FIRST_SWITCHED_STYLE = 32;

string next_map;        // Set once the level is over.
float tally_ends;       // A button leaves the tally after this time.

void() main = {};
void() ClientConnect = {};

void() RestartLevel = {
    localcmd("restart\n");
};

// Styles 2, 5 and 11 pulse, 4 and 9 blink, and the rest of 1 to 11 flicker.
void() SetLightStyles = {
    local float number;
    lightstyle(0, "m");
    for (number = 1; number <= 11; number += 1) {
        if (number == 2 || number == 5 || number == 11)
            lightstyle(number, "ghijklmnopqrrqponmlkjihg");
        else if (number == 4 || number == 9)
            lightstyle(number, "mmmmaaaa");
        else
            lightstyle(number, "mnmpmkmmoqmdmmnlmbemomm");
    }
};

void() ShowLight = {
    if (self.spawnflags & LIGHT_STARTS_OFF)
        lightstyle(self.style, "a");
    else
        lightstyle(self.style, "m");
};

void() LightUse = {
    self.spawnflags = !(self.spawnflags & LIGHT_STARTS_OFF);
    ShowLight();
};

// The map compiler has done a light's work already, unless it can be switched.
void() light = {
    if (self.style < FIRST_SWITCHED_STYLE) {
        remove(self);
        return;
    }
    self.use = LightUse;
    ShowLight();
};

void() info_player_start = {};
void() info_intermission = {};

void(entity player) ShowTally = {
    local entity camera = find(world, classname, "info_intermission");
    player.takedamage = DAMAGE_NO;
    player.solid = SOLID_NOT;
    player.movetype = MOVETYPE_NONE;
    player.modelindex = 0;
    player.velocity = player.view_ofs = '0 0 0';
    if (camera) {
        player.angles = player.v_angle = camera.mangle;
        player.fixangle = TRUE;
        setorigin(player, camera.origin);
    }
};

void() EndLevel = {
    if (self.spawnflags & EXIT_AT_ONCE) {
        changelevel(next_map);
        return;
    }
    local entity player = find(world, classname, "player");
    for (; player; player = find(player, classname, "player"))
        ShowTally(player);
    tally_ends = time + 1;
    WriteByte(MSG_ALL, SVC_INTERMISSION);
};

void() ExitTouch = {
    if (!IsLivingPlayer(other) || next_map != "")
        return;
    next_map = self.map;
    Schedule(EndLevel, 0.1);
};

void() trigger_changelevel = {
    MakeTrigger(ExitTouch);
};
