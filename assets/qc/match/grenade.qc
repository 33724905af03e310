// The grenade.

float THROW_SPEED = 750, GRENADE_FUSE = 1.7, GRENADE_RADIUS = 330;

void() GrenadeBursts = {
    MakeNoise(self, 1800);
    Blast(self.origin + '0 0 8', self.owner, grenade, grenade.dmg, GRENADE_RADIUS);
    remove(self);
};

void() GrenadeBounces = {
    self.velocity_x *= 0.7;
    self.velocity_y *= 0.7;
    if (vlen(self.velocity) > 80)
        sound(self, CHAN_BODY, "weapons/bounce.wav", 0.7, ATTN_NORM);
    else
        self.avelocity = '0 0 0';
};

void() ThrowGrenade = {
    self.grenades -= 1;
    sound(self, CHAN_WEAPON, grenade.noise, 1, ATTN_IDLE);
    makevectors(self.v_angle - '10 0 0');
    local entity thrown = Litter(grenade.noise1, Eye(self));
    thrown.owner = self;
    thrown.team = self.team;
    thrown.movetype = MOVETYPE_BOUNCE;
    thrown.solid = SOLID_BBOX;
    thrown.gravity = 0.6;
    thrown.velocity = v_forward * THROW_SPEED + self.velocity * 0.5;
    thrown.avelocity = '400 200 0';
    thrown.touch = GrenadeBounces;
    thrown.think = GrenadeBursts;
    thrown.nextthink = time + GRENADE_FUSE;
    setorigin(thrown, thrown.origin);
};
