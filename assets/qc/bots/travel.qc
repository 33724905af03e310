// Getting a bot to its goal.

// Where the dead come back, a bot that has had no way to anywhere for this long gives its life up, as a player would.
float MAROONED_SECONDS = 25;

.float rest_ends;           // When it moves on from its post, or 0 if it has not got there.
.float taste;               // Picks one of the routes there.
.float asked_time;          // When it was given its step, or last got further along a ladder.
.float climb_left;
.float travel_time;         // When it last followed its route.
.float routed_time;         // When it last had one.

float() IsSettled = {
    return (self.flags & FL_ONGROUND) || self.waterlevel >= 2;
};

// A jump, a fall, a climb or a careful step is seen through before the next is thought of.
float() IsCommitted = {
    local vector off = self.nav_target - Feet() - '0 0 36';
    if (self.way <= WAY_ARRIVED)
        return FALSE;
    if (self.way == WAY_LADDER) {
        if (fabs(off_z) < self.climb_left - 8) {
            self.climb_left = fabs(off_z);
            self.asked_time = self.progress_time = time;
        }
        return time < self.asked_time + 2 + (self.ladder != '0 0 0') * 3 && !(IsSettled() && fabs(off_z) < 20);
    }
    if (!IsSettled())
        return time < self.asked_time + 1;
    off_z = 0;
    return time < self.care_ends && time < self.asked_time + 0.6 && off * off > 100;
};

void() AskWay = {
    self.way = nav_next(self.slot, self.goal, self.taste);
    self.asked_time = time;
    self.climb_left = fabs(self.nav_target_z - self.origin_z);
};

// Pushing at a ladder leads up it, and pulling away down. One that the bot has only brushed, it lets go of.
void(float rise) Climb = {
    local vector off = self.nav_target - self.origin;
    local float out = off * self.ladder;
    local vector aside = (off - self.ladder * out) * 4;
    aside_z = self.homing_pace = 0;
    if (vlen(aside) > 80)
        aside = normalize(aside) * 80;
    if (rise < -12 && out > -8)
        self.heading = aside + self.ladder * 170;
    else if (rise > ((self.way == WAY_LADDER) ? 0 : 40))
        self.heading = aside - self.ladder * 170;
    else if (out > 8)
        self.button2 = TRUE;
};

// Sets `heading` and the buttons for the step that the route has given.
void(float held_up) TakeStep = {
    local vector ahead = self.nav_target - self.origin;
    local float rise = ahead_z + (self.crouched ? -18 : 0);
    ahead_z = 0;
    local float away = vlen(ahead), is_settled = IsSettled();
    ahead = normalize(ahead);
    self.heading = ahead * ((self.way == WAY_WALK) ? 300 : 170);
    self.gaze = '0 1 0' * vectoyaw(ahead);
    // What is jumped on to may be narrow.
    if (self.way == WAY_JUMP)
        self.care_ends = max(self.care_ends, time + 0.5);
    if (self.waterlevel < 2 && (time < self.care_ends || (self.way == WAY_LADDER && rise < 0)))
        self.homing_pace = 150;
    if (self.waterlevel >= 2)
        self.button2 = rise > -8;
    else if (self.way == WAY_JUMP && (rise > 18 || (held_up > 0.5 && away > 12)))
        self.button2 = (is_settled && away < 60 && (self.flags & FL_JUMPRELEASED));
    self.button3 = (self.way == WAY_CROUCH || (self.way == WAY_JUMP && (self.button2 ? FALSE : !is_settled)));
    if (self.ladder != '0 0 0')
        Climb(rise);
    if (held_up > 0.7)
        Jostle();
    if (time >= self.dodge_ends + ((held_up < 1) ? 0 : 0.4))
        if (self.ladder == '0 0 0' || held_up > 0.6)
            GetPast(ahead, held_up);
};

// It has fallen off the chart, or has a goal that is cut off. Its errand will choose another.
void() Wander = {
    if (Delay() > 0.7)
        Jostle();
    if (self.ladder != '0 0 0' && Delay() < 2)
        Dodge(self.ladder, 0.3);
    else if (time > self.dodge_ends)
        BreakOut();
    if (mode != MODE_ROUNDS && time > max(self.routed_time, self.seen_time) + MAROONED_SECONDS)
        Damage(self, self, self.health);
};

// Sets `heading` and the buttons for the next stretch, and says whether the bot is at its goal.
float() Travel = {
    // Whatever it has been doing instead is no fault of the route's.
    if (time > self.travel_time + 3 * BOT_THINK_SECONDS)
        self.least_left = self.asked_time = 0;
    if (!IsCommitted())
        AskWay();
    local entity lift;
    for (lift = lifts; lift; lift = lift.next_place) {
        if (MindLift(lift))
            return FALSE;
    }
    if (self.way >= WAY_ARRIVED)
        self.routed_time = time;
    // Another may be standing on the very spot.
    if (self.way == WAY_ARRIVED || vlen(self.goal - self.origin) < STUCK_RANGE) {
        StayPut();
        return TRUE;
    }
    self.travel_time = time;
    if (self.way == WAY_NONE) {
        Wander();
    } else if (self.way == WAY_PENDING) {
        // Waiting its turn for a search is not being held up, unless that is why it asked.
        if (Delay() < 1)
            self.anchor_time = min(self.anchor_time + BOT_THINK_SECONDS, time);
        else if (Delay() > 4 && time > self.dodge_ends + 0.4)
            BreakOut();
        self.progress_time += BOT_THINK_SECONDS;
    } else {
        TakeStep(Delay());
        if (self.way == WAY_PORTAL && self.groundentity.call_button)
            PressButton(self.groundentity.call_button);
        MindProgress();
    }
    KeepDodging();
    if (self.failures >= MOST_FAILURES) {
        self.failures = 0;
        self.way = WAY_NONE;
    }
    return FALSE;
};
