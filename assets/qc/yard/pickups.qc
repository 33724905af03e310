// Things to pick up. Each comes back after a while.

float PICKUP_RETURN_SECONDS = 20;

.string own_model;

void() PickupReturn = {
    self.solid = SOLID_TRIGGER;
    self.model = self.own_model;
    setorigin(self, self.origin);
};

void(string text) TakePickup = {
    sprint(other, text);
    stuffcmd(other, "bf\n");
    sound(other, CHAN_ITEM, "items/pickup.wav", 1, ATTN_NORM);
    self.solid = SOLID_NOT;
    self.model = "";
    Schedule(PickupReturn, PICKUP_RETURN_SECONDS);
    FireTargets(other);
};

void(string name, void() action) MakePickup = {
    self.own_model = precache_model(name);
    self.flags = FL_ITEM;
    self.solid = SOLID_TRIGGER;
    self.touch = action;
    setmodel(self, name);
    setsize(self, '-16 -16 0', '16 16 48');
};

void() GunTouch = {
    if (!IsLivingPlayer(other))
        return;
    other.items |= IT_SHOTGUN;
    GiveShells(other, 25);
    TakePickup("Shotgun\n");
};

void() weapon_shotgun = {
    MakePickup("progs/gun.mdl", GunTouch);
};

void() ShellsTouch = {
    if (!IsLivingPlayer(other) || other.ammo_shells >= MAX_SHELLS)
        return;
    GiveShells(other, 20);
    TakePickup("20 shells\n");
};

void() item_shells = {
    MakePickup("progs/shells.mdl", ShellsTouch);
};

void() HealthTouch = {
    if (!IsLivingPlayer(other) || other.health >= other.max_health)
        return;
    other.health += 25;
    if (other.health > other.max_health)
        other.health = other.max_health;
    TakePickup("25 health\n");
};

void() item_health = {
    MakePickup("progs/health.mdl", HealthTouch);
};
