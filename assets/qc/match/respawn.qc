// The games in which the dead come back: team deathmatch, and the gun game.

float RESPAWN_SECONDS = 3, KILLS_PER_SCORE = 5;
// The gun game's weapons are each for so many kills, and the last, the knife, for one.
float GUN_STEPS = 8, KILLS_PER_GUN = 2;

float() ScoreToWin;

float(entity soldier) GunStep = {
    return min(floor(soldier.frags / KILLS_PER_GUN), GUN_STEPS - 1);
};

entity(float step) GunOfStep = {
    local string stems;
    stems = "carbine rifle   smg     shotgun sniper  magnum  pistol  knife   ";
    stems = substring(stems, step * 8, 8);
    local entity ware = WareCalled(substring(stems, 0, strstrofs(stems, " ")));
    return ware ? ware : first_pistol;
};

void() TakeStepsGun = {
    Disarm();
    Give(GunOfStep(GunStep(self)));
};

// Changes guns only between shots, as a shotgun's may kill several.
void() KeepToStep = {
    if (!Owns(self, GunOfStep(GunStep(self))) || (GunStep(self) == GUN_STEPS - 1 && self.sidearm)) {
        TakeStepsGun();
        ChimeFor(self, "round/go.wav");
    }
};

// Finishes off what a soldier is deployed with.
void() Equip = {
    if (mode == MODE_GUN_GAME) {
        self.armorvalue = 100;
        TakeStepsGun();
        return;
    }
    ObeyMap();
    if (mode == MODE_DEATHMATCH) {
        self.money = MAX_MONEY;
        if (self.human)
            BuyKit();
    }
};

void(entity killer) ScoreKill = {
    local entity squad = Team(killer.team);
    if (round_phase != PHASE_LIVE)
        return;
    if (mode == MODE_DEATHMATCH)
        squad.score += 1;
    else if (mode == MODE_GUN_GAME)
        squad.score = max(squad.score, killer.frags);
};

// Of a few places, the one that is nearest to a fair distance from the enemy and has nobody on it.
entity(float side) PlaceToReturn = {
    local entity best = world, place, e;
    local float tries, least;
    least = 99999;
    for (tries = 0; tries < 6; tries += 1) {
        place = AnyPlace((tries && landmarks) ? landmarks : Team(side).starts);
        local float nearest, is_taken;
        nearest = 3000;
        is_taken = FALSE;
        for (e = soldiers; e; e = e.next_soldier) {
            local float away = e.alive ? vlen(e.origin - place.origin) : 3000;
            is_taken += away < 80;
            if (e.team != side)
                nearest = min(nearest, away);
        }
        local float fault = (nearest < 900) ? (900 - nearest) * 4 : nearest - 900;
        if (fault < least && !is_taken) {
            least = fault;
            best = place;
        }
    }
    return best;
};

void() Return = {
    local entity place = PlaceToReturn(self.team);
    if (!place)
        return;
    FaceTheOpen(place);
    Deploy(place);
    self.watched = world;
    self.stays_low = FALSE;
    if (!self.human) {
        WakeBot();
        GoShopping();
    }
};

// Runs ten times a second while such a game is live.
void() RunRespawning = {
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        if (!e.alive && time > e.died_time + RESPAWN_SECONDS)
            RunAs(e, Return);
        else if (e.alive && mode == MODE_GUN_GAME && time < e.hit_time + 0.3)
            RunAs(e, KeepToStep);
    }
    local float lead = attackers.score - defenders.score;
    local float leaders = (lead > 0) ? ATTACKERS : (lead < 0) ? DEFENDERS : 0;
    if (leaders && Team(leaders).score >= ScoreToWin())
        EndRound(leaders, ((mode == MODE_GUN_GAME) ? "The last gun has been used" : "They have all the kills they need"));
    else if (time >= phase_ends && leaders)
        EndRound(leaders, "Time has run out");
};
