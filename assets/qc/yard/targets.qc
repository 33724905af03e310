// Targets to shoot. They fall and get up again, and each counts as a kill once.

// Both models have the same frames: a cycle, a flinch and a fall.
float FRAME_FLINCH = 8, FRAME_FALL = 10, FRAME_DOWN = 14;
float BLAST_FRAMES = 6;
float DOWN_SECONDS = 6, WALKER_STRIDE = 6;

.float counted;

void() BlastThink = {
    self.frame += 1;
    if (self.frame == BLAST_FRAMES)
        remove(self);
    else
        Schedule(BlastThink, 0.1);
};

void(vector place) ShowBlast = {
    local entity blast = spawn();
    setmodel(blast, "progs/blast.spr");
    setorigin(blast, place);
    blast.effects = EF_DIMLIGHT;
    blast.think = BlastThink;
    blast.nextthink = time + 0.1;
};

void() Patrol = {
    local vector way = self.goalentity.origin - self.origin;
    way_z = 0;
    if (vlen(way) < WALKER_STRIDE * 2) {
        self.goalentity = find(world, targetname, self.goalentity.target);
        return;
    }
    self.ideal_yaw = vectoyaw(way);
    ChangeYaw();
    if (fabs(self.angles_y - self.ideal_yaw) < self.yaw_speed)
        walkmove(self.ideal_yaw, WALKER_STRIDE);
};

void() TargetThink = {
    self.frame += 1;
    if (self.frame == FRAME_FLINCH || self.frame == FRAME_FALL)
        self.frame = 0;
    if (self.goalentity && self.frame < FRAME_FLINCH)
        Patrol();
    Schedule(TargetThink, 0.1);
};

void() TargetStand = {
    self.frame = 0;
    self.health = self.max_health;
    self.takedamage = DAMAGE_AIM;
    self.solid = SOLID_SLIDEBOX;
    setorigin(self, self.origin);
    Schedule(TargetThink, 0.1);
};

float() IsPlayerInTheWay = {
    local entity near;
    for (near = findradius(self.origin, 72); near; near = near.chain) {
        if (near.flags & FL_CLIENT)
            return TRUE;
    }
    return FALSE;
};

void() TargetRise = {
    Schedule(TargetRise, 0.1);
    if (self.frame > FRAME_FALL)
        self.frame -= 1;
    else if (!IsPlayerInTheWay())
        TargetStand();
};

void() TargetFall = {
    self.frame += 1;
    if (self.frame < FRAME_DOWN)
        Schedule(TargetFall, 0.1);
    else
        Schedule(TargetRise, DOWN_SECONDS);
};

void() TargetHurt = {
    if (self.frame != FRAME_FLINCH)
        sound(self, CHAN_BODY, "targets/hit.wav", 1, ATTN_NORM);
    self.frame = FRAME_FLINCH;
};

void() TargetDie = {
    if (!self.counted)
        CountKill();
    self.counted = TRUE;
    self.solid = SOLID_NOT;
    self.frame = FRAME_FALL;
    sound(self, CHAN_BODY, "targets/fall.wav", 1, ATTN_NORM);
    ShowBlast(self.origin + '0 0 14');
    Schedule(TargetFall, 0.1);
};

// Runs once everything has spawned, so that the path exists.
void() TargetStart = {
    droptofloor();
    if (self.target != "")
        self.goalentity = find(world, targetname, self.target);
    TargetStand();
};

void(string name, float toughness) MakeTarget = {
    total_monsters += 1;
    self.flags = FL_MONSTER;
    self.movetype = MOVETYPE_STEP;
    self.max_health = toughness;
    self.yaw_speed = 30;
    self.hurt = TargetHurt;
    self.die = TargetDie;
    setmodel(self, precache_model(name));
    setsize(self, '-16 -16 -24', '16 16 32');
    Schedule(TargetStart, 0.1);
};

void() monster_target = {
    MakeTarget("progs/target.mdl", 35);
};

// Walks from one path_corner to the next, starting with its target.
void() monster_walker = {
    MakeTarget("progs/walker.mdl", 60);
};
