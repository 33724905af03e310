// A player's body: arriving, jumping, swimming, shooting and dying.

float JUMP_SPEED = 270, SWIM_SPEED = 100;
float SHOT_RANGE = 2048;

.float was_wet;

void() PlayerHurt = {
    sound(self, CHAN_VOICE, SOUND_PAIN, 1, ATTN_NORM);
};

void() PlayerDie = {
    PlayerHurt();
    self.deadflag = DEAD_DEAD;
    self.solid = SOLID_NOT;
    self.movetype = MOVETYPE_TOSS;
    self.flags -= self.flags & FL_ONGROUND;
    self.view_ofs = '0 0 -8';
    self.weaponmodel = "";
    self.frame = FRAME_PLAYER_DEAD;
    self.ready_time = time + 1;
};

void() SpawnBody = {
    local entity start = find(world, classname, "info_player_start");
    self.classname = "player";
    self.flags = FL_CLIENT;
    self.health = self.max_health = 100;
    self.deadflag = DEAD_NO;
    self.takedamage = DAMAGE_AIM;
    self.solid = SOLID_SLIDEBOX;
    self.movetype = MOVETYPE_WALK;
    self.hurt = PlayerHurt;
    self.die = PlayerDie;
    self.view_ofs = '0 0 22';
    self.angles = start.angles;
    self.fixangle = TRUE;
    setmodel(self, "progs/player.mdl");
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, start.origin + '0 0 1');
};

// Hops out of water when there is a wall ahead at the waist and none above the head.
void() ClimbOut = {
    makevectors('0 1 0' * self.angles_y);
    local vector waist = self.origin + '0 0 8', above = self.origin + '0 0 32';
    traceline(waist, waist + v_forward * 24, TRUE, self);
    if (trace_fraction == 1)
        return;
    local vector towards_wall = trace_plane_normal * -50;
    traceline(above, above + v_forward * 24, TRUE, self);
    if (trace_fraction < 1)
        return;
    // The engine pushes along `movedir` until the player is dry or `teleport_time` comes.
    self.flags |= FL_WATERJUMP;
    self.movedir = towards_wall;
    self.teleport_time = time + 2;
    self.velocity_z = 225;
};

void() Jump = {
    if (self.flags & FL_WATERJUMP)
        return;
    if (self.waterlevel >= 2) {
        self.velocity_z = SWIM_SPEED;
    } else if ((self.flags & FL_ONGROUND) && (self.flags & FL_JUMPRELEASED)) {
        self.flags -= FL_ONGROUND + FL_JUMPRELEASED;
        self.velocity_z += JUMP_SPEED;
        sound(self, CHAN_BODY, SOUND_JUMP, 1, ATTN_NORM);
    }
};

// Whether the player is in control: alive, and not looking at the tally.
float() IsPlaying = {
    return !tally_ends && !self.deadflag;
};

// Runs before each of the body's moves.
void() ControlBody = {
    if (!IsPlaying()) {
        if (!self.button0 && !self.button2)
            return;
        if (tally_ends) {
            if (time > tally_ends)
                changelevel(next_map);
        } else if (time > self.ready_time) {
            self.ready_time = time + 1;
            RestartLevel();
        }
        return;
    }
    if (self.waterlevel && !self.was_wet)
        sound(self, CHAN_BODY, SOUND_SPLASH, 1, ATTN_NORM);
    self.was_wet = self.waterlevel;
    if (self.waterlevel == 2)
        ClimbOut();
    if (self.button2)
        Jump();
    else
        self.flags |= FL_JUMPRELEASED;
};

// Fires one instant shot from the eye. `colour` is that of the spray from whatever it hurts.
void(vector direction, float amount, float colour) FireBullet = {
    local vector eye = self.origin + self.view_ofs;
    traceline(eye, eye + direction * SHOT_RANGE, FALSE, self);
    local vector spot = trace_endpos - direction * 4;
    if (trace_ent.takedamage) {
        particle(spot, '0 0 0', colour, 12);
        Damage(trace_ent, self, amount);
    } else if (trace_fraction < 1 && pointcontents(trace_endpos + direction) != CONTENT_SKY) {
        ShowEffect(TE_GUNSHOT, spot);
    }
};

void() PrecacheCommon = {
    precache_model("progs/player.mdl");
    precache_sound(SOUND_MESSAGE);
    precache_sound(SOUND_SECRET);
    precache_sound(SOUND_DOOR);
    precache_sound(SOUND_LIFT);
    precache_sound(SOUND_STOP);
    precache_sound(SOUND_BUTTON);
    precache_sound(SOUND_JUMP);
    precache_sound(SOUND_SPLASH);
    precache_sound(SOUND_PAIN);
    // The engine plays these two itself, when something lands or crosses a water surface.
    precache_sound("demon/dland2.wav");
    precache_sound("misc/h2ohit1.wav");
};
