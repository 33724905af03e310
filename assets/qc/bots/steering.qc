// A bot's hands: they work the stick at each tick, as it last thought best.

.float way;                 // What nav_next last said.
.vector heading;            // The way that it wants to walk, as long as the speed.
.vector gaze;               // The angles that it wants to look along.
.float homing_pace;         // Unless this is 0, it means to stop just on its `nav_target`.

// Leans against whatever speed would carry it past.
void() Home = {
    local vector wanted = (self.nav_target - self.origin) * 8;
    wanted_z = 0;
    if (wanted * wanted > self.homing_pace * self.homing_pace)
        wanted = normalize(wanted) * self.homing_pace;
    self.heading = wanted * 2 - self.velocity;
    self.heading_z = 0;
};

// Runs before each move: turns the view towards the gaze, and works the stick.
void() SteerBot = {
    local float most = self.skill.turn_speed * frametime;
    local vector off = self.gaze - self.v_angle;
    if (off_y > 180)
        off_y -= 360;
    else if (off_y < -180)
        off_y += 360;
    // It slows as it comes round, as a hand does.
    off = off * min(12 * frametime, 1);
    if (off * off > most * most)
        off = normalize(off) * most;
    off += self.v_angle;
    if (off_y > 180)
        off_y -= 360;
    else if (off_y < -180)
        off_y += 360;
    self.v_angle = off;
    if (self.homing_pace)
        Home();
    if (self.heading == '0 0 0') {
        self.wish_move = '0 0 0';
        return;
    }
    makevectors('0 1 0' * off_y);
    self.wish_move_x = self.heading * v_forward;
    self.wish_move_y = self.heading * v_right;
    // Its feet come up as soon as it leaves the ground for a ledge.
    if (self.way == WAY_JUMP)
        if (self.velocity_z > 0)
            self.button3 = TRUE;
};
