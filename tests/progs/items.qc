// Every item drops to the floor. Health gives 25 health, and the rest give 10 shells.

void() ItemTouch = {
    if (!IsLivingPlayer(other))
        return;
    if (self.classname == "item_health")
        other.health += 25;
    else
        other.ammo_shells += 10;
    sprint(other, self.classname);
    sprint(other, "\n");
    stuffcmd(other, "bf\n");
    sound(other, CHAN_ITEM, "weapons/pkup.wav", 1, ATTN_NORM);
    FireTargets(other);
    remove(self);
};

void() ItemDrop = {
    self.flags = FL_ITEM;
    self.solid = SOLID_TRIGGER;
    self.movetype = MOVETYPE_TOSS;
    self.touch = ItemTouch;
    self.origin_z += 6;
    if (!droptofloor())
        remove(self);
};

void(string name, vector low) MakeItem = {
    setmodel(self, precache_model(name));
    setsize(self, low, low + '32 32 56');
    // Waits for the lifts to reach their resting places.
    Schedule(ItemDrop, 0.2);
};

// A box has its origin at a corner, a stand below its middle, and a floating item at its middle.
vector BOX = '0 0 0', STAND = '-16 -16 0', FLOATING = '-16 -16 -24';

void() item_health = { MakeItem("maps/b_bh25.bsp", BOX); };
void() item_shells = { MakeItem("maps/b_shell0.bsp", BOX); };
void() item_spikes = { MakeItem("maps/b_nail0.bsp", BOX); };
void() item_rockets = { MakeItem("maps/b_rock0.bsp", BOX); };
void() item_cells = { MakeItem("maps/b_batt0.bsp", BOX); };
void() item_armor1 = { MakeItem("progs/armor.mdl", STAND); };
void() item_armor2 = { self.skin = 1; item_armor1(); };
void() item_armorInv = { self.skin = 2; item_armor1(); };
void() item_key1 = { MakeItem("progs/w_s_key.mdl", FLOATING); };
void() item_key2 = { MakeItem("progs/w_g_key.mdl", FLOATING); };
void() item_sigil = { MakeItem("progs/end1.mdl", FLOATING); };
void() item_artifact_envirosuit = { MakeItem("progs/suit.mdl", FLOATING); };
void() item_artifact_invisibility = { MakeItem("progs/invisibl.mdl", FLOATING); };
void() item_artifact_invulnerability = { MakeItem("progs/invulner.mdl", FLOATING); };
void() item_artifact_super_damage = { MakeItem("progs/quaddama.mdl", FLOATING); };
void() weapon_supershotgun = { MakeItem("progs/g_shot.mdl", STAND); };
void() weapon_nailgun = { MakeItem("progs/g_nail.mdl", STAND); };
void() weapon_supernailgun = { MakeItem("progs/g_nail2.mdl", STAND); };
void() weapon_grenadelauncher = { MakeItem("progs/g_rock.mdl", STAND); };
void() weapon_rocketlauncher = { MakeItem("progs/g_rock2.mdl", STAND); };
void() weapon_lightning = { MakeItem("progs/g_light.mdl", STAND); };
