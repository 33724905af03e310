// Buying.

// For how long into the fighting, and how near to a team's start.
float LATE_BUY_SECONDS = 15, BUY_RANGE = 500;

float(entity soldier) CanShop = {
    if (!soldier.alive || round_phase > PHASE_LIVE)
        return FALSE;
    if (round_phase < PHASE_LIVE)
        return TRUE;
    if (time > phase_began + LATE_BUY_SECONDS)
        return FALSE;
    local entity place;
    for (place = Team(soldier.team).starts; place; place = place.next_place) {
        if (vlen(place.origin - soldier.origin) < BUY_RANGE)
            return TRUE;
    }
    return FALSE;
};

float(entity soldier, entity ware) Owns = {
    if (ware == vest)
        return soldier.armorvalue >= 100;
    if (ware == grenade)
        return soldier.grenades;
    return ware == knife || ware == soldier.primary || ware == soldier.sidearm;
};

// Says whether `self` has bought it.
float(entity ware) Buy = {
    if (!ware || !CanShop(self) || Owns(self, ware) || self.money < ware.price)
        return FALSE;
    self.money -= ware.price;
    if (ware == vest) {
        self.armorvalue = 100;
    } else if (ware == grenade) {
        self.grenades = 1;
    } else {
        if (ware.kind == KIND_PRIMARY)
            DropPrimary();
        GiveGun(ware, ware.magazine_size, ware.reserve_size);
    }
    sound(self, CHAN_ITEM, "items/buy.wav", 0.7, ATTN_IDLE);
    return TRUE;
};

// The shop's rows count from 1, as the knife is not sold.
entity(float row) WareInRow = {
    local entity ware = wares;
    while (ware && ware.slot != row)
        ware = ware.next_place;
    return ware;
};
