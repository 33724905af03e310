// The radar, which has the way that the player faces at the top, and the marks of who is alive.

vector RADAR_MIDDLE = '40 40 0';
float RADAR_RADIUS = 33, RADAR_SCALE = 0.024;

vector radar_origin, radar_ahead, radar_right;

// What is too far off is shown at the rim.
vector(float x, float y) OnRadar = {
    local vector away = ACROSS * x + DOWN * y - radar_origin;
    local vector at = ACROSS * (away * radar_right) - DOWN * (away * radar_ahead);
    local float length = vlen(at);
    return RADAR_MIDDLE + ((length > RADAR_RADIUS) ? at * (RADAR_RADIUS / length) : at);
};

float marks_width;      // That of the larger team's marks, in the last frame.

void() DrawRadar = {
    local float subject = getstatf(STAT_SUBJECT), yaw = getstatf(STAT_YAW) * RADIANS, slot;
    if (Roster(subject, 4) != OFF_RADAR)
        radar_origin = ACROSS * Roster(subject, 4) + DOWN * Roster(subject, 5);
    radar_ahead = (ACROSS * cos(yaw) + DOWN * sin(yaw)) * RADAR_SCALE;
    radar_right = ACROSS * radar_ahead_y - DOWN * radar_ahead_x;
    drawpic(RADAR_MIDDLE - '36 36 0', "gfx/hud/radar", '72 72 0', WHITE, 0.65, 0);
    for (slot = 0; slot < getstatf(STAT_SITES + 4); slot += 1)
        Text(OnRadar(getstatf(STAT_SITES + slot * 2), getstatf(STAT_SITES + slot * 2 + 1)) - '4 4 0', (slot ? "B" : "A"), GOLD);

    local vector attacker = ACROSS * (floor(screen_x / 2) - 64) + DOWN * 6;
    local vector defender = attacker + ACROSS * 124;
    local float carrier = getstatf(STAT_CARRIER), at;
    // Without these, blue marks are lost against the sky.
    Panel(attacker - ACROSS * (marks_width + 2) - DOWN, ACROSS * (marks_width + 2) + DOWN * 16, 0.55);
    Panel(defender + ACROSS * 4 - DOWN, ACROSS * (marks_width + 2) + DOWN * 16, 0.55);
    at = STAT_ROSTER;
    for (slot = 0; slot < MAX_SOLDIERS; slot += 1) {
        local float side = getstatf(at), x = getstatf(at + 4);
        if (!side)
            break;
        local vector colour = TeamColour(side), mark;
        if (side == ATTACKERS)
            mark = attacker = attacker - ACROSS * 6;
        else
            mark = defender = defender + ACROSS * 6;
        drawfill(mark, '4 14 0', (getstatf(at + 1) ? colour : PANEL), 0.85, 0);
        if (x != OFF_RADAR)
            drawfill(OnRadar(x, getstatf(at + 5)) - '1.5 1.5 0', '3 3 0', ((slot == subject) ? WHITE : (slot == carrier) ? RED : colour), 1, 0);
        at += ROSTER_SIZE;
    }
    marks_width = floor((slot + 1) / 2) * 6;
    if (getstatf(STAT_HINT) == HINT_RESCUE)
        Text(OnRadar(getstatf(STAT_BOMB_X), getstatf(STAT_BOMB_Y)) - '4 4 0', "H", GREEN);
    if (getstatf(STAT_BOMB) >= BOMB_DROPPED && sin(time * 9) > -0.5)
        drawfill(OnRadar(getstatf(STAT_BOMB_X), getstatf(STAT_BOMB_Y)) - '2 2 0', '5 5 0', RED, 1, 0);
};
