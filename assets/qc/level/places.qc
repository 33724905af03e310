// Where teams start, and the places that bots wander between.

// A map's own starts are used if those of the two teams are at least this far apart.
float LEAST_SEPARATION = 300;
// The starts that a team needs, and how far apart they are.
float TEAM_SIZE = 5, ELBOW_ROOM = 64;
float LANDMARKS = 24, SAMPLES = 8;

entity landmarks;           // Places all over the level, chained by `next_place`.

void() info_player_deathmatch = {};
void() info_player_teamspawn = {};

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
        // A match has no exits, and none of the Proving Yard's supplies or targets.
        if (e.classname == "trigger_changelevel" || (e.flags & FL_MONSTER) || ((e.flags & FL_ITEM) && !e.held))
            remove(e);
        else if (SideOfStart(e) || e.classname == "info_teleport_destination")
            e.nav_role = NAV_START;
        else if (e.classname == "trigger_hurt" && e.dmg > 0 && e.targetname == "")
            e.nav_role = NAV_HAZARD;
        else if (e.classname == "trigger_hurt" && e.dmg < 0)
            e.touch = HealTouch;
        else if (e.use == TriggerUse && e.wait < 0)
            KeepForEachRound(e);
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
    tracebox(place, STANDING_MINS, STANDING_MAXS, place, TRUE, Nobody());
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

// The place on the chart where a soldier who starts somewhere comes to stand. Some maps drop theirs
// through a teleporter.
vector(vector place) Footing = {
    local entity e;
    tracebox(place, STANDING_MINS, STANDING_MAXS, place - '0 0 2048', TRUE, Nobody());
    local vector landing = trace_endpos;
    for (e = findfloat(world, nav_role, NAV_PORTAL); e; e = findfloat(e, nav_role, NAV_PORTAL)) {
        local vector off = place - Middle(e);
        if (e.owner)
            continue;
        if (fabs(off_x) < e.size_x / 2 + 16 && fabs(off_y) < e.size_y / 2 + 16 && off_z > 0 && e.absmax_z > landing_z - 36)
            return e.goalentity.origin + '0 0 36';
    }
    return landing;
};

// Whether there is a way from a start to the place of the last survey.
float(entity start) IsOnWay = {
    local vector place = Footing(start.origin);
    local float spot = nav_nearest(place);
    return spot >= 0 && nav_distance(spot) >= 0 && AreWithin(nav_spot(spot), place, 128);
};

// Whether there is a way from a team's starts to the place of the last survey.
float(entity squad) HasWayThere = {
    local entity e;
    for (e = squad.starts; e; e = e.next_place) {
        if (IsOnWay(e))
            return TRUE;
    }
    return FALSE;
};

// Drops those of a team's starts from which there is no way there, if there is one from others.
void(entity squad) DropStrays = {
    local entity e, after, kept = world;
    if (!HasWayThere(squad))
        return;
    for (e = squad.starts; e; e = after) {
        after = e.next_place;
        if (IsOnWay(e)) {
            e.next_place = kept;
            kept = e;
        } else {
            squad.count -= 1;
            remove(e);
        }
    }
    squad.starts = kept;
};

// Whether the teams can get to the same part of the level, or else shoot at each other from where they are.
float() CanMeet = {
    local entity e;
    nav_survey(Footing(attackers.starts.origin));
    if (!HasWayThere(defenders))
        nav_survey(nav_spot(MainSpot()));
    if (HasWayThere(attackers) && HasWayThere(defenders)) {
        DropStrays(attackers);
        DropStrays(defenders);
        return TRUE;
    }
    // Only a map that was made for teams can mean that.
    for (e = attackers.starts; e && defenders.count > 1; e = e.next_place) {
        if (IsClear(Footing(e.origin) + '0 0 100', Footing(AnyPlace(defenders.starts).origin) + '0 0 100'))
            return TRUE;
    }
    return FALSE;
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
            if (IsFree(e.origin + '0 0 1' * rise, squad.starts, 47)) {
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
        traceline(place.origin, place.origin + v_forward * 1000, TRUE, Nobody());
        if (trace_fraction > longest) {
            longest = trace_fraction;
            place.angles_y = yaw;
        }
    }
};

// Whether there is floor all round a soldier at a place, who is then on no rail, barrel or brink.
float(vector place) IsFirm = {
    local float yaw;
    for (yaw = 45; yaw < 360; yaw += 90) {
        makevectors('0 1 0' * yaw);
        traceline(place + v_forward * 22, place + v_forward * 22 - '0 0 60', TRUE, Nobody());
        if (trace_fraction == 1)
            return FALSE;
    }
    return TRUE;
};

// Chooses places all over the level from which there is a way to the last survey's. A map whose floors
// stop no shot has none that are firm.
void() StrewLandmarks = {
    local float tries, found, spots = nav_count();
    found = 0;
    for (tries = LANDMARKS * 120; tries && found < LANDMARKS; tries -= 1) {
        local float spot = Below(spots);
        if ((nav_distance(spot) >= 0) ? IsFree(nav_spot(spot), landmarks, 200) : FALSE)
            if (IsFirm(nav_spot(spot)) || (tries < 400 && found < 4)) {
                landmarks = NewPlace(nav_spot(spot), landmarks);
                found += 1;
            }
    }
};

// A map whose zones are nowhere near a team's starts means that it cannot buy.
void(float side) JudgeBuyZones = {
    local entity place;
    local float is_served;
    is_served = FALSE;
    for (place = Team(side).starts; place; place = place.next_place) {
        place.absmin = place.origin - '64 64 96';
        place.absmax = place.origin + '64 64 64';
        is_served += IsInBuyZone(place, side);
    }
    if (!is_served)
        Team(side).has_no_shop = TRUE;
};

void() FindSites;

// The engine calls this once it has charted the level.
void() NavReady = {
    local float side;
    TakeStarts(attackers, ATTACKERS);
    TakeStarts(defenders, DEFENDERS);
    if (AreRalliesApart() ? CanMeet() : FALSE) {
        FillRally(attackers, attackers.starts.origin);
        FillRally(defenders, defenders.starts.origin);
        has_buy_zones = find(world, classname, "buy_zone") != world;
        for (side = ATTACKERS; side <= DEFENDERS && has_buy_zones; side += 1)
            JudgeBuyZones(side);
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
    nav_survey(Footing(attackers.starts.origin));
    // Nobody may be able to get back up to a start.
    if (!HasWayThere(defenders))
        nav_survey(nav_spot(MainSpot()));
    StrewLandmarks();
    FindSites();
};
