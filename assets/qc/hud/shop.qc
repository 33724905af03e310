// The shop: guns in one column and gear in another, with the figures of the chosen one.

float SHOP_WIDTH = 320, SHOP_ROWS = 8;

// A figure, and a bar for how it compares.
void(vector at, string name, string figure, float part) DrawFigure = {
    Text(at, name, GREY);
    TextBefore(at + '96 0 0', figure, WHITE);
    drawfill(at + '102 1 0', '46 6 0', WHITE, 0.15, 0);
    drawfill(at + '102 1 0', ACROSS * bound(2, part * 46, 46) + DOWN * 6, GOLD, 1, 0);
};

string(string icon) AboutGear = {
    if (icon == "gfx/wares/grenade") return "Hurts all near it";
    if (icon == "gfx/wares/flash") return "Blinds enemies who look at it";
    if (icon == "gfx/wares/smoke") return "Hides a street for 15 seconds";
    if (icon == "gfx/wares/kit") return "A Guard defuses in 3.5 s, not 6";
    return (icon == "gfx/wares/vest") ? "Stops a part of every hit" : "";
};

void(vector at, float row) DrawFigures = {
    local float damage = getstatf(STAT_FIGURES), rate = getstatf(STAT_FIGURES + 1), rounds = getstatf(STAT_FIGURES + 2);
    local float spread = getstatf(STAT_FIGURES + 3);
    if (!rounds) {
        Centred(at_y + 6, AboutGear(getstats(TEXT_ICONS + row)), 8, WHITE);
        return;
    }
    DrawFigure(at, "Damage", ftos(damage), damage / 120);
    DrawFigure(at + '0 12 0', "Rate", ftos(rate), rate / 750);
    DrawFigure(at + '158 0 0', "Rounds", ftos(rounds), rounds / 30);
    DrawFigure(at + '158 12 0', "Spread", sprintf("%.2f", spread), spread / 1.5);
};

void(vector at, float width, float row, float chosen) DrawWare = {
    local float price = getstatf(STAT_PRICES + row), is_owned = getstatbits(STAT_OWNED, row, 1);
    local float is_barred = getstatbits(STAT_BARRED, row, 1);
    local vector colour;
    if (is_owned)
        colour = GREEN;
    else if (price <= getstatf(STAT_MONEY) && !is_barred)
        colour = WHITE;
    else
        colour = GREY * 0.75;
    menurow(at, ACROSS * width + DOWN * 19, row);
    if (row == chosen)
        Highlight(at, ACROSS * width + DOWN * 18);
    // Gear is small, and lies in the middle of its picture.
    local float inset = (width < 160) ? 30 : 0;
    Icon(at + ACROSS * (2 - inset / 2) + DOWN, row, colour);
    Text(at + ACROSS * (52 - inset) + DOWN, getstats(TEXT_TITLES + row), colour);
    Text(at + ACROSS * (52 - inset) + DOWN * 10, (is_owned ? "owned" : getstatf(STAT_MODE) ? "free" : strcat("$", ftos(price))), colour * 0.75);
    if (row <= 9 && !IsOnPad())
        TextBefore(at + ACROSS * (width - 2) + DOWN * 10, ftos(row), GREY);
};

// The gear starts with the grenade. A column scrolls if a mod has more wares than fit.
void(float chosen) DrawShop = {
    local float last = getstatf(STAT_WARES) - 1, guns, row;
    guns = 0;
    while (guns < last && getstats(TEXT_ICONS + guns + 1) != "gfx/wares/grenade")
        guns += 1;
    local float rows = min(max(guns, last - guns), min(SHOP_ROWS, floor((screen_y - 84) / 19)));
    local float hidden = (chosen <= guns) * max(chosen - rows, 0), hidden_gear = max(chosen - guns - rows, 0);
    local vector at = ACROSS * floor((screen_x - SHOP_WIDTH) / 2 + (screen_x > 400) * 6) + DOWN * 28;
    Panel(at, ACROSS * SHOP_WIDTH + DOWN * (rows * 19 + 54), 0.85);
    at += '4 4 0';
    for (row = 1; row <= rows; row += 1) {
        if (row + hidden <= guns)
            DrawWare(at, 176, row + hidden, chosen);
        if (guns + row + hidden_gear <= last)
            DrawWare(at + '182 0 0', 130, guns + row + hidden_gear, chosen);
        at_y += 19;
    }
    DrawFigures(at + '3 5 0', chosen);
    Centred(at_y + 36, sprintf("%s: buy   %s: done", menulabel(KEY_YES), menulabel(KEY_NO)), 8, GOLD);
    local float price = getstatf(STAT_KIT_PRICE);
    if (price && !getstatf(STAT_MODE))
        Caption(at_y + 56, sprintf("%s: your usual kit, $%d", menulabel(KEY_ERASE), price), 8, ((price <= getstatf(STAT_MONEY)) ? GOLD : GREY));
};
