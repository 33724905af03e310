// An instant shot, a rocket and a grenade.

float BLOOD_COLOUR = 73;
float BLAST_DAMAGE = 120, BLAST_RADIUS = 160;

void() FireShot = {
    self.ammo_shells -= 1;
    self.ready_time = time + 0.5;
    self.effects |= EF_MUZZLEFLASH;
    self.punchangle_x = -2;
    sound(self, CHAN_WEAPON, "weapons/guncock.wav", 1, ATTN_NORM);
    makevectors(self.v_angle);
    FireBullet(aim(self, 10000), 30, BLOOD_COLOUR);
};

// Hurts and throws what it can see, less so with distance.
void() Explode = {
    local entity victim;
    for (victim = findradius(self.origin, BLAST_RADIUS); victim; victim = victim.chain) {
        if (!victim.takedamage)
            continue;
        local vector centre = (victim.absmin + victim.absmax) * 0.5;
        local float amount = ceil(BLAST_DAMAGE * (1 - vlen(centre - self.origin) / BLAST_RADIUS));
        traceline(self.origin, centre, TRUE, self);
        if (amount <= 0 || (trace_fraction < 1 && trace_ent != victim))
            continue;
        if (victim.movetype == MOVETYPE_WALK)
            victim.velocity += normalize(centre - self.origin) * amount * 4;
        Damage(victim, self.owner, amount);
    }
    ShowEffect(TE_EXPLOSION, self.origin);
    remove(self);
};

void() GrenadeTouch = {
    if (other.takedamage == DAMAGE_AIM) {
        Explode();
        return;
    }
    sound(self, CHAN_WEAPON, "weapons/bounce.wav", 1, ATTN_NORM);
    if (self.velocity == '0 0 0')
        self.avelocity = '0 0 0';
};

entity(string name, float kind, vector motion, float fuse) Launch = {
    local entity missile = spawn();
    missile.classname = "missile";
    missile.owner = self;
    missile.movetype = kind;
    missile.solid = SOLID_BBOX;
    missile.velocity = motion;
    missile.angles = vectoangles(motion);
    missile.touch = missile.think = Explode;
    missile.nextthink = time + fuse;
    setmodel(missile, name);
    setsize(missile, '0 0 0', '0 0 0');
    setorigin(missile, self.origin + '0 0 16');
    return missile;
};

void() FireRocket = {
    sound(self, CHAN_WEAPON, "weapons/sgun1.wav", 1, ATTN_NORM);
    makevectors(self.v_angle);
    Launch("progs/missile.mdl", MOVETYPE_FLYMISSILE, v_forward * 1000, 5);
};

void() FireGrenade = {
    sound(self, CHAN_WEAPON, "weapons/grenade.wav", 1, ATTN_NORM);
    makevectors(self.v_angle);
    local vector motion = v_forward * 600 + v_up * 200;
    local entity grenade = Launch("progs/grenade.mdl", MOVETYPE_BOUNCE, motion, 2.5);
    grenade.touch = GrenadeTouch;
    grenade.avelocity = '300 300 300';
};
