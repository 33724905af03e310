// What comes and goes: the kill feed, hints, banners, the radio and the scoreboard.

float FEED_SECONDS = 6, RADIO_SECONDS = 3.5;

void(vector at, float slot) Name = {
    Text(at, getstats(TEXT_NAMES + slot), (slot == getstatf(STAT_OWN_SLOT)) ? WHITE : TeamColour(Roster(slot, 0)));
};

void() DrawFeed = {
    local float age, y, oldest = getstatf(STAT_OLDEST_FEED);
    y = 28;
    for (age = oldest; age < oldest + FEED_LINES; age += 1) {
        local float line = STAT_FEED + (age - (age >= FEED_LINES) * FEED_LINES) * FEED_SIZE;
        local float when = getstatf(line);
        if (!when || time > when + FEED_SECONDS)
            continue;
        local float killer = getstatf(line + 1), victim = getstatf(line + 2), ware = getstatf(line + 3);
        local float to_head = (getstatf(line + 4) || ware < 0), has_killer = (killer >= 0 && killer != victim);
        local float before = has_killer * 8 * strlen(getstats(TEXT_NAMES + killer));
        local float between = (ware >= 0) * 48 + to_head * 16 + 2;
        local float width = before + between + 8 * strlen(getstats(TEXT_NAMES + victim));
        local vector at = ACROSS * (screen_x - 8 - width) + DOWN * y;
        Panel(at - '3 0 0', ACROSS * (width + 6) + DOWN * 15, 0.45);
        if (has_killer)
            Name(at + DOWN * 4, killer);
        if (ware >= 0)
            Icon(at + ACROSS * before, ware, WHITE);
        if (to_head)
            Sign(at + ACROSS * (before + between - 18), SIGN_HEAD, WHITE);
        Name(at + ACROSS * (before + between) + DOWN * 4, victim);
        y += 16;
    }
};

float() IsOnPad = {
    return menulabel(KEY_ERASE) == "SQUARE";
};

// The pad's left does what two keys do on a keyboard.
string(string command) EitherKey = {
    return IsOnPad() ? keylabel("+weaponwheel") : keylabel(command);
};

string() HintText = {
    local float hint = getstatf(STAT_HINT);
    if (hint == HINT_BUY)
        return strcat(EitherKey("impulse 21"), ": buy");
    if (hint == HINT_SCOPE)
        return IsOnPad() ? strcat("Hold ", keylabel("+button5"), ": scope") : strcat(keylabel("impulse 22"), ": scope");
    if (hint == HINT_HOSTAGE)
        return strcat(keylabel("+use"), ": lead the hostage");
    if (hint == HINT_RESCUE)
        return "Lead them home, to H on the radar";
    if (hint == HINT_TAKE_OVER)
        return sprintf("%s: play as %.9s   %s: next", keylabel("+button4"), getstats(TEXT_NAMES + getstatf(STAT_SUBJECT)), keylabel("+attack"));
    if (hint == HINT_PLANT)
        return strcat("Hold ", keylabel("+use"), " to plant the bomb");
    if (hint == HINT_DEFUSE)
        return strcat("Hold ", keylabel("+use"), " to defuse the bomb");
    if (hint == HINT_SWAP)
        return strcat(keylabel("+use"), ": take this gun");
    if (hint == HINT_WATCH)
        return strcat("Watching ", getstats(TEXT_NAMES + getstatf(STAT_SUBJECT)), ". ", keylabel("+attack"), ": next");
    return "";
};

void() DrawHint = {
    local float progress = getstatf(STAT_PROGRESS);
    if (!progress) {
        Caption(screen_y - 33, HintText(), 8, WHITE);
        return;
    }
    local vector at = ACROSS * (floor(screen_x / 2) - 60) + DOWN * (screen_y - 70);
    Panel(at - '2 2 0', '124 10 0', 0.7);
    drawfill(at, ACROSS * (120 * min(progress, 1)) + DOWN * 6, GOLD, 1, 0);
};

string(float game) ModeName = {
    return (game == MODE_GUN_GAME) ? "Gun game" : (game == MODE_DEATHMATCH) ? "Deathmatch" : "Rounds";
};

// What a round begins with.
string() Heading = {
    if (getstats(TEXT_BANNER) != "")
        return getstats(TEXT_BANNER);
    return getstatf(STAT_MODE) ? ModeName(getstatf(STAT_MODE)) : strcat("Round ", ftos(getstatf(STAT_ROUND)));
};

void() DrawBanner = {
    local float phase = getstatf(STAT_PHASE), winner = getstatf(STAT_WINNER);
    if (phase == PHASE_FREEZE)
        Caption(56, Heading(), 16, WHITE);
    else if (phase > PHASE_LIVE)
        Caption(((phase == PHASE_OVER) ? 32 : 56), getstats(TEXT_BANNER), 16, winner ? TeamColour(winner) : WHITE);
    if (phase == PHASE_FREEZE || phase == PHASE_RESULT)
        Caption(80, getstats(TEXT_REASON), 8, WHITE);
};

void() DrawRadio = {
    local float when = getstatf(STAT_RADIO_TIME);
    if (when && time < when + RADIO_SECONDS)
        Label(DOWN * (screen_y - 62) + ACROSS * 6, strcat(getstats(TEXT_NAMES + getstatf(STAT_RADIO_SLOT)), ": ", getstats(TEXT_RADIO)), GREEN);
};

// Who has killed the player, with what, and how near a thing it was.
void(float slot) DrawKiller = {
    local vector at = ACROSS * (floor(screen_x / 2) - 110) + DOWN * (screen_y - 56);
    local float ware = getstatf(STAT_KILLER_WARE), life = getstatf(STAT_KILLER_LIFE);
    Panel(at, '220 34 0', 0.75);
    Icon(at + '6 9 0', ware, WHITE);
    Text(at + '62 6 0', sprintf("Killed by %.9s", getstats(TEXT_NAMES + slot)), TeamColour(Roster(slot, 0)));
    Text(at + '62 20 0', ((life > 0) ? sprintf("%d health left", life) : "who is dead too"), GREY);
};

// One team's lines, the most kills first.
void(vector at, float side) DrawTeam = {
    local float slot, other;
    drawfill(at, '152 14 0', TeamColour(side), 0.4, 0);
    Text(at + '4 3 0', strcat(TeamName(side), " ", ftos(getstatf(STAT_SCORES + side))), WHITE);
    TextBefore(at + '148 3 0', "K  D", WHITE);
    for (slot = 0; slot < MAX_SOLDIERS; slot += 1) {
        if (Roster(slot, 0) != side)
            continue;
        local float rank, kills = Roster(slot, 2);
        rank = 0;
        for (other = 0; other < MAX_SOLDIERS; other += 1) {
            if (Roster(other, 0) == side)
                rank += (Roster(other, 2) > kills || (Roster(other, 2) == kills && other < slot));
        }
        local vector line = at + DOWN * (20 + rank * 13), colour;
        if (Roster(slot, 1))
            colour = WHITE;
        else
            colour = GREY * 0.7;
        if (slot == getstatf(STAT_OWN_SLOT))
            drawfill(line - '0 2 0', '152 12 0', WHITE, 0.15, 0);
        local float ping = min(getstatf(STAT_PINGS + slot), 999);
        Text(line + '4 0 0', sprintf((ping ? "%.9s" : "%.11s"), getstats(TEXT_NAMES + slot)), colour);
        if (ping)
            TextBefore(line + '102 0 0', ftos(ping), GREEN);
        TextBefore(line + '148 0 0', sprintf("%d %2d", kills, Roster(slot, 3)), colour);
    }
};

void(float top) DrawScoreboard = {
    local vector at = ACROSS * (floor(screen_x / 2) - 158) + DOWN * top;
    Panel(at, '316 106 0', 0.8);
    DrawTeam(at + '4 4 0', ATTACKERS);
    DrawTeam(at + '160 4 0', DEFENDERS);
    Text(at + '8 94 0', sprintf("%.16s, first to %d", mapname, getstatf(STAT_TO_WIN)), GREY);
};
