// A soldier's body. A bot's is moved by the same buttons as the player's.

float SOLDIER_JUMP = 270, LADDER_KICK = 220;
// A landing any faster hurts, and one this fast kills.
float SAFE_FALL = 580, FATAL_FALL = 1024;
// Slower steps make no sound.
float QUIET_SPEED = 140, STRIDE = 84;
float FRAME_STAND = 0, FRAME_FIRE = 1, FRAME_RUN = 2, FRAME_CROUCH = 10, FRAME_CREEP = 11;
float FRAME_JUMP = 17, FRAME_WORK = 18, FRAME_RELOAD = 19;

.float falling, walked, was_using;
float SQUEEZE_SECONDS = 0.5;
.float squeeze_ends, has_parted;

.float steady;              // Whether it is walking quietly.

void() Equip;

// Puts a soldier into the level, with whatever it has.
void(vector place, vector facing) Embody = {
    self.alive = TRUE;
    self.flags = FL_CLIENT | (self.flags & FL_GODMODE);
    self.takedamage = DAMAGE_AIM;
    self.solid = SOLID_SLIDEBOX;
    self.movetype = MOVETYPE_WALK;
    self.die = SoldierDies;
    self.skin = self.team - 1;
    self.view_ofs = '0 0 28';
    self.velocity = self.punchangle = '0 0 0';
    self.recoil = self.sway = self.falling = self.work_began = self.hurt_time = 0;
    self.spotted_time = self.blind_ends = self.died_time = 0;
    self.angles = self.v_angle = facing;
    self.fixangle = self.human;
    self.oldorigin = place;
    setmodel(self, "progs/soldier.mdl");
    setsize(self, STANDING_MINS, STANDING_MAXS);
    setorigin(self, place);
};

void(entity place) Deploy = {
    Embody(place.origin, place.angles);
    self.health = 100;
    self.deployed_time = time;
    // What a survivor keeps is filled up.
    Give(self.sidearm ? self.sidearm : first_pistol);
    Give(self.primary);
    Equip();
};

// Lets `self` squeeze past a friend who is in the way, and any others, for a while.
void(entity friend) SqueezePast = {
    if (friend.alive && friend.team == self.team)
        self.squeeze_ends = friend.squeeze_ends = time + SQUEEZE_SECONDS;
};

// Takes the friends of one who squeezes out of the way of its move and its shots, or puts them back. It goes on
// squeezing for as long as it is inside any.
void(float solidity) PartFriends = {
    local entity e;
    self.has_parted = (solidity == SOLID_NOT);
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.alive && e.team == self.team && e != self) {
            e.solid = solidity;
            local vector off = e.origin - self.origin;
            if (fabs(off_x) >= 32 || fabs(off_y) >= 32 || fabs(off_z) >= 72)
                continue;
            SqueezePast(e);
            // Of two bots that go the same way, one drops back.
            if (self.skill && e.slot < self.slot && !solidity && e.velocity * self.velocity > 0)
                self.top_speed = min(self.top_speed, QUIET_SPEED);
        }
    }
};

void() Leap = {
    if (self.ladder != '0 0 0') {
        self.velocity = self.ladder * LADDER_KICK;
        self.teleport_time = time + 0.4;
    } else if (self.waterlevel >= 2) {
        self.velocity_z = SWIM_SPEED;
    } else if ((self.flags & FL_ONGROUND) && (self.flags & FL_JUMPRELEASED)) {
        self.flags -= FL_ONGROUND + FL_JUMPRELEASED;
        self.velocity_z = SOLDIER_JUMP;
    }
};

// Springs out of water at a bank that is low enough.
void() ClimbBank = {
    makevectors('0 1 0' * self.v_angle_y);
    local vector above = self.origin + '0 0 44';
    if (!IsClear(self.origin, self.origin + v_forward * 26) && IsClear(above, above + v_forward * 26))
        self.velocity_z = SOLDIER_JUMP;
};

void() BeforeMove = {
    // The engine moves only what has some top speed.
    if (round_phase < PHASE_LIVE || self.work_began) {
        self.top_speed = 0.001;
        if (time < self.squeeze_ends)
            PartFriends(SOLID_NOT);
        return;
    }
    self.top_speed = (self.scoped || self.steady) ? QUIET_SPEED - 15 : self.held.top_speed;
    if (time < self.squeeze_ends)
        PartFriends(SOLID_NOT);
    if (self.button2)
        Leap();
    else
        self.flags |= FL_JUMPRELEASED;
    if (self.waterlevel == 2)
        if (self.wish_move_x > 0)
            ClimbBank();
};

void() Footstep = {
    local string name;
    name = "player/step1.wav";
    if (self.waterlevel)
        name = "player/wade.wav";
    else if (self.ladder != '0 0 0')
        name = "player/rung.wav";
    else if (random() < 0.5)
        name = "player/step2.wav";
    sound(self, CHAN_AUTO, name, (self.human ? 0.3 : 0.8), 1.2);
    MakeNoise(self, 550);
};

void() Land = {
    if (self.falling > 300)
        Footstep();
    if (self.falling > SAFE_FALL && !self.waterlevel)
        Wound(self, self, world, 100 * (self.falling - SAFE_FALL) / (FATAL_FALL - SAFE_FALL), FALSE);
    self.falling = 0;
};

void(float pace, float stands) Animate = {
    if (!self.fixangle)
        self.angles_y = self.v_angle_y;
    if (self.crouched)
        self.frame = self.work_began ? FRAME_WORK : (pace > 10) ? FRAME_CREEP + mod(floor(self.walked / 10), 6) : FRAME_CROUCH;
    else if (!stands)
        self.frame = FRAME_JUMP;
    else if (pace > 10)
        self.frame = FRAME_RUN + (floor(self.walked * (4 / STRIDE)) & 7);
    else if (self.reload_ends)
        self.frame = FRAME_RELOAD;
    else
        self.frame = (time < self.shot_time + 0.1) ? FRAME_FIRE : FRAME_STAND;
};

// Takes a hostage along, and opens the door or presses the button in front.
void() UseWhatIsAhead = {
    makevectors(self.v_angle);
    traceline(Eye(self), Eye(self) + v_forward * 72, TRUE, self);
    local entity thing = trace_ent;
    TakeHostage();
    activator = self;
    if (thing.classname == "func_button" || (thing.leader && thing.targetname == ""))
        RunAs(thing, thing.use);
};

void(entity belt) RideBelt = {
    tracebox(self.origin, self.mins, self.maxs, self.origin + belt.movedir * (belt.belt_speed * frametime), FALSE, self);
    setorigin(self, trace_endpos);
};

void() AfterMove = {
    local float stands = self.flags & FL_ONGROUND, pace = vlen(self.velocity);
    if (stands || self.ladder != '0 0 0') {
        if (self.falling)
            Land();
        if (self.groundentity.belt_speed)
            if (stands)
                RideBelt(self.groundentity);
        if (pace) {
            local float steps = floor(self.walked / STRIDE);
            self.walked += pace * frametime;
            if (pace > QUIET_SPEED && self.walked >= (steps + 1) * STRIDE)
                Footstep();
        }
    } else {
        self.falling = 0 - self.velocity_z;
    }
    if (self.waterlevel)
        if (self.watertype != CONTENT_WATER && self.watertype != CONTENT_SKY && time > self.hurt_time + 0.5)
            Wound(self, self, world, ((self.watertype == CONTENT_LAVA) ? 25 : 5), FALSE);
    if (!self.alive)
        return;
    if (self.button1 || self.work_began) {
        WorkOnBomb();
        if (!self.was_using)
            UseWhatIsAhead();
    }
    self.was_using = self.button1;
    HandleWeapon();
    Animate(pace, stands);
};
