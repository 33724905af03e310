// What a bot sees and hears. It knows nothing else of its enemies.

.float seen_time;           // When `enemy` was last in sight.
.float engage_time;         // When it will have reacted to them.
.float aims_high;
.vector aim_off;            // The degrees by which its aim is out.
.vector clue;               // Where an enemy was last seen or heard.
.float clue_time;

// What is left of its reaction and its error for a bot that is waiting for an enemy just there.
float READY_REACTION = 0.4, READY_RANGE = 1600, CALLED_SECONDS = 6;

void(entity e) ReportSighting;

// Tells the bots of the other side within a range.
void(entity source, float range) MakeNoise = {
    local entity e;
    local vector place = source.origin;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.team != source.team) {
            local vector way = place - e.origin;
            if (way * way < range * range)
                if (!e.enemy) {
                    e.clue = place;
                    e.clue_time = time;
                }
        }
    }
};

// `v_forward` is where the bot looks.
float(entity e) Sees = {
    local vector eye = Eye(self);
    if (normalize(e.origin - eye) * v_forward < self.skill.view_cosine)
        return FALSE;
    if ((time < self.blind_ends - 0.5) ? TRUE : !IsClear(eye, Eye(e)))
        return FALSE;
    return AreWithin(eye, e.origin, 90) || !SmokeBetween(eye, Eye(e));
};

void(entity e) Notice = {
    // One who has only ducked out of sight is expected.
    local float surprise;
    if (time < self.seen_time + 1.5)
        surprise = 0.4;
    else
        surprise = Between(0.8, 1.3);
    // So is one who walks into the sights of a bot that is holding still.
    local float is_ready = (self.velocity * self.velocity < 400 && normalize(e.origin - self.origin) * v_forward > 0.8);
    // And one who has just killed a friend, who has said where.
    if (e.kill_time && time < e.kill_time + CALLED_SECONDS && AreWithin(e.origin, e.kill_place, 160))
        is_ready = TRUE;
    if (!AreWithin(e.origin, self.origin, READY_RANGE))
        is_ready = FALSE;
    if (is_ready)
        surprise *= READY_REACTION;
    self.enemy = e;
    self.engage_time = time + self.skill.reaction * surprise;
    self.aims_high = random() < self.skill.head_chance;
    self.aim_off_x = Between(-0.6, 0.6) * self.skill.aim_error;
    self.aim_off_y = Between(-1, 1) * self.skill.aim_error;
    if (is_ready)
        self.aim_off = self.aim_off * READY_REACTION;
};

void() LookAround = {
    makevectors(self.v_angle);
    if (self.enemy)
        if (self.enemy.alive ? !Sees(self.enemy) : TRUE) {
            if (!self.enemy.alive)
                self.clue_time = 0;
            self.enemy = world;
        }
    if (!self.enemy) {
        local entity e, nearest = world;
        local float least;
        least = 99999;
        for (e = soldiers; e; e = e.next_soldier) {
            if (e.alive && e.team != self.team) {
                local float away = vlen(e.origin - self.origin);
                if (away < least)
                    if (Sees(e)) {
                        least = away;
                        nearest = e;
                    }
            }
        }
        if (nearest)
            Notice(nearest);
    }
    if (self.enemy) {
        self.seen_time = self.clue_time = time;
        self.clue = self.enemy.origin;
        ReportSighting(self.enemy);
    } else if (time < self.hurt_time + 0.3 && self.wounded_by != self) {
        // It feels which way a shot came from.
        self.clue = self.wounded_by.origin;
        self.clue_time = time;
    }
};
