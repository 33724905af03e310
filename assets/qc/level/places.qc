// Where teams start, where the bomb goes, and the posts that bots go to.

// A map's own starts are used if those of the two teams are at least this far apart.
float LEAST_SEPARATION = 700;
// The starts that a team needs, and how far apart they are.
float TEAM_SIZE = 5, ELBOW_ROOM = 64;
float POSTS_PER_SITE = 10, LANDMARKS = 24, SAMPLES = 8;

entity landmarks;           // Places all over the level, chained by `next_place`.
.entity posts;              // Those from which a site is guarded.
.vector plant_place;

void() Nothing = {};
void() info_player_deathmatch = {};
void() info_player_teamspawn = {};

void() FireSiteTargets = {
    FireTargets(world);
};

void() func_bomb_target = {
    if (self.model != "")
        MakeTrigger(Nothing);
    else
        setsize(self, '-192 -192 -96', '192 192 96');
    self.classname = "bomb_site";
    self.use = FireSiteTargets;
};

void() info_bomb_target = {
    func_bomb_target();
};

// Which team a map means a start for, or 0 if the entity is no start.
float(entity e) SideOfStart = {
    if (e.classname == "info_player_teamspawn")
        return (e.team_no == 2) ? ATTACKERS : DEFENDERS;
    if (e.classname == "info_player_deathmatch")
        return ATTACKERS;
    return (e.classname == "info_player_start") ? DEFENDERS : 0;
};

// Runs once all has spawned, before the engine charts the level.
void() SurveyEntities = {
    local entity e;
    for (e = nextent(world); e; e = nextent(e)) {
        // A match has no exits, and none of the Proving Yard's supplies.
        if (e.classname == "trigger_changelevel" || (e.flags & FL_ITEM))
            remove(e);
        else if (SideOfStart(e))
            e.nav_role = NAV_START;
        else if (e.classname == "trigger_hurt" && e.dmg > 0 && e.targetname == "")
            e.nav_role = NAV_HAZARD;
        else if (e.solid == SOLID_BSP)
            JudgeBrush(e);
        // A hazard with a name is for the bomb to set off.
        if (e.classname == "trigger_hurt" && (e.spawnflags & 2))
            e.touch = Nothing;
    }
};

entity(vector place, entity chain_after) NewPlace = {
    local entity made = spawn();
    made.origin = place;
    made.next_place = chain_after;
    return made;
};

// Whether a soldier can stand at a place, clear of the places in a chain.
float(vector place, entity others, float room) IsFree = {
    for (; others; others = others.next_place) {
        if (vlen(others.origin - place) < room)
            return FALSE;
    }
    tracebox(place, STANDING_MINS, STANDING_MAXS, place, TRUE, world);
    return !trace_startsolid && pointcontents(place - '0 0 30') == CONTENT_EMPTY;
};

// The spot from which it is furthest to where the last survey was made, but less than a limit.
float(float limit) FurthestSpot = {
    local float spot, spots = nav_count(), best, most;
    best = 0;
    most = -1;
    for (spot = 0; spot < spots; spot += 1) {
        local float away = nav_distance(spot);
        if (away > most && away < limit)
            if (IsFree(nav_spot(spot), world, 0)) {
                most = away;
                best = spot;
            }
    }
    return best;
};

// The furthest spot from another with a way both there and back.
float(float from) FarEnd = {
    local float tries, limit;
    limit = 999999;
    for (tries = 0; tries < 8; tries += 1) {
        nav_survey(nav_spot(from));
        local float end = FurthestSpot(limit);
        limit = nav_distance(end) * 0.75;
        nav_survey(nav_spot(end));
        if (nav_distance(from) >= 0)
            return end;
    }
    return from;
};

// A spot in the largest part of the level in which one can come and go, judged by a few samples.
// The start may be in a pit, or on a ledge that there is no way back to.
float() MainSpot = {
    local float number, best, most;
    local entity samples = world, e, sample;
    for (number = 0; number < SAMPLES; number += 1) {
        samples = NewPlace('0 0 0', samples);
        samples.slot = floor(nav_count() * (number + 0.5) / SAMPLES);
        samples.kind = pow(2, number);
    }
    // Each gets a bit in its `items` for each that it has a way to.
    for (sample = samples; sample; sample = sample.next_place) {
        nav_survey(nav_spot(sample.slot));
        for (e = samples; e; e = e.next_place)
            e.items += sample.kind * (nav_distance(e.slot) >= 0);
    }
    best = most = 0;
    for (sample = samples; sample; sample = sample.next_place) {
        number = 0;
        for (e = samples; e; e = e.next_place)
            number += ((e.items & sample.kind) && (sample.items & e.kind));
        if (number > most) {
            most = number;
            best = sample.slot;
        }
    }
    for (e = samples; e; e = e.next_place)
        remove(e);
    return best;
};

void(entity squad, vector place, float yaw) AddStart = {
    local entity made = NewPlace(place, squad.starts);
    made.angles_y = yaw;
    squad.starts = made;
    squad.count += 1;
};

// Adds starts near a place until a team has enough.
void(entity squad, vector centre) FillRally = {
    local float spot, spots = nav_count(), reach;
    if (squad.count < TEAM_SIZE)
        nav_survey(centre);
    for (reach = 320; squad.count < TEAM_SIZE && reach < 20000; reach *= 2) {
        for (spot = 0; spot < spots && squad.count < TEAM_SIZE; spot += 1) {
            local float away = nav_distance(spot);
            if (away < 0 || away >= reach)
                continue;
            local vector place = nav_spot(spot);
            if (IsFree(place, attackers.starts, ELBOW_ROOM))
                if (IsFree(place, defenders.starts, ELBOW_ROOM))
                    AddStart(squad, place, -1);
        }
    }
};

// Takes those of the map's own starts for a team that are usable.
void(entity squad, float side) TakeStarts = {
    local float rise;
    local entity e;
    for (e = nextent(world); e && squad.count < 2 * TEAM_SIZE; e = nextent(e)) {
        if (e.nav_role != NAV_START || SideOfStart(e) != side)
            continue;
        // A start that was made for Quake is too low for a soldier.
        for (rise = 1; rise < 40; rise += 12) {
            if (IsFree(e.origin + '0 0 1' * rise, squad.starts, 40)) {
                AddStart(squad, e.origin + '0 0 1' * rise, e.angles_y);
                break;
            }
        }
    }
};

float() AreRalliesApart = {
    local entity e;
    for (e = attackers.starts; e; e = e.next_place) {
        if (!IsFree(e.origin, defenders.starts, LEAST_SEPARATION))
            return FALSE;
    }
    return attackers.starts && defenders.starts;
};

// The two ends of the longest walk that there is, more or less.
void() DeriveRallies = {
    local entity e;
    local float side;
    for (side = ATTACKERS; side <= DEFENDERS; side += 1) {
        for (e = Team(side).starts; e; e = e.next_place)
            remove(e);
    }
    attackers.starts = defenders.starts = world;
    attackers.count = defenders.count = 0;
    local float one_end = FarEnd(MainSpot());
    local float other_end = FarEnd(one_end);
    FillRally(attackers, nav_spot(one_end));
    FillRally(defenders, nav_spot(other_end));
};

// Turns a start that the map did not give to where the view is longest.
void(entity place) FaceTheOpen = {
    local float yaw, longest;
    longest = -1;
    for (yaw = 0; yaw < 360; yaw += 45) {
        makevectors('0 1 0' * yaw);
        traceline(place.origin, place.origin + v_forward * 1000, TRUE, world);
        if (trace_fraction > longest) {
            longest = trace_fraction;
            place.angles_y = yaw;
        }
    }
};

// A chain of places that are `room` apart, and no further than `reach` from the last survey's.
entity(float wanted, float reach, float room) Strew = {
    local entity first = world;
    local float tries, spots = nav_count();
    for (tries = wanted * 120; tries && wanted; tries -= 1) {
        local float spot = Below(spots);
        local float away = nav_distance(spot);
        if (away >= 0 && away < reach)
            if (IsFree(nav_spot(spot), first, room)) {
                first = NewPlace(nav_spot(spot), first);
                wanted -= 1;
            }
    }
    return first;
};

// Finds where to plant at a site. The last survey was of the attackers' start.
float(entity site) FindPlantPlace = {
    local float spot, spots = nav_count(), nearest;
    nearest = 99999;
    local vector centre = Middle(site), half = site.size * 0.5 + '0 0 30';
    for (spot = 0; spot < spots; spot += 1) {
        local vector off = nav_spot(spot) - centre;
        if (off_x * off_x > half_x * half_x || off_y * off_y > half_y * half_y)
            continue;
        local float away = vlen(off) + (off_z > 0) * off_z * 4;
        if (fabs(off_z) <= half_z && away < nearest && nav_distance(spot) >= 0) {
            nearest = away;
            site.plant_place = centre + off;
        }
    }
    return nearest < 99999;
};

void() FindSites = {
    local entity site;
    for (site = find(world, classname, "bomb_site"); site; site = find(site, classname, "bomb_site")) {
        if (FindPlantPlace(site)) {
            site.next_place = sites;
            sites = site;
            site_count += 1;
        }
    }
    // The radar shows the first two in the map as A and B.
    local float number = site_count;
    for (site = sites; site; site = site.next_place) {
        nav_survey(site.plant_place);
        site.posts = Strew(POSTS_PER_SITE, 650, 96);
        number -= 1;
        if (number < 2) {
            setstat(STAT_SITES + number * 2, site.plant_place_x);
            setstat(STAT_SITES + number * 2 + 1, site.plant_place_y);
        }
    }
    setstat(STAT_SITES + 4, min(site_count, 2));
};

// The engine calls this once it has charted the level.
void() NavReady = {
    local float side;
    TakeStarts(attackers, ATTACKERS);
    TakeStarts(defenders, DEFENDERS);
    if (AreRalliesApart()) {
        FillRally(attackers, attackers.starts.origin);
        FillRally(defenders, defenders.starts.origin);
    } else {
        DeriveRallies();
    }
    if (!attackers.starts || !defenders.starts)
        return;
    local entity e;
    for (side = ATTACKERS; side <= DEFENDERS; side += 1) {
        for (e = Team(side).starts; e; e = e.next_place) {
            if (e.angles_y == -1)
                FaceTheOpen(e);
        }
    }
    nav_survey(attackers.starts.origin);
    landmarks = Strew(LANDMARKS, 99999, 200);
    FindSites();
};
