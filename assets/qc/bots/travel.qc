// Getting a bot to its goal, and out of whatever holds it up.

// A bot that means to move is stuck if it stays this near to one place for this long.
float STUCK_RANGE = 56, STUCK_SECONDS = 10;

.vector goal;
.float rest_ends;           // When it moves on from its post, or 0 if it has not got there.
.float taste;               // Picks one of the routes there.
.float way;                 // What nav_next last said.
.vector heading;            // The way that it wants to walk, as long as the speed.
.vector gaze;               // The angles that it wants to look along.
.vector anchor, trail;      // Where it last got to, and was before that.
.float anchor_time, dodge_ends, avoided_time, asked_time;
.vector dodge;

// Notes that the bot is where it wants to be, for now.
void() StayPut = {
    self.anchor = self.origin;
    self.anchor_time = time;
};

// The seconds for which it has got nowhere.
float() Delay = {
    if (vlen(self.origin - self.anchor) > STUCK_RANGE) {
        self.trail = self.anchor;
        StayPut();
    }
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
    return TRUE;
};

// Shoots what can be broken, and steps round anything else, with a jump if that has not helped.
void(vector ahead, float held_up) GetPast = {
    tracebox(self.origin, self.mins + '0 0 18', self.maxs, self.origin + ahead * 28, FALSE, self);
    local entity obstacle = trace_ent;
    // A ladder may end at a grate.
    if (self.way == WAY_LADDER && !obstacle.takedamage) {
        tracebox(self.origin, self.mins, self.maxs, self.origin + '0 0 1' * bound(-24, self.nav_target_z - self.origin_z, 24), TRUE, self);
        obstacle = trace_ent;
    }
    if (obstacle.takedamage && !obstacle.alive) {
        self.gaze = Facing(Middle(obstacle) - Eye(self));
        self.button0 = !self.button0;
        if (held_up < 4)
            return;
    }
    if (obstacle.alive && obstacle.team == self.team && (held_up > 0.7 || time < self.squeeze_ends)) {
        if (held_up > 0.7)
            SqueezePast(obstacle);
        // The friend may hide what else is in the way.
        tracebox(self.origin, self.mins + '0 0 18', self.maxs, self.origin + ahead * 28, TRUE, self);
        obstacle = trace_ent;
    }
    if (!obstacle.alive && held_up < 1)
        return;
    // A step with a sloping side cannot be walked up.
    if (!obstacle.alive && self.way == WAY_WALK && self.nav_target_z > self.origin_z + 4 && fabs(held_up - 2) < 1) {
        self.button2 = (self.flags & FL_JUMPRELEASED) != 0;
        return;
    }
    // It takes turns at feeling its way and at trying its luck.
    if (!obstacle.alive && self.way != WAY_LADDER && (held_up < 2.5 || fabs(held_up - 4.5) < 1))
        if (FeelAlongWall(ahead) || (self.way == WAY_CROUCH && trace_fraction == 1))
            return;
    // An open door gives way.
    if (obstacle.touch == LeafTouch && obstacle.phase && held_up < 3)
        return;
    local vector right;
    right = '0 0 0';
    right_x = ahead_y;
    right_y = 0 - ahead_x;
    if (held_up < 1) {
        // Those who meet both keep to their right, unless the other is already on that side.
        self.dodge = right * (((obstacle.origin - self.origin) * right > 6) ? -1 : 1) + ahead * 0.4;
        self.dodge_ends = time + 0.15;
        return;
    }
    self.dodge = right * ((random() < 0.5) ? 1 : -1) + ahead * Between(-held_up * 0.4, 0.5);
    self.dodge_ends = time + Between(0.15, 0.2 + held_up * 0.1);
    self.button2 = random() < 0.3;
    // When that has long been no help, it backs well away and comes at it afresh.
    if (held_up > 4.5) {
        makevectors('0 1 0' * OpenYaw());
        self.dodge = v_forward;
        self.dodge_ends = time + 0.6;
    }
    // In the end it goes back the way it came, and tries another route or another post.
    if (held_up > 6.5) {
        if (random() < 0.5)
            self.dodge = self.trail - self.origin;
        self.dodge_z = 0;
        self.dodge_ends = time + 1;
        self.taste = 1 + Below(30000);
        self.rest_ends = time;
    }
    self.asked_time = 0;
    if (held_up > 2 && time > self.avoided_time + 1.5 && !obstacle.alive) {
        self.avoided_time = time;
        nav_avoid(self.slot);
    }
};

// Whether a place is over or under a lift, or within a margin of that.
float(vector place, entity lift, float margin) IsInShaft = {
    local vector off = place - Middle(lift);
    return fabs(off_x) < lift.size_x / 2 + margin && fabs(off_y) < lift.size_y / 2 + margin;
};

// Rides a lift that is under way and steps off at its top, or waits clear of it. Says whether the bot is doing either.
float(entity lift) MindLift = {
    local vector off = Middle(lift) - self.origin;
    if (!lift.phase || fabs(off_z) > lift.height + 128)
        return FALSE;
    if (self.groundentity == lift && lift.goalentity) {
        if (lift.phase == AWAY)
            off = lift.goalentity.origin - self.origin;
    } else if (self.groundentity != lift && IsInShaft(self.nav_target, lift, 16) && IsInShaft(self.origin, lift, 96)) {
        off = off * (0 - IsInShaft(self.origin, lift, 40));
    } else {
        return FALSE;
    }
    off_z = 0;
    self.heading = normalize(off) * min(vlen(off) * 4, 200);
    // A lift that someone keeps at its top does hold the bot up.
    if (lift.phase != AWAY)
        StayPut();
    return Delay() < lift.wait + 2;
};

// Sets `heading` and the buttons for the next stretch, and says whether the bot is at its goal.
float() Travel = {
    // A jump, a fall or a climb is seen through before the next is thought of.
    local float is_settled = ((self.flags & FL_ONGROUND) || self.waterlevel >= 2);
    if (is_settled || self.way <= WAY_ARRIVED || time > self.asked_time + ((self.ladder != '0 0 0') ? 5 : 1)) {
        self.way = nav_next(self.slot, self.goal, self.taste);
        self.asked_time = time;
    }
    local entity lift;
    for (lift = lifts; lift; lift = lift.next_place) {
        if (MindLift(lift))
            return FALSE;
    }
    local vector ahead = self.nav_target - self.origin;
    local float rise = ahead_z + (self.crouched ? -18 : 0);
    ahead_z = 0;
    // Another may be standing on the very spot.
    if (self.way == WAY_ARRIVED || vlen(self.goal - self.origin) < STUCK_RANGE) {
        StayPut();
        return TRUE;
    }
    // It has fallen off the chart, or has a goal that is cut off. Its errand will choose another.
    if (self.way == WAY_NONE) {
        if (time > self.dodge_ends) {
            makevectors('0 1 0' * OpenYaw());
            self.dodge = v_forward;
            self.dodge_ends = time + Between(0.5, 1.5);
        }
        ahead = self.dodge * 100;
        rise = 0;
    }
    // Waiting its turn for a search is not being held up, unless that is why it asked.
    if (self.way == WAY_PENDING) {
        if (Delay() < 1)
            self.anchor_time = min(self.anchor_time + BOT_THINK_SECONDS, time);
        self.avoided_time = time;
        return FALSE;
    }
    local float held_up = Delay(), away = vlen(ahead);
    ahead = normalize(ahead);
    self.heading = ahead * ((self.way == WAY_WALK) ? 300 : 170);
    self.gaze = '0 1 0' * vectoyaw(ahead);
    if (self.waterlevel >= 2)
        self.button2 = rise > -8;
    else if (self.way == WAY_JUMP && rise > 18)
        self.button2 = (is_settled && away < 60);
    self.button3 = (self.way == WAY_CROUCH || (self.way == WAY_JUMP && (self.button2 ? FALSE : !is_settled)));
    if (time >= self.dodge_ends + ((held_up < 1) ? 0 : 0.4))
        if (self.ladder == '0 0 0' || held_up > 0.6)
            GetPast(ahead, held_up);
    if (time < self.dodge_ends)
        self.heading = normalize(self.dodge) * 300;
    return FALSE;
};

// Runs before each move: turns the view towards the gaze, and works the stick.
void() SteerBot = {
    local float most = self.skill.turn_speed * frametime;
    local vector off = self.gaze - self.v_angle;
    if (off_y > 180)
        off_y -= 360;
    else if (off_y < -180)
        off_y += 360;
    // It slows as it comes round, as a hand does.
    off = off * min(12 * frametime, 1);
    if (off * off > most * most)
        off = normalize(off) * most;
    off += self.v_angle;
    if (off_y > 180)
        off_y -= 360;
    else if (off_y < -180)
        off_y += 360;
    self.v_angle = off;
    if (self.heading == '0 0 0') {
        self.wish_move = '0 0 0';
        return;
    }
    makevectors('0 1 0' * off_y);
    self.wish_move_x = self.heading * v_forward;
    self.wish_move_y = self.heading * v_right;
    // Its feet come up as soon as it leaves the ground for a ledge.
    if (self.way == WAY_JUMP)
        if (self.velocity_z > 0)
            self.button3 = TRUE;
};
