// Tells the HUD of the player who is `self` how things stand. The engine sends only what has changed.

// An enemy stays on the radar for this long after one of the player's side has seen it.
float SPOTTED_SECONDS = 2;
.float spotted_time;

// The soldier whose state the HUD shows.
entity() Subject = {
    return (self.alive || !self.watched) ? self : self.watched;
};

float() Hint = {
    if (!self.alive)
        return self.watched ? HINT_WATCH : 0;
    if (WorkAtHand(self))
        return WorkAtHand(self);
    if (round_phase >= PHASE_LIVE && self.underfoot.touch == DroppedGunTouch && self.underfoot.solid)
        if (Overlap(self.underfoot, self))
            return HINT_SWAP;
    if (round_phase == PHASE_LIVE && self.held.zoom)
        return (time < self.drawn_time + 20 && !self.scoped) ? HINT_SCOPE : 0;
    return (CanShop(self) && !self.shop_row) ? HINT_BUY : 0;
};

void() ReportRoster = {
    local entity e;
    local float side = Subject().team, number;
    number = 0;
    if (self.locked)
        self.locked.spotted_time = time;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.enemy && e.alive && e.team == side)
            e.enemy.spotted_time = time;
    }
    for (e = soldiers; e; e = e.next_soldier) {
        local float at = STAT_ROSTER + e.slot * ROSTER_SIZE;
        local float is_shown = (e.alive && (e.team == side || !self.team || time < e.spotted_time + SPOTTED_SECONDS));
        setplayerstat(self, at, e.team);
        setplayerstat(self, at + 1, e.alive);
        setplayerstat(self, at + 2, e.frags);
        setplayerstat(self, at + 3, e.deaths);
        setplayerstat(self, at + 4, is_shown ? e.origin_x : OFF_RADAR);
        setplayerstat(self, at + 5, is_shown ? e.origin_y : OFF_RADAR);
        setplayerstattext(self, TEXT_NAMES + e.slot, e.netname);
        number += 1;
    }
    for (; number < MAX_SOLDIERS; number += 1)
        setplayerstat(self, STAT_ROSTER + number * ROSTER_SIZE, 0);
};

// What changes slowly.
void() ReportMatch = {
    setplayerstat(self, STAT_PHASE, round_phase);
    setplayerstat(self, STAT_SECONDS, max(ceil(phase_ends - time), 0));
    setplayerstat(self, STAT_SCORES + ATTACKERS, attackers.score);
    setplayerstat(self, STAT_SCORES + DEFENDERS, defenders.score);
    setplayerstat(self, STAT_ROUND, round_number);
    setplayerstat(self, STAT_TO_WIN, ScoreToWin());
    setplayerstat(self, STAT_OWN_SLOT, self.team ? self.slot : -1);
    setplayerstat(self, STAT_HINT, Hint());

    // Defenders learn where the bomb is only once it is planted.
    local float is_known = (self.team != DEFENDERS || bomb.phase == BOMB_PLANTED);
    setplayerstat(self, STAT_BOMB, is_known ? bomb.phase : BOMB_NONE);
    setplayerstat(self, STAT_CARRIER, (is_known && bomb.owner) ? bomb.owner.slot : -1);
    setplayerstat(self, STAT_BOMB_X, is_known * bomb.origin_x);
    setplayerstat(self, STAT_BOMB_Y, is_known * bomb.origin_y);
    ReportRoster();
};

// What the player should see at once.
void() ReportSubject = {
    local entity e = Subject(), ware;
    setplayerstat(self, STAT_SUBJECT, e.slot);
    setplayerstat(self, STAT_WATCHING, e != self);
    setplayerstat(self, STAT_YAW, e.v_angle_y);
    setplayerstat(self, STAT_LIFE, e.alive * e.health);
    setplayerstat(self, STAT_VEST, e.armorvalue);
    setplayerstat(self, STAT_MONEY, e.money);
    setplayerstat(self, STAT_WARE, e.held ? e.held.slot : -1);
    setplayerstat(self, STAT_MAGAZINE, e.held.magazine_size ? e.magazine : -1);
    setplayerstat(self, STAT_RESERVE, e.reserve);
    setplayerstat(self, STAT_GRENADES, e.grenades);
    setplayerstat(self, STAT_SPREAD, self.alive ? Spread(self) : 0);
    setplayerstat(self, STAT_SCOPED, self.scoped);
    setplayerstat(self, STAT_LOCKED, self.locked.alive);
    setplayerstat(self, STAT_PROGRESS, WorkDone(e));
    setplayerstat(self, STAT_HURT_TIME, e.hurt_time);
    setplayerstat(self, STAT_HURT_YAW, e.hurt_yaw);
    setplayerstat(self, STAT_HIT_TIME, self.hit_time);
    setplayerstat(self, STAT_SCORES_SHOWN, self.shows_scores);
    setplayerstat(self, STAT_SHOP_ROW, self.shop_row);
    if (self.shop_row) {
        local float owned, bit;
        owned = 0;
        bit = 1;
        for (ware = wares; ware; ware = ware.next_place) {
            owned += bit * Owns(self, ware);
            bit *= 2;
        }
        setplayerstat(self, STAT_OWNED, owned);
    }
};
