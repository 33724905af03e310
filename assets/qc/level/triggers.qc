// GoldSrc's triggers, and its entities that only pass a signal on. The rest are in common/triggers.qc.

// Keys that maps set.
.float team_no;

void() TeleportTouch = {
    if (!other.alive || !self.goalentity)
        return;
    local entity end = self.goalentity;
    local vector place = end.origin + '0 0 1' * (1 - other.mins_z);
    // Whoever is in the way is given time to leave.
    tracebox(place, other.mins, other.maxs, place, FALSE, other);
    if (trace_startsolid && trace_ent.alive)
        return;
    ShowEffect(TE_TELEPORT, place);
    other.angles = other.v_angle = '0 1 0' * end.angles_y;
    other.fixangle = other.human;
    makevectors(other.angles);
    other.velocity = v_forward * 200;
    other.flags -= other.flags & FL_ONGROUND;
    other.oldorigin = place;
    setorigin(other, place);
};

void() FindTeleportEnd = {
    if (self.target != "")
        self.goalentity = find(world, targetname, self.target);
    if (self.goalentity)
        self.nav_role = NAV_PORTAL;
};

void() trigger_teleport = {
    self.angles = '0 0 0';
    MakeTrigger(TeleportTouch);
    Schedule(FindTeleportEnd, 0.05);
};

void() PushTouch = {
    if (!other.alive)
        return;
    local float shortfall = self.speed - other.velocity * self.movedir;
    if (shortfall > 0)
        other.velocity += self.movedir * shortfall;
    if (self.movedir_z > 0)
        other.flags -= other.flags & FL_ONGROUND;
};

void() trigger_push = {
    TakeDirection();
    MakeTrigger(PushTouch);
    self.speed = Default(self.speed, 100);
};

// A trigger_hurt with less than no damage heals, but only what has been lost.
void() HealTouch = {
    if (!other.alive || other.health >= 100 || time < self.ready_time)
        return;
    self.ready_time = time + 1;
    other.health = min(other.health - self.dmg, 100);
};

void() Rearm = {
    self.ready_time = 0;
};

// Has a trigger that goes off once do so in each round.
void(entity e) KeepForEachRound = {
    e.wait = 99999;
    e.reset = Rearm;
};

void() Relay = {
    FireTargets(activator);
};

void() trigger_relay = {
    self.use = Relay;
};

void() trigger_auto = {
    self.reset = Relay;
};

// Each key of a multi_manager names a target, and its value is a delay. It becomes one relay for each.
void(string key) NoteEquipment;

void(string key, string value) UnknownKey = {
    if (self.classname == "game_player_equip")
        NoteEquipment(key);
    if (self.classname != "multi_manager")
        return;
    local entity relay = spawn();
    local float mark = strstrofs(key, "#");
    relay.targetname = self.targetname;
    relay.target = strzone((mark < 0) ? key : substring(key, 0, mark));
    // Even with none, managers that name each other take turns.
    relay.delay = max(stof(value), 0.02);
    relay.use = Relay;
};

void() multi_manager = { remove(self); };
void() info_teleport_destination = {};
void() info_target = {};

// What the map's compiler has used, or a match has no use for.
void() light_environment = { remove(self); };
void() light_spot = { light(); };
void() info_null = { remove(self); };
void() info_texlights = { remove(self); };
void() infodecal = { remove(self); };
void() env_sprite = { remove(self); };
void() env_glow = { remove(self); };
void() env_sound = { remove(self); };
void() env_spark = { remove(self); };
void() gibshooter = { remove(self); };
void() env_render = { remove(self); };
void() trigger_camera = { remove(self); };
void() cycler_sprite = { remove(self); };
