// Hostages, whom the Guards lead out. Nobody can hurt them, and they are in nobody's way.

float HOSTAGE_REACH = 80, HOSTAGE_GAP = 48, RESCUE_RANGE = 256, RESCUE_REWARD = 500;
float HOSTAGE_KNEELS = 10;

// Chained by `next_place`. One's `owner` is the Guard who leads it, its `enemy` is whoever is next
// ahead in the line, and its `count` is 1 until it is out.
entity hostages;
float to_rescue;

void() ResetHostage = {
    self.owner = self.enemy = world;
    self.nextthink = 0;
    self.velocity = '0 0 0';
    self.count = objective == OBJECTIVE_HOSTAGES;
    self.model = self.count ? "progs/hostage.mdl" : "";
    self.frame = HOSTAGE_KNEELS;
    setorigin(self, self.rest_place - '0 0 18');
};

void() hostage_entity = {
    setmodel(self, precache_model("progs/hostage.mdl"));
    setsize(self, STANDING_MINS, STANDING_MAXS);
    self.angles_x = self.angles_z = self.skin = 0;
    self.movetype = MOVETYPE_NOCLIP;
    self.classname = "hostage";
    self.reset = ResetHostage;
    self.next_place = hostages;
    hostages = self;
};

void() Nothing = {};

void() func_hostage_rescue = {
    if (self.model != "")
        MakeTrigger(Nothing);
    else
        setsize(self, '-1 -1 -0.5' * RESCUE_RANGE, '1 1 0.5' * RESCUE_RANGE);
    self.classname = "rescue_zone";
};

void() info_hostage_rescue = {
    func_hostage_rescue();
};

// A map with no zone has its hostages brought to where the Guards start.
float(entity e) IsRescued = {
    local entity zone = find(world, classname, "rescue_zone");
    if (!zone) {
        for (zone = defenders.starts; zone; zone = zone.next_place) {
            if (AreWithin(zone.origin, e.origin, RESCUE_RANGE))
                return TRUE;
        }
    }
    for (; zone; zone = find(zone, classname, "rescue_zone")) {
        if (Overlap(zone, e))
            return TRUE;
    }
    return FALSE;
};

// Of the places to which hostages are led, the nearest to `self`.
vector() RescuePlace = {
    local entity zone, nearest = world;
    for (zone = find(world, classname, "rescue_zone"); zone; zone = find(zone, classname, "rescue_zone")) {
        if (!nearest || vlen(Middle(zone) - self.origin) < vlen(Middle(nearest) - self.origin))
            nearest = zone;
    }
    return nearest ? nearest.plant_place : defenders.starts.origin;
};

// The last hostage in a Guard's line, or the world.
entity(entity guard) LastLedBy = {
    local entity e, last = world;
    for (e = hostages; e; e = e.next_place) {
        if (e.owner == guard && (!last || e.ready_time > last.ready_time))
            last = e;
    }
    return last;
};

// It is drawn along behind the one ahead, so it goes wherever its Guard can.
void() HostageFollows = {
    local entity guard = self.owner;
    if (!guard.alive) {
        self.owner = world;
        self.velocity = '0 0 0';
        self.frame = 0;
        tracebox(self.origin, self.mins, self.maxs, self.origin - '0 0 400', TRUE, self);
        // One that was cutting a corner waits where its Guard fell.
        setorigin(self, (trace_startsolid ? guard.oldorigin : trace_endpos));
        return;
    }
    if (IsRescued(guard) && round_phase == PHASE_LIVE) {
        self.owner = world;
        self.model = "";
        self.count = 0;
        self.velocity = '0 0 0';
        to_rescue -= 1;
        Pay(guard, RESCUE_REWARD);
        Chime("round/go.wav");
        Radio(guard, CALL_GO, "A hostage is out");
        if (to_rescue <= 0) {
            tally("rescues", 1);
            EndRound(DEFENDERS, "The hostages are out");
        }
        return;
    }
    if (self.enemy.owner != guard)
        self.enemy = guard;
    local vector way = self.enemy.origin + '0 0 1' * (self.enemy.mins_z + 36) - self.origin;
    local float slack = vlen(way) - HOSTAGE_GAP;
    self.velocity = normalize(way) * (max(slack, 0) * 8);
    if (fabs(way_z) > 1 && slack < 8)
        self.velocity_z = way_z * 3;
    self.angles_y = vectoyaw(way);
    self.frame = (slack > 3) ? 2 + (floor(time * 11) & 7) : 0;
    Schedule(HostageFollows, 0.1);
};

// A hostage that waits within a soldier's reach, if the soldier is a Guard.
entity(entity soldier) HostageAtHand = {
    local entity e;
    if (soldier.team != DEFENDERS || round_phase != PHASE_LIVE)
        return world;
    for (e = hostages; e; e = e.next_place) {
        if (e.count && !e.owner)
            if (AreWithin(e.origin, soldier.origin, HOSTAGE_REACH))
                return e;
    }
    return world;
};

void() TakeHostage = {
    local entity e = HostageAtHand(self);
    if (!e)
        return;
    e.enemy = LastLedBy(self);
    e.owner = self;
    e.ready_time = time;
    e.think = HostageFollows;
    e.nextthink = time + 0.1;
    if (e.frame == HOSTAGE_KNEELS)
        setorigin(e, e.rest_place);
    sound(e, CHAN_VOICE, SOUND_MESSAGE, 1, ATTN_NORM);
    MakeNoise(self, 900);
    Radio(self, CALL_FOLLOW, "I have a hostage");
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.alive && e.team == ATTACKERS)
            Radio(e, CALL_CONTACT, "They have a hostage");
    }
};
