// What a team of bots agrees on: the plan of those who push, and where those who hold expect them.

float PLAN_RUSH = 0;        // All go straight in.
float PLAN_SPLIT = 1;       // They gather at each of the site's gates, and go in together.
float PLAN_FAKE = 2;        // Two show themselves at another site first.
float PLAN_SLOW = 3;        // They spread out quietly and wait, and only then gather.

entity target_site;         // The one that the pushing side has chosen for this round.
float plan;
float regroup_time;         // When those who have spread out make for that site's gates, or 0.
float ready_by;             // They go in no sooner than this.
float strike_time;          // When they went in, or 0.
float retake_time;          // When the Guards set off together for a planted bomb, or 0.

entity alarm_site;          // The one that the holders believe is under attack.
float alarm_ends;

.entity duty;               // The site that a bot goes for, or guards.
.entity home;               // The one that it guards while there is no alarm.
.entity gate;               // Where it waits to go in, or lies in wait.
.float lag;                 // How long after the others it goes in.

// One of a site's gates, by chance: one at the front, one at the back, or with -1 either.
entity(entity site, float front) AnyGate = {
    local entity e, chosen = world;
    local float seen;
    seen = 0;
    for (e = site.gates; e; e = e.next_place) {
        if (front < 0 || e.is_front == front) {
            seen += 1;
            if (random() * seen <= 1)
                chosen = e;
        }
    }
    return chosen;
};

entity(entity site) NextSite = {
    return site.next_place ? site.next_place : sites;
};

// Runs as a round begins, before any bot is briefed.
void() ChoosePlan = {
    local float dice = random();
    local entity site;
    target_site = objective ? AnyPlace(sites) : world;
    if (dice < 0.12)
        plan = PLAN_RUSH;
    else if (dice < 0.42)
        plan = PLAN_SPLIT;
    else if (dice < 0.65 && site_count > 1)
        plan = PLAN_FAKE;
    else
        plan = PLAN_SLOW;
    regroup_time = (plan == PLAN_SLOW) * Between(28, 42);
    ready_by = (plan != PLAN_RUSH) * Between(22, 38);
    strike_time = retake_time = alarm_ends = 0;
    alarm_site = world;
    for (site = sites; site; site = site.next_place)
        site.items = 0;
};

// Gives a bot its part in the plan. `rank` counts its side's bots.
void(float rank) AssignDuty = {
    self.lag = 0;
    self.gate = world;
    self.duty = target_site;
    if (!objective)
        return;
    if (self.team != pushing_side) {
        // One of a full team that holds hostages lies in wait elsewhere, for those who lead them out.
        if (objective == OBJECTIVE_HOSTAGES && rank == 3)
            self.gate = AnyPlace(landmarks);
        for (rank = mod(rank + round_number, site_count); rank > 0; rank -= 1)
            self.duty = NextSite(self.duty);
        self.home = self.duty;
        return;
    }
    if (plan == PLAN_FAKE && rank < 2 && bomb.owner != self)
        self.duty = NextSite(target_site);
    else if (plan == PLAN_FAKE)
        self.lag = 9;
    self.gate = AnyGate(((plan == PLAN_SLOW && bomb.owner != self) ? AnyPlace(sites) : self.duty), TRUE);
};

// A holder tells its side of an enemy near a site. Two within a few seconds, or the bomb, raise the alarm.
void(entity e) ReportSighting = {
    local float is_news = time > e.spotted_time + 4;
    e.spotted_time = time;
    if (!is_news)
        return;
    local entity site = objective ? SiteNear(e.origin, 1100) : world;
    if (!site || self.team == pushing_side || bomb.phase == BOMB_PLANTED) {
        if (time > Team(self.team).ready_time + 8)
            Radio(self, CALL_CONTACT, "Contact");
        return;
    }
    if (time > site.ready_time)
        site.items = 0;
    site.ready_time = time + 8;
    site.items |= pow(2, e.slot);
    local float is_many = (site.items & (site.items - 1)) != 0;
    if ((is_many || bomb.owner == e || CountAlive(pushing_side) < 2) && AreWithin(e.origin, site.plant_place, 950)) {
        alarm_site = site;
        alarm_ends = time + 14;
        Radio(self, CALL_CONTACT, (site.slot ? "They are at B" : "They are at A"));
    } else {
        Radio(self, CALL_CONTACT, (site.slot ? "One near B" : "One near A"));
    }
};

// The last of a side's living bots that has yet to get to its gate, or the world.
entity(float side) Straggler = {
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.alive && e.skill && e.team == side && e.gate)
            if (!AreWithin(e.origin, e.gate.origin, 320))
                return e;
    }
    return world;
};

void(float side, string words) CallGo = {
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.alive && e.skill && e.team == side) {
            Broadcast(e, CALL_GO, words);
            return;
        }
    }
};

void() LeadPush = {
    local float elapsed = time - phase_began, left = phase_ends - time;
    local entity e, site = SiteNear(bomb.owner.origin, 800);
    // A player with the bomb decides where it goes, and when.
    if (bomb.owner.human && site && (site != target_site || !strike_time)) {
        target_site = site;
        regroup_time = 0;
        strike_time = time;
        for (e = soldiers; e; e = e.next_soldier) {
            if (e.team == pushing_side) {
                e.duty = site;
                e.lag = 0;
            }
        }
    }
    if (strike_time)
        return;
    if (regroup_time) {
        if (elapsed < regroup_time)
            return;
        regroup_time = 0;
        ready_by = elapsed + 2;
        for (e = soldiers; e; e = e.next_soldier) {
            if (e.team == pushing_side)
                e.gate = AnyGate(target_site, TRUE);
        }
    }
    if (elapsed < ready_by && left > 30)
        return;
    if (plan == PLAN_RUSH || elapsed > ready_by + 14 || left <= 30 || !Straggler(pushing_side)) {
        strike_time = time;
        if (plan == PLAN_FAKE)
            CallGo(pushing_side, (target_site.slot ? "Fake A, then B" : "Fake B, then A"));
        else
            CallGo(pushing_side, (target_site.slot ? "Go B" : "Go A"));
    }
};

// Runs ten times a second while a round is live.
void() LeadTeams = {
    if (!objective)
        return;
    if (bomb.phase != BOMB_PLANTED) {
        LeadPush();
    } else if (!retake_time && time > phase_ends - FUSE_SECONDS + 1) {
        if (phase_ends - time < 21 || !Straggler(DEFENDERS)) {
            retake_time = time;
            CallGo(DEFENDERS, "Retake it. Go");
        }
    }
};
