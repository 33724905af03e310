// A bot's grenades.

.entity throwing;           // The grenade that it means to throw.
.vector throw_at;
.float throw_ends;          // When it gives that up. It throws no other for a while after.

// Begins a throw, if the bot has the ware and most of the way is open, and says whether it has.
float(entity ware, vector place) BeginThrow = {
    local vector towards = place - Eye(self);
    local float range = vlen(towards);
    if (!(self.grenades & ware.items) || time < self.throw_ends + 2 || range < 330 || range > 1200)
        return FALSE;
    if (!IsClear(Eye(self), Eye(self) + towards * 0.7 + '0 0 30'))
        return FALSE;
    self.throwing = ware;
    self.throw_at = place;
    self.throw_ends = time + 1.5;
    return TRUE;
};

// Goes on with a throw, and says whether there is one.
float() Throw = {
    if (!self.throwing)
        return FALSE;
    if (self.enemy || time > self.throw_ends || !(self.grenades & self.throwing.items)) {
        self.throwing = world;
        return FALSE;
    }
    TakeInHand(self.throwing);
    // It lands short, and bounces the rest of the way.
    local vector towards = self.throw_at - Eye(self);
    self.gaze = Facing(towards) + '1 0 0' * (8 - vlen(towards) * 0.015);
    self.button0 = (time >= self.ready_time && fabs(Wrap(self.gaze_y - self.v_angle_y)) < 4);
    return TRUE;
};

// Throws something at where an enemy has just been seen or heard: smoke only to hold them off.
void(float is_holding) ThrowAtClue = {
    if (!self.grenades || time > self.clue_time + 1.5 || random() < 0.7)
        return;
    if (!BeginThrow(grenade, self.clue))
        BeginThrow((is_holding ? smoke : flash), self.clue);
};
