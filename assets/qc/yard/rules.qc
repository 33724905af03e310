// The rules of the Proving Yard, where one player tries the controls with a shotgun.

float IMPULSE_GIVE_ALL = 9;

void() PrecacheYard = {
    precache_model("progs/v_gun.mdl");
    precache_model("progs/blast.spr");
    precache_sound("weapons/shot.wav");
    precache_sound("weapons/empty.wav");
    precache_sound("targets/hit.wav");
    precache_sound("targets/fall.wav");
    precache_sound("items/pickup.wav");
};

void() ambient_hum = {
    ambientsound(self.origin, precache_sound("ambience/hum.wav"), 0.5, ATTN_STATIC);
    remove(self);
};

void() UseYardGun = {
    if (!IsPlaying())
        return;
    if (self.impulse == IMPULSE_GIVE_ALL) {
        self.items |= IT_SHOTGUN;
        GiveShells(self, MAX_SHELLS);
    }
    self.impulse = 0;
    if (self.button0 && self.weapon && time >= self.ready_time)
        FireGun();
    ShowGun(self);

    // The walk has eight frames, at ten a second.
    self.frame = 0;
    if (self.velocity_x || self.velocity_y)
        self.frame = floor(time * 10) & 7;
};
