// The match: who plays, the phases of a round, who wins it, and the money for that.

float FREEZE_SECONDS = 1.5, BUY_SECONDS = 8, RESULT_SECONDS = 4, OVER_SECONDS = 10;
// A planted bomb's fuse takes the place of the clock, so the two together are no longer.
float LIVE_SECONDS = 120;
float FIRST_MONEY = 800, WIN_MONEY = 3250, LOSS_MONEY = 1400, STREAK_MONEY = 500, PLANT_MONEY = 800;

float settings;             // Those that the match began with, as one number.
float was_planted, has_changed_sides;

float() ScoreToWin = {
    return max(rint(cvar("match_score")), 1);
};

float() CountHumans = {
    local float total;
    total = 0;
    local entity e;
    for (e = NextHuman(world); e; e = NextHuman(e))
        total += 1;
    return total;
};

// A match begins again when any of these changes, or a player comes or goes.
float() Settings = {
    return (CountHumans() - 1) * 64 + bound(0, rint(cvar("bots")), MAX_SOLDIERS) * 4 + (cvar("spectate") != 0) * 2 + (cvar("match_team") != 0);
};

void(float next, float seconds) BeginPhase = {
    round_phase = next;
    phase_began = time;
    phase_ends = time + seconds;
};

void(string banner, string reason) Announce = {
    setstattext(TEXT_BANNER, banner);
    setstattext(TEXT_REASON, reason);
};

// Takes all that the soldiers have earned.
void() Strip = {
    local entity e;
    attackers.losses = defenders.losses = 0;
    for (e = soldiers; e; e = e.next_soldier) {
        e.money = FIRST_MONEY;
        e.primary = e.sidearm = e.held = world;
        e.armorvalue = e.grenades = 0;
    }
};

void(float side) DeployTeam = {
    local entity e, caller = self, place = AnyPlace(Team(side).starts);
    local float members;
    members = 0;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.team != side)
            continue;
        self = e;
        Deploy(place);
        if (!e.human)
            BriefBot();
        place = place.next_place;
        if (!place)
            place = Team(side).starts;
        members += 1;
        if (side == ATTACKERS && sites && random() * members <= 1)
            HandBombTo(e);
    }
    self = caller;
};

void() BeginRound = {
    local entity e;
    round_number += 1;
    BeginPhase(PHASE_FREEZE, FREEZE_SECONDS);
    for (e = nextent(world); e; e = nextent(e))
        RunAs(e, e.reset);
    HandBombTo(world);
    target_site = AnyPlace(sites);
    DeployTeam(ATTACKERS);
    DeployTeam(DEFENDERS);
    was_planted = FALSE;
    setstat(STAT_WINNER, 0);
    Announce("", sites ? "" : "Leave none of them standing");
    for (e = NextHuman(world); e; e = NextHuman(e)) {
        e.stays_low = e.shows_scores = e.shop_row = 0;
        e.watched = world;
        if (sites && e.team)
            setplayerstattext(e, TEXT_REASON, (e.team == ATTACKERS) ? "Plant the bomb at a site" : "Keep the bomb from the sites");
    }
};

// The player with so many others before them, or the world if there is none.
entity(float number) HumanNumber = {
    local entity e;
    for (e = NextHuman(world); e && number > 0; e = NextHuman(e))
        number -= 1;
    return e;
};

// The sides are dealt out in turn, to the players first. Those who find no room spectate.
void() BeginMatch = {
    local entity e, after;
    for (e = soldiers; e; e = after) {
        after = e.next_soldier;
        if (e.classname == "bot") {
            strunzone(e.netname);
            remove(e);
        }
    }
    settings = Settings();
    local float players = (cvar("spectate") == 0) * CountHumans(), side;
    if (cvar("match_team"))
        side = DEFENDERS;
    else
        side = ATTACKERS;
    local float number = min(floor((settings & 63) / 4) + players, MAX_SOLDIERS);
    soldiers = world;
    for (e = NextHuman(world); e; e = NextHuman(e)) {
        e.next_soldier = world;
        e.team = e.died_time = 0;
        RunAs(e, StandDown);
    }
    while (number > 0) {
        number -= 1;
        if (number < players)
            e = HumanNumber(number);
        else
            e = spawn();
        e.slot = number;
        e.team = (number & 1) ? Opponents(side) : side;
        e.frags = e.deaths = 0;
        if (!e.human) {
            e.classname = "bot";
            e.netname = BotName(number);
            e.top_speed = 1;
        }
        e.next_soldier = soldiers;
        soldiers = e;
    }
    attackers.score = defenders.score = round_number = has_changed_sides = 0;
    Strip();
    BeginRound();
};

void() ChangeSides = {
    local entity e;
    local float rounds_won = attackers.score;
    attackers.score = defenders.score;
    defenders.score = rounds_won;
    has_changed_sides = TRUE;
    for (e = soldiers; e; e = e.next_soldier)
        e.team = Opponents(e.team);
    Strip();
};

// With no `winners` it is a draw, and both are paid as losers.
void(float winners, string reason) EndRound = {
    if (round_phase != PHASE_LIVE)
        return;
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.team == winners)
            Pay(e, WIN_MONEY);
        else
            Pay(e, LOSS_MONEY + STREAK_MONEY * Team(e.team).losses + (was_planted && e.team == ATTACKERS) * PLANT_MONEY);
    }
    tally("rounds", 1);
    setstat(STAT_WINNER, winners);
    BeginPhase(PHASE_RESULT, RESULT_SECONDS);
    for (e = NextHuman(world); e; e = NextHuman(e))
        ChimeFor(e, (winners && (winners == e.team || !e.team)) ? "round/won.wav" : "round/lost.wav");
    if (!winners) {
        Announce("A draw", reason);
        return;
    }
    local entity victors = Team(winners), beaten = Team(Opponents(winners));
    victors.score += 1;
    victors.losses = 0;
    beaten.losses = min(beaten.losses + 1, 4);
    if (victors.score >= ScoreToWin()) {
        BeginPhase(PHASE_OVER, OVER_SECONDS);
        tally("matches", 1);
        Announce(((winners == ATTACKERS) ? "Raiders win the match" : "Guards win the match"), reason);
    } else {
        Announce(((winners == ATTACKERS) ? "Raiders win" : "Guards win"), reason);
    }
};

// A team that nobody is on cannot be wiped out, so one player can explore a map alone.
float(float side) IsWipedOut = {
    local float members;
    members = 0;
    local entity e;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.team == side) {
            if (e.alive)
                return FALSE;
            members += 1;
        }
    }
    return members;
};

void() JudgeRound = {
    if (bomb.phase == BOMB_PLANTED)
        was_planted = TRUE;
    if (IsWipedOut(DEFENDERS)) {
        EndRound(ATTACKERS, "No guard is left");
    } else if (bomb.phase == BOMB_PLANTED) {
        return;
    } else if (IsWipedOut(ATTACKERS)) {
        EndRound(DEFENDERS, "No raider is left");
    } else if (time >= phase_ends) {
        local float lead;
        if (sites)
            lead = -1;
        else
            lead = CountAlive(ATTACKERS) - CountAlive(DEFENDERS);
        EndRound(((lead > 0) ? ATTACKERS : (lead < 0) ? DEFENDERS : 0), "Time has run out");
    }
};

float() IsAnyoneShopping = {
    local entity e;
    for (e = NextHuman(world); e; e = NextHuman(e)) {
        if (e.shop_row)
            return TRUE;
    }
    return FALSE;
};

// Runs ten times a second.
void() RunMatch = {
    local entity e;
    if (!round_phase || settings != Settings()) {
        BeginMatch();
    } else if (round_phase == PHASE_LIVE) {
        JudgeRound();
    } else if (round_phase == PHASE_BUY) {
        // Bots buy at once, so it is only the players who are waited for.
        if (time < phase_ends && (IsAnyoneShopping() || time < phase_began + 1))
            return;
        BeginPhase(PHASE_LIVE, sites ? LIVE_SECONDS - FUSE_SECONDS : LIVE_SECONDS);
        Chime("round/go.wav");
    } else if (time < phase_ends) {
        return;
    } else if (round_phase == PHASE_FREEZE) {
        BeginPhase(PHASE_BUY, BUY_SECONDS);
        for (e = NextHuman(world); e; e = NextHuman(e))
            e.shop_row = max(e.shop_row, e.alive);
    } else if (round_phase == PHASE_OVER) {
        BeginMatch();
    } else {
        // Halfway through the most rounds that a match can have. Draws do not count.
        if (!has_changed_sides && attackers.score + defenders.score >= max(ScoreToWin() - 1, 1))
            ChangeSides();
        BeginRound();
    }
};
