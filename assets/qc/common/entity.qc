// What every kind of entity uses: map keys, targets and damage.

// Keys that a map may set.
.string wad, map, killtarget;
.float worldtype, light_lev, style, speed, wait, delay, lip, height, dmg, count;
.vector mangle;

.float ready_time;      // The entity does not act again before this.
.void() hurt;           // Runs when damage leaves it alive.
.void() die;            // Runs when damage takes the last of its health.

entity activator;       // Whoever set off the targets that are firing.

float(entity e) IsLivingPlayer = {
    return (e.flags & FL_CLIENT) && e.health > 0;
};

float(float value, float fallback) Default = {
    if (value)
        return value;
    return fallback;
};

void(void() action, float seconds) Schedule = {
    self.think = action;
    // A pusher keeps its own clock, which stops while it is blocked.
    if (self.movetype == MOVETYPE_PUSH)
        self.nextthink = self.ltime + seconds;
    else
        self.nextthink = time + seconds;
};

void() Vanish = {
    remove(self);
};

void(entity e, void() action) RunAs = {
    local entity caller = self;
    self = e;
    if (action)
        action();
    self = caller;
};

void(float kind, vector place) ShowEffect = {
    WriteByte(MSG_BROADCAST, SVC_TEMPENTITY);
    WriteByte(MSG_BROADCAST, kind);
    WriteCoord(MSG_BROADCAST, place_x);
    WriteCoord(MSG_BROADCAST, place_y);
    WriteCoord(MSG_BROADCAST, place_z);
};

// Turns a map's `angle`, where -1 is up and -2 is down, into `movedir`.
void() TakeDirection = {
    makevectors(self.angles);
    self.movedir = v_forward;
    if (self.angles_y == -1)
        self.movedir = '0 0 1';
    if (self.angles_y == -2)
        self.movedir = '0 0 -1';
    self.angles = '0 0 0';
};

void(entity cause) FireNow = {
    local entity e;
    if (self.message != "" && (cause.flags & FL_CLIENT)) {
        centerprint(cause, self.message);
        sound(cause, CHAN_VOICE, SOUND_MESSAGE, 1, ATTN_NORM);
    }
    if (self.killtarget != "") {
        local string doomed = self.killtarget;
        for (e = find(world, targetname, doomed); e; e = find(e, targetname, doomed))
            remove(e);
    }
    if (self.target == "")
        return;
    for (e = find(world, targetname, self.target); e; e = find(e, targetname, self.target)) {
        activator = cause;
        RunAs(e, e.use);
    }
};

void() FireDelayed = {
    FireNow(self.enemy);
    remove(self);
};

// Shows the entity's message, removes its killtargets and uses its targets, after its delay.
void(entity cause) FireTargets = {
    if (!self.delay) {
        FireNow(cause);
        return;
    }
    local entity timer = spawn();
    timer.message = self.message;
    timer.target = self.target;
    timer.killtarget = self.killtarget;
    timer.enemy = cause;
    timer.think = FireDelayed;
    timer.nextthink = time + self.delay;
};

void(entity victim, entity attacker, float amount) Damage = {
    if (!victim.takedamage || (victim.flags & FL_GODMODE))
        return;
    victim.health -= amount;
    if (victim.flags & FL_CLIENT) {
        victim.dmg_take += amount;
        victim.dmg_inflictor = attacker;
    }
    activator = attacker;
    if (victim.health > 0) {
        RunAs(victim, victim.hurt);
    } else {
        victim.takedamage = DAMAGE_NO;
        RunAs(victim, victim.die);
    }
};

void() CountKill = {
    killed_monsters += 1;
    WriteByte(MSG_ALL, SVC_KILLEDMONSTER);
};
