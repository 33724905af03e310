// Where a bot goes, and what it does there.

.float errand;              // What its goal is for.
.float followed_time;       // Of the last clue that it has decided about.
.float glance_time;
.vector glance;
.float shunned_until;       // Of a hostage, a ware or the bomb, which a bot has failed to get to.
.float flash_time;          // When a site may next have a flash thrown into it.
float ERRAND_NONE = 0, ERRAND_POST = 1, ERRAND_CLUE = 2, ERRAND_PLANT = 3, ERRAND_FETCH = 4;
float ERRAND_DEFUSE = 5, ERRAND_COVER = 6, ERRAND_GATE = 7, ERRAND_FLEE = 8, ERRAND_ORDER = 9;
float ERRAND_WARE = 10, ERRAND_HOSTAGE = 11, ERRAND_RESCUE = 12, ERRAND_ROAM = 13;

// With this long left, the bomb is left to itself.
float FLEE_SECONDS = 6.5;
// With this long left, a round may be given up.
float SAVING_SECONDS = 40;

void(float what, vector place) SetErrand = {
    if (what == self.errand && place == self.goal)
        return;
    self.errand = what;
    self.goal = place;
    self.rest_ends = self.way = self.glance_time = self.least_left = self.failures = 0;
    // Only a wanderer has the time for the long way round.
    self.taste = (what == ERRAND_ROAM) * (1 + Below(30000));
};

// As SetErrand, for a goal that moves. Each change costs a search.
void(float what, vector place, float slack) Pursue = {
    if (what != self.errand || !AreWithin(place, self.goal, slack))
        SetErrand(what, place);
};

float() IsDone = {
    return self.errand == ERRAND_NONE || self.way == WAY_NONE || (self.rest_ends && time > self.rest_ends);
};

// Whether no living friend means to stand at a place.
float(vector place) IsUnclaimed = {
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.alive && e.team == self.team && e.goal == place)
            return FALSE;
    }
    return TRUE;
};

// The outermost place on the way in from a gate that can be seen from an eye, or the world.
entity(vector eye, entity entrance) AngleOn = {
    local entity place;
    for (place = entrance.posts; place; place = place.next_place) {
        if (!AreWithin(eye, place.origin, 130))
            if (IsClear(eye, place.origin + '0 0 28'))
                return place;
    }
    return world;
};

// A gate that the enemy is likely to come to a site by.
entity(entity site) ThreatTo = {
    local entity entrance = AnyGate(site, ((self.team == pushing_side) ? ((random() < 0.7) ? FALSE : -1) : TRUE));
    return entrance ? entrance : AnyGate(site, -1);
};

// Takes a post of a site's that is free and, if one is soon found, covers a way in.
void(float what, entity site) TakePost = {
    local float tries;
    local entity post = world;
    for (tries = 0; tries < 4; tries += 1) {
        post = AnyPlace(site.posts);
        if (IsUnclaimed(post.origin))
            if (AngleOn(post.origin + '0 0 28', ThreatTo(site)))
                break;
    }
    self.duty = site;
    SetErrand(what, (post ? post.origin : site.plant_place));
};

// With nothing to plant or guard, it roams. The first walk is towards the other side.
void() Roam = {
    local entity place = AnyPlace((self.errand == ERRAND_NONE && mode == MODE_ROUNDS) ? Team(Opponents(self.team)).starts : landmarks);
    SetErrand(ERRAND_ROAM, (place ? place.origin : self.origin));
};

// Whether no living bot of its side is nearer to a place.
float(vector place) IsNearestTo = {
    local float own = vlen(place - self.origin) - 1;
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.alive && e.team == self.team && e.skill && e.errand != ERRAND_FLEE && e.errand != ERRAND_RESCUE)
            if (AreWithin(place, e.origin, own))
                return FALSE;
    }
    return TRUE;
};

// Gets away from a place, to live and keep its gun.
void(vector danger, string words) Flee = {
    local entity place, best = Team(self.team).starts;
    local float most;
    most = -99999;
    if (self.errand == ERRAND_FLEE && self.way != WAY_NONE)
        return;
    for (place = landmarks; place; place = place.next_place) {
        local float worth = min(vlen(place.origin - danger), 1500) * 2 - vlen(place.origin - self.origin);
        if (worth > most && IsUnclaimed(place.origin)) {
            most = worth;
            best = place;
        }
    }
    self.gate = world;
    SetErrand(ERRAND_FLEE, best.origin);
    Radio(self, CALL_BACK, words);
};

// Goes to look at a fresh noise, with some chance, and says whether it is doing so.
float(float range, float chance) FollowClue = {
    if (self.clue_time > self.followed_time + 3 && time < self.clue_time + 1) {
        self.followed_time = self.clue_time;
        if (AreWithin(self.clue, self.origin, range) && random() < chance)
            SetErrand(ERRAND_CLUE, self.clue);
    }
    return self.errand == ERRAND_CLUE && !IsDone();
};

// The gate of the bomb's site that is nearest to the bot.
entity() NearestGate = {
    local entity e, nearest = world;
    for (e = bomb.goalentity.gates; e; e = e.next_place) {
        if (!nearest || vlen(e.origin - self.origin) < vlen(nearest.origin - self.origin))
            nearest = e;
    }
    return nearest;
};

// Whether its side is so short that the bot would rather keep what it has. With a gun that takes less.
float() IsOutnumbered = {
    local float friends = CountAlive(self.team), enemies = CountAlive(Opponents(self.team));
    return enemies >= friends + 2 || (self.primary && enemies > friends && (friends == 1 || bomb.phase == BOMB_PLANTED));
};

// The Guards gather, go in together, and one defuses. One with no hope saves its gun.
void() Retake = {
    local float away = vlen(bomb.origin - self.origin), left = phase_ends - time;
    local float is_late = left < (away - DEFUSE_RANGE) / 240 + WorkSeconds(self) * (1 - WorkDone(self));
    local float is_outnumbered = (away > 500 && IsOutnumbered());
    if (is_late || is_outnumbered || self.errand == ERRAND_FLEE) {
        Flee(bomb.origin, (is_late ? "It is going to blow" : "Save your guns"));
    } else if (!retake_time && away > 600 && bomb.goalentity.gates) {
        if (self.errand != ERRAND_GATE) {
            self.gate = NearestGate();
            SetErrand(ERRAND_GATE, self.gate.origin);
        }
    } else if (IsNearestTo(bomb.origin)) {
        self.gate = world;
        self.duty = bomb.goalentity;
        SetErrand(ERRAND_DEFUSE, bomb.origin + '0 0 16');
    } else if (self.errand != ERRAND_COVER || IsDone()) {
        self.gate = world;
        TakePost(ERRAND_COVER, bomb.goalentity);
    }
};

// The Raiders cover the bomb, go for whoever they hear at it, and leave before it goes off.
void() GuardBomb = {
    if (phase_ends - time < FLEE_SECONDS)
        Flee(bomb.origin, "It is going to blow");
    else if (time < self.clue_time + 6 && AreWithin(self.clue, bomb.origin, 130))
        Pursue(ERRAND_CLUE, self.clue, 100);
    else if (self.errand != ERRAND_COVER || IsDone())
        TakePost(ERRAND_COVER, bomb.goalentity);
};

// The nearest hostage that waits to be led, or the world.
entity() NearestHostage = {
    local entity e, nearest = world;
    for (e = hostages; e; e = e.next_place) {
        if (e.count && !e.owner && time > e.shunned_until)
            if (!nearest || vlen(e.origin - self.origin) < vlen(nearest.origin - self.origin))
                nearest = e;
    }
    return nearest;
};

// Says whether the bot is fetching a hostage or leading some out.
float() Rescue = {
    local entity e = NearestHostage(), led = LastLedBy(self);
    local float is_near = (e && AreWithin(e.origin, self.origin, (led ? 350 : 700)));
    // It keeps to the one that it has set out for, as the way there may lead away from it at first.
    local entity chosen = self.goalentity;
    local float is_chosen = (self.errand == ERRAND_HOSTAGE && chosen.count && !chosen.owner && time > chosen.shunned_until);
    if (is_chosen)
        e = chosen;
    if (is_chosen ? TRUE : is_near ? (led || IsNearestTo(e.origin)) : FALSE) {
        self.goalentity = e;
        // One that there is no way to is passed over for a while.
        if (self.errand == ERRAND_HOSTAGE && (self.way == WAY_NONE || (self.way == WAY_ARRIVED && self.rest_ends && time > self.rest_ends)))
            e.shunned_until = time + 30;
        SetErrand(ERRAND_HOSTAGE, e.origin);
        self.button1 = (HostageAtHand(self) && !self.was_using);
        return TRUE;
    }
    if (!led) {
        // Once its own site is empty, it goes on to the next.
        if (e && self.rest_ends && SiteNear(e.origin, 600))
            self.duty = SiteNear(e.origin, 600);
        return FALSE;
    }
    if (self.errand != ERRAND_RESCUE || self.way == WAY_NONE || self.rest_ends)
        SetErrand(ERRAND_RESCUE, RescuePlace());
    return TRUE;
};

// Whether those who push have lost all but the bot or one more, late in the round, and had better keep their guns.
float() IsLost = {
    local float friends = CountAlive(self.team);
    if (round_phase != PHASE_LIVE || !self.primary || self.work_began || friends > 2 || phase_ends - time > SAVING_SECONDS || LastLedBy(self))
        return FALSE;
    return CountAlive(Opponents(self.team)) > friends * 2;
};

void() Push = {
    if (IsLost()) {
        Flee(target_site.plant_place, "Too many. Save your guns");
        return;
    }
    local float waits = (!strike_time || time < strike_time + self.lag + (bomb.owner == self) * 1.5);
    if (self.errand == ERRAND_FETCH && (self.way == WAY_NONE || (self.rest_ends && time > self.rest_ends)))
        bomb.shunned_until = time + 10;
    if (bomb.phase == BOMB_DROPPED && time > bomb.shunned_until)
        if ((self.errand == ERRAND_FETCH || IsNearestTo(bomb.origin)) && (bomb.flags & FL_ONGROUND)) {
            SetErrand(ERRAND_FETCH, bomb.origin + '0 0 16');
            return;
        }
    if (objective == OBJECTIVE_BOMB && round_phase == PHASE_LIVE && self.primary && !self.work_began) {
        local vector place = bomb.owner ? bomb.owner.origin : bomb.origin;
        if (phase_ends - time < vlen(place - target_site.plant_place) / 250 + PLANT_SECONDS - 1.5) {
            Flee(target_site.plant_place, "No time. Save your guns");
            return;
        }
    }
    if (waits && self.gate) {
        // They keep a little apart.
        if (self.errand != ERRAND_GATE || !AreWithin(self.goal, self.gate.origin, 200)) {
            makevectors('0 72 0' * floor(self.slot / 2));
            tracebox(self.gate.origin, self.mins, self.maxs, self.gate.origin + v_forward * GATE_ROOM, TRUE, self);
            SetErrand(ERRAND_GATE, trace_endpos);
        } else if (self.way == WAY_NONE) {
            self.gate = world;
        }
        return;
    }
    if (objective == OBJECTIVE_HOSTAGES)
        if (Rescue())
            return;
    if (bomb.owner == self) {
        if (self.way == WAY_NONE)
            target_site = NextSite(target_site);
        self.duty = target_site;
        SetErrand(ERRAND_PLANT, self.duty.plant_place);
    } else if (self.duty != target_site && objective == OBJECTIVE_BOMB && time > strike_time + 11) {
        // The fake has done its work.
        TakePost(ERRAND_POST, target_site);
    } else if (!FollowClue(600, 0.4)) {
        if (self.errand != ERRAND_POST || IsDone() || !AreWithin(self.goal, self.duty.plant_place, 900))
            TakePost(ERRAND_POST, self.duty);
    }
};

// A hostage that is being led, or the world.
entity() LedHostage = {
    local entity e = hostages;
    while (e && !e.owner)
        e = e.next_place;
    return e;
};

// Once a hostage is on the way out, it goes for what it hears or to cut the Guards off, unless they are too many.
void() Intercept = {
    if (IsOutnumbered() || self.errand == ERRAND_FLEE)
        Flee(self.duty.plant_place, "Too many. Save your guns");
    else if (!FollowClue(1200, 1) && (self.errand != ERRAND_ROAM || IsDone()))
        SetErrand(ERRAND_ROAM, RescuePlace());
};

// Keeps to a post, and goes over to a site that is under attack. One stays behind while there are many.
void() Hold = {
    if (objective == OBJECTIVE_HOSTAGES)
        if (LedHostage() || self.errand == ERRAND_FLEE || (self.gate && IsOutnumbered())) {
            Intercept();
            return;
        }
    if (self.gate && self.way != WAY_NONE) {
        SetErrand(ERRAND_GATE, self.gate.origin);
        return;
    }
    self.gate = world;
    if (alarm_site && time < alarm_ends && self.duty != alarm_site) {
        // It does not run into a fight that is lost already.
        if (IsOutnumbered() && !AreWithin(self.origin, alarm_site.plant_place, 800)) {
            if (self.errand != ERRAND_POST)
                TakePost(ERRAND_POST, self.duty);
            return;
        }
        if (CountAlive(self.team) < 4 || !IsNearestTo(self.duty.plant_place)) {
            TakePost(ERRAND_POST, alarm_site);
            Radio(self, CALL_GO, (alarm_site.slot ? "Going to B" : "Going to A"));
            return;
        }
    }
    if (time > alarm_ends && self.duty != self.home && self.home)
        TakePost(ERRAND_POST, self.home);
    else if (FollowClue(400, 0.1))
        return;
    else if (self.errand != ERRAND_POST || IsDone())
        TakePost(ERRAND_POST, self.duty);
};

// Says whether the bot is going for something on the ground that it lacks.
float() Scavenge = {
    local entity e, nearest = world;
    local float least = self.sidearm ? 500 : 1500;
    if (self.primary || self.enemy || mode == MODE_GUN_GAME)
        return FALSE;
    // It looks about only now and then, and gives up on what it cannot get to.
    if (self.errand == ERRAND_WARE) {
        if (self.goalentity.classname == "ware" && self.goalentity.solid && !IsDone())
            return TRUE;
        self.goalentity.shunned_until = time + 60;
        self.errand = ERRAND_NONE;
    } else if (random() < 0.8 && round_phase == PHASE_LIVE) {
        return FALSE;
    }
    for (e = find(world, classname, "ware"); e; e = find(e, classname, "ware")) {
        local float away = vlen(e.origin - self.origin) + fabs(e.origin_z - self.origin_z) * 3;
        if (away < least && time > e.shunned_until && (e.flags & FL_ONGROUND))
            if ((e.held.kind == KIND_PRIMARY || !self.sidearm) && !Owns(self, e.held) && IsUnclaimed(e.origin + '0 0 16')) {
                least = away;
                nearest = e;
            }
    }
    self.goalentity = nearest;
    if (nearest)
        SetErrand(ERRAND_WARE, nearest.origin + '0 0 16');
    return nearest != world;
};

// Says whether the bot is doing as a player has said.
float() ObeyOrder = {
    local entity squad = Team(self.team);
    if (!squad.order || !squad.commander.alive || (bomb.owner == self && SiteNear(self.origin, 500)) || LastLedBy(self))
        return FALSE;
    local vector place = (squad.order == ORDER_FOLLOW) ? squad.commander.origin : squad.origin;
    if (self.errand != ERRAND_ORDER || !AreWithin(place, self.goal, 220)) {
        makevectors('0 72 0' * floor(self.slot / 2));
        tracebox(place, CROUCHING_MINS, CROUCHING_MAXS, place + v_forward * 110, TRUE, self);
        SetErrand(ERRAND_ORDER, trace_endpos);
    }
    return TRUE;
};

void() ChooseErrand = {
    if (bomb.phase == BOMB_PLANTED && round_phase == PHASE_LIVE) {
        if (self.team == DEFENDERS)
            Retake();
        else
            GuardBomb();
    } else if (self.enemy && self.held == knife) {
        Pursue(ERRAND_CLUE, self.enemy.origin, 40 + vlen(self.enemy.origin - self.origin) * 0.3);
    } else if (ObeyOrder() ? TRUE : Scavenge()) {
        return;
    } else if (round_phase > PHASE_LIVE && self.errand == ERRAND_FLEE) {
        return;
    } else if (objective && self.team == pushing_side) {
        Push();
    } else if (objective) {
        Hold();
    } else if (!FollowClue(9999, 0.8)) {
        if (self.errand != ERRAND_ROAM || IsDone())
            Roam();
    }
};

// At its goal, it holds an angle on one way in after another.
void() KeepWatch = {
    local float has_post = (self.errand == ERRAND_POST || self.errand == ERRAND_COVER);
    if (!self.rest_ends)
        self.rest_ends = time + (has_post ? Between(14, 30) : Between(0.3, 1.5));
    if (time > self.glance_time) {
        local entity place = world;
        if (has_post)
            place = AngleOn(Eye(self), ThreatTo(self.duty));
        else if (self.errand == ERRAND_GATE)
            place = AngleOn(Eye(self), self.gate);
        if (place)
            self.glance = Facing(place.origin + '0 0 20' - Eye(self));
        else if (!has_post || !self.glance_time)
            self.glance = '0 1 0' * OpenYaw();
        self.glance_time = time + ((place || !has_post) ? Between(2, 4.5) : 0.5);
        // Smoke keeps the Guards from a planted bomb.
        if (place && self.errand == ERRAND_COVER && self.team == ATTACKERS && time > phase_ends - 25)
            BeginThrow(smoke, place.origin);
    }
    self.gaze = self.glance;
};

// Says whether it is planting or defusing. It stops for an enemy, unless there is no time to.
float() Work = {
    if (self.errand != ERRAND_PLANT && self.errand != ERRAND_DEFUSE)
        return FALSE;
    if (self.enemy && WorkDone(self) < 0.7 && time < phase_ends - WorkSeconds(self) - 1)
        return FALSE;
    // A planter goes well into the site, unless time is short.
    if (self.errand == ERRAND_PLANT && !AreWithin(self.origin, self.goal, 140) && time < phase_ends - 8)
        return FALSE;
    self.button1 = self.button3 = WorkAtHand(self) != 0;
    return self.button1;
};

// On its way in to a site, it blinds whoever holds that, and looks where they may be.
void() EnterSite = {
    local vector middle = self.duty.plant_place + '0 0 20';
    if (!AreWithin(self.origin, middle, 1000) || AreWithin(self.origin, middle, 300) || self.way != WAY_WALK)
        return;
    if (self.grenades & GEAR_FLASH)
        if (time > self.duty.flash_time)
            if (BeginThrow(flash, middle))
                self.duty.flash_time = time + 4;
    if (self.heading * (middle - self.origin) > 0)
        self.gaze_y += Wrap(vectoyaw(middle - self.origin) - self.gaze_y) * 0.5;
};

void() GoAboutErrand = {
    ChooseErrand();
    if (!Travel()) {
        // The last stretch to a gate is walked, so that nobody hears.
        self.steady = (self.errand == ERRAND_GATE && self.team == pushing_side && plan != PLAN_RUSH && self.way == WAY_WALK);
        if (self.steady)
            self.steady = AreWithin(self.origin, self.goal, 450);
        if (self.errand == ERRAND_DEFUSE || (self.errand == ERRAND_COVER && self.team == DEFENDERS))
            EnterSite();
        else if (self.team == pushing_side && (self.errand == ERRAND_POST || self.errand == ERRAND_PLANT || self.errand == ERRAND_HOSTAGE))
            EnterSite();
        return;
    }
    local float is_exact = (self.errand == ERRAND_WARE || self.errand == ERRAND_HOSTAGE || (self.errand == ERRAND_CLUE && self.enemy));
    if (!is_exact && (self.errand < ERRAND_PLANT || self.errand > ERRAND_DEFUSE)) {
        KeepWatch();
        return;
    }
    // The last few steps are off the chart.
    if (!self.rest_ends)
        self.rest_ends = time + 2;
    self.heading = ((self.enemy && is_exact) ? self.enemy.origin : self.goal) - self.origin;
    self.heading_z = 0;
    self.heading = normalize(self.heading) * 220;
};

void() BotThink = {
    Schedule(BotThink, BOT_THINK_SECONDS);
    self.button0 = self.button1 = self.button2 = self.button3 = self.steady = self.homing_pace = FALSE;
    self.heading = '0 0 0';
    if (!self.alive || round_phase < PHASE_LIVE || round_phase >= PHASE_OVER) {
        StayPut();
        // Its first route is then ready for the start.
        if (self.alive && round_phase < PHASE_LIVE) {
            ChooseErrand();
            self.way = nav_next(self.slot, self.goal, self.taste);
        }
        return;
    }
    LookAround();
    local float is_running = (self.errand == ERRAND_FLEE && bomb.phase == BOMB_PLANTED && phase_ends - time < FLEE_SECONDS);
    if (Work() ? TRUE : self.enemy ? (Fight() && !is_running) : Throw()) {
        StayPut();
        return;
    }
    local vector aimed = self.gaze;
    GoAboutErrand();
    if (self.enemy) {
        self.gaze = aimed;
        return;
    }
    self.scoped = FALSE;
    if (self.held.kind == KIND_GRENADE)
        TakeBestInHand();
    if (time < self.clue_time + 1.5) {
        if (self.way <= WAY_WALK && self.ladder == '0 0 0' && !self.button0 && self.waterlevel < 2)
            self.gaze = Facing(self.clue - self.origin);
        ThrowAtClue(self.rest_ends != 0);
    } else if (self.magazine < self.held.magazine_size * 0.5) {
        Reload();
    }
};

entity(float side) SkillFor;

// Starts a bot thinking, wherever it is. They take turns, so that no tick has them all.
void() WakeBot = {
    local entity e;
    local float rank;
    rank = 0;
    for (e = soldiers; e != self && e; e = e.next_soldier)
        rank += (e.team == self.team && !e.human);
    self.skill = SkillFor(self.team);
    self.enemy = self.throwing = world;
    self.errand = self.way = self.rest_ends = self.clue_time = self.seen_time = self.dodge_ends = 0;
    self.gaze = self.v_angle;
    self.goal = '0 0 0';
    self.routed_time = time;
    AssignDuty(rank);
    StayPut();
    Schedule(BotThink, 0.02 + self.slot * (BOT_THINK_SECONDS / MAX_SOLDIERS));
};
