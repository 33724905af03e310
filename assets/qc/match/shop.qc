// Buying.

// For how long after a soldier comes into the fight, and how near to a team's start on a map with no zones.
float LATE_BUY_SECONDS = 15, RESPAWN_BUY_SECONDS = 8, BUY_RANGE = 500;

// A team that a map keeps from buying.
.float has_no_shop;
// The gun, the pistol and the GEAR_ bits that a soldier bought when it last bought anything.
.entity kit_primary, kit_sidearm;
.float kit_gear;

void() func_buyzone = {
    MakeTrigger(Nothing);
    self.classname = "buy_zone";
};

// Whether a box is in one of a side's zones.
float(entity e, float side) IsInBuyZone = {
    local entity zone;
    for (zone = find(world, classname, "buy_zone"); zone; zone = find(zone, classname, "buy_zone")) {
        if (zone.team != Opponents(side) && Overlap(zone, e))
            return TRUE;
    }
    return FALSE;
};

float has_buy_zones;

float(entity soldier) CanShop = {
    if (!soldier.alive || round_phase > PHASE_LIVE || mode == MODE_GUN_GAME || Team(soldier.team).has_no_shop)
        return FALSE;
    if (round_phase < PHASE_LIVE)
        return TRUE;
    if (mode == MODE_DEATHMATCH)
        return time < max(soldier.deployed_time, phase_began) + RESPAWN_BUY_SECONDS;
    if (time > phase_began + LATE_BUY_SECONDS)
        return FALSE;
    if (has_buy_zones)
        return IsInBuyZone(soldier, soldier.team);
    local entity place;
    for (place = Team(soldier.team).starts; place; place = place.next_place) {
        if (AreWithin(place.origin, soldier.origin, BUY_RANGE))
            return TRUE;
    }
    return FALSE;
};

float(entity soldier, entity ware) IsBarred = {
    return ware == kit && (soldier.team != DEFENDERS || objective != OBJECTIVE_BOMB);
};

// What a ware would cost a soldier, which is nothing if it has it or cannot have it.
float(entity soldier, entity ware) CostOf = {
    return (!ware || Owns(soldier, ware) || IsBarred(soldier, ware)) ? 0 : ware.price;
};

// Says whether `self` has bought it.
float(entity ware) Buy = {
    if (!ware || !CanShop(self) || Owns(self, ware) || IsBarred(self, ware) || self.money < ware.price)
        return FALSE;
    if (mode == MODE_ROUNDS)
        self.money -= ware.price;
    if (ware.kind == KIND_PRIMARY) {
        DropPrimary();
        self.kit_primary = ware;
    } else if (ware.kind == KIND_SIDEARM) {
        self.kit_sidearm = ware;
    }
    self.kit_gear |= ware.items;
    Give(ware);
    sound(self, CHAN_ITEM, "items/buy.wav", 0.7, ATTN_IDLE);
    return TRUE;
};

// The gun of a soldier's kit, unless it has one. Until it has bought one, that is the rifle.
entity(entity soldier) KitGun = {
    if (soldier.primary)
        return world;
    return soldier.kit_primary ? soldier.kit_primary : WareCalled("rifle");
};

// Whether a ware is a part of that kit: the last gun and pistol, a vest, and all gear bought so far.
float(entity soldier, entity ware) IsInKit = {
    return ware == vest || ware == soldier.kit_sidearm || (ware.items & soldier.kit_gear) != 0;
};

float(entity soldier) KitPrice = {
    local float total = CostOf(soldier, KitGun(soldier));
    local entity ware;
    for (ware = wares; ware; ware = ware.next_place) {
        if (IsInKit(soldier, ware))
            total += CostOf(soldier, ware);
    }
    return total;
};

// Buys as much of it as there is money for, the gun and the vest first, and says whether that was any.
float() BuyKit = {
    local float bought = Buy(KitGun(self));
    local entity ware;
    bought += Buy(vest);
    for (ware = wares; ware; ware = ware.next_place) {
        if (IsInKit(self, ware))
            bought += Buy(ware);
    }
    TakeBestInHand();
    return bought;
};

// The shop's rows count from 1, as the knife is not sold.
entity(float row) WareInRow = {
    local entity ware = wares;
    while (ware && ware.slot != row)
        ware = ware.next_place;
    return ware;
};
