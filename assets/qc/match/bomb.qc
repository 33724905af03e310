// The bomb: carried by an attacker, planted at a site, and then defused or not.

float PLANT_SECONDS = 3, DEFUSE_SECONDS = 6, KIT_SECONDS = 3.5, FUSE_SECONDS = 35;
float DEFUSE_RANGE = 72;
float BOMB_DAMAGE = 400, BOMB_RADIUS = 900;
float WORK_REWARD = 300;

void(float winners, string reason) EndRound;

// `bomb.owner` is the carrier, and `bomb.goalentity` the site of a planted one.
void(entity carrier) HandBombTo = {
    bomb.phase = carrier ? BOMB_CARRIED : BOMB_NONE;
    bomb.owner = carrier;
    bomb.model = "";
    bomb.solid = SOLID_NOT;
    bomb.movetype = MOVETYPE_NONE;
    bomb.nextthink = 0;
};

void() BombTouch = {
    if (!other.alive || other.team != ATTACKERS || self.phase != BOMB_DROPPED)
        return;
    if (other == self.enemy && time < self.ready_time)
        return;
    sound(other, CHAN_ITEM, "items/buy.wav", 1, ATTN_NORM);
    HandBombTo(other);
};

void(float how) PutBombDown = {
    bomb.phase = how;
    bomb.owner = world;
    bomb.solid = SOLID_TRIGGER;
    bomb.movetype = MOVETYPE_TOSS;
    bomb.flags = FL_ITEM;
    bomb.velocity = '0 0 0';
    bomb.enemy = world;
    bomb.touch = BombTouch;
    bomb.angles_y = self.angles_y;
    bomb.skin = 0;
    setmodel(bomb, "progs/bomb.mdl");
    // As wide as a soldier, it falls nowhere that one cannot follow.
    setsize(bomb, '-16 -16 0', '16 16 36');
    setorigin(bomb, self.origin + '0 0 1' * self.mins_z);
};

void() DropBomb = {
    if (bomb.owner == self)
        PutBombDown(BOMB_DROPPED);
};

// The carrier throws it ahead, for another to take.
void() TossBomb = {
    if (bomb.owner != self)
        return;
    DropBomb();
    makevectors('0 1 0' * self.v_angle_y);
    bomb.velocity = v_forward * 220 + '0 0 200';
    bomb.enemy = self;
    bomb.ready_time = time + 2;
    Broadcast(self, CALL_BACK, "I have dropped the bomb");
};

// It beeps ever faster.
void() BombTicks = {
    local float left = self.ready_time - time;
    if (left <= 0) {
        HandBombTo(world);
        tally("blasts", round_phase == PHASE_LIVE);
        EndRound(ATTACKERS, "The bomb has gone off");
        Chime("bomb/blast.wav");
        Blast(self.origin + '0 0 16', self, world, BOMB_DAMAGE, BOMB_RADIUS);
        RunAs(self.goalentity, self.goalentity.use);
        return;
    }
    self.skin = !self.skin;
    if (self.skin)
        sound(self, CHAN_VOICE, "bomb/beep.wav", 1, 0.7);
    Schedule(BombTicks, min(left, self.skin ? 0.1 : 0.05 + left / FUSE_SECONDS));
};

entity(entity soldier) SiteAround = {
    local entity site;
    for (site = sites; site; site = site.next_place) {
        if (Overlap(site, soldier))
            return site;
    }
    return world;
};

// What using would begin now: HINT_PLANT, HINT_DEFUSE or nothing.
float(entity soldier) WorkAtHand = {
    if (round_phase != PHASE_LIVE || !(soldier.flags & FL_ONGROUND))
        return 0;
    if (bomb.owner == soldier)
        return SiteAround(soldier) ? HINT_PLANT : 0;
    if (bomb.phase == BOMB_PLANTED && soldier.team == DEFENDERS)
        return (vlen(bomb.origin + '0 0 24' - soldier.origin) < DEFUSE_RANGE) ? HINT_DEFUSE : 0;
    return 0;
};

// How long it would take a soldier to plant or defuse.
float(entity soldier) WorkSeconds = {
    if (soldier.team == ATTACKERS)
        return PLANT_SECONDS;
    return (soldier.grenades & GEAR_KIT) ? KIT_SECONDS : DEFUSE_SECONDS;
};

float(entity soldier) WorkDone = {
    if (!soldier.work_began)
        return 0;
    return (time - soldier.work_began) / WorkSeconds(soldier);
};

void() Plant = {
    PutBombDown(BOMB_PLANTED);
    bomb.goalentity = SiteAround(self);
    bomb.ready_time = phase_ends = time + FUSE_SECONDS;
    bomb.think = BombTicks;
    bomb.nextthink = time + 0.1;
    tally("plants", 1);
    Chime("bomb/planted.wav");
};

void() Defuse = {
    bomb.nextthink = bomb.skin = 0;
    tally("defusals", 1);
    EndRound(DEFENDERS, "The bomb has been defused");
};

// Plants or defuses for as long as the use button is held.
void() WorkOnBomb = {
    if (!self.button1 || !WorkAtHand(self)) {
        self.work_began = 0;
    } else if (!self.work_began) {
        self.work_began = time;
        sound(self, CHAN_ITEM, "bomb/keys.wav", 1, ATTN_NORM);
        MakeNoise(self, 900);
        Radio(self, CALL_HOLD, ((self.team == ATTACKERS) ? "Planting. Cover me" : "Defusing. Cover me"));
    } else if (WorkDone(self) >= 1) {
        self.work_began = 0;
        Pay(self, WORK_REWARD);
        if (self.team == ATTACKERS)
            Plant();
        else
            Defuse();
    }
};
