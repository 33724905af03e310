// Being hit, and dying.

float HEAD_FACTOR = 4, LEG_FACTOR = 0.75;
float BLOOD_COLOUR = 70;
float FRAME_DYING = 20, FRAME_DEAD = 25;

// What the blow that is being dealt came from.
entity blow_ware;
float blow_to_head;

.float hurt_time, hurt_yaw, hit_time;
.float died_time;
.entity wounded_by;

float next_feed_line;

// Soldiers who have just come back cannot be hurt for this long, unless they shoot.
float SHIELD_SECONDS = 1.5;

.entity slain_with;

void() DropBomb;
void(entity killer) ScoreKill;

void(entity killer, entity victim) AddToFeed = {
    local float at = STAT_FEED + next_feed_line * FEED_SIZE;
    setstat(at, time);
    setstat(at + 1, killer.team ? killer.slot : -1);
    setstat(at + 2, victim.slot);
    setstat(at + 3, blow_ware ? blow_ware.slot : -1);
    setstat(at + 4, blow_to_head);
    next_feed_line = mod(next_feed_line + 1, FEED_LINES);
    setstat(STAT_OLDEST_FEED, next_feed_line);
};

void() Collapse = {
    self.frame += 1;
    if (self.frame < FRAME_DEAD)
        Schedule(Collapse, 0.1);
    else if (mode != MODE_ROUNDS)
        Schedule(Vanish, LITTER_SECONDS);
};

void() LeaveCorpse = {
    local entity corpse = Litter("progs/soldier.mdl", self.origin + '0 0 18' * self.crouched);
    setsize(corpse, STANDING_MINS, STANDING_MAXS);
    corpse.angles_y = self.angles_y;
    corpse.skin = self.skin;
    corpse.frame = FRAME_DYING;
    corpse.movetype = MOVETYPE_TOSS;
    corpse.think = Collapse;
    corpse.nextthink = time + 0.1;
};

// Takes a soldier out of the level until the next round.
void() StandDown = {
    self.alive = self.takedamage = self.flags = self.work_began = self.scoped = self.aim_drag = self.blind_ends = 0;
    self.solid = SOLID_NOT;
    self.movetype = MOVETYPE_NONE;
    self.velocity = self.punchangle = '0 0 0';
    self.model = self.weaponmodel = "";
    self.viewzoom = 1;
    // With none, the client would lay the view on its side.
    self.health = 1;
    setorigin(self, self.origin);
};

void() SoldierDies = {
    local entity killer = activator;
    if (killer.team && killer.team != self.team) {
        killer.frags += 1;
        killer.kill_time = time;
        killer.kill_place = killer.origin;
        Pay(killer, blow_ware.bounty);
        tally("kills", 1);
        ScoreKill(killer);
    }
    self.wounded_by = (killer.team && killer != self) ? killer : world;
    self.slain_with = blow_ware;
    self.deaths += 1;
    self.died_time = time;
    AddToFeed(killer, self);
    sound(self, CHAN_VOICE, "player/death.wav", 1, ATTN_NORM);
    MakeNoise(self, 900);
    LeaveCorpse();
    DropBomb();
    DropPrimary();
    self.sidearm = self.held = world;
    self.armorvalue = self.grenades = 0;
    StandDown();
};

// Deals a ware's damage, less what a vest stops. Soldiers cannot hurt their own side.
void(entity victim, entity attacker, entity ware, float amount, float to_head) Wound = {
    if (victim.alive) {
        if (round_phase == PHASE_OVER)
            return;
        if (victim.team == attacker.team && victim != attacker)
            return;
        if (mode != MODE_ROUNDS && ware && time < victim.deployed_time + SHIELD_SECONDS && !victim.shot_time)
            return;
        if (victim.armorvalue > 0 && ware) {
            local float stopped = amount * (1 - ware.piercing);
            victim.armorvalue = max(ceil(victim.armorvalue - stopped * 0.5), 0);
            amount -= stopped;
        }
        victim.hurt_time = attacker.hit_time = time;
        victim.hurt_yaw = vectoyaw(attacker.origin - victim.origin);
        victim.wounded_by = attacker;
        // A hit knocks the pace out of a runner.
        victim.velocity_x *= 0.5;
        victim.velocity_y *= 0.5;
        sound(victim, CHAN_BODY, (to_head ? "player/head.wav" : "player/hit.wav"), 1, ATTN_NORM);
    }
    blow_ware = ware;
    blow_to_head = to_head;
    Damage(victim, attacker, max(rint(amount), 1));
    blow_ware = world;
    blow_to_head = FALSE;
    // The HUD shows where it came from, so the view need only flash a little.
    victim.dmg_take = min(victim.dmg_take, 10);
};

// Hurts all that can see a place, the less the further off.
void(vector place, entity attacker, entity ware, float amount, float radius) Blast = {
    local entity e, after;
    ShowEffect(TE_EXPLOSION, place);
    for (e = findradius(place, radius); e; e = after) {
        after = e.chain;
        if (e.takedamage && (!ware || !e.alive || IsClear(place, Eye(e)) || IsClear(place, e.origin)))
            Wound(e, attacker, ware, amount * (1 - vlen(Middle(e) - place) / radius), FALSE);
    }
};
