// Tells the HUD of the player who is `self` how things stand. The engine sends only what has changed.

// An enemy stays on the radar for this long after one of the player's side has seen it.
float SPOTTED_SECONDS = 2;

// The soldier whose state the HUD shows.
entity() Subject = {
    return (self.alive || !self.watched) ? self : self.watched;
};

float() Hint = {
    if (!self.alive)
        return CanTakeOver(self) ? HINT_TAKE_OVER : self.watched ? HINT_WATCH : 0;
    if (HostageAtHand(self))
        return HINT_HOSTAGE;
    if (LastLedBy(self))
        return HINT_RESCUE;
    if (WorkAtHand(self))
        return WorkAtHand(self);
    if (round_phase >= PHASE_LIVE && self.underfoot.touch == DroppedGunTouch && self.underfoot.solid)
        if (Overlap(self.underfoot, self))
            return HINT_SWAP;
    if (round_phase == PHASE_LIVE && self.held.zoom && time < self.drawn_time + 20 && !self.scoped)
        return HINT_SCOPE;
    return (CanShop(self) && !self.shop_row && !self.scoped) ? HINT_BUY : 0;
};

// What the player is to do in this round.
string() Briefing = {
    if (mode == MODE_GUN_GAME)
        return "Two kills earn the next gun";
    if (mode == MODE_DEATHMATCH)
        return "The dead come back. Get the most kills";
    if (objective == OBJECTIVE_HOSTAGES)
        return (self.team == ATTACKERS) ? "Keep the hostages where they are" : "Bring half of the hostages home";
    if (objective == OBJECTIVE_BOMB)
        return (self.team == DEFENDERS) ? "Keep the bomb from the sites" : "Plant the bomb at a site";
    return "Leave none of them standing";
};

void() ReportRoster = {
    local entity e;
    local float side = Subject().team, number;
    number = 0;
    if (self.locked)
        self.locked.spotted_time = time;
    for (e = soldiers; e; e = e.next_soldier) {
        local float at = STAT_ROSTER + e.slot * ROSTER_SIZE;
        local float is_shown = (e.alive && (e.team == side || !self.team || (e.spotted_time && time < e.spotted_time + SPOTTED_SECONDS)));
        setplayerstat(self, at, e.team);
        setplayerstat(self, at + 1, e.alive);
        setplayerstat(self, at + 2, e.frags);
        setplayerstat(self, at + 3, e.deaths);
        setplayerstat(self, at + 4, is_shown ? e.origin_x : OFF_RADAR);
        setplayerstat(self, at + 5, is_shown ? e.origin_y : OFF_RADAR);
        setplayerstattext(self, TEXT_NAMES + e.slot, e.netname);
        setplayerstat(self, STAT_PINGS + e.slot, playerping(e));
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
    setplayerstat(self, STAT_WINNER, last_winners);
    setplayerstattext(self, TEXT_BANNER, banner_text);
    setplayerstattext(self, TEXT_REASON, ((round_phase < PHASE_RESULT) ? Briefing() : reason_text));
    setplayerstat(self, STAT_MODE, mode);
    setplayerstat(self, STAT_STEP, GUN_STEPS - GunStep(Subject()));
    setplayerstat(self, STAT_TO_RESCUE, (objective == OBJECTIVE_HOSTAGES) * max(to_rescue, 0));
    setplayerstat(self, STAT_SITES + 4, (objective ? min(site_count, 2) : 0));
    setplayerstat(self, STAT_FOG, min(SmokeBetween(Eye(self), Eye(self)) * 2.5, 1));
    setplayerstat(self, STAT_RUNG, rung);
    setplayerstat(self, STAT_MEDAL, medal);
    setplayerstat(self, STAT_MATCH_SECONDS, match_seconds);
    setplayerstat(self, STAT_RECORDS, new_records);

    local entity squad = self.team ? Team(self.team) : world;
    local entity killer = IsMourning(self) ? self.wounded_by : world;
    setplayerstat(self, STAT_ORDER, squad.order);
    setplayerstat(self, STAT_RADIO_TIME, squad.ready_time);
    setplayerstat(self, STAT_RADIO_SLOT, squad.owner.slot);
    setplayerstattext(self, TEXT_RADIO, (squad ? squad.message : ""));
    setplayerstat(self, STAT_KILLER, (killer ? killer.slot + 1 : 0));
    setplayerstat(self, STAT_KILLER_LIFE, killer.alive * killer.health);
    setplayerstat(self, STAT_KILLER_WARE, self.slain_with.slot);

    // Defenders learn where the bomb is only once it is planted.
    local float is_known = (self.team != DEFENDERS || bomb.phase == BOMB_PLANTED);
    setplayerstat(self, STAT_BOMB, is_known ? bomb.phase : BOMB_NONE);
    setplayerstat(self, STAT_CARRIER, (is_known && bomb.owner) ? bomb.owner.slot : -1);
    // Where there are hostages, the bomb's mark serves for where they are led.
    local vector mark = LastLedBy(self) ? RescuePlace() : bomb.origin * is_known;
    setplayerstat(self, STAT_BOMB_X, mark_x);
    setplayerstat(self, STAT_BOMB_Y, mark_y);
    ReportRoster();
};

void() ReportShop = {
    local entity ware;
    local float owned, barred, bit;
    owned = barred = 0;
    bit = 1;
    for (ware = wares; ware; ware = ware.next_place) {
        owned += bit * Owns(self, ware);
        barred += bit * IsBarred(self, ware);
        bit *= 2;
    }
    setplayerstat(self, STAT_OWNED, owned);
    setplayerstat(self, STAT_BARRED, barred);
    setplayerstat(self, STAT_KIT_PRICE, KitPrice(self));
    ware = WareInRow(self.shop_row);
    setplayerstat(self, STAT_FIGURES, ware.dmg * ware.pellets);
    setplayerstat(self, STAT_FIGURES + 1, (ware.interval ? rint(60 / ware.interval) : 0));
    setplayerstat(self, STAT_FIGURES + 2, ware.magazine_size);
    setplayerstat(self, STAT_FIGURES + 3, ware.still_spread);
};

// What the player should see at once.
void() ReportSubject = {
    local entity e = Subject();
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
    setplayerstat(self, STAT_PANEL, self.panel);
    setplayerstat(self, STAT_PANEL_ROW, self.panel_row);
    setplayerstat(self, STAT_BLIND_ENDS, self.blind_ends);
    self.menu_impulse = (self.shop_row || self.panel) * IMPULSE_MENU;
    if (self.shop_row)
        ReportShop();
};
