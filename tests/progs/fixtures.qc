// The rest of a standard level: trains, teleporters, wind, relays and decorations.

float TELEPORT_PLAYERS_ONLY = 1;

void() TrainLeave;

void() TrainArrive = {
    if (self.goalentity.wait >= 0)
        Schedule(TrainLeave, self.goalentity.wait + 0.01);
};

// A train's lowest corner follows the path.
void() TrainLeave = {
    if (self.goalentity.target == "")
        return;
    self.goalentity = find(world, targetname, self.goalentity.target);
    if (self.goalentity)
        SlideTo(self.goalentity.origin - self.mins, TrainArrive);
};

void() TrainUse = {
    if (self.phase == AT_REST) {
        self.phase = LEAVING;
        TrainLeave();
    }
};

void() TrainStart = {
    self.goalentity = find(world, targetname, self.target);
    setorigin(self, self.goalentity.origin - self.mins);
    self.use = TrainUse;
    if (self.targetname == "")
        TrainUse();
};

void() TrainBlocked = {
    Damage(other, self, self.dmg);
};

void() func_train = {
    self.angles = '0 0 0';
    MakePusher();
    self.speed = Default(self.speed, 100);
    self.dmg = Default(self.dmg, 2);
    self.blocked = TrainBlocked;
    Schedule(TrainStart, 0.1);
};

void() TeleportTouch = {
    if (other.solid != SOLID_SLIDEBOX || (self.targetname != "" && time > self.ready_time))
        return;
    if ((self.spawnflags & TELEPORT_PLAYERS_ONLY) && !IsLivingPlayer(other))
        return;
    local entity far_end = find(world, targetname, self.target);
    if (!far_end)
        return;
    ShowEffect(TE_TELEPORT, other.origin);
    setorigin(other, far_end.origin + '0 0 27');
    ShowEffect(TE_TELEPORT, other.origin);
    other.angles = far_end.angles;
    other.flags -= other.flags & FL_ONGROUND;
    if (other.flags & FL_CLIENT) {
        makevectors(far_end.angles);
        other.velocity = v_forward * 300;
        other.fixangle = TRUE;
        other.teleport_time = time + 0.7;
    }
};

// A teleporter with a name works for a moment after each use, even on what stands still in it.
void() TeleportUse = {
    self.ready_time = time + 0.2;
    force_retouch = 2;
};

void() trigger_teleport = {
    MakeTrigger(TeleportTouch);
    self.use = TeleportUse;
};

void() info_teleport_destination = {};

void() PushTouch = {
    if (other.health > 0 || other.movetype == MOVETYPE_BOUNCE)
        other.velocity = self.movedir * self.speed * 10;
};

void() trigger_push = {
    TakeDirection();
    MakeTrigger(PushTouch);
    self.speed = Default(self.speed, 1000);
};

void() RelayUse = {
    FireTargets(activator);
};

void() trigger_relay = {
    self.use = RelayUse;
};

void() CounterUse = {
    self.count -= 1;
    if (self.count == 0)
        FireTargets(activator);
};

void() trigger_counter = {
    self.count = Default(self.count, 2);
    self.use = CounterUse;
};

void(string name) MakeDecoration = {
    setmodel(self, name);
    makestatic(self);
};

void() func_illusionary = {
    self.angles = '0 0 0';
    MakeDecoration(self.model);
};

void() light_torch_small_walltorch = { MakeDecoration(precache_model("progs/flame.mdl")); };
void() light_flame_small_yellow = { MakeDecoration(precache_model("progs/flame2.mdl")); };
void() light_flame_small_white = { light_flame_small_yellow(); };
void() light_flame_large_yellow = { self.frame = 1; light_flame_small_yellow(); };
void() light_globe = { MakeDecoration(precache_model("progs/s_light.spr")); };
void() light_fluoro = { light(); };
void() light_fluorospark = { light(); };

// Some maps name this function in a `use` key, and an engine refuses a map whose name it lacks.
void() barrel_explode = {
    Explode();
};

// Classes that this game does without.
void() air_bubbles = { remove(self); };
void() ambient_comp_hum = { remove(self); };
void() ambient_drip = { remove(self); };
void() ambient_drone = { remove(self); };
void() ambient_flouro_buzz = { remove(self); };
void() ambient_light_buzz = { remove(self); };
void() ambient_suck_wind = { remove(self); };
void() ambient_swamp1 = { remove(self); };
void() ambient_swamp2 = { remove(self); };
void() ambient_thunder = { remove(self); };
void() event_lightning = { remove(self); };
void() func_bossgate = { remove(self); };
void() func_door_secret = { remove(self); };
void() func_episodegate = { remove(self); };
void() info_notnull = { remove(self); };
void() info_null = { remove(self); };
void() info_player_coop = { remove(self); };
void() info_player_deathmatch = { remove(self); };
void() info_player_start2 = { remove(self); };
void() misc_explobox = { remove(self); };
void() misc_explobox2 = { remove(self); };
void() misc_fireball = { remove(self); };
void() misc_teleporttrain = { remove(self); };
void() trap_shooter = { remove(self); };
void() trap_spikeshooter = { remove(self); };
void() trigger_monsterjump = { remove(self); };
void() trigger_onlyregistered = { remove(self); };
void() trigger_setskill = { remove(self); };
void() viewthing = { remove(self); };
