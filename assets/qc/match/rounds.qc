// The match: who plays, the phases of a round, who wins it, and the money for that.

float FREEZE_SECONDS = 1.5, BUY_SECONDS = 12, RESULT_SECONDS = 4, OVER_SECONDS = 20;
// The teams look at each other's colours for this much longer when they have changed sides.
float CHANGE_SECONDS = 2;
// The result comes up this long after a match, when the buttons have been let go.
float APPLAUSE_SECONDS = 2.5;
// A planted bomb's fuse takes the place of the clock, so the two together are no longer.
float LIVE_SECONDS = 120, RESPAWNING_SECONDS = 480;
float WIN_MONEY = 3250, LOSS_MONEY = 1400, STREAK_MONEY = 500, PLANT_MONEY = 800;

float settings;             // Those that the match began with, as one number.
// The same, as they were last seen. A loaded match goes on, whatever has changed since it was saved.
nosave float seen_settings;
float was_planted, has_changed_sides;
float last_winners, was_result_shown;
string banner_text, reason_text;

float() ScoreToWin = {
    if (mode == MODE_GUN_GAME)
        return (GUN_STEPS - 1) * KILLS_PER_GUN + 1;
    if (rung)
        ReadRung(rung);
    return (rung ? rung_score : max(rint(cvar("match_score")), 1)) * ((mode == MODE_DEATHMATCH) ? KILLS_PER_SCORE : 1);
};

// A match that is not the career's begins again when any of these changes.
float() Settings = {
    local float game = bound(0, rint(cvar("match_mode")), MODE_GUN_GAME);
    return game * 64 + bound(0, rint(cvar("bots")), MAX_SOLDIERS) * 4 + (cvar("spectate") != 0) * 2 + (cvar("match_team") != 0);
};

void(float next, float seconds) BeginPhase = {
    round_phase = next;
    phase_began = time;
    phase_ends = time + seconds;
};

void(string banner, string reason) Announce = {
    banner_text = banner;
    reason_text = reason;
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
        place = place.next_place;
        if (!place)
            place = Team(side).starts;
        members += 1;
        if (side == ATTACKERS && objective == OBJECTIVE_BOMB && random() * members <= 1)
            HandBombTo(e);
    }
    Team(side).order = 0;
    for (self = soldiers; self; self = self.next_soldier) {
        if (self.team == side && !self.human) {
            WakeBot();
            GoShopping();
        }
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
    to_rescue = smoke_ends = 0;
    for (e = hostages; e; e = e.next_place)
        to_rescue += e.count;
    to_rescue = ceil(to_rescue / 2);
    ChoosePlan();
    DeployTeam(ATTACKERS);
    DeployTeam(DEFENDERS);
    was_planted = FALSE;
    last_winners = 0;
    Announce("", "");
    for (e = NextHuman(world); e; e = NextHuman(e)) {
        e.stays_low = e.shows_scores = e.shop_row = e.panel = 0;
        e.watched = world;
    }
};

// The player with so many others before them, or the world if there is none.
entity(float number) HumanNumber = {
    local entity e;
    for (e = NextHuman(world); e && number > 0; e = NextHuman(e))
        number -= 1;
    return e;
};

void() ClearSeats = {
    local entity e, after;
    for (e = soldiers; e; e = after) {
        after = e.next_soldier;
        if (e.classname == "bot")
            RemoveBot(e);
    }
    soldiers = world;
    for (e = NextHuman(world); e; e = NextHuman(e)) {
        e.next_soldier = world;
        e.team = e.died_time = 0;
        RunAs(e, StandDown);
    }
};

void() ChooseObjective = {
    objective = OBJECTIVE_NONE;
    if (sites && mode == MODE_ROUNDS)
        objective = (pushing_side == DEFENDERS) ? OBJECTIVE_HOSTAGES : OBJECTIVE_BOMB;
};

// The sides are dealt out in turn, to the players first. Those who find no room spectate.
void() BeginMatch = {
    local entity e;
    ClearSeats();
    settings = seen_settings = Settings();
    if (rung) {
        ReadRung(rung);
        settings = rung_mode * 64 + (MAX_SOLDIERS - 1) * 4 + (rung_side == DEFENDERS);
    }
    mode = floor(settings / 64);
    ChooseObjective();
    match_began = time;
    local float players = ((settings & 2) == 0) * CountHumans(), side = (settings & 1) ? DEFENDERS : ATTACKERS;
    local float number = min(floor((settings & 63) / 4) + players, MAX_SOLDIERS);
    while (number > 0) {
        number -= 1;
        if (number < players)
            e = HumanNumber(number);
        else
            e = NewBot(number);
        e.slot = number;
        e.team = (number & 1) ? Opponents(side) : side;
        e.frags = e.deaths = 0;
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
    local float seconds = time - phase_began;
    tally("rounds", 1);
    tally("raider_wins", winners == ATTACKERS);
    tally("guard_wins", winners == DEFENDERS);
    dprint(sprintf("Round %d took %d s: %s.\n", round_number, seconds, reason));
    last_winners = winners;
    BeginPhase(PHASE_RESULT, RESULT_SECONDS);
    for (e = NextHuman(world); e; e = NextHuman(e))
        ChimeFor(e, (winners && (winners == e.team || !e.team)) ? "round/won.wav" : "round/lost.wav");
    if (!winners) {
        Announce("A draw", reason);
        return;
    }
    local entity victors = Team(winners), beaten = Team(Opponents(winners));
    victors.score += mode == MODE_ROUNDS;
    victors.losses = 0;
    beaten.losses = min(beaten.losses + 1, 4);
    if (victors.score >= ScoreToWin() || mode != MODE_ROUNDS) {
        BeginPhase(PHASE_OVER, OVER_SECONDS);
        tally("matches", 1);
        JudgeCareer(winners);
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
    LeadTeams();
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
        tally("timeouts", 1);
        if (objective)
            lead = (pushing_side == ATTACKERS) ? -1 : 1;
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

// Shows the players the result. The career waits for its player, and any other match begins again.
void() RunResult = {
    local entity e;
    if (time >= phase_ends && !rung) {
        BeginMatch();
    } else if (time > phase_began + APPLAUSE_SECONDS && !was_result_shown) {
        was_result_shown = TRUE;
        for (e = NextHuman(world); e; e = NextHuman(e)) {
            e.panel = PANEL_RESULT;
            e.shop_row = 0;
        }
    }
};

// Runs ten times a second.
void() RunMatch = {
    local entity e;
    if (round_phase == PHASE_LADDER) {
        return;
    } else if (!round_phase && rung < 0) {
        rung = 0;
        ClearSeats();
        BeginPhase(PHASE_LADDER, 0);
        RunAs(NextHuman(world), OpenLadder);
    } else if (!round_phase || (!rung && seen_settings != Settings())) {
        BeginMatch();
    } else if (round_phase == PHASE_LIVE) {
        if (mode == MODE_ROUNDS)
            JudgeRound();
        else
            RunRespawning();
    } else if (round_phase == PHASE_BUY) {
        // Bots buy at once, so it is only the players who are waited for.
        if (time < phase_ends && (IsAnyoneShopping() || time < phase_began + 1))
            return;
        if (mode != MODE_ROUNDS)
            BeginPhase(PHASE_LIVE, RESPAWNING_SECONDS);
        else
            BeginPhase(PHASE_LIVE, LIVE_SECONDS - (objective == OBJECTIVE_BOMB) * FUSE_SECONDS);
        was_result_shown = FALSE;
        // Nobody can move or fire while their shop is open.
        for (e = NextHuman(world); e; e = NextHuman(e))
            e.shop_row = 0;
        Chime("round/go.wav");
    } else if (round_phase == PHASE_OVER) {
        RunResult();
    } else if (time < phase_ends) {
        return;
    } else if (round_phase == PHASE_FREEZE) {
        BeginPhase(PHASE_BUY, BUY_SECONDS);
        for (e = NextHuman(world); e; e = NextHuman(e)) {
            if (!e.shop_row)
                RunAs(e, OpenShop);
        }
    } else if (!has_changed_sides && attackers.score + defenders.score >= max(ScoreToWin() - 1, 1)) {
        // Halfway through the most rounds that a match can have. Draws do not count.
        ChangeSides();
        BeginRound();
        Announce("Change of sides", "");
        phase_ends += CHANGE_SECONDS;
    } else {
        BeginRound();
    }
};
