// The career: choosing its matches, and the medals and records that they earn. ladder.qc lists them.

// How the match that has ended went. The career is one player's, so these are not kept on each.
float match_began, match_seconds, medal, new_records;

void() BeginMatch;

void(string variable, float number, float value) SetRecord = {
    local string all;
    local float each;
    all = "";
    for (each = 1; each <= RUNGS; each += 1)
        all = sprintf("%s%03d", all, bound(0, ((each == number) ? value : Record(variable, each)), 999));
    // Matches that this program does not know keep theirs.
    cvar_set(variable, strcat(all, substring(cvar_string(variable), RUNGS * 3, 64)));
};

// Bronze is for a win, silver for more kills than deaths as well, and gold for the most kills of all besides.
float(entity player) MedalFor = {
    local entity e;
    if (player.frags <= player.deaths)
        return BRONZE;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.frags > player.frags)
            return SILVER;
    }
    return GOLD_MEDAL;
};

void(float winners) JudgeCareer = {
    local entity player = NextHuman(world);
    match_seconds = ceil(time - match_began);
    medal = new_records = 0;
    if (!rung)
        return;
    if (player.frags > Record("career1_kills", rung)) {
        SetRecord("career1_kills", rung, player.frags);
        new_records |= RECORD_KILLS;
    }
    if (player.team != winners)
        return;
    medal = MedalFor(player);
    SetRecord("career1_medals", rung, max(medal, Record("career1_medals", rung)));
    local float best = Record("career1_times", rung);
    if (!best || match_seconds < best) {
        SetRecord("career1_times", rung, match_seconds);
        new_records |= RECORD_TIME;
    }
};

void(float number) PlayRung = {
    ReadRung(number);
    if (rung_map == mapname) {
        rung = number;
        BeginMatch();
    } else {
        cvar_set("career", ftos(number));
        changelevel(rung_map);
    }
};

void() OpenLadder = {
    self.panel = PANEL_LADDER;
    self.panel_row = OpenRungs() - 1;
};

// Only the first player steers the career, or starts a match again.
void(float key) SteerCareer = {
    if (self.panel == PANEL_LADDER) {
        MoveInPanel(key, RUNGS);
        if (key == MENU_YES && self.panel_row < OpenRungs())
            PlayRung(self.panel_row + 1);
        else if (key == MENU_YES)
            BuzzUnless(FALSE);
        else if (key == MENU_NO)
            stuffcmd(self, "togglemenu\n");
    } else if (key != MENU_YES && key != MENU_NO) {
        return;
    } else if (self != NextHuman(world) || (!rung && key == MENU_NO)) {
        self.panel = 0;
    } else if (!rung) {
        BeginMatch();
    } else if (key == MENU_NO || (medal && rung == RUNGS)) {
        OpenLadder();
    } else {
        PlayRung(rung + (medal > 0));
    }
};
