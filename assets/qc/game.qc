// The game's entry points.

float IMPULSE_GIVE_ALL = 9;

void() worldspawn = {
    PrecacheCommon();
    precache_model("progs/v_gun.mdl");
    precache_model("progs/blast.spr");
    precache_sound("weapons/shot.wav");
    precache_sound("weapons/empty.wav");
    precache_sound("targets/hit.wav");
    precache_sound("targets/fall.wav");
    precache_sound("items/pickup.wav");
    SetLightStyles();
};

void() ambient_hum = {
    ambientsound(self.origin, precache_sound("ambience/hum.wav"), 0.5, ATTN_STATIC);
    remove(self);
};

// A player starts every level empty-handed.
void() SetNewParms = {};
void() SetChangeParms = {};

void() PutClientInServer = {
    SpawnBody();
};

void() PlayerPostThink = {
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
