// The brush entities of GoldSrc maps. Sliding doors, buttons, lifts and walls are in common/movers.qc.

float SWINGS_BACKWARDS = 2, SWINGS_ONE_WAY = 16, ABOUT_X = 64, ABOUT_Y = 128;
float BREAKS_ONLY_BY_TRIGGER = 1, FAN_STARTS_ON = 1, WALL_STARTS_OFF = 1;
float MATERIAL_GLASS = 0, MATERIAL_UNBREAKABLE = 7;
float BELT_ONLY_SEEN = 1, BELT_NOT_SOLID = 2;
float BUTTON_REACH = 256, LEAN_SECONDS = 1;

.float distance, material;
.string shape;              // The model that is hidden while it is broken or switched off.
.vector swing;
.float lean_began, lean_time;   // When a soldier first and last pushed at an open door.

void() func_illusionary = {
    self.angles = '0 0 0';
    self.skin = 0;
    setmodel(self, self.model);
};

// The engine takes an entity that is not solid for the contents in its `skin`.
void() func_water = {
    self.angles = '0 0 0';
    self.skin = (self.skin < CONTENT_EMPTY) ? self.skin : CONTENT_WATER;
    setmodel(self, self.model);
};

void() func_ladder = {
    self.angles = '0 0 0';
    self.skin = CONTENT_LADDER;
    setmodel(self, self.model);
    self.model = "";
};

void(float is_there) ShowBrush = {
    self.solid = is_there ? SOLID_BSP : SOLID_NOT;
    self.model = is_there ? self.shape : "";
    setorigin(self, self.origin);
};

void() ToggleWall = {
    ShowBrush(!self.solid);
};

void() ResetToggledWall = {
    ShowBrush(!(self.spawnflags & WALL_STARTS_OFF));
};

void() func_wall_toggle = {
    func_wall();
    self.shape = self.model;
    self.use = ToggleWall;
    self.reset = ResetToggledWall;
    self.reset();
};

void() Shatter = {
    if (!self.solid)
        return;
    local float is_glass = self.material == MATERIAL_GLASS, piece;
    sound(self, CHAN_BODY, (is_glass ? "debris/glass.wav" : "debris/wood.wav"), 1, ATTN_NORM);
    for (piece = 0; piece < 6; piece += 1)
        particle(self.absmin + self.size * random(), '0 0 0', (is_glass ? 8 : 20), 16);
    self.takedamage = DAMAGE_NO;
    ShowBrush(FALSE);
    FireTargets(activator);
};

void() Mend = {
    self.health = self.max_health;
    if (!(self.spawnflags & BREAKS_ONLY_BY_TRIGGER) && self.material != MATERIAL_UNBREAKABLE)
        self.takedamage = DAMAGE_YES;
    ShowBrush(TRUE);
};

void() func_breakable = {
    func_wall();
    self.shape = self.model;
    self.max_health = max(self.health, 1);
    self.use = self.die = Shatter;
    self.reset = Mend;
    Mend();
};

void() func_pushable = { func_wall(); };
void() func_pendulum = { func_illusionary(); };

void() ReverseBelt = {
    self.belt_speed *= -1;
};

void() func_conveyor = {
    TakeDirection();
    if (self.spawnflags & BELT_NOT_SOLID)
        func_illusionary();
    else
        func_wall();
    self.belt_speed = Default(self.speed, 100) * !(self.spawnflags & BELT_ONLY_SEEN);
    self.use = ReverseBelt;
};

// The angles that turn about the axis that the flags name.
vector(float x_flag, float y_flag) TurningAxis = {
    local vector axis;
    axis = '0 1 0';
    if (self.spawnflags & x_flag)
        axis = '0 0 1';
    if (self.spawnflags & y_flag)
        axis = '1 0 0';
    return (self.spawnflags & SWINGS_BACKWARDS) ? axis * -1 : axis;
};

void(vector facing, void() then) SwingTo;

void() SwingShuts = {
    self.phase = RETURNING;
    SwingTo(self.rest_place, MoverRests);
};

void() SwingWaits = {
    self.phase = AWAY;
    if (self.wait >= 0)
        Schedule(SwingShuts, self.wait);
};

void() FinishSwing = {
    self.angles = self.destination;
    self.avelocity = '0 0 0';
    setorigin(self, self.origin);
    sound(self, CHAN_VOICE, SOUND_STOP, 1, ATTN_NORM);
    self.arrive();
};

void(vector facing, void() then) SwingTo = {
    local float seconds = max(vlen(facing - self.angles) / self.speed, 0.05);
    self.destination = facing;
    self.arrive = then;
    self.avelocity = (facing - self.angles) * (1 / seconds);
    sound(self, CHAN_VOICE, SOUND_DOOR, 1, ATTN_NORM);
    Schedule(FinishSwing, seconds);
};

// A door swings away from whoever opens it, unless it goes only one way.
void() SwingOpens = {
    if (self.phase == AWAY) {
        if (self.spawnflags & DOOR_TOGGLES && self.targetname != "")
            SwingShuts();
        else
            SwingWaits();
    }
    if (self.phase == AWAY || self.phase == LEAVING)
        return;
    if (self.phase == AT_REST) {
        local vector leaf = Middle(self) - self.origin, opener = activator.origin - self.origin;
        local float towards = (leaf_x * opener_y - leaf_y * opener_x) * self.swing_y > 0;
        self.away_place = self.rest_place + self.swing * ((towards && !(self.spawnflags & SWINGS_ONE_WAY)) ? -1 : 1);
        FireTargets(activator);
    }
    self.phase = LEAVING;
    SwingTo(self.away_place, SwingWaits);
};

// Makes the door that is its `goalentity` solid again, once nobody is in that.
void() FirmUp = {
    local entity e, door = self.goalentity;
    door.solid = SOLID_BSP;
    setorigin(door, door.origin);
    for (e = soldiers; e && door.solid; e = e.next_soldier) {
        tracebox(e.origin, e.mins, e.maxs, e.origin, TRUE, e);
        if (e.alive && trace_startsolid)
            door.solid = SOLID_NOT;
    }
    setorigin(door, door.origin);
    if (door.solid)
        remove(self);
    else
        Schedule(FirmUp, 0.3);
};

// An open door may stand across a passage, so it gives way to whoever goes on pushing at it.
void() LeafTouch = {
    if (!other.alive || self.phase == AT_REST)
        return;
    if (time > other.lean_time + 2)
        other.lean_began = time;
    other.lean_time = time;
    if (time < other.lean_began + LEAN_SECONDS || !self.solid)
        return;
    local entity timer = spawn();
    timer.goalentity = self;
    timer.think = FirmUp;
    timer.nextthink = time + LEAN_SECONDS;
    self.solid = SOLID_NOT;
};

// One that is opening waits for the way to clear.
void() SwingBlocked = {
    if (self.phase == RETURNING)
        SwingOpens();
};

void() func_door_rotating = {
    self.angles = '0 0 0';
    MakePusher();
    self.speed = Default(self.speed, 100);
    self.wait = Default(self.wait, 3);
    self.swing = TurningAxis(ABOUT_X, ABOUT_Y) * Default(self.distance, 90);
    if (self.spawnflags & DOOR_STARTS_OPEN) {
        self.rest_place = self.angles = self.swing;
        self.swing = self.swing * -1;
        self.spawnflags |= SWINGS_ONE_WAY;
    }
    self.leader = self;
    self.use = SwingOpens;
    self.blocked = SwingBlocked;
    self.touch = LeafTouch;
    if (self.targetname == "")
        AddSensor(self.absmin - '40 40 0', self.absmax + '40 40 0');
    setorigin(self, self.origin);
};

void() KeepTurning = {
    self.angles_x = Wrap(self.angles_x);
    self.angles_y = Wrap(self.angles_y);
    self.angles_z = Wrap(self.angles_z);
    Schedule(KeepTurning, 10);
};

void() SwitchFan = {
    self.avelocity = (self.avelocity == '0 0 0') ? self.swing : '0 0 0';
};

void() func_rotating = {
    func_wall();
    self.swing = TurningAxis(4, 8) * Default(self.speed, 100);
    self.use = SwitchFan;
    if (self.spawnflags & FAN_STARTS_ON)
        SwitchFan();
    KeepTurning();
};

// A train runs from one path_corner to the next. One with a name waits to be used.
void() TrainLeaves;

void() TrainWaits = {
    if (self.goalentity.wait >= 0)
        Schedule(TrainLeaves, self.goalentity.wait + 0.01);
};

vector(entity corner) TrainPlaceAt = {
    return corner.origin - (self.mins + self.maxs) * 0.5;
};

void() TrainLeaves = {
    local entity corner = find(world, targetname, self.goalentity.target);
    if (!corner || self.goalentity.target == "")
        return;
    self.goalentity = corner;
    SlideTo(TrainPlaceAt(corner), TrainWaits);
};

void() TrainStarts = {
    self.goalentity = find(world, targetname, self.target);
    if (!self.goalentity || self.target == "")
        return;
    setorigin(self, TrainPlaceAt(self.goalentity));
    if (self.targetname == "")
        TrainLeaves();
};

void() func_train = {
    func_wall();
    self.speed = Default(self.speed, 100);
    self.use = TrainLeaves;
    Schedule(TrainStarts, 0.05);
};

// Shuts a door, or lets a button out, for a new round.
void() ResetDoor = {
    if (self.phase != AT_REST)
        sound(self, CHAN_VOICE, SOUND_STOP, 0, ATTN_NORM);
    self.velocity = self.avelocity = '0 0 0';
    self.nextthink = 0;
    if (self.swing != '0 0 0')
        self.angles = self.rest_place;
    setorigin(self, (self.swing != '0 0 0') ? self.origin : self.rest_place);
    MoverRests();
};

// Whether a door opens for whoever comes up to it: by itself, by a trigger, or by a button beside it.
float(entity door) OpensToAll = {
    if (door.targetname == "")
        return !door.max_health;
    local entity e;
    for (e = find(world, target, door.targetname); e; e = find(e, target, door.targetname)) {
        local entity cause = CauseBehind(e);
        if (cause.classname == "trigger_multiple" || cause.classname == "trigger_once")
            return TRUE;
        if (cause.classname == "func_button" && AreWithin(Middle(cause), Middle(door), BUTTON_REACH))
            return TRUE;
    }
    return FALSE;
};

// Has a door open for whoever comes near, and shut again by itself. Its map may have wanted more, such
// as a key or a script, which a match does not have.
void() OpenToAll = {
    if (self.spawnflags & DOOR_TOGGLES) {
        self.spawnflags -= DOOR_TOGGLES;
        self.wait = 3;
    }
    if (self.targetname != "" || self.leader.targetname != "")
        AddSensor(self.absmin - '48 48 0', self.absmax + '48 48 0');
};

// Whether a brush lies across a ladder.
float(entity e) IsHatch = {
    local entity climb;
    for (climb = find(world, classname, "func_ladder"); climb; climb = find(climb, classname, "func_ladder")) {
        if (Overlap(climb, e) && e.size_z < 24)
            return TRUE;
    }
    return FALSE;
};

// Tells the bots which brushes are no walls: thin ones, that open or break.
void(entity e) JudgeBrush = {
    if (e.leader || e.classname == "func_button")
        e.reset = ResetDoor;
    if (e.use == LiftUse)
        ChartLift(e);
    else if (e.use == DoorUse)
        ChartDoorLift(e);
    local float breaks = (e.takedamage && e.shape != "" && e.health <= 200);
    if (breaks ? IsHatch(e) : FALSE)
        e.nav_role = NAV_OPENS;
    // A thick door that goes up or down may be a lift.
    local float is_gate = (e.leader && !e.movedir_z && e.size_z >= 48);
    if ((min(e.size_x, e.size_y) > 36 && !is_gate) || e.size_z < 24)
        return;
    if (e.leader ? OpensToAll(e) : breaks)
        e.nav_role = NAV_OPENS;
    if (e.leader && e.nav_role)
        RunAs(e, OpenToAll);
};
