// A bot's shooting.

.float burst_ends, burst_resumes;
.float stance;              // Between bursts: a step left or right, or 0 to crouch.

// The angles at which it believes the enemy to be. It leads a runner, as it thinks only so often.
vector() AimAtEnemy = {
    local entity e = self.enemy;
    local vector spot = e.origin + e.velocity * 0.1 + '0 0 10';
    if (self.aims_high ? TRUE : !IsClear(Eye(self), spot))
        spot = Eye(e) + e.velocity * 0.1;
    // The aim closes in, but never wholly.
    self.aim_off = self.aim_off * 0.85;
    self.aim_off_x += Between(-0.08, 0.08) * self.skill.aim_error;
    self.aim_off_y += Between(-0.12, 0.12) * self.skill.aim_error;
    return Facing(spot - Eye(self)) + self.aim_off - self.punchangle * self.skill.recoil_control;
};

// Changes to a gun that has something in it.
void(float range) ChooseWeapon = {
    if (self.held.kind == KIND_GRENADE) {
        TakeBestInHand();
    } else if (self.held.magazine_size && !self.magazine && !self.reserve) {
        TakeInHand((self.held == self.primary && self.sidearm) ? self.sidearm : knife);
    }
};

// Whether the shot would go near the enemy, and not into a friend.
float(float range) HasShot = {
    local vector off = self.gaze - self.v_angle;
    if (fabs(Wrap(off_y)) + fabs(off_x) > 3 + 1500 / range)
        return FALSE;
    traceline(Eye(self), Eye(self.enemy), FALSE, self);
    return !trace_ent.alive || time < self.squeeze_ends || trace_ent.team != self.team;
};

// Fires in bursts, which are shorter at long range, and moves between them. Says whether the bot
// stands its ground, rather than go on its way as it shoots.
float() Fight = {
    local vector towards = self.enemy.origin - self.origin;
    local float range = max(vlen(towards), 1);
    ChooseWeapon(range);
    self.gaze = AimAtEnemy();
    self.scoped = (self.held.zoom && range > 250 && !self.reload_ends);
    if (time < self.engage_time)
        return range < self.held.best_range;

    if (time >= self.burst_resumes && HasShot(range)) {
        self.burst_ends = time + bound(0.15, 220 / range, 0.9);
        self.burst_resumes = self.burst_ends + self.skill.burst_pause * Between(0.6, 1.3) * min(range / 500, 1);
        self.stance = (self.skill == hard && random() < 0.4) ? 0 : Below(3) - 1;
    }
    local float is_bursting = (time < self.burst_ends && range < self.held.best_range * 2);
    self.button0 = (is_bursting && (self.held.automatic || !self.was_firing));
    if (range > self.held.best_range)
        return FALSE;
    self.button3 = (!self.stance && range > ((self.skill == hard) ? 200 : 500));
    if (!is_bursting || range < 300) {
        makevectors('0 1 0' * self.v_angle_y);
        local vector step = v_right * self.stance;
        // It does not dance off a ledge.
        if (!IsClear(self.origin + step * 48, self.origin + step * 48 - '0 0 70'))
            self.heading = step * 200;
    }
    return TRUE;
};
