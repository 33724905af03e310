// The team's menu, the career's ladder, and a match's result.

void(float y, string yes, string no) DrawKeys = {
    Caption(y, sprintf("%s: %s   %s: %s", menulabel(KEY_YES), yes, menulabel(KEY_NO), no), 8, GOLD);
};

void(float chosen) DrawTeamPanel = {
    local float rows = 2 + (getstatf(STAT_CARRIER) == getstatf(STAT_OWN_SLOT)), order = getstatf(STAT_ORDER);
    local vector at = ACROSS * (floor(screen_x / 2) - 64) + DOWN * (floor(screen_y / 2) + 22);
    Panel(at, ACROSS * 128 + DOWN * (rows * 14 + 6), 0.8);
    Highlight(at + '2 3 0' + DOWN * (chosen * 14), '124 14 0');
    local float row;
    for (row = 0; row < rows; row += 1)
        menurow(at + '2 3 0' + DOWN * (row * 14), '124 14 0', row);
    Text(at + '8 6 0', ((order == ORDER_FOLLOW) ? "Stop following" : "Follow me"), WHITE);
    Text(at + '8 20 0', ((order == ORDER_HOLD) ? "Stop holding" : "Hold here"), WHITE);
    if (rows > 2)
        Text(at + '8 34 0', "Drop the bomb", WHITE);
    DrawKeys(at_y + rows * 14 + 14, "do it", "back");
};

void(vector at, float medal, float side) DrawMedal = {
    local vector colour = (medal == GOLD_MEDAL) ? GOLD : (medal == SILVER) ? '0.85 0.9 0.95' : '0.8 0.48 0.25';
    drawpic(at, "gfx/hud/medal", '1 1 0' * side, (medal ? colour : GREY * 0.3), 1, 0);
};

string(float seconds) Duration = {
    return sprintf("%d:%02d", floor(seconds / 60), seconds - floor(seconds / 60) * 60);
};

// The matches on the left, and the chosen one's picture and records on the right.
void(float chosen) DrawLadder = {
    local float number, open = OpenRungs(), step = min(18, floor((screen_y - 50) / RUNGS));
    local vector at = ACROSS * (floor(screen_x / 2) - 156) + DOWN * floor((screen_y - step * RUNGS) / 2);
    Panel('0 0 0', screen, 0.8);
    Centred(at_y - 24, "Career", 16, WHITE);
    for (number = 1; number <= RUNGS; number += 1) {
        local vector line = at + DOWN * (step * (number - 1));
        ReadRung(number);
        menurow(line, ACROSS * 140 + DOWN * step, number - 1);
        if (number == chosen)
            Highlight(line, ACROSS * 140 + DOWN * step);
        DrawMedal(line + '2 1 0', Record("career1_medals", number), step - 2);
        Text(line + ACROSS * 24 + DOWN * floor(step / 2 - 4), rung_title, ((number <= open) ? WHITE : GREY * 0.7));
    }
    DrawKeys(at_y + step * RUNGS + 10, "play", "menu");
    ReadRung(chosen);
    at_x += 152;
    drawpic(at, strcat("gfx/maps/", rung_map), '160 88 0', WHITE, ((chosen <= open) ? 1 : 0.4), 0);
    at_y += 94;
    Text(at, sprintf("%s, %s", ModeName(rung_mode), rung_map), WHITE);
    Text(at + '0 11 0', sprintf("%s against %s", TeamName(rung_side), ((rung_skill == 2) ? "hard" : rung_skill ? "normal" : "easy")), TeamColour(rung_side));
    local float best = Record("career1_times", chosen), won = Record("career1_medals", chosen);
    if (chosen > open) {
        Text(at + '0 28 0', "Win the one before", GREY);
        return;
    }
    Text(at + '0 28 0', sprintf("Most kills  %d", Record("career1_kills", chosen)), GREY);
    Text(at + '0 39 0', strcat("Fastest win ", (best ? Duration(best) : "-")), GREY);
    if (won < GOLD_MEDAL && step == 18) {
        Text(at + '0 60 0', ((won == 0) ? "For bronze:" : (won == BRONZE) ? "For silver, win with" : "For gold, win with"), GOLD);
        Text(at + '0 71 0', ((won == 0) ? "win the match" : (won == BRONZE) ? "kills above deaths" : "the most kills too"), GOLD);
    }
};

void() DrawResult = {
    local float own = getstatf(STAT_OWN_SLOT), winners = getstatf(STAT_WINNER), number = getstatf(STAT_RUNG);
    local float medal = getstatf(STAT_MEDAL), records = getstatf(STAT_RECORDS), top = max(floor(screen_y / 2) - 112, 0);
    local vector at = ACROSS * (floor(screen_x / 2) - 110) + DOWN * (top + 28);
    Panel('0 0 0', screen, 0.6);
    if (own < 0)
        Centred(top + 30, getstats(TEXT_BANNER), 16, TeamColour(winners));
    else if (Roster(own, 0) == winners)
        Centred(top + 4, ((number == RUNGS) ? "Champion" : "Victory"), 16, GOLD);
    else
        Centred(top + 4, "Defeat", 16, RED);
    if (own >= 0) {
        if (number)
            DrawMedal(at, medal, 40);
        at_x += number ? 52 : 30;
        Text(at + '0 2 0', sprintf("Kills  %-5d%s", Roster(own, 2), ((records & RECORD_KILLS) ? "A record" : "")), WHITE);
        Text(at + '0 15 0', sprintf("Deaths %d", Roster(own, 3)), WHITE);
        Text(at + '0 28 0', sprintf("Time   %-5s%s", Duration(getstatf(STAT_MATCH_SECONDS)), ((records & RECORD_TIME) ? "A record" : "")), WHITE);
    }
    DrawScoreboard(top + 76);
    ReadRung(number + 1);
    if (!number)
        DrawKeys(top + 192, "play again", "close");
    else if (medal && number == RUNGS)
        Caption(top + 192, strcat(menulabel(KEY_YES), ": career"), 8, GOLD);
    else
        DrawKeys(top + 192, (medal ? strcat("next, ", rung_title) : "try again"), "career");
};
