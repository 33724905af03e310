// The game's entry points. The level called `start` is the Proving Yard, and any other is a match.

// A chart gets one more share of searching, as a round begins, for each so many of its spots.
float HURRIED_SPOTS = 2500;

float is_surveyed, next_match_time;
// Guests hear of every third tick, so they take turns at being reported to.
nosave float report_turn;
.float has_wheel;

void() PrecacheMatch = {
    precache_model("progs/soldier.mdl");
    precache_model("progs/bomb.mdl");
    precache_model("progs/tracer.mdl");
    precache_sound("bomb/beep.wav");
    precache_sound("bomb/blast.wav");
    precache_sound("bomb/keys.wav");
    precache_sound("bomb/planted.wav");
    precache_sound("debris/glass.wav");
    precache_sound("debris/wood.wav");
    precache_sound("items/buy.wav");
    precache_sound("misc/tick.wav");
    precache_sound("player/death.wav");
    precache_sound("player/head.wav");
    precache_sound("player/hit.wav");
    precache_sound("player/rung.wav");
    precache_sound("player/step1.wav");
    precache_sound("player/step2.wav");
    precache_sound("player/wade.wav");
    precache_sound(CALL_BACK);
    precache_sound(CALL_CONTACT);
    precache_sound(CALL_FOLLOW);
    precache_sound(CALL_GO);
    precache_sound(CALL_GRENADE);
    precache_sound(CALL_HOLD);
    precache_sound("round/go.wav");
    precache_sound("round/lost.wav");
    precache_sound("round/won.wav");
    precache_sound("weapons/bang.wav");
    precache_sound("weapons/bounce.wav");
    precache_sound("weapons/cock.wav");
    precache_sound("weapons/empty.wav");
    precache_sound("weapons/hiss.wav");
    precache_sound("weapons/reload.wav");
};

void() worldspawn = {
    CheckCompiler(TRUE);
    is_match = mapname != "start";
    PrecacheCommon();
    SetLightStyles();
    // The engine's own values, and then a soldier's.
    cvar_set("sv_stopspeed", is_match ? "75" : "100");
    cvar_set("sv_friction", is_match ? "5" : "4");
    cvar_set("sv_accelerate", is_match ? "6.5" : "10");
    localcmd(WheelCommands());
    if (!is_match) {
        PrecacheYard();
        return;
    }
    PrecacheMatch();
    ListWares();
    PrecacheWares();
    ListSkills();
    // The next level is no match of the career's, unless that says so again.
    rung = bound(-1, rint(cvar("career")), OpenRungs());
    cvar_set("career", "0");
    seen_settings = Settings();
    bomb = spawn();
    bomb.count = SAVE_VERSION;
    attackers = spawn();
    defenders = spawn();
    tally("rounds", 0);
    tally("kills", 0);
    tally("plants", 0);
    tally("defusals", 0);
    tally("matches", 0);
    tally("stuck_bots", 0);
    tally("raider_wins", 0);
    tally("guard_wins", 0);
    tally("blasts", 0);
    tally("timeouts", 0);
    tally("rescues", 0);
};

// Nothing is carried from one level to the next.
void() SetNewParms = {};
void() SetChangeParms = {};

void() PutClientInServer = {
    if (!is_match) {
        SpawnBody();
        return;
    }
    if (!attackers.starts || !defenders.starts)
        error("This level has no start with room for two teams.");
    self.human = TRUE;
    self.classname = "player";
    self.top_speed = 1;
    setorigin(self, attackers.starts.origin);
    self.angles = attackers.starts.angles;
    self.fixangle = TRUE;
    if (!round_phase)
        RunMatch();
    else if (round_phase == PHASE_LADDER || (settings & 2))
        StandDown();
    else if (!soldiers.next_soldier)
        BeginMatch();   // Until now there was nobody to play against.
    else
        SeatPlayer();
    ReportMatch();
    ReportSubject();
};

void() ClientDisconnect = {
    if (self.human) {
        self.human = FALSE;
        UnseatPlayer();
    }
    StandDown();
};

void() ClientKill = {
    if (!is_match)
        RestartLevel();
    else if (self.alive)
        Damage(self, self, self.health);
};

void() StartFrame = {
    if (!is_match)
        return;
    if (!is_surveyed) {
        is_surveyed = TRUE;
        SurveyEntities();
    }
    if (bomb.count != SAVE_VERSION)
        UpgradeSave();
    // While nobody fights there is time to find everybody's first route.
    if (round_phase && (round_phase < PHASE_LIVE || (round_phase == PHASE_LIVE && time < phase_began + 1.5))) {
        local float spots;
        for (spots = nav_count(); spots > HURRIED_SPOTS; spots -= HURRIED_SPOTS)
            nav_hurry();
    }
    if (time >= next_match_time && NextHuman(world)) {
        next_match_time = time + 0.1;
        RunMatch();
        RunAs(NextHuman(world), ReportMatch);
    }
    report_turn += 1;
};

// The engine calls these two for each bot as well.
void() PlayerPreThink = {
    if (self.skill) {
        SteerBot();
    } else if (!is_match) {
        // The pad's L has no second job here.
        self.button2 = (self.button2 || self.button5);
        ControlBody();
    } else if (self.human) {
        // worldspawn has told only the host.
        if (!self.has_wheel && playerping(self)) {
            self.has_wheel = TRUE;
            stuffcmd(self, WheelCommands());
        }
        ReadControls();
    }
    if (self.alive)
        BeforeMove();
};

void() PlayerPostThink = {
    if (self.alive)
        AfterMove();
    if (self.has_parted)
        PartFriends(SOLID_SLIDEBOX);
    if (self.human) {
        if (self.alive)
            ShowWeapon();
        local float turn = report_turn + self.colormap;
        if (self.colormap == 1 || !mod(turn, 3))
            ReportSubject();
        if (self.colormap != 1 && mod(turn, 9) == 1)
            ReportMatch();
    } else if (!is_match) {
        UseYardGun();
    }
};
