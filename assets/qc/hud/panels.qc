// What comes and goes: the kill feed, hints, banners, the shop and the scoreboard.

float FEED_SECONDS = 6, SHOP_ROWS = 9;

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

// The pad's left does what two keys do on a keyboard.
string(string command) EitherKey = {
    return (keylabel("+use") == "UP") ? keylabel("+weaponwheel") : keylabel(command);
};

string() HintText = {
    local float hint = getstatf(STAT_HINT);
    if (hint == HINT_BUY)
        return strcat(EitherKey("impulse 21"), ": buy");
    if (hint == HINT_SCOPE)
        return strcat(EitherKey("impulse 22"), ": scope");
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
        Caption(screen_y - 46, HintText(), 8, WHITE);
        return;
    }
    local vector at = ACROSS * (floor(screen_x / 2) - 60) + DOWN * (screen_y - 70);
    Panel(at - '2 2 0', '124 10 0', 0.7);
    drawfill(at, ACROSS * (120 * min(progress, 1)) + DOWN * 6, GOLD, 1, 0);
};

void() DrawBanner = {
    local float phase = getstatf(STAT_PHASE), winner = getstatf(STAT_WINNER);
    if (phase == PHASE_FREEZE)
        Caption(56, strcat("Round ", ftos(getstatf(STAT_ROUND))), 16, WHITE);
    else if (phase > PHASE_LIVE)
        Caption(((phase == PHASE_OVER) ? 32 : 56), getstats(TEXT_BANNER), 16, winner ? TeamColour(winner) : WHITE);
    if (phase == PHASE_FREEZE || phase == PHASE_RESULT)
        Caption(80, getstats(TEXT_REASON), 8, WHITE);
};

// The list scrolls if a mod has more wares than fit.
void(float chosen) DrawShop = {
    local float last = getstatf(STAT_WARES) - 1, money = getstatf(STAT_MONEY), row;
    local float rows = min(last, min(SHOP_ROWS, floor((screen_y - 84) / 18))), first = max(chosen - rows + 1, 1);
    local vector at = ACROSS * (floor(screen_x / 2) - 132) + DOWN * 32;
    Panel(at, ACROSS * 264 + DOWN * (rows * 18 + 22), 0.8);
    at += '4 3 0';
    for (row = first; row < first + rows; row += 1) {
        local float price = getstatf(STAT_PRICES + row), is_owned = getstatbits(STAT_OWNED, row, 1);
        local vector colour;
        if (is_owned)
            colour = GREEN;
        else if (price <= money)
            colour = WHITE;
        else
            colour = GREY * 0.75;
        if (row == chosen)
            drawfill(at - '2 1 0', '260 18 0', '0.9 0.65 0.2', 0.35, 0);
        Text(at + '2 4 0', ((row <= 9) ? ftos(row) : ""), GREY);
        Icon(at + '16 0 0', row, colour);
        Text(at + '72 4 0', getstats(TEXT_TITLES + row), colour);
        TextBefore(at + '254 4 0', (is_owned ? "owned" : strcat("$", ftos(price))), colour);
        at_y += 18;
    }
    if (keylabel("+use") == "UP")
        Text(at + '28 6 0', "RIGHT: buy    LEFT: done", GOLD);
    else
        Text(at + '28 6 0', strcat("1 to 9: buy    ", keylabel("impulse 21"), ": done"), GOLD);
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
        Text(line + '4 0 0', sprintf("%.11s", getstats(TEXT_NAMES + slot)), colour);
        TextBefore(line + '148 0 0', sprintf("%d %2d", kills, Roster(slot, 3)), colour);
    }
};

void() DrawScoreboard = {
    local vector at = ACROSS * (floor(screen_x / 2) - 158) + DOWN * floor(screen_y / 2 - 36);
    Panel(at, '316 106 0', 0.8);
    DrawTeam(at + '4 4 0', ATTACKERS);
    DrawTeam(at + '160 4 0', DEFENDERS);
    Text(at + '8 94 0', sprintf("%.16s, first to %d", mapname, getstatf(STAT_TO_WIN)), GREY);
};
