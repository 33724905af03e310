// What a bot buys.

// With less than this it saves for the next round, unless its side has just won or this is the first.
float FULL_BUY = 2300;

// Takes one of the dearer guns that it can afford with a vest, and then what else it can.
void() GoShopping = {
    local entity ware, wanted = world;
    if (!self.primary && (self.money >= FULL_BUY || !Team(self.team).losses)) {
        for (ware = wares; ware; ware = ware.next_place) {
            local float is_affordable = ware.price + (self.armorvalue < 50) * vest.price * 0.5 <= self.money;
            if (ware.kind == KIND_PRIMARY && is_affordable && (!wanted || random() < (ware.zoom ? 0.25 : 0.6)))
                wanted = ware;
        }
        Buy(wanted);
    }
    local float is_first = (self.money <= 800 && !self.primary);
    if (self.armorvalue < 50 && self.primary)
        Buy(vest);
    for (ware = wares; ware && is_first; ware = ware.next_place) {
        if (ware.kind == KIND_SIDEARM && ware.price > self.sidearm.price && random() < 0.5)
            Buy(ware);
    }
    if (!self.primary && !is_first)
        return;
    if (random() < 0.5)
        Buy(kit);
    if (random() < 0.6)
        Buy(grenade);
    if (random() < 0.6 && mode == MODE_ROUNDS)
        Buy(flash);
    if (random() < 0.35 && mode == MODE_ROUNDS)
        Buy(smoke);
};
