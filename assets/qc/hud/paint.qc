// Colours, and the small pieces that the HUD is drawn with.

vector WHITE = '1 1 1', BLACK = '0 0 0', GREY = '0.62 0.64 0.66', RED = '1 0.25 0.2';
vector GOLD = '1 0.82 0.35', GREEN = '0.55 0.95 0.5', PANEL = '0.04 0.05 0.07';
vector ACROSS = '1 0 0', DOWN = '0 1 0';
float RADIANS = 0.01745329;

// The cells of gfx/hud/signs, after the ten digits.
float SIGN_COLON = 10, SIGN_MONEY = 11, SIGN_HEALTH = 12, SIGN_VEST = 13, SIGN_BOMB = 14, SIGN_HEAD = 15;
vector SIGN_SIZE = '16 16 0';
float DIGIT_WIDTH = 11;

vector screen;

vector(float side) TeamColour = {
    return (side == ATTACKERS) ? '1 0.6 0.25' : '0.45 0.72 1';
};

string(float side) TeamName = {
    return (side == ATTACKERS) ? "Raiders" : "Guards";
};

void(vector at, vector size, float opacity) Panel = {
    drawfill(at, size, PANEL, opacity, 0);
};

void(vector at, string text, vector colour) Text = {
    drawrawstring(at, text, '8 8 0', colour, 1, 0);
};

void(vector end, string text, vector colour) TextBefore = {
    Text(end - ACROSS * (8 * strlen(text)), text, colour);
};

// A line on a panel.
void(vector at, string text, vector colour) Label = {
    Panel(at - '2 2 0', ACROSS * (8 * strlen(text) + 4) + DOWN * 12, 0.5);
    Text(at, text, colour);
};

// A line in the middle of the screen, on a panel.
void(float y, string text, float side, vector colour) Caption = {
    local float width = side * strlen(text);
    local vector at = ACROSS * floor((screen_x - width) / 2) + DOWN * y;
    if (width) {
        Panel(at - '6 4 0', ACROSS * (width + 12) + DOWN * (side + 8), 0.6);
        drawrawstring(at, text, '1 1 0' * side, colour, 1, 0);
    }
};

// The same with no panel.
void(float y, string text, float side, vector colour) Centred = {
    drawrawstring(ACROSS * floor((screen_x - side * strlen(text)) / 2) + DOWN * y, text, '1 1 0' * side, colour, 1, 0);
};

// What shows which row of a menu is chosen.
void(vector at, vector size) Highlight = {
    drawfill(at, size, '0.9 0.65 0.2', 0.35, 0);
};

void(vector at, float cell, vector colour) Sign = {
    drawsubpic(at, SIGN_SIZE, "gfx/hud/signs", ACROSS * (cell / 16), '0.0625 1 0', colour, 1, 0);
};

// Draws a whole number of at least some digits so that it ends at a place, and says where it starts.
vector(vector end, float number, float digits, vector colour) Number = {
    do {
        local float rest = floor(number / 10);
        end_x -= DIGIT_WIDTH;
        Sign(end, number - rest * 10, colour);
        number = rest;
        digits -= 1;
    } while (number > 0 || digits > 0);
    return end;
};

// A ware's picture, which is 48 by 16.
void(vector at, float ware, vector colour) Icon = {
    drawpic(at, getstats(TEXT_ICONS + ware), '48 16 0', colour, 1, 0);
};

float(float slot, float part) Roster = {
    return getstatf(STAT_ROSTER + slot * ROSTER_SIZE + part);
};
