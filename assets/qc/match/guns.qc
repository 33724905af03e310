// Firing and reloading, for players and bots alike.

float BULLET_RANGE = 8192, KNIFE_RANGE = 56;
float MOST_RECOIL = 9;
float TRACER_SPEED = 5000;
// Recoil starts to recover this long after a shot.
float SETTLE_SECONDS = 0.13;

.float was_firing;
.entity locked;             // The enemy that aim assistance is leading shots to.

// Assistance leads a shot only if its aim is within so many degrees of the height of a skill's bot.
.float forgiveness;
float PLAYERS_FORGIVENESS = 7;

void() ThrowGrenade;

// The degrees by which a shot may stray now.
float(entity soldier) Spread = {
    local entity gun = soldier.held;
    local float pace = bound(0, (vlen(soldier.velocity) - 90) / 130, 1);
    if (!(soldier.flags & FL_ONGROUND))
        pace = 1.5;
    if (gun.zoom && !soldier.scoped)
        pace += 0.7;
    local float degrees = gun.still_spread + gun.moving_spread * pace + soldier.recoil * 0.16;
    return (soldier.crouched && gun.pellets == 1) ? degrees * 0.7 : degrees;
};

void(vector from, vector to) ShowTracer = {
    local float length = vlen(to - from);
    if (length < 200)
        return;
    local entity tracer = Litter("progs/tracer.mdl", from);
    tracer.movetype = MOVETYPE_NOCLIP;
    tracer.velocity = (to - from) * (TRACER_SPEED / length);
    tracer.angles = vectoangles(tracer.velocity);
    tracer.think = Vanish;
    tracer.nextthink = time + (length - 80) / TRACER_SPEED;
};

// Whether a shot that has entered a soldier's box goes on through its head.
float(entity victim, vector entry, vector direction) FindsHead = {
    local vector to_head = Eye(victim) - entry;
    return vlen(to_head - direction * (to_head * direction)) < 7.5;
};

void(vector direction, float range, float is_traced) FireRound = {
    local entity gun = self.held;
    local vector eye = Eye(self);
    traceline(eye, eye + direction * range, FALSE, self);
    local entity victim = trace_ent;
    local vector spot = trace_endpos;
    local float amount = gun.dmg * max(1 - (1 - gun.falloff) * trace_fraction * range / 500, 0.15);
    local float is_stopped = trace_fraction < 1;
    if (is_traced)
        ShowTracer(eye + v_forward * 24 + v_right * 5 - v_up * 6, spot);
    if (victim.alive) {
        local float to_head = FindsHead(victim, spot, direction);
        if (to_head)
            amount *= (gun.pellets > 1 || gun == knife) ? 2 : HEAD_FACTOR;
        else if (spot_z < victim.origin_z - 10)
            amount *= LEG_FACTOR;
        if (victim.team != self.team)
            particle(spot + direction * 8, direction, BLOOD_COLOUR, to_head ? 24 : 10);
        Wound(victim, self, gun, amount, to_head);
    } else if (is_stopped && pointcontents(spot + direction * 2) != CONTENT_SKY) {
        ShowEffect(TE_GUNSHOT, spot - direction * 2);
        if (victim.takedamage)
            Wound(victim, self, gun, amount, FALSE);
    }
};

// Where a shot is aimed before it strays. Assistance takes the aim to the chest of an enemy that it
// would miss, and leaves the recoil for the player to ride.
vector() Aim = {
    local vector aimed = self.v_angle;
    if (self.locked.alive) {
        makevectors(aimed + self.punchangle);
        traceline(Eye(self), Eye(self) + v_forward * BULLET_RANGE, FALSE, self);
        local vector led = Facing(self.locked.origin + '0 0 8' - Eye(self));
        local float most = self.locked.skill ? self.locked.skill.forgiveness : PLAYERS_FORGIVENESS;
        if (trace_ent != self.locked && fabs(led_x - aimed_x) < most + 1600 / vlen(self.locked.origin - self.origin))
            return led + self.punchangle * 0.4;
    }
    return aimed + self.punchangle;
};

void() Shoot = {
    local entity gun = self.held;
    local float pellet, stray = Spread(self) / DEGREES;
    makevectors(Aim());
    sound(self, CHAN_WEAPON, gun.noise, 1, (gun == knife) ? ATTN_IDLE : 0.45);
    if (gun == knife) {
        FireRound(v_forward, KNIFE_RANGE, FALSE);
        return;
    }
    self.magazine -= 1;
    self.effects |= EF_MUZZLEFLASH;
    MakeNoise(self, 1800);
    local vector ahead = v_forward, across = v_right * stray, upwards = v_up * stray;
    for (pellet = 0; pellet < gun.pellets; pellet += 1) {
        // Two throws of the dice keep most shots near the middle.
        local vector direction = ahead + across * (random() - random());
        direction += upwards * (random() - random());
        FireRound(normalize(direction), BULLET_RANGE, !pellet && (!gun.automatic || self.magazine & 1));
    }
    self.recoil = min(self.recoil + gun.kick, MOST_RECOIL);
    self.sway = bound(-3, self.sway + Between(-0.16, 0.16) * self.recoil, 3);
};

void() Reload = {
    if (self.reload_ends || self.reserve < 1 || self.magazine >= self.held.magazine_size)
        return;
    self.reload_ends = self.ready_time = time + self.held.reload_seconds;
    self.scoped = FALSE;
    sound(self, CHAN_ITEM, "weapons/reload.wav", 0.8, ATTN_IDLE);
};

void() FinishReload = {
    local float rounds = min(self.held.magazine_size - self.magazine, self.reserve);
    self.magazine += rounds;
    if (mode == MODE_ROUNDS)
        self.reserve -= rounds;
    self.reload_ends = 0;
    sound(self, CHAN_ITEM, "weapons/cock.wav", 0.8, ATTN_IDLE);
};

void() PullTrigger = {
    local entity gun = self.held;
    if (self.was_firing && !gun.automatic)
        return;
    self.was_firing = TRUE;
    if (gun.magazine_size && self.magazine < 1) {
        sound(self, CHAN_WEAPON, "weapons/empty.wav", 1, ATTN_IDLE);
        self.ready_time = time + 0.4;
        return;
    }
    // Fire that is kept up keeps to the weapon's own rate, which is no whole number of ticks.
    self.ready_time = max(self.ready_time, time - frametime) + gun.interval;
    self.shot_time = time;
    if (gun.kind == KIND_GRENADE) {
        ThrowGrenade();
        return;
    }
    rewind(self);
    Shoot();
    rewind(world);
};

// Runs after each of a living soldier's moves.
void() HandleWeapon = {
    if (self.recoil) {
        if (time > self.shot_time + SETTLE_SECONDS) {
            local float left = max(self.recoil - self.held.recovery * frametime, 0);
            self.sway *= left / self.recoil;
            self.recoil = left;
        }
        self.punchangle_x = 0 - self.recoil;
        self.punchangle_y = self.sway;
    }
    if (!self.button0)
        self.was_firing = FALSE;
    if (time < self.ready_time)
        return;
    if (self.reload_ends)
        FinishReload();
    if (self.held.kind == KIND_GRENADE) {
        if (!(self.grenades & self.held.items)) {
            TakeBestInHand();
            return;
        }
    } else if (!self.magazine) {
        Reload();
    }
    if (self.button0)
        if (!self.reload_ends && !self.work_began && round_phase >= PHASE_LIVE)
            PullTrigger();
};
