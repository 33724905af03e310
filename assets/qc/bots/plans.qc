// What a bot buys, and where it goes.

entity target_site;         // The one that the attackers have chosen for this round.

.entity duty;               // The site that a bot goes for, or guards.
.float rest_ends;           // When it moves on from its post, or 0 if it has not got there.
.float errand;              // What its goal is for.
.float followed_time;       // Of the last clue that it has decided about.
.float glance_time;
.vector glance;
float ERRAND_NONE = 0, ERRAND_POST = 1, ERRAND_CLUE = 2, ERRAND_PLANT = 3, ERRAND_FETCH = 4;
float ERRAND_DEFUSE = 5, ERRAND_COVER = 6;

// Takes one of the dearer guns that it can afford with a vest, and then what else it can.
void() GoShopping = {
    local entity ware, wanted = world;
    if (!self.primary) {
        for (ware = wares; ware; ware = ware.next_place) {
            local float is_affordable = ware.price + (self.armorvalue < 50) * vest.price * 0.5 <= self.money;
            if (ware.kind == KIND_PRIMARY && is_affordable && (!wanted || random() < (ware.zoom ? 0.3 : 0.6)))
                wanted = ware;
        }
        Buy(wanted);
    }
    if (self.armorvalue < 50 && (self.primary || self.money > 2000))
        Buy(vest);
    for (ware = wares; ware && !self.primary && round_number == 1; ware = ware.next_place) {
        if (ware.kind == KIND_SIDEARM && ware.price > self.sidearm.price && random() < 0.5)
            Buy(ware);
    }
    if (random() < 0.6 && (self.primary || round_number == 1))
        Buy(grenade);
};

void(float what, vector place) SetErrand = {
    if (what == self.errand && place == self.goal)
        return;
    self.errand = what;
    self.goal = place;
    self.rest_ends = 0;
    // There is no time for the long way round to a bomb.
    if (what >= ERRAND_FETCH || what == ERRAND_CLUE)
        self.taste = 0;
};

void(float what, entity places) GoToAny = {
    local entity place = AnyPlace(places ? places : landmarks);
    SetErrand(what, place ? place.origin : self.origin);
};

// With nothing to plant or guard, it roams. The first walk is towards the other side.
void() Roam = {
    if (self.duty && CountAlive(Opponents(self.team)) * 2 > CountAlive(self.team))
        GoToAny(ERRAND_POST, self.duty.posts);
    else if (self.errand == ERRAND_NONE && !self.duty)
        GoToAny(ERRAND_POST, Team(Opponents(self.team)).starts);
    else
        GoToAny(ERRAND_POST, (self.duty && random() < 0.6) ? self.duty.posts : landmarks);
};

// Whether no living friend is nearer to the bomb.
float() IsNearestToBomb = {
    local float own = vlen(bomb.origin - self.origin);
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.alive && e.team == self.team && e.skill)
            if (vlen(bomb.origin - e.origin) < own - 1)
                return FALSE;
    }
    return TRUE;
};

void() ChooseErrand = {
    local float is_done = (self.errand == ERRAND_NONE || self.way == WAY_NONE || (self.rest_ends && time > self.rest_ends));
    if (bomb.owner == self) {
        if (self.way == WAY_NONE)
            self.duty = AnyPlace(sites);
        SetErrand(ERRAND_PLANT, self.duty.plant_place);
    } else if (bomb.phase == BOMB_PLANTED && round_phase == PHASE_LIVE) {
        if ((self.team == DEFENDERS) ? IsNearestToBomb() : FALSE)
            SetErrand(ERRAND_DEFUSE, bomb.origin + '0 0 16');
        else if (is_done || self.errand != ERRAND_COVER)
            GoToAny(ERRAND_COVER, bomb.goalentity.posts);
    } else if ((bomb.phase == BOMB_DROPPED && self.team == ATTACKERS && self.way != WAY_NONE) ? IsNearestToBomb() : FALSE) {
        SetErrand(ERRAND_FETCH, bomb.origin + '0 0 16');
    } else if (self.clue_time > self.followed_time + 3 && time < self.clue_time + 1) {
        // Those with a site to mind do not run far after every noise.
        self.followed_time = self.clue_time;
        if (self.duty ? vlen(self.clue - self.origin) < 900 && random() < 0.4 : random() < 0.8)
            SetErrand(ERRAND_CLUE, self.clue);
    } else if (is_done || self.errand > ERRAND_CLUE) {
        Roam();
    }
};

// At a post, it turns now and then to the longest of a few views.
void() KeepWatch = {
    if (!self.rest_ends)
        self.rest_ends = time + ((self.duty && self.errand != ERRAND_CLUE) ? Between(6, 16) : Between(0.3, 2));
    if (time > self.glance_time) {
        local float tries, longest;
        longest = -1;
        self.glance_time = time + Between(1.5, 3.5);
        for (tries = 0; tries < 4; tries += 1) {
            local vector view = '0 1 0' * Between(-180, 180);
            makevectors(view);
            traceline(Eye(self), Eye(self) + v_forward * 1500, TRUE, self);
            if (trace_fraction > longest) {
                longest = trace_fraction;
                self.glance = view;
            }
        }
    }
    self.gaze = self.glance;
};

// Says whether it is planting or defusing. It stops for an enemy, unless there is no time to.
float() Work = {
    if (self.errand != ERRAND_PLANT && self.errand != ERRAND_DEFUSE)
        return FALSE;
    if (self.enemy && WorkDone(self) < 0.7 && time < phase_ends - DEFUSE_SECONDS - 1)
        return FALSE;
    self.button1 = self.button3 = WorkAtHand(self) != 0;
    return self.button1;
};

void() GoAboutErrand = {
    ChooseErrand();
    if (!Travel())
        return;
    if (self.errand < ERRAND_PLANT || self.errand == ERRAND_COVER) {
        KeepWatch();
        return;
    }
    // The last few steps are off the chart.
    self.heading = self.goal - self.origin;
    self.heading_z = 0;
    self.heading = normalize(self.heading) * 150;
};

void() BotThink = {
    Schedule(BotThink, BOT_THINK_SECONDS);
    self.button0 = self.button1 = self.button2 = self.button3 = self.button4 = FALSE;
    self.heading = '0 0 0';
    if (!self.alive || round_phase < PHASE_LIVE) {
        StayPut();
        // Its first route is then ready for the start.
        if (self.alive) {
            ChooseErrand();
            nav_next(self.slot, self.goal, self.taste);
        }
        return;
    }
    LookAround();
    if (Work() ? TRUE : self.enemy ? Fight() : Lob()) {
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
    if (self.held == grenade)
        TakeBestInHand();
    if (time < self.clue_time + 1.5) {
        if (self.way <= WAY_WALK && self.ladder == '0 0 0' && !self.button0 && self.waterlevel < 2)
            self.gaze = Facing(self.clue - self.origin);
    } else if (self.magazine < self.held.magazine_size * 0.5) {
        self.button4 = TRUE;
    }
};

// Gets a bot that has been deployed ready for the round.
void() BriefBot = {
    local float level = cvar("bot_skill");
    self.skill = (level >= 2) ? hard : (level >= 1) ? normal : easy;
    self.enemy = world;
    self.errand = self.way = self.rest_ends = self.clue_time = self.seen_time = self.dodge_ends = 0;
    self.gaze = self.v_angle;
    self.taste = 1 + Below(30000);
    self.duty = target_site;
    if (self.team == DEFENDERS) {
        local float skips;
        self.duty = sites;
        for (skips = mod(floor(self.slot / 2) + round_number, site_count); skips > 0; skips -= 1)
            self.duty = self.duty.next_place;
    }
    GoShopping();
    // They take turns to think, so that no tick has them all.
    Schedule(BotThink, 0.02 + self.slot * (BOT_THINK_SECONDS / MAX_SOLDIERS));
};
