// The places that are fought over: where the bomb goes or hostages wait, and the ways into them.

float MOST_POSTS = 48, POST_REACH = 620, POST_GAP = 110;
// A gate is about this far from its site by the chart, and this far from the next.
float GATE_DISTANCE = 1150, GATE_GAP = 420, MOST_GATES = 6;
// Those who wait at one stand this far from it.
float GATE_ROOM = 80;

.entity posts;              // Of a site, where it is guarded from. Of a gate, places on its way in, the outermost first.
.entity gates;              // A site's: where a team gathers before it goes in.
.float is_front;            // Whether the side that pushes can get to a gate without passing a site.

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

// Finds where to plant at a site. The last survey was of the pushing side's start.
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

void(entity site) AddSite = {
    site.next_place = sites;
    sites = site;
    site_count += 1;
};

// The site that is nearest to a place, if any is within a range.
entity(vector place, float range) SiteNear = {
    local entity site, nearest = world;
    for (site = sites; site; site = site.next_place) {
        local float away = vlen(site.plant_place - place);
        if (away < range) {
            range = away;
            nearest = site;
        }
    }
    return nearest;
};

// Stands each hostage on its floor, and makes a site of each group that can be walked to.
void() GroupHostages = {
    local entity e;
    for (e = hostages; e; e = e.next_place) {
        traceline(e.origin + '0 0 16', e.origin - '0 0 256', TRUE, e);
        e.rest_place = trace_endpos + '0 0 36';
        local float spot = nav_nearest(e.rest_place);
        if (spot >= 0 && nav_distance(spot) >= 0 && !SiteNear(e.rest_place, 600)) {
            AddSite(spawn());
            sites.plant_place = nav_spot(spot);
        }
    }
};

// The first spot on the way from one to the place of the last survey that is within a distance of that.
float(float spot, float limit) SpotWithin = {
    while (nav_distance(spot) > limit)
        spot = nav_step(spot);
    return spot;
};

// Covers a site, which the last survey was of, with posts. Were they left to chance, so would be the side that a map favours.
void(entity site) FindPosts = {
    local float spot, spots = nav_count(), found;
    found = 0;
    site.posts = world;
    for (spot = 0; spot < spots && found < MOST_POSTS; spot += 1) {
        local float away = nav_distance(spot);
        if (away < 0 || away > POST_REACH)
            continue;
        if (IsFree(nav_spot(spot), site.posts, POST_GAP) ? IsFirm(nav_spot(spot)) : FALSE) {
            site.posts = NewPlace(nav_spot(spot), site.posts);
            found += 1;
        }
    }
};

// The last survey was of the site.
void(entity site) FindGates = {
    local float spot, spots = nav_count(), found, part;
    found = 0;
    site.gates = world;
    for (spot = 0; spot < spots && found < MOST_GATES; spot += 2) {
        if (fabs(nav_distance(spot) - GATE_DISTANCE) > 30)
            continue;
        // A step or two inwards leads away from the walls.
        local float own = SpotWithin(spot, GATE_DISTANCE - 130);
        if (!IsFree(nav_spot(own), site.gates, GATE_GAP))
            continue;
        site.gates = NewPlace(nav_spot(own), site.gates);
        site.gates.slot = own;
        for (part = 0.35; part < 0.8; part += 0.2)
            site.gates.posts = NewPlace(nav_spot(SpotWithin(own, GATE_DISTANCE * part)), site.gates.posts);
        found += 1;
    }
};

// Whether a soldier at a place can be seen from any of a chain of others. A door hides nobody for long.
float(vector place, entity post) IsSeenFrom = {
    for (; post; post = post.next_place) {
        if (IsClear(place + '0 0 28', post.origin + '0 0 28'))
            return TRUE;
        if (trace_ent.nav_role == NAV_OPENS) {
            traceline(place + '0 0 28', post.origin + '0 0 28', TRUE, trace_ent);
            if (trace_fraction == 1)
                return TRUE;
        }
    }
    return FALSE;
};

// Whether it can be from where the holders start, or from a post of a site's or of another that is near it.
float(entity own, vector place) IsOverlooked = {
    local entity site;
    for (site = sites; site; site = site.next_place) {
        if (AreWithin(site.plant_place, own.plant_place, GATE_DISTANCE * 1.5) ? IsSeenFrom(place, site.posts) : FALSE)
            return TRUE;
    }
    return IsSeenFrom(place, Team(Opponents(pushing_side)).starts);
};

// The last survey was of the pushing side's start.
void(entity gate) JudgeGate = {
    local float spot;
    local vector holders = Team(Opponents(pushing_side)).starts.origin;
    gate.is_front = nav_distance(gate.slot) >= 0;
    for (spot = gate.slot; nav_distance(spot) > 130 && gate.is_front; spot = SpotWithin(spot, nav_distance(spot) - 130)) {
        if (SiteNear(nav_spot(spot), 400) || AreWithin(nav_spot(spot), holders, 350))
            gate.is_front = FALSE;
    }
};

// Whether any of those who wait round a place can be seen.
float(entity site, vector place) IsExposed = {
    local float yaw;
    for (yaw = 45; yaw < 360; yaw += 90) {
        makevectors('0 1 0' * yaw);
        tracebox(place, STANDING_MINS, STANDING_MAXS, place + v_forward * GATE_ROOM, TRUE, Nobody());
        if (IsOverlooked(site, trace_endpos))
            return TRUE;
    }
    return FALSE;
};

// Moves a gate at the front back until the way there is out of sight, but not much beyond the middle of that way.
void(entity site, entity gate) HideGate = {
    local float spot, whole = nav_distance(gate.slot);
    for (spot = gate.slot; gate.is_front && nav_distance(spot) > max(whole * 0.35, 200); spot = SpotWithin(spot, nav_distance(spot) - 200)) {
        if (IsOverlooked(site, nav_spot(spot)))
            gate.origin = nav_spot(SpotWithin(spot, max(nav_distance(spot) - 300, 0)));
    }
    spot = nav_nearest(gate.origin);
    while ((gate.is_front && nav_distance(spot) > max(whole * 0.35, 200)) ? IsExposed(site, gate.origin) : FALSE) {
        spot = SpotWithin(spot, nav_distance(spot) - 150);
        gate.origin = nav_spot(spot);
    }
};

void() FindSites = {
    local entity site, gate;
    local float number;
    sites = world;
    site_count = 0;
    pushing_side = (hostages && !find(world, classname, "bomb_site")) ? DEFENDERS : ATTACKERS;
    if (pushing_side == DEFENDERS) {
        nav_survey(defenders.starts.origin);
        GroupHostages();
        for (site = find(world, classname, "rescue_zone"); site; site = find(site, classname, "rescue_zone")) {
            if (!FindPlantPlace(site))
                remove(site);
        }
    }
    for (site = find(world, classname, "bomb_site"); site; site = find(site, classname, "bomb_site")) {
        if (FindPlantPlace(site))
            AddSite(site);
    }
    // The radar shows the first two in the map as A and B.
    number = site_count;
    for (site = sites; site; site = site.next_place) {
        nav_survey(site.plant_place);
        FindPosts(site);
        FindGates(site);
        number -= 1;
        site.slot = number;
        if (number < 2) {
            setstat(STAT_SITES + number * 2, site.plant_place_x);
            setstat(STAT_SITES + number * 2 + 1, site.plant_place_y);
        }
    }
    setstat(STAT_SITES + 4, min(site_count, 2));
    if (sites)
        nav_survey(Team(pushing_side).starts.origin);
    for (site = sites; site; site = site.next_place) {
        local entity nearest = world;
        for (gate = site.gates; gate; gate = gate.next_place) {
            JudgeGate(gate);
            if (nav_distance(gate.slot) >= 0 && (!nearest || nav_distance(gate.slot) < nav_distance(nearest.slot)))
                nearest = gate;
        }
        // The way to it may pass anything, but there is no better.
        if (nearest)
            nearest.is_front = TRUE;
        for (gate = site.gates; gate; gate = gate.next_place)
            HideGate(site, gate);
    }
};
