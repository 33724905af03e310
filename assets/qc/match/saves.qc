// Brings a match that an earlier version saved up to date.

// The bomb's `count` says which version's entities a level has. The first had none.
float SAVE_VERSION = 2;

// Then a soldier's `owner` was the friend whom it squeezed past.
void() EndOldSqueeze = {
    SqueezePast(self.owner);
    self.owner = world;
};

// What such a save lacks still names entities of the level as it spawned, which the save has replaced.
void() UpgradeSave = {
    local entity e;
    bomb.count = SAVE_VERSION;
    hostages = lifts = alarm_site = world;
    has_buy_zones = FALSE;
    for (e = wares; e; e = e.next_place) {
        if (e.weaponmodel != "")
            e.netname = strzone(substring(e.weaponmodel, 8, strstrofs(e.weaponmodel, ".") - 8));
    }
    vest.netname = "vest";
    ListGear();
    // Its soldiers go on holding rifles, as a crowded level has no other models for them.
    for (e = wares; e; e = e.next_place)
        e.carrier_model = "progs/soldier.mdl";
    ListSkills();
    nav_survey(attackers.starts.origin);
    FindSites();
    ChooseObjective();
    for (e = soldiers; e; e = e.next_soldier) {
        RunAs(e, EndOldSqueeze);
        if (!e.human)
            RunAs(e, WakeBot);
    }
};
