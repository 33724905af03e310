// The table of wares: the weapons and the gear. To add one, add a row to ListWares.

float KIND_KNIFE = 1, KIND_SIDEARM = 2, KIND_PRIMARY = 3, KIND_GRENADE = 4, KIND_VEST = 5, KIND_KIT = 6;

entity wares, last_ware;    // Chained by `next_place`, in the shop's order.
entity knife, first_pistol, grenade, vest, flash, smoke, kit;

.float kind, price, bounty;
.float pellets, interval, automatic, piercing, falloff;
.float magazine_size, reserve_size, reload_seconds;
.float still_spread, moving_spread, kick, recovery;
.float zoom, best_range;
.string carrier_model;      // A soldier who holds it.

// Begins a row. `stem` names its files: progs/v_STEM.mdl in the hand, progs/w_STEM.mdl on the ground,
// sound/weapons/STEM.wav and gfx/wares/STEM.lmp.
entity(string title, string stem, float sort, float cost) Ware = {
    local entity row = spawn();
    if (last_ware) {
        last_ware.next_place = row;
        row.slot = last_ware.slot + 1;
    } else {
        wares = row;
    }
    if (row.slot >= MAX_WARES)
        error("There are more wares than MAX_WARES.");
    last_ware = row;
    row.kind = sort;
    row.price = cost;
    row.bounty = 300;
    row.pellets = 1;
    row.top_speed = 250;
    row.netname = stem;
    if (sort < KIND_VEST) {
        row.weaponmodel = strzone("progs/v_", stem, ".mdl");
        row.noise1 = strzone("progs/w_", stem, ".mdl");
        row.noise = strzone("weapons/", stem, ".wav");
    }
    setstat(STAT_WARES, row.slot + 1);
    setstat(STAT_PRICES + row.slot, cost);
    setstattext(TEXT_TITLES + row.slot, title);
    setstattext(TEXT_ICONS + row.slot, strzone("gfx/wares/", stem));
    return row;
};

// The damage of a hit in the chest, the part of it that gets through a vest, the part that is left
// after 500 units, the seconds between shots, and whether it goes on firing while held.
void(float amount, float through, float left, float seconds, float repeats) Fires = {
    last_ware.dmg = amount;
    last_ware.piercing = through;
    last_ware.falloff = left;
    last_ware.interval = seconds;
    last_ware.automatic = repeats;
};

// The rounds in a magazine and to spare, and the seconds that a reload takes.
void(float loaded, float spare, float seconds) Holds = {
    last_ware.magazine_size = loaded;
    last_ware.reserve_size = spare;
    last_ware.reload_seconds = seconds;
};

// In degrees: the spread at rest, what running adds, and the climb for each shot. Then the degrees
// of climb recovered in a second, the carrier's speed, and the range that bots try to fight within.
void(float still, float moving, float climb, float recovered, float pace, float range) Handles = {
    last_ware.still_spread = still;
    last_ware.moving_spread = moving;
    last_ware.kick = climb;
    last_ware.recovery = recovered;
    last_ware.top_speed = pace;
    last_ware.best_range = range;
};

// The wares that are thrown, and the kit, each have a GEAR_ bit in their `items`.
void() ListGear = {
    grenade.items = GEAR_GRENADE;

    flash = Ware("Flash", "flash", KIND_GRENADE, 200);
    Fires(0, 1, 1, 0.7, FALSE);
    Handles(0, 0, 0, 20, 250, 900);
    flash.items = GEAR_FLASH;

    smoke = Ware("Smoke", "smoke", KIND_GRENADE, 300);
    Fires(0, 1, 1, 0.7, FALSE);
    Handles(0, 0, 0, 20, 250, 900);
    smoke.items = GEAR_SMOKE;

    kit = Ware("Defuse kit", "kit", KIND_KIT, 400);
    kit.items = GEAR_KIT;
};

// The first ware whose files have a stem, or the world.
entity(string stem) WareCalled = {
    local entity ware = wares;
    while (ware && ware.netname != stem)
        ware = ware.next_place;
    return ware;
};

// Picks the model of a soldier who holds each ware, by the ware's own.
void() ListCarriers = {
    local entity ware;
    for (ware = wares; ware; ware = ware.next_place) {
        if (ware.kind == KIND_KNIFE)
            ware.carrier_model = "progs/s_knife.mdl";
        else if (ware.netname == "magnum")
            ware.carrier_model = "progs/s_magnum.mdl";
        else if (ware.netname == "carbine")
            ware.carrier_model = "progs/s_carbine.mdl";
        else if (ware.kind == KIND_SIDEARM)
            ware.carrier_model = "progs/s_pistol.mdl";
        else if (ware.kind == KIND_GRENADE)
            ware.carrier_model = "progs/s_grenade.mdl";
        else if (ware.netname == "smg")
            ware.carrier_model = "progs/s_smg.mdl";
        else if (ware.netname == "shotgun")
            ware.carrier_model = "progs/s_shotgun.mdl";
        else if (ware.netname == "sniper")
            ware.carrier_model = "progs/s_sniper.mdl";
        else
            ware.carrier_model = "progs/soldier.mdl";
    }
};

// Saves know models by their order, so new ones go last.
void() PrecacheWares = {
    local entity ware;
    // A client knows 255 models, and a map's brushes may take most of those. Some things then look alike.
    setmodel(vest, "progs/soldier.mdl");
    local float is_crowded = vest.modelindex > 203;
    vest.model = "";
    for (ware = wares; ware; ware = ware.next_place) {
        if (is_crowded) {
            ware.carrier_model = "progs/soldier.mdl";
            if (ware.kind == KIND_GRENADE)
                ware.noise1 = grenade.noise1;
        }
        if (ware.kind < KIND_VEST) {
            precache_model(ware.weaponmodel);
            precache_model(ware.noise1);
            precache_sound(ware.noise);
        }
    }
    for (ware = wares; ware; ware = ware.next_place)
        precache_model(ware.carrier_model);
    precache_model("progs/vest.mdl");
    precache_model("progs/smoke.spr");
};

void() ListWares = {
    knife = Ware("Knife", "knife", KIND_KNIFE, 0);
    Fires(40, 0.85, 1, 0.45, TRUE);
    Handles(0, 0, 0, 20, 260, 40);
    knife.bounty = 1500;

    first_pistol = Ware("Wasp 9", "pistol", KIND_SIDEARM, 200);
    Fires(27, 0.55, 0.82, 0.15, FALSE);
    Holds(15, 60, 1.9);
    Handles(0.5, 1.6, 1.0, 9, 250, 800);

    Ware("Mule .50", "magnum", KIND_SIDEARM, 650);
    Fires(54, 0.8, 0.82, 0.28, FALSE);
    Holds(7, 35, 2.1);
    Handles(0.4, 3.5, 3.2, 10, 245, 1000);

    Ware("Hornet SMG", "smg", KIND_PRIMARY, 1400);
    Fires(25, 0.62, 0.84, 0.08, TRUE);
    Holds(30, 120, 2.3);
    Handles(0.8, 1.2, 0.55, 12, 245, 700);
    last_ware.bounty = 600;

    Ware("Breacher 12", "shotgun", KIND_PRIMARY, 1700);
    Fires(21, 0.6, 0.6, 0.85, TRUE);
    Holds(8, 32, 2.9);
    Handles(3.6, 0.8, 4, 12, 230, 300);
    last_ware.pellets = 8;
    last_ware.bounty = 900;

    Ware("Jackal AR", "rifle", KIND_PRIMARY, 2500);
    Fires(36, 0.78, 0.97, 0.1, TRUE);
    Holds(30, 90, 2.5);
    Handles(0.35, 5, 1.0, 13, 220, 1600);

    Ware("Heron M5", "carbine", KIND_PRIMARY, 3000);
    Fires(32, 0.72, 0.97, 0.09, TRUE);
    Holds(30, 90, 2.8);
    Handles(0.25, 4, 0.7, 14, 228, 1600);

    // Without its scope it is as wild as on the run.
    Ware("Longshot", "sniper", KIND_PRIMARY, 4500);
    Fires(112, 0.95, 0.99, 1.4, FALSE);
    Holds(5, 25, 3.2);
    Handles(0.05, 7, 3, 8, 205, 4000);
    last_ware.zoom = 0.28;
    last_ware.bounty = 100;

    grenade = Ware("Grenade", "grenade", KIND_GRENADE, 300);
    Fires(105, 0.6, 1, 0.7, FALSE);
    Handles(0, 0, 0, 20, 250, 900);

    vest = Ware("Vest", "vest", KIND_VEST, 900);
    ListGear();
    ListCarriers();
};

// Puts the ammunition of the weapon in hand where it is kept for that weapon.
void() Holster = {
    if (self.held.kind == KIND_PRIMARY) {
        self.primary_magazine = self.magazine;
        self.primary_reserve = self.reserve;
    } else if (self.held.kind == KIND_SIDEARM) {
        self.sidearm_magazine = self.magazine;
        self.sidearm_reserve = self.reserve;
    }
    self.held = world;
};

float DRAW_SECONDS = 0.45;
.float drawn_time;

void(entity ware) TakeInHand = {
    if (!ware || ware == self.held)
        return;
    Holster();
    self.held = ware;
    self.magazine = self.reserve = 0;
    if (ware.kind == KIND_PRIMARY) {
        self.magazine = self.primary_magazine;
        self.reserve = self.primary_reserve;
    } else if (ware.kind == KIND_SIDEARM) {
        self.magazine = self.sidearm_magazine;
        self.reserve = self.sidearm_reserve;
    }
    if (self.alive && self.model != ware.carrier_model) {
        local vector low = self.mins, high = self.maxs;
        setmodel(self, ware.carrier_model);
        setsize(self, low, high);
    }
    self.reload_ends = self.scoped = self.shot_time = 0;
    self.drawn_time = time;
    self.ready_time = time + DRAW_SECONDS;
};

void() TakeBestInHand = {
    TakeInHand(self.primary ? self.primary : self.sidearm ? self.sidearm : knife);
};

// Puts a gun in place of any of its kind, and takes it in hand.
void(entity ware, float loaded, float spare) GiveGun = {
    Holster();
    if (ware.kind == KIND_PRIMARY) {
        self.primary = ware;
        self.primary_magazine = loaded;
        self.primary_reserve = spare;
    } else {
        self.sidearm = ware;
        self.sidearm_magazine = loaded;
        self.sidearm_reserve = spare;
    }
    TakeInHand(ware);
};

// Whether a soldier has a ware, or for a vest a whole one.
float(entity soldier, entity ware) Owns = {
    if (ware == vest)
        return soldier.armorvalue >= 100;
    return ware == knife || ware == soldier.primary || ware == soldier.sidearm || (soldier.grenades & ware.items) != 0;
};

// From the gun by way of the pistol and the knife to each grenade, and round again.
void() TakeNextInHand = {
    local entity ware = self.held;
    if (ware.kind == KIND_PRIMARY && self.sidearm) {
        TakeInHand(self.sidearm);
    } else if (ware.kind == KIND_PRIMARY || ware.kind == KIND_SIDEARM) {
        TakeInHand(knife);
    } else {
        do
            ware = ware.next_place;
        while (ware && !(ware.kind == KIND_GRENADE && Owns(self, ware)));
        if (ware)
            TakeInHand(ware);
        else
            TakeBestInHand();
    }
};

// Gives `self` any ware, new.
void(entity ware) Give = {
    if (ware == vest)
        self.armorvalue = 100;
    else if (ware.items)
        self.grenades |= ware.items;
    else if (ware.magazine_size)
        GiveGun(ware, ware.magazine_size, ware.reserve_size);
};
