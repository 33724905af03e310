// What only a player has: impulses, the shop's menu, aim assistance, a weapon in view, and
// somebody to watch when dead.

// The d-pad's right and left, and its down. Up is +use. The numbers from 1 choose a weapon or a ware.
float IMPULSE_NEXT = 10, IMPULSE_OTHER = 12, IMPULSE_DOWN = 20, IMPULSE_SHOP = 21, IMPULSE_SCOPE = 22;

// Assistance takes hold within this many degrees of an enemy's side, and of its chest's height.
float ASSIST_ACROSS = 3, ASSIST_UP = 14, ASSIST_DRAG = 0.5;
float VIEW_IDLE = 0, VIEW_FIRE = 1, VIEW_RELOAD = 4, VIEW_RELOAD_FRAMES = 8, VIEW_LOWERED = 12;
// The dead look on from where they fell for this long.
float MOURNING_SECONDS = 1.5;

.float shop_row, shows_scores, stays_low, next_assist;
.entity watched;

void(entity ware) BuyOrBuzz = {
    if (!Buy(ware))
        ChimeFor(self, "weapons/empty.wav");
};

// Down and up move, right buys, and left shuts it.
void(float request, float presses_use) SteerShop = {
    if (request == IMPULSE_DOWN || presses_use) {
        self.shop_row = mod(self.shop_row - 1 + (presses_use ? last_ware.slot - 1 : 1), last_ware.slot) + 1;
        ChimeFor(self, "misc/tick.wav");
    } else if (request == IMPULSE_NEXT) {
        BuyOrBuzz(WareInRow(self.shop_row));
    } else if (request == IMPULSE_OTHER || request == IMPULSE_SHOP) {
        self.shop_row = 0;
    } else if (request >= 1 && request <= min(last_ware.slot, 9)) {
        self.shop_row = request;
        BuyOrBuzz(WareInRow(request));
    }
};

void(float request) ObeyImpulse = {
    // The pad has one button for whichever of three things makes sense.
    if (request == IMPULSE_OTHER && round_phase == PHASE_LIVE && self.held.zoom)
        request = IMPULSE_SCOPE;
    else if (request == IMPULSE_OTHER && CanShop(self))
        request = IMPULSE_SHOP;

    if (request == IMPULSE_OTHER)
        self.shows_scores = !self.shows_scores;
    else if (request == IMPULSE_SHOP)
        self.shop_row = CanShop(self);
    else if (request == IMPULSE_SCOPE)
        self.scoped = (self.held.zoom && !self.scoped && !self.reload_ends);
    else if (request == IMPULSE_DOWN)
        self.stays_low = !self.stays_low;
    else if (request == IMPULSE_NEXT)
        TakeNextInHand();
    else if (request == 1)
        TakeInHand(self.primary);
    else if (request == 2)
        TakeInHand(self.sidearm);
    else if (request == 3)
        TakeInHand(knife);
    else if (request == 4 && self.grenades)
        TakeInHand(grenade);
};

// Finds the enemy in sight that is nearest to the crosshair, if any is near it.
void() Assist = {
    local float best;
    best = 1;
    local entity e;
    self.locked = world;
    if (cvar("aim_assist") && self.held != grenade) {
        for (e = soldiers; e; e = e.next_soldier) {
            if (!e.alive || e.team == self.team)
                continue;
            local vector way = e.origin + '0 0 8' - Eye(self);
            local vector off = Facing(way) - self.v_angle;
            local float width = ASSIST_ACROSS * self.viewzoom + 16 * DEGREES / max(vlen(way), 32);
            local float miss = max(fabs(Wrap(off_y)) / width, fabs(off_x) / (ASSIST_UP * self.viewzoom + width));
            if (miss < best)
                if (IsClear(Eye(self), Eye(self) + way)) {
                    best = miss;
                    self.locked = e;
                }
        }
    }
    self.aim_drag = self.locked ? ASSIST_DRAG : 0;
};

// The engine's weapon wheel goes by Quake's items and ammunition.
void() OfferWheel = {
    localcmd("wheelweapon\n");
    if (!is_match)
        return;
    localcmd("wheelweapon Gun 1 1 shells 1; wheelweapon Pistol 2 2 nails 1\n");
    localcmd("wheelweapon Knife 3 4; wheelweapon Grenade 4 8 rockets 1\n");
};

void() ShowWeapon = {
    local entity gun = self.held;
    self.items = (self.primary != world) + 2 + 4 + 8 * self.grenades;
    self.weapon = (gun == self.primary) + 2 * (gun == self.sidearm) + 4 * (gun == knife) + 8 * (gun == grenade);
    self.ammo_shells = (gun == self.primary) ? self.magazine + self.reserve : self.primary_magazine + self.primary_reserve;
    self.ammo_nails = (gun == self.sidearm) ? self.magazine + self.reserve : self.sidearm_magazine + self.sidearm_reserve;
    self.ammo_rockets = self.grenades;
    self.viewzoom = self.scoped ? gun.zoom : 1;
    self.weaponmodel = self.scoped ? "" : gun.weaponmodel;
    local float firing = (time - self.shot_time) / bound(0.15, gun.interval, 0.45);
    if (self.reload_ends) {
        local float done = 1 - (self.reload_ends - time) / gun.reload_seconds;
        self.weaponframe = VIEW_RELOAD + bound(0, floor(done * VIEW_RELOAD_FRAMES), VIEW_RELOAD_FRAMES - 1);
    } else if (self.work_began || time < self.drawn_time + 0.15 || (gun == grenade && !self.grenades && firing >= 1)) {
        self.weaponframe = VIEW_LOWERED;
    } else {
        self.weaponframe = (firing < 1) ? VIEW_FIRE + floor(firing * 3) : VIEW_IDLE;
    }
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

// Looks over a soldier's shoulder.
void(float wants_next) Watch = {
    if (time < self.died_time + MOURNING_SECONDS && self.died_time) {
        self.view_ofs_z = max(self.view_ofs_z - 120 * frametime, self.mins_z + 10);
        return;
    }
    if (wants_next || (!self.watched.alive && time > self.watched.died_time + MOURNING_SECONDS) || !self.watched)
        self.watched = NextToWatch(self.watched);
    if (!self.watched.alive)
        return;
    local vector view = self.watched.v_angle;
    view_x = view_x * 0.5 + 6;
    makevectors(view);
    traceline(Eye(self.watched), Eye(self.watched) - v_forward * 84 + v_right * 18 + '0 0 12', TRUE, self);
    self.view_ofs = '0 0 0';
    self.punchangle = view - self.v_angle;
    setorigin(self, Eye(self.watched) + (trace_endpos - Eye(self.watched)) * 0.85);
};

// Runs before the player's move, and may press or release their buttons.
void() ReadControls = {
    local float request = self.impulse, presses_use = (self.button1 && !self.was_using);
    self.impulse = 0;
    if (!self.alive) {
        if (request == IMPULSE_OTHER)
            self.shows_scores = !self.shows_scores;
        Watch(request == IMPULSE_NEXT || (self.button0 && !self.was_firing));
        self.was_firing = self.button0;
        self.shop_row = 0;
        return;
    }
    if (self.shop_row) {
        SteerShop(request, presses_use);
        if (!CanShop(self) || (round_phase == PHASE_LIVE && self.button0))
            self.shop_row = 0;
    } else if (request) {
        ObeyImpulse(request);
    } else if (presses_use && !WorkAtHand(self)) {
        Reload();
    }
    // A jump ends a crouch, and draws the feet up for a ledge, as one thumb cannot do both.
    if (self.button2)
        self.stays_low = FALSE;
    if (self.stays_low || self.work_began || (self.button2 && self.velocity_z > 0 && !self.waterlevel))
        self.button3 = TRUE;
    if (time >= self.next_assist) {
        self.next_assist = time + 0.05;
        Assist();
    }
};
