// Wares that lie on the ground. Each one's `held` is what it is.

// How long the dead and their guns lie about where there are no rounds.
float LITTER_SECONDS = 8;

// A soldier with no such ware takes one that it walks over, and swaps its gun by using one.
.entity underfoot;

void() DropPrimary;

void() DroppedGunTouch = {
    if (!other.alive || time < self.ready_time)
        return;
    local entity dropped = self, ware = self.held;
    if (ware.kind == KIND_PRIMARY) {
        other.underfoot = self;
        if (other.primary && (!other.button1 || other.work_began || round_phase < PHASE_LIVE))
            return;
    } else if (Owns(other, ware)) {
        return;
    }
    self = other;
    if (ware.kind == KIND_PRIMARY) {
        DropPrimary();
        GiveGun(ware, dropped.magazine, dropped.reserve);
    } else {
        Give(ware);
    }
    sound(self, CHAN_ITEM, "items/buy.wav", 1, ATTN_NORM);
    self.underfoot = world;
    self = dropped;
    remove(self);
};

entity(entity ware, vector place) LayWare = {
    // The vest has no model of its own.
    local entity laid = Litter(((ware.noise1 != "") ? ware.noise1 : "progs/vest.mdl"), place);
    laid.classname = "ware";
    laid.held = ware;
    laid.magazine = ware.magazine_size;
    laid.reserve = ware.reserve_size;
    laid.angles_y = Between(0, 360);
    laid.movetype = MOVETYPE_TOSS;
    laid.solid = SOLID_TRIGGER;
    laid.flags = FL_ITEM;
    laid.touch = DroppedGunTouch;
    setorigin(laid, place);
    return laid;
};

void() DropPrimary = {
    if (!self.primary)
        return;
    Holster();
    if (mode != MODE_GUN_GAME) {
        local entity dropped = LayWare(self.primary, self.origin);
        dropped.magazine = self.primary_magazine;
        dropped.reserve = self.primary_reserve;
        dropped.ready_time = time + 1;
        if (mode != MODE_ROUNDS) {
            dropped.think = Vanish;
            dropped.nextthink = time + LITTER_SECONDS;
        }
    }
    self.primary = world;
};
