// What a map gives its soldiers, and what it keeps from them.

// Keys that maps set.
.float item, buying;

float EQUIPS_WHEN_USED = 1;

// Whether a list of words with a space after each has a word.
float(string list, string word) Lists = {
    return strstrofs(strcat(" ", list), strcat(" ", word, " ")) >= 0;
};

// The stem of the ware that is nearest to one of another game's, or nothing.
string(string name) StemFor = {
    if (Lists("usp glock18 p228 fiveseven elite ", name)) return "pistol";
    if (name == "deagle") return "magnum";
    if (Lists("mp5navy tmp p90 mac10 ump45 ", name)) return "smg";
    if (Lists("m3 xm1014 ", name)) return "shotgun";
    if (Lists("ak47 sg552 galil m249 ", name)) return "rifle";
    if (Lists("m4a1 aug famas ", name)) return "carbine";
    if (Lists("awp scout g3sg1 sg550 ", name)) return "sniper";
    if (Lists("kevlar assaultsuit ", name)) return "vest";
    if (name == "hegrenade") return "grenade";
    if (name == "flashbang") return "flash";
    if (name == "smokegrenade") return "smoke";
    return (name == "thighpack") ? "kit" : "";
};

// Lays the ware out again: for each round, or where there are none when it has long been gone.
void() Restock = {
    if (mode == MODE_GUN_GAME)
        return;
    if (self.enemy.classname != "ware" || self.enemy.enemy != self || !self.enemy.solid) {
        self.enemy = LayWare(self.held, self.origin + '0 0 4');
        self.enemy.enemy = self;
        self.enemy.reset = Nothing;
    }
    if (mode == MODE_DEATHMATCH)
        Schedule(Restock, 15);
};

void() armoury_entity = {
    local float number = self.item;
    local string stem;
    if (number <= 3) stem = "smg";
    else if (number <= 5 || number == 13) stem = "rifle";
    else if (number <= 7) stem = "carbine";
    else if (number <= 10) stem = "sniper";
    else if (number <= 12) stem = "shotgun";
    else if (number == 14) stem = "flash";
    else if (number == 15) stem = "grenade";
    else if (number <= 17) stem = "vest";
    else stem = "smoke";
    self.held = WareCalled(stem);
    if (self.held)
        self.reset = Restock;
};

// Each key of a game_player_equip, such as `weapon_awp`, sets the bit of its ware in `items`.
void(string key) NoteEquipment = {
    local entity ware = WareCalled(StemFor(substring(key, strstrofs(key, "_") + 1, 32)));
    if (ware)
        self.items |= pow(2, ware.slot);
};

void() Disarm = {
    self.primary = self.sidearm = self.held = world;
    self.grenades = 0;
    TakeInHand(knife);
};

void(entity list) TakeEquipment = {
    local entity ware;
    for (ware = wares; ware; ware = ware.next_place) {
        if (list.items & pow(2, ware.slot))
            Give(ware);
    }
    TakeBestInHand();
};

void() EquipActivator = {
    local entity list = self;
    if (activator.alive && mode != MODE_GUN_GAME) {
        self = activator;
        TakeEquipment(list);
        self = list;
    }
};

void() game_player_equip = {
    self.use = EquipActivator;
};

void() DisarmActivator = {
    if (activator.alive && mode != MODE_GUN_GAME)
        RunAs(activator, Disarm);
};

void() player_weaponstrip = {
    self.use = DisarmActivator;
};

void() HurtActivator = {
    if (activator.alive)
        Wound(activator, activator, world, self.dmg, FALSE);
};

void() game_player_hurt = {
    self.use = HurtActivator;
};

// Its `buying` bars the Raiders with 1, the Guards with 2, and both with 3.
void() info_map_parameters = {
    attackers.has_no_shop = self.buying & 1;
    defenders.has_no_shop = self.buying & 2;
    remove(self);
};

// Does to `self`, which has just been deployed, what the map asks for.
void() ObeyMap = {
    local entity e, soldier = self;
    for (e = find(world, classname, "game_player_equip"); e; e = find(e, classname, "game_player_equip")) {
        if (!(e.spawnflags & EQUIPS_WHEN_USED)) {
            // It stands in for the pistol that a soldier would start with.
            if (self.sidearm == first_pistol) {
                Holster();
                self.sidearm = world;
            }
            TakeEquipment(e);
        }
    }
    for (e = find(world, targetname, "game_playerspawn"); e; e = find(e, targetname, "game_playerspawn")) {
        activator = soldier;
        RunAs(e, e.use);
    }
};
