// What only a player has: buttons with two jobs, impulses, aim assistance and a weapon in view.

// The d-pad's right and left, and its down. Up is +use. The numbers from 1 choose a weapon or a ware.
float IMPULSE_NEXT = 10, IMPULSE_OTHER = 12, IMPULSE_DOWN = 20, IMPULSE_SHOP = 21, IMPULSE_SCOPE = 22;
float IMPULSE_FOLLOW = 23, IMPULSE_HOLD = 24, IMPULSE_DROP = 25;

// Assistance takes hold within this many degrees of an enemy's side, and of its chest's height.
float ASSIST_ACROSS = 3, ASSIST_UP = 14, ASSIST_DRAG = 0.5, STEADY_DRAG = 0.3;
float VIEW_IDLE = 0, VIEW_FIRE = 1, VIEW_RELOAD = 4, VIEW_RELOAD_FRAMES = 8, VIEW_LOWERED = 12;
// A button that is let go sooner than this has been tapped, and the jump that a tap makes lasts this long.
float TAP_SECONDS = 0.22, LONG_PRESS_SECONDS = 0.4, LEAP_SECONDS = 0.35;

.float shows_scores, stays_low, next_assist;
// When +button5 and +button4 went down, or 0 while they are up. One whose long press has acted has -1.
.float shoulder_time, select_time;
.float leap_ends;

void() TakeOverWatched;

void(float request) ObeyImpulse = {
    // The pad has one button for whichever of three things makes sense.
    if (request == IMPULSE_OTHER && CanShop(self))
        request = IMPULSE_SHOP;
    else if (request == IMPULSE_OTHER && round_phase == PHASE_LIVE && self.held.zoom)
        request = IMPULSE_SCOPE;

    if (request == IMPULSE_OTHER)
        self.shows_scores = !self.shows_scores;
    else if (request == IMPULSE_SHOP)
        OpenShop();
    else if (request == IMPULSE_SCOPE)
        self.scoped = (self.held.zoom && !self.scoped && !self.reload_ends);
    else if (request == IMPULSE_DOWN)
        self.stays_low = !self.stays_low;
    else if (request == IMPULSE_NEXT)
        TakeNextInHand();
    else if (request == IMPULSE_FOLLOW || request == IMPULSE_HOLD)
        GiveOrder((request == IMPULSE_FOLLOW) ? ORDER_FOLLOW : ORDER_HOLD);
    else if (request == IMPULSE_DROP)
        TossBomb();
    else if (request == 1)
        TakeInHand(self.primary);
    else if (request == 2)
        TakeInHand(self.sidearm);
    else if (request == 3)
        TakeInHand(knife);
    else if (request >= 4 && request <= 6) {
        local entity ware = (request == 4) ? grenade : (request == 5) ? flash : smoke;
        if (Owns(self, ware))
            TakeInHand(ware);
    }
};

// Finds the enemy in sight that is nearest to the crosshair, if any is near it.
void() Assist = {
    local float best;
    best = 1;
    local entity e;
    self.locked = world;
    if (cvar("aim_assist") && self.held.kind != KIND_GRENADE) {
        for (e = soldiers; e; e = e.next_soldier) {
            if (!e.alive || e.team == self.team)
                continue;
            local vector way = e.origin + '0 0 8' - Eye(self);
            local vector off = Facing(way) - self.v_angle;
            local float width = ASSIST_ACROSS * self.viewzoom + 16 * DEGREES / max(vlen(way), 32);
            local float miss = max(fabs(Wrap(off_y)) / width, fabs(off_x) / (ASSIST_UP * self.viewzoom + width));
            if (miss < best)
                if (IsClear(Eye(self), Eye(self) + way) && !SmokeBetween(Eye(self), e.origin) && time > self.blind_ends) {
                    best = miss;
                    self.locked = e;
                }
        }
    }
    self.aim_drag = self.locked ? ASSIST_DRAG : (self.steady && !self.scoped) * STEADY_DRAG;
};

// The engine's weapon wheel goes by Quake's items and ammunition.
string() WheelCommands = {
    if (!is_match)
        return "wheelweapon\n";
    return "wheelweapon; wheelweapon Gun 1 1 shells 1; wheelweapon Pistol 2 2 nails 1; wheelweapon Knife 3 4\n"
        "wheelweapon Grenade 4 8; wheelweapon Flash 5 16; wheelweapon Smoke 6 32\n";
};

void() ShowWeapon = {
    local entity gun = self.held;
    self.items = (self.primary != world) + 2 * (self.sidearm != world) + 4 + 8 * (self.grenades & 7);
    self.weapon = (gun == self.primary) + 2 * (gun == self.sidearm) + 4 * (gun == knife) + 8 * gun.items;
    self.ammo_shells = (gun == self.primary) ? self.magazine + self.reserve : self.primary_magazine + self.primary_reserve;
    self.ammo_nails = (gun == self.sidearm) ? self.magazine + self.reserve : self.sidearm_magazine + self.sidearm_reserve;
    self.viewzoom = self.scoped ? gun.zoom : 1;
    self.weaponmodel = self.scoped ? "" : gun.weaponmodel;
    local float firing = (time - self.shot_time) / bound(0.15, gun.interval, 0.45);
    if (self.reload_ends) {
        local float done = 1 - (self.reload_ends - time) / gun.reload_seconds;
        self.weaponframe = VIEW_RELOAD + bound(0, floor(done * VIEW_RELOAD_FRAMES), VIEW_RELOAD_FRAMES - 1);
    } else if (self.work_began || time < self.drawn_time + 0.15 || (gun.items && !(self.grenades & gun.items) && firing >= 1)) {
        self.weaponframe = VIEW_LOWERED;
    } else {
        self.weaponframe = (firing < 1) ? VIEW_FIRE + floor(firing * 3) : VIEW_IDLE;
    }
};

// The pad's L: a tap jumps, and holding it walks quietly and looks through a scope. In water it swims up.
void() ReadShoulder = {
    local float is_held = (self.shoulder_time && time >= self.shoulder_time + TAP_SECONDS);
    if (self.button5) {
        if (!self.shoulder_time)
            self.shoulder_time = time;
        if (is_held && self.held.zoom)
            self.scoped = !self.reload_ends;
    } else if (self.shoulder_time) {
        self.shoulder_time = 0;
        if (is_held)
            self.scoped = FALSE;
        else
            self.leap_ends = time + LEAP_SECONDS;
    }
    self.steady = (is_held || self.button6);
    if (time < self.leap_ends || (self.button5 && self.waterlevel >= 2))
        self.button2 = TRUE;
};

// The pad's SELECT: a long press opens the team's menu. Says whether it has been tapped instead.
float() ReadSelect = {
    local float since = self.select_time;
    if (!self.button4) {
        self.select_time = 0;
        return since > 0;
    }
    if (!since) {
        self.select_time = time;
    } else if (since > 0 && time > since + LONG_PRESS_SECONDS && self.alive && !self.panel && !self.shop_row) {
        self.select_time = -1;
        self.panel = PANEL_TEAM;
        self.panel_row = 0;
    }
    return FALSE;
};

// Runs before the player's move, and may press their buttons.
void() ReadControls = {
    local float request = self.impulse, presses_use = (self.button1 && !self.was_using), is_tapped = ReadSelect();
    self.impulse = 0;
    if (request)
        if (SteerMenus(request))
            request = 0;
    if (!self.alive) {
        if (request == IMPULSE_OTHER)
            self.shows_scores = !self.shows_scores;
        self.shop_row = self.shoulder_time = 0;
        if (self.panel == PANEL_TEAM)
            self.panel = 0;
        Watch(request == IMPULSE_NEXT || (self.button0 && !self.was_firing));
        self.was_firing = self.button0;
        self.was_using = self.button1;
        if (is_tapped || presses_use)
            TakeOverWatched();
        return;
    }
    if (self.shop_row) {
        if (request >= 1 && request <= min(last_ware.slot, 9)) {
            self.shop_row = request;
            BuzzUnless(Buy(WareInRow(request)));
        }
        if (request == IMPULSE_SHOP || request == IMPULSE_OTHER || !CanShop(self))
            self.shop_row = 0;
    } else if (request) {
        ObeyImpulse(request);
    } else if (is_tapped) {
        Reload();
    } else if (presses_use) {
        if (!WorkAtHand(self) && !HostageAtHand(self))
            Reload();
    }
    ReadShoulder();
    // A jump ends a crouch, and draws the feet up for a ledge, as one thumb cannot do both.
    if (self.button2)
        self.stays_low = FALSE;
    if (self.stays_low || self.work_began || (self.button2 && self.velocity_z > 0 && !self.waterlevel))
        self.button3 = TRUE;
    if (time >= self.next_assist) {
        self.next_assist = time + 0.05;
        Assist();
        if (self.wish_move_x > 0 && self.velocity * self.velocity < 900 && round_phase >= PHASE_LIVE) {
            makevectors('0 1 0' * self.v_angle_y);
            tracebox(self.origin, self.mins, self.maxs, self.origin + v_forward * 8, FALSE, self);
            SqueezePast(trace_ent);
        }
    }
};
