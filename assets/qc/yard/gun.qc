// The shotgun.

float MAX_SHELLS = 100;
float PELLETS = 5, PELLET_DAMAGE = 6, PELLET_SPREAD = 0.025;
float GUN_FRAMES = 6, RELOAD_SECONDS = 0.5;
float SPARK_COLOUR = 232;

// Brings the status bar and the gun in view into line with what the player carries.
void(entity player) ShowGun = {
    player.currentammo = player.ammo_shells;
    if (player.items & IT_SHOTGUN) {
        player.items |= IT_SHELLS;
        player.weapon = IT_SHOTGUN;
        player.weaponmodel = "progs/v_gun.mdl";
    }
};

void(entity player, float shells) GiveShells = {
    player.ammo_shells += shells;
    if (player.ammo_shells > MAX_SHELLS)
        player.ammo_shells = MAX_SHELLS;
};

void() WorkPump = {
    self.weaponframe += 1;
    if (self.weaponframe == GUN_FRAMES)
        self.weaponframe = 0;
    else
        Schedule(WorkPump, 0.1);
};

float() Scatter = {
    return (random() * 2 - 1) * PELLET_SPREAD;
};

void() FireGun = {
    self.ready_time = time + RELOAD_SECONDS;
    if (self.ammo_shells < 1) {
        sound(self, CHAN_WEAPON, "weapons/empty.wav", 1, ATTN_NORM);
        return;
    }
    self.ammo_shells -= 1;
    self.effects |= EF_MUZZLEFLASH;
    self.punchangle_x = -2;
    self.weaponframe = 0;
    WorkPump();
    sound(self, CHAN_WEAPON, "weapons/shot.wav", 1, ATTN_NORM);

    local float pellet;
    for (pellet = 0; pellet < PELLETS; pellet += 1) {
        makevectors(self.v_angle);
        local vector direction = aim(self, SHOT_RANGE) + v_right * Scatter();
        direction += v_up * Scatter();
        FireBullet(direction, PELLET_DAMAGE, SPARK_COLOUR);
    }
};
