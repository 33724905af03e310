// Brushes that slide between two places: doors, buttons and lifts.

float AT_REST = 0, LEAVING = 1, AWAY = 2, RETURNING = 3;
float DOOR_STARTS_OPEN = 1, DOOR_ALONE = 4, DOOR_TOGGLES = 32;

.float phase;
.vector rest_place, away_place, destination;
.void() arrive;
.entity leader;         // Doors that touch share a leader and open together.

void() MakePusher = {
    self.solid = SOLID_BSP;
    self.movetype = MOVETYPE_PUSH;
    setmodel(self, self.model);
};

void() FinishSlide = {
    setorigin(self, self.destination);
    self.velocity = '0 0 0';
    if (self.noise != "")
        sound(self, CHAN_VOICE, SOUND_STOP, 1, ATTN_NORM);
    self.arrive();
};

// Slides at `speed`, playing the loop `noise` if there is one, and then runs `then`.
void(vector place, void() then) SlideTo = {
    local float seconds = vlen(place - self.origin) / self.speed;
    if (seconds < 0.05)
        seconds = 0.05;
    self.destination = place;
    self.arrive = then;
    self.velocity = (place - self.origin) * (1 / seconds);
    if (self.noise != "")
        sound(self, CHAN_VOICE, self.noise, 1, ATTN_NORM);
    Schedule(FinishSlide, seconds);
};

void() MoverRests = {
    self.phase = AT_REST;
    self.frame = 0;
    if (self.max_health) {
        self.health = self.max_health;
        self.takedamage = DAMAGE_YES;
    }
};

void() MoverReturn = {
    self.phase = RETURNING;
    SlideTo(self.rest_place, MoverRests);
};

// A negative `wait` stays away for good.
void() MoverWaits = {
    self.phase = AWAY;
    if (self.wait >= 0)
        Schedule(MoverReturn, self.wait);
};

// Sends the mover away from its rest, or keeps it away for longer.
void() MoverLeave = {
    if (self.phase == AWAY) {
        MoverWaits();
    } else if (self.phase != LEAVING) {
        self.phase = LEAVING;
        SlideTo(self.away_place, MoverWaits);
    }
};

void() MoverBlocked = {
    Damage(other, self, self.dmg);
    if (self.phase == RETURNING)
        MoverLeave();
    else if (self.wait >= 0)
        MoverReturn();
};

// Makes a mover that slides its own length, less `lip`, along its angle. One with health is
// set off by a shot.
void(void() action, float usual_speed, float usual_wait, float usual_lip) MakeSlider = {
    TakeDirection();
    MakePusher();
    self.speed = Default(self.speed, usual_speed);
    self.wait = Default(self.wait, usual_wait);
    local float travel = fabs(self.movedir * self.size) - Default(self.lip, usual_lip);
    self.rest_place = self.origin;
    self.away_place = self.origin + self.movedir * travel;
    self.use = self.die = action;
    self.max_health = self.health;
    MoverRests();
};

void() SensorTouch = {
    if (!IsLivingPlayer(other))
        return;
    activator = other;
    RunAs(self.owner, self.owner.use);
};

// Makes a box that uses this entity while a player is in it.
void(vector low, vector high) AddSensor = {
    local entity sensor = spawn();
    sensor.owner = self;
    sensor.solid = SOLID_TRIGGER;
    sensor.touch = SensorTouch;
    setsize(sensor, low, high);
};

void() DoorLeafUse = {
    local float was = self.phase;
    if ((self.spawnflags & DOOR_TOGGLES) && (was == LEAVING || was == AWAY)) {
        MoverReturn();
        return;
    }
    MoverLeave();
    if (was == AT_REST)
        FireTargets(activator);
};

void() DoorUse = {
    local entity door, cause = activator;
    for (door = find(world, classname, "func_door"); door; door = find(door, classname, "func_door")) {
        activator = cause;
        if (door.leader == self.leader)
            RunAs(door, DoorLeafUse);
    }
};

// A shut door tells whoever bumps into it why.
void() DoorTouch = {
    if (!IsLivingPlayer(other) || self.phase != AT_REST || time < self.ready_time)
        return;
    self.ready_time = time + 2;
    centerprint(other, self.noise1);
    sound(other, CHAN_VOICE, SOUND_MESSAGE, 1, ATTN_NORM);
};

float(entity a, entity b) BoxesMeet = {
    local vector gap = (a.mins + a.maxs - b.mins - b.maxs) * 0.5;
    local vector reach = (a.size + b.size) * 0.5;
    return fabs(gap_x) <= reach_x && fabs(gap_y) <= reach_y && fabs(gap_z) <= reach_z;
};

entity() FindLeader = {
    local entity door = find(world, classname, "func_door");
    for (; door != self; door = find(door, classname, "func_door")) {
        if (!((door.spawnflags | self.spawnflags) & DOOR_ALONE) && BoxesMeet(door, self))
            return door.leader;
    }
    return self;
};

void() func_door = {
    MakeSlider(DoorUse, 100, 3, 8);
    self.noise = SOUND_DOOR;
    self.dmg = Default(self.dmg, 2);
    self.blocked = MoverBlocked;
    self.leader = FindLeader();
    local vector built_at = self.origin;
    if (self.spawnflags & DOOR_TOGGLES)
        self.wait = -1;
    if (self.spawnflags & DOOR_STARTS_OPEN) {
        setorigin(self, self.away_place);
        self.away_place = self.rest_place;
        self.rest_place = self.origin;
    }
    if (self.message != "") {
        self.noise1 = self.message;
        self.message = "";
        self.touch = DoorTouch;
    }
    if (self.targetname == "" && self.leader.targetname == "" && !self.health)
        AddSensor(built_at + self.mins - '60 60 8', built_at + self.maxs + '60 60 8');
};

void() ButtonUse = {
    if (self.phase != AT_REST)
        return;
    sound(self, CHAN_BODY, SOUND_BUTTON, 1, ATTN_NORM);
    self.frame = 1;     // Shows the `+a` texture.
    MoverLeave();
    FireTargets(activator);
};

void() ButtonTouch = {
    if (!IsLivingPlayer(other))
        return;
    activator = other;
    ButtonUse();
};

void() func_button = {
    MakeSlider(ButtonUse, 40, 1, 4);
    if (!self.health)
        self.touch = ButtonTouch;
};

// A lift that is on its way down finishes the trip.
void() LiftUse = {
    if (self.phase != RETURNING)
        MoverLeave();
};

void() LiftRelease = {
    self.use = LiftUse;
    MoverReturn();
};

// A lift is built at the top of its travel. One with a name stays there until it is used.
void() func_plat = {
    self.angles = '0 0 0';
    MakePusher();
    self.noise = SOUND_LIFT;
    self.speed = Default(self.speed, 150);
    self.wait = Default(self.wait, 2);
    self.dmg = Default(self.dmg, 1);
    self.height = Default(self.height, self.size_z - 8);
    self.blocked = MoverBlocked;
    self.away_place = self.origin;
    self.rest_place = self.origin - '0 0 1' * self.height;

    // The sensor keeps clear of the edges, so that the lift waits until a player is aboard.
    local vector margin = self.size * 0.25;
    local vector low = self.mins + margin, high = self.maxs - margin;
    high_z = self.maxs_z + 8;
    low_z = self.maxs_z - self.height;
    AddSensor(low, high);
    if (self.targetname != "") {
        self.use = LiftRelease;
    } else {
        self.use = LiftUse;
        setorigin(self, self.rest_place);
    }
};

void() WallUse = {
    self.frame = 1 - self.frame;
};

void() func_wall = {
    self.angles = '0 0 0';
    MakePusher();
    self.use = WallUse;
};

// A waypoint, whose target is the next one.
void() path_corner = {};
