// What a player sees when dead: first their killer, and then the others.

float MOURNING_SECONDS = 2.5;

.entity watched;

float(entity e) IsMourning = {
    return !e.alive && e.died_time && time < e.died_time + MOURNING_SECONDS;
};

// The next living soldier after one that the player may watch: their own side, while any is left.
entity(entity after) NextToWatch = {
    local float step, side;
    if (CountAlive(self.team))
        side = self.team;
    else
        side = 0;
    for (step = 0; step < MAX_SOLDIERS; step += 1) {
        after = after.next_soldier;
        if (!after)
            after = soldiers;
        if (after.alive && (!side || after.team == side))
            return after;
    }
    return world;
};

// Puts the camera as far from one place towards another as the walls allow.
void(vector from, vector to) PlaceCamera = {
    traceline(from, to, TRUE, self);
    self.view_ofs = '0 0 0';
    setorigin(self, from + (trace_endpos - from) * 0.85);
};

// Rises clear of the corpse, turns to the killer, and closes in on one that is in sight.
void() LookAtKiller = {
    local entity killer = self.wounded_by;
    local float part = min((time - self.died_time) * 2, 1);
    local vector body = self.oldorigin + '0 0 16', view = self.v_angle;
    view_x = 50;
    if (killer)
        view = Facing((killer.alive ? killer.origin : killer.oldorigin) + '0 0 12' - self.origin);
    makevectors('0 1 0' * view_y);
    PlaceCamera(body, body + ('0 0 40' - v_forward * 40) * part);
    view -= self.v_angle;
    view_y = Wrap(view_y);
    self.punchangle = view * part;
    local float closest = bound(0.3, 260 / max(vlen(killer.origin - self.origin), 1), 1);
    if (killer.alive ? IsClear(self.origin, Eye(killer)) : FALSE)
        self.viewzoom = max(self.viewzoom - frametime * part * 1.5, closest);
};

// Looks over a soldier's head at what it aims at.
void(float wants_next) Watch = {
    if (IsMourning(self)) {
        LookAtKiller();
        return;
    }
    self.viewzoom = 1;
    if (wants_next || (!self.watched.alive && time > self.watched.died_time + 1.5) || !self.watched)
        self.watched = NextToWatch(self.watched);
    if (!self.watched.alive)
        return;
    local vector eye = Eye(self.watched);
    makevectors(self.watched.v_angle);
    PlaceCamera(eye + '0 0 8', eye - v_forward * 76 + v_right * 24 + '0 0 26');
    local vector view = Facing(eye + v_forward * 600 - self.origin) - self.v_angle;
    view_y = Wrap(view_y);
    self.punchangle = view;
};
