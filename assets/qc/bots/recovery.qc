// Getting a bot out of whatever holds it up.

// A bot that means to move is stuck if it stays this near to one place for this long.
float STUCK_RANGE = 56, STUCK_SECONDS = 10;
// One that has got no nearer to its goal for so long treads with care, and then blames the step.
float WARY_SECONDS = 0.9, FAILURE_SECONDS = 3.5;
// It gives a goal up after so many such steps.
float MOST_FAILURES = 3;

.vector goal;
.vector anchor;             // Where it last got to.
.float anchor_time;
.vector dodge;              // The way that it goes until `dodge_ends`, whatever its route says.
.float dodge_ends, dodge_jumps, dodge_crouches;
.float least_left;          // The least that has been left of its route, or 0 if that is yet to be measured.
.vector furthest;           // Where its feet were then.
.float progress_time, care_ends, failures;

// Notes that the bot is where it wants to be, for now.
void() StayPut = {
    self.anchor = self.origin;
    self.anchor_time = time;
};

// The seconds for which it has got nowhere.
float() Delay = {
    if (vlen(self.origin - self.anchor) > STUCK_RANGE)
        StayPut();
    if (time - self.anchor_time < STUCK_SECONDS)
        return time - self.anchor_time;
    tally("stuck_bots", 1);
    dprint(strcat(self.netname, " is stuck at ", vtos(self.origin), ", on the way to ", vtos(self.goal), ".\n"));
    StayPut();
    return 0;
};

// The longest of a few level views.
float() OpenYaw = {
    local float tries, longest, best;
    longest = -1;
    for (tries = 0; tries < 4; tries += 1) {
        local float yaw = Between(-180, 180);
        makevectors('0 1 0' * yaw);
        traceline(Eye(self), Eye(self) + v_forward * 1500, TRUE, self);
        if (trace_fraction > longest) {
            longest = trace_fraction;
            best = yaw;
        }
    }
    return best;
};

// Edges along a wall that the bot meets nearly head on, which is how it finds a gap that is hardly wider than
// itself. Says whether it is doing so.
float(vector ahead) FeelAlongWall = {
    tracebox(self.origin, self.mins, self.maxs, self.origin + ahead * 4, TRUE, self);
    local vector along = ahead - trace_plane_normal * (ahead * trace_plane_normal);
    along_z = 0;
    if (trace_fraction == 1 || trace_startsolid || along * along < 0.0001)
        return FALSE;
    self.heading = normalize(normalize(along) + ahead) * 170;
    self.homing_pace = 0;
    return TRUE;
};

vector() Feet = {
    return self.origin + '0 0 1' * self.mins_z;
};

// Notices a bot that gets no further along its route, however much it runs, jumps or falls. All bots
// then shun the step from the furthest that it got.
void() MindProgress = {
    local float left = nav_left(self.slot);
    if (!self.least_left || left < self.least_left) {
        self.least_left = left;
        self.furthest = Feet();
        self.progress_time = time;
    } else if (time > self.progress_time + FAILURE_SECONDS) {
        nav_shun(self.slot, self.furthest);
        self.least_left = 0;
        self.failures += 1;
    } else if (time > self.progress_time + WARY_SECONDS) {
        self.care_ends = time + 3;
    }
};

void(vector towards, float seconds) Dodge = {
    self.dodge = towards;
    self.dodge_z = 0;
    self.dodge_ends = time + seconds;
    self.dodge_jumps = self.dodge_crouches = FALSE;
};

// Looks all round for a way out of a nook, on foot, crouched or with a jump, and takes one of the longest.
void() BreakOut = {
    local float jumps, step, best, first = Between(0, 45);
    local vector low = Feet() + '0 0 18', from, end;
    best = -1;
    for (jumps = FALSE; jumps <= TRUE; jumps += 1) {
        tracebox(low, CROUCHING_MINS, CROUCHING_MAXS, low + '0 0 1' * (jumps ? 60 : 18), TRUE, self);
        from = trace_endpos;
        for (step = 0; step < 8; step += 1) {
            makevectors('0 1 0' * (first + step * 45));
            tracebox(from, CROUCHING_MINS, CROUCHING_MAXS, from + v_forward * 128, TRUE, self);
            end = trace_endpos;
            local float worth = trace_fraction * Between(0.5, 1) * (1 - jumps * 0.3);
            if (worth <= best)
                continue;
            // A long drop is the last resort.
            tracebox(end, CROUCHING_MINS, CROUCHING_MAXS, end - '0 0 200', TRUE, self);
            if (trace_fraction == 1)
                worth *= 0.2;
            if (worth <= best)
                continue;
            best = worth;
            tracebox(from + '0 0 18', STANDING_MINS, STANDING_MAXS, end + '0 0 18', TRUE, self);
            local float is_low = ((trace_startsolid || trace_fraction < 0.9) && !jumps);
            Dodge(v_forward, ((is_low || jumps || self.waterlevel >= 2) ? 1.2 : 0.6));
            self.dodge_jumps = jumps;
            self.dodge_crouches = is_low;
        }
    }
};

void() KeepDodging = {
    if (time >= self.dodge_ends)
        return;
    self.heading = normalize(self.dodge) * 300;
    self.homing_pace = 0;
    if (self.dodge_jumps) {
        self.button2 = (self.waterlevel >= 2 || (self.flags & FL_JUMPRELEASED));
        self.button3 = (!(self.flags & FL_ONGROUND) && self.waterlevel < 2);
        self.gaze = '0 1 0' * vectoyaw(self.dodge);
    } else if (self.dodge_crouches) {
        self.button3 = TRUE;
    }
};

// Squeezes past the friends who are up against it on any side, or on a ladder, and turns on such an enemy.
void() Jostle = {
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        local vector off = e.origin - self.origin;
        if (!e.alive || e == self || fabs(off_x) > 44 || fabs(off_y) > 44 || fabs(off_z) > 84)
            continue;
        SqueezePast(e);
        if (e.team != self.team) {
            self.gaze = Facing(off);
            self.progress_time = time;
        }
    }
};

// Shoots what can be broken, and steps round anything else, with a jump if that has not helped.
void(vector ahead, float held_up) GetPast = {
    // A friend who is being squeezed past may hide what else is in the way.
    tracebox(self.origin, self.mins + '0 0 18', self.maxs, self.origin + ahead * 28, time < self.squeeze_ends, self);
    local entity obstacle = trace_ent;
    // A ladder may end at a grate.
    if (self.way == WAY_LADDER && !obstacle.takedamage) {
        tracebox(self.origin, self.mins, self.maxs, self.origin + '0 0 1' * bound(-24, self.nav_target_z - self.origin_z, 24), TRUE, self);
        obstacle = trace_ent;
    }
    local float breaks = (obstacle.takedamage && !obstacle.alive);
    if (breaks) {
        self.gaze = Facing(Middle(obstacle) - Eye(self));
        self.button0 = !self.button0;
    }
    // An open door gives way.
    if (held_up < 4 && (breaks || obstacle.phase == LEAVING || (obstacle.touch == LeafTouch && obstacle.phase))) {
        self.progress_time = time;
        if (!breaks && held_up >= 1)
            FeelAlongWall(ahead);
        return;
    }
    if (!obstacle.alive && held_up < 1)
        return;
    // When nothing has helped, it backs well away and comes at it afresh.
    if (held_up > 4) {
        BreakOut();
        return;
    }
    // A step with a sloping side cannot be walked up.
    if (!obstacle.alive && self.way == WAY_WALK && self.nav_target_z > self.origin_z + 4 && fabs(held_up - 2) < 1) {
        self.button2 = (self.flags & FL_JUMPRELEASED) != 0;
        return;
    }
    if (!obstacle.alive && held_up < 2.5)
        if (self.way == WAY_LADDER || FeelAlongWall(ahead) || trace_fraction == 1)
            return;
    local vector right;
    right = '0 0 0';
    right_x = ahead_y;
    right_y = 0 - ahead_x;
    if (held_up < 1) {
        // Those who meet both keep to their right, unless the other is already on that side.
        Dodge(right * (((obstacle.origin - self.origin) * right > 6) ? -1 : 1) + ahead * 0.4, 0.15);
        return;
    }
    Dodge(right * ((random() < 0.5) ? 1 : -1) + ahead * Between(-held_up * 0.4, 0.5), Between(0.15, 0.2 + held_up * 0.1));
    self.button2 = random() < 0.3;
};
