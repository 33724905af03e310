// The grenades: one that bursts, one that blinds, and one that smokes.

float THROW_SPEED = 750, GRENADE_FUSE = 1.7, FLASH_FUSE = 1.2, GRENADE_RADIUS = 330;

void() GrenadeBursts = {
    MakeNoise(self, 1800);
    Blast(self.origin + '0 0 8', self.owner, grenade, grenade.dmg, GRENADE_RADIUS);
    remove(self);
};

float FLASH_RANGE = 1300, BLIND_SECONDS = 4;

// It blinds the other side and its thrower, the less the further off they are and the more turned away.
void() FlashBursts = {
    local entity e;
    local vector place = self.origin + '0 0 8';
    sound(self, CHAN_BODY, "weapons/bang.wav", 1, 0.5);
    particle(place, '0 0 0', 254, 60);
    for (e = soldiers; e; e = e.next_soldier) {
        local float nearness = 1 - vlen(Eye(e) - place) / FLASH_RANGE;
        if (e.alive && nearness > 0 && (e.team != self.team || e == self.owner))
            if (IsClear(place, Eye(e))) {
                makevectors(e.v_angle);
                local float facing = bound(0.2, normalize(place - Eye(e)) * v_forward + 0.3, 1);
                e.blind_ends = max(e.blind_ends, time + BLIND_SECONDS * facing * min(nearness + 0.3, 1));
            }
    }
    remove(self);
};

float SMOKE_RADIUS = 140, SMOKE_SECONDS = 15, PUFFS = 4;
float smoke_ends;           // No cloud lasts beyond this.

// How deep a line goes into smoke, from 0 at the edge of a cloud to 1 at its middle.
float(vector from, vector to) SmokeBetween = {
    if (time > smoke_ends)
        return 0;
    local entity cloud;
    local float deepest, length = vlen(to - from);
    local vector way = normalize(to - from);
    deepest = 0;
    for (cloud = find(world, classname, "cloud"); cloud; cloud = find(cloud, classname, "cloud")) {
        local vector nearest = from + way * bound(0, (cloud.origin - from) * way, length);
        deepest = max(deepest, 1 - vlen(nearest - cloud.origin) / SMOKE_RADIUS);
    }
    return deepest;
};

// A puff thickens as it spreads, hangs until its `ready_time`, and thins.
void() PuffDrifts = {
    if (time < self.ready_time) {
        self.alpha = min(self.alpha + 0.15, 1);
        self.velocity = self.velocity * 0.75;
    } else {
        self.alpha -= 0.06;
        self.classname = "";
    }
    if (self.alpha <= 0)
        remove(self);
    else if (self.alpha == 1 && time < self.ready_time) {
        self.velocity = '0 0 0';
        Schedule(PuffDrifts, self.ready_time - time + 0.01);
    } else
        Schedule(PuffDrifts, 0.1);
};

void() SmokeBursts = {
    local float number;
    sound(self, CHAN_BODY, "weapons/hiss.wav", 1, ATTN_NORM);
    smoke_ends = time + SMOKE_SECONDS;
    for (number = 0; number < PUFFS; number += 1) {
        local entity puff = Litter("progs/smoke.spr", self.origin + '0 0 56');
        makevectors('0 120 0' * number);
        // The first stays in the middle, and is the one that counts.
        if (number)
            puff.velocity = v_forward * 230;
        else
            puff.classname = "cloud";
        puff.movetype = MOVETYPE_NOCLIP;
        puff.alpha = 0.1;
        puff.ready_time = smoke_ends;
        puff.think = PuffDrifts;
        puff.nextthink = time + 0.1;
    }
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
    local entity ware = self.held;
    self.grenades -= ware.items;
    Radio(self, CALL_GRENADE, ((ware == flash) ? "Flash out" : (ware == smoke) ? "Smoke out" : "Grenade out"));
    sound(self, CHAN_WEAPON, grenade.noise, 1, ATTN_IDLE);
    makevectors(self.v_angle - '10 0 0');
    local entity thrown = Litter(ware.noise1, Eye(self));
    thrown.owner = self;
    thrown.team = self.team;
    thrown.movetype = MOVETYPE_BOUNCE;
    thrown.solid = SOLID_BBOX;
    thrown.gravity = 0.6;
    thrown.velocity = v_forward * THROW_SPEED + self.velocity * 0.5;
    thrown.avelocity = '400 200 0';
    thrown.touch = GrenadeBounces;
    thrown.think = GrenadeBursts;
    if (ware == flash)
        thrown.think = FlashBursts;
    else if (ware == smoke)
        thrown.think = SmokeBursts;
    thrown.nextthink = time + ((ware == flash) ? FLASH_FUSE : GRENADE_FUSE);
    setorigin(thrown, thrown.origin);
};
