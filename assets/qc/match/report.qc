// Tells the HUD how things stand. The engine sends only what has changed.

// An enemy stays on the radar for this long after one of the player's side has seen it.
float SPOTTED_SECONDS = 2;
.float spotted_time;

// The soldier whose state the HUD shows.
entity() Subject = {
    return (human.alive || !watched) ? human : watched;
};

float() Hint = {
    if (!human.alive)
        return watched ? HINT_WATCH : 0;
    if (WorkAtHand(human))
        return WorkAtHand(human);
    if (round_phase >= PHASE_LIVE && human.underfoot.touch == DroppedGunTouch && human.underfoot.solid)
        if (Overlap(human.underfoot, human))
            return HINT_SWAP;
    if (round_phase == PHASE_LIVE && human.held.zoom)
        return (time < human.drawn_time + 20 && !human.scoped) ? HINT_SCOPE : 0;
    return (CanShop(human) && !shop_row) ? HINT_BUY : 0;
};

void() ReportRoster = {
    local entity e;
    local float side = Subject().team, number;
    number = 0;
    if (human.locked)
        human.locked.spotted_time = time;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.enemy && e.alive && e.team == side)
            e.enemy.spotted_time = time;
    }
    for (e = soldiers; e; e = e.next_soldier) {
        local float at = STAT_ROSTER + e.slot * ROSTER_SIZE;
        local float is_shown = (e.alive && (e.team == side || !human.team || time < e.spotted_time + SPOTTED_SECONDS));
        setstat(at, e.team);
        setstat(at + 1, e.alive);
        setstat(at + 2, e.frags);
        setstat(at + 3, e.deaths);
        setstat(at + 4, is_shown ? e.origin_x : OFF_RADAR);
        setstat(at + 5, is_shown ? e.origin_y : OFF_RADAR);
        setstattext(TEXT_NAMES + e.slot, e.netname);
        number += 1;
    }
    for (; number < MAX_SOLDIERS; number += 1)
        setstat(STAT_ROSTER + number * ROSTER_SIZE, 0);
};

// What changes slowly.
void() ReportMatch = {
    setstat(STAT_PHASE, round_phase);
    setstat(STAT_SECONDS, max(ceil(phase_ends - time), 0));
    setstat(STAT_SCORES + ATTACKERS, attackers.score);
    setstat(STAT_SCORES + DEFENDERS, defenders.score);
    setstat(STAT_ROUND, round_number);
    setstat(STAT_TO_WIN, ScoreToWin());
    setstat(STAT_OWN_SLOT, human.team ? human.slot : -1);
    setstat(STAT_HINT, Hint());

    // Defenders learn where the bomb is only once it is planted.
    local float is_known = (human.team != DEFENDERS || bomb.phase == BOMB_PLANTED);
    setstat(STAT_BOMB, is_known ? bomb.phase : BOMB_NONE);
    setstat(STAT_CARRIER, (is_known && bomb.owner) ? bomb.owner.slot : -1);
    setstat(STAT_BOMB_X, is_known * bomb.origin_x);
    setstat(STAT_BOMB_Y, is_known * bomb.origin_y);
    ReportRoster();
};

// What the player should see at once.
void() ReportSubject = {
    local entity e = Subject(), ware;
    setstat(STAT_SUBJECT, e.slot);
    setstat(STAT_WATCHING, e != human);
    setstat(STAT_YAW, e.v_angle_y);
    setstat(STAT_LIFE, e.alive * e.health);
    setstat(STAT_VEST, e.armorvalue);
    setstat(STAT_MONEY, e.money);
    setstat(STAT_WARE, e.held ? e.held.slot : -1);
    setstat(STAT_MAGAZINE, e.held.magazine_size ? e.magazine : -1);
    setstat(STAT_RESERVE, e.reserve);
    setstat(STAT_GRENADES, e.grenades);
    setstat(STAT_SPREAD, human.alive ? Spread(human) : 0);
    setstat(STAT_SCOPED, human.scoped);
    setstat(STAT_LOCKED, human.locked.alive);
    setstat(STAT_PROGRESS, WorkDone(e));
    setstat(STAT_HURT_TIME, e.hurt_time);
    setstat(STAT_HURT_YAW, e.hurt_yaw);
    setstat(STAT_HIT_TIME, human.hit_time);
    setstat(STAT_SCORES_SHOWN, shows_scores);
    setstat(STAT_SHOP_ROW, shop_row);
    if (shop_row) {
        local float owned, bit;
        owned = 0;
        bit = 1;
        for (ware = wares; ware; ware = ware.next_place) {
            owned += bit * Owns(human, ware);
            bit *= 2;
        }
        setstat(STAT_OWNED, owned);
    }
};
