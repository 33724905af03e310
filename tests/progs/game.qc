// The test game's entry points.

float IMPULSE_ROCKET = 7, IMPULSE_GRENADE = 6, IMPULSE_GIVE_ALL = 9;

void() worldspawn = {
    PrecacheCommon();
    precache_model("progs/v_shot.mdl");
    precache_model("progs/missile.mdl");
    precache_model("progs/grenade.mdl");
    precache_sound("weapons/guncock.wav");
    precache_sound("weapons/sgun1.wav");
    precache_sound("weapons/grenade.wav");
    precache_sound("weapons/bounce.wav");
    precache_sound("weapons/pkup.wav");
    SetLightStyles();
};

// Health and shells carry over to the next level.
void() SetNewParms = {
    parm1 = 100;
    parm2 = 25;
};

void() SetChangeParms = {
    SetNewParms();
    if (self.health > 0) {
        parm1 = self.health;
        parm2 = self.ammo_shells;
    }
};

void() PutClientInServer = {
    SpawnBody();
    self.health = parm1;
    self.currentammo = self.ammo_shells = parm2;
    self.items = IT_SHOTGUN | IT_SHELLS;
    self.weapon = IT_SHOTGUN;
    self.weaponmodel = "progs/v_shot.mdl";
};

void() StartFrame = {};

void() ClientKill = {
    RestartLevel();
};

void() PlayerPreThink = {
    ControlBody();
};

void() PlayerPostThink = {
    if (!IsPlaying())
        return;
    if (self.impulse == IMPULSE_ROCKET)
        FireRocket();
    else if (self.impulse == IMPULSE_GRENADE)
        FireGrenade();
    else if (self.impulse == IMPULSE_GIVE_ALL)
        self.ammo_shells = 100;
    self.impulse = 0;
    if (self.button0 && self.ammo_shells >= 1 && time >= self.ready_time)
        FireShot();
    self.currentammo = self.ammo_shells;
};

void() ClientDisconnect = {};
