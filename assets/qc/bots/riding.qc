// How bots take lifts.

// Whether a place is over or under a lift, or within a margin of that.
float(vector place, entity lift, float margin) IsInShaft = {
    local vector off = place - Middle(lift);
    return fabs(off_x) < lift.size_x / 2 + margin && fabs(off_y) < lift.size_y / 2 + margin;
};

// Sets off the lift that the bot stands on.
void(entity button) PressButton = {
    self.gaze = Facing(Middle(button) - Eye(self));
    self.heading = Middle(button) - self.origin;
    self.heading_z = self.homing_pace = 0;
    self.heading = normalize(self.heading) * ((vlen(self.heading) > 40) * 120);
    self.button1 = !self.was_using;
};

// Rides a lift that is under way and steps off at its end, or waits clear of it. Says whether the bot is doing either.
float(entity lift) MindLift = {
    local vector off = Middle(lift) - self.origin;
    if (!lift.phase || fabs(off_z) > lift.height + lift.size_z + 128)
        return FALSE;
    if (self.groundentity == lift && lift.goalentity) {
        if (lift.phase == AWAY)
            off = lift.goalentity.origin - self.origin;
    } else if (self.groundentity != lift && IsInShaft(self.nav_target, lift, 16) && IsInShaft(self.origin, lift, 96)) {
        off = off * (0 - IsInShaft(self.origin, lift, 40));
    } else {
        return FALSE;
    }
    off_z = 0;
    self.heading = normalize(off) * min(vlen(off) * 4, 200);
    // A lift that someone keeps at its top does hold the bot up.
    if (lift.phase != AWAY || (lift.call_button && self.groundentity != lift))
        StayPut();
    return Delay() < lift.wait + 2;
};

