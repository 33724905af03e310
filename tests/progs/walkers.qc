// Every monster is the same walker in another model: it waits, sees, chases and strikes.

float SIGHT_RANGE = 1000, STRIKE_RANGE = 80, STRIKE_DAMAGE = 5, STRIDE = 12;

// Runs of frames: x is the first and y the last.
.vector run_frames, death_frames;

float(entity prey) CanSee = {
    if (vlen(prey.origin - self.origin) > SIGHT_RANGE)
        return FALSE;
    traceline(self.origin + self.view_ofs, prey.origin + prey.view_ofs, TRUE, self);
    return trace_fraction == 1;
};

void(entity prey) Notice = {
    if (IsLivingPlayer(prey) && !(prey.flags & FL_NOTARGET))
        self.enemy = self.goalentity = prey;
};

void() WalkerWake = {
    Notice(activator);
};

void() Chase = {
    self.frame += 1;
    if (self.frame < self.run_frames_x || self.frame > self.run_frames_y)
        self.frame = self.run_frames_x;
    local vector way = self.enemy.origin - self.origin;
    if (vlen(way) > STRIKE_RANGE || !CanSee(self.enemy)) {
        movetogoal(STRIDE);
        return;
    }
    self.ideal_yaw = vectoyaw(way);
    ChangeYaw();
    if (time >= self.ready_time) {
        self.ready_time = time + 1;
        Damage(self.enemy, self, STRIKE_DAMAGE);
    }
};

void() WalkerThink = {
    Schedule(WalkerThink, 0.1);
    if (IsLivingPlayer(self.enemy)) {
        Chase();
        return;
    }
    local entity prey = checkclient();
    if (prey) {
        if (CanSee(prey))
            Notice(prey);
    }
};

void() WalkerFall = {
    if (self.frame < self.death_frames_y) {
        self.frame += 1;
        Schedule(WalkerFall, 0.1);
    }
};

void() WalkerDie = {
    CountKill();
    self.solid = SOLID_NOT;
    self.flags -= self.flags & (FL_FLY | FL_SWIM);
    self.frame = self.death_frames_x;
    Schedule(WalkerFall, 0.1);
    FireTargets(activator);
};

void() WalkerStart = {
    if (!(self.flags & (FL_FLY | FL_SWIM))) {
        self.origin_z += 1;
        droptofloor();
    }
    // Spreads the walkers' thinking over the frames.
    Schedule(WalkerThink, 0.1 + random() * 0.1);
};

void(string name, float toughness, float large, vector run, vector death) MakeWalker = {
    total_monsters += 1;
    self.flags |= FL_MONSTER;
    self.solid = SOLID_SLIDEBOX;
    self.movetype = MOVETYPE_STEP;
    self.takedamage = DAMAGE_AIM;
    self.health = toughness;
    self.view_ofs = '0 0 24';
    self.yaw_speed = 20;
    self.ideal_yaw = self.angles_y;
    self.run_frames = run;
    self.death_frames = death;
    self.use = self.hurt = WalkerWake;
    self.die = WalkerDie;
    setmodel(self, precache_model(name));
    if (large)
        setsize(self, '-32 -32 -24', '32 32 64');
    else
        setsize(self, '-16 -16 -24', '16 16 40');
    Schedule(WalkerStart, 0.1);
};

void() monster_army = { MakeWalker("progs/soldier.mdl", 30, FALSE, '73 80 0', '8 17 0'); };
void() monster_dog = { MakeWalker("progs/dog.mdl", 30, TRUE, '48 59 0', '8 16 0'); };
void() monster_enforcer = { MakeWalker("progs/enforcer.mdl", 60, FALSE, '23 30 0', '41 54 0'); };
void() monster_knight = { MakeWalker("progs/knight.mdl", 60, FALSE, '9 16 0', '76 85 0'); };
void() monster_hell_knight = { MakeWalker("progs/hknight.mdl", 120, FALSE, '29 36 0', '42 53 0'); };
void() monster_zombie = { MakeWalker("progs/zombie.mdl", 60, FALSE, '34 51 0', '162 172 0'); };
void() monster_tarbaby = { MakeWalker("progs/tarbaby.mdl", 60, FALSE, '25 49 0', '60 60 0'); };
void() monster_ogre = { MakeWalker("progs/ogre.mdl", 120, TRUE, '25 32 0', '112 125 0'); };
void() monster_demon1 = { MakeWalker("progs/demon.mdl", 120, TRUE, '21 26 0', '45 53 0'); };
void() monster_shalrath = { MakeWalker("progs/shalrath.mdl", 120, TRUE, '23 34 0', '16 22 0'); };
void() monster_shambler = { MakeWalker("progs/shambler.mdl", 240, TRUE, '29 34 0', '83 93 0'); };

// The two bosses' own models are too big to walk about, so they borrow one.
void() monster_boss = { monster_shambler(); };
void() monster_oldone = { monster_shambler(); };

void() monster_wizard = {
    self.flags = FL_FLY;
    MakeWalker("progs/wizard.mdl", 60, FALSE, '15 28 0', '46 53 0');
};

void() monster_fish = {
    self.flags = FL_SWIM;
    MakeWalker("progs/fish.mdl", 30, FALSE, '39 56 0', '18 38 0');
    setsize(self, '-16 -16 -24', '16 16 24');
};
