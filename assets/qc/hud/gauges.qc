// What is always on the screen: health, armour, money, ammunition, the clock, the score, the crosshair.

float HURT_SECONDS = 1.2, HIT_SECONDS = 0.18;

void() DrawVitals = {
    local vector at = DOWN * (screen_y - 22) + ACROSS * 6;
    local float life = getstatf(STAT_LIFE);
    local vector colour;
    if (life > 25)
        colour = WHITE;
    else
        colour = RED;
    Panel(at - '2 2 0', '116 20 0', 0.5);
    Sign(at, SIGN_HEALTH, colour);
    Number(at + '50 0 0', life, 1, colour);
    Sign(at + '60 0 0', SIGN_VEST, GREY);
    Number(at + '110 0 0', getstatf(STAT_VEST), 1, WHITE);
    if (getstatf(STAT_CARRIER) == getstatf(STAT_SUBJECT))
        Sign(at + '120 0 0', SIGN_BOMB, GOLD);
    local float game = getstatf(STAT_MODE), left = getstatf(STAT_STEP);
    if (game == MODE_ROUNDS) {
        at = Number('76 80 0', getstatf(STAT_MONEY), 1, GREEN);
        Sign(at - ACROSS * DIGIT_WIDTH, SIGN_MONEY, GREEN);
    } else if (game == MODE_GUN_GAME) {
        Label('6 82 0', ((left > 1) ? sprintf("%d guns to go", left) : "The last"), GOLD);
    }
    left = getstatf(STAT_TO_RESCUE);
    if (left)
        Label('6 100 0', sprintf("%d to rescue", left), GOLD);
};

// Draws a small ware if the soldier has it, and says where the next goes.
vector(vector at, float has, string name) Gear = {
    if (!has)
        return at;
    drawpic(at, name, '48 16 0', WHITE, 1, 0);
    return at - '16 0 0';
};

void() DrawAmmunition = {
    local vector end = screen - '6 22 0';
    local float ware = getstatf(STAT_WARE), loaded = getstatf(STAT_MAGAZINE);
    if (ware < 0)
        return;
    Panel(end - '118 2 0', '120 20 0', 0.5);
    Icon(end - '116 0 0', ware, WHITE);
    if (loaded >= 0) {
        Number(end - '36 0 0', loaded, 1, (loaded > 3) ? WHITE : RED);
        Text(end - '32 -6 0', strcat("/", ftos(getstatf(STAT_RESERVE))), GREY);
    }
    local float gear = getstatf(STAT_GRENADES);
    end -= '154 0 0';
    if (gear) {
        end = Gear(end, gear & GEAR_GRENADE, "gfx/wares/grenade");
        end = Gear(end, gear & GEAR_FLASH, "gfx/wares/flash");
        end = Gear(end, gear & GEAR_SMOKE, "gfx/wares/smoke");
        Gear(end, gear & GEAR_KIT, "gfx/wares/kit");
    }
};

// The clock between the two scores. The radar's pass over the roster adds a mark for each soldier.
void() DrawClock = {
    local vector top = ACROSS * floor(screen_x / 2) + DOWN * 5;
    local float seconds = getstatf(STAT_SECONDS), minutes = floor(seconds / 60);
    local float is_ticking = getstatf(STAT_BOMB) == BOMB_PLANTED;
    local vector colour;
    if (is_ticking || seconds <= 10)
        colour = RED;
    else
        colour = WHITE;
    Panel(top - '62 2 0', '124 20 0', 0.55);
    Number(top - '34 0 0', getstatf(STAT_SCORES + ATTACKERS), 1, TeamColour(ATTACKERS));
    Number(top + '56 0 0', getstatf(STAT_SCORES + DEFENDERS), 1, TeamColour(DEFENDERS));
    if (getstatf(STAT_PHASE) > PHASE_LIVE)
        return;
    if (is_ticking) {
        Sign(top - '22 0 0', SIGN_BOMB, (sin(time * 9) > 0) ? RED : GOLD);
    } else {
        Sign(top - '21 0 0', minutes, colour);
        Sign(top - '12 0 0', SIGN_COLON, colour);
    }
    Number(top + '19 0 0', seconds - minutes * 60, 2, colour);
};

void(vector middle) DrawScope = {
    local float side = screen_y, margin = (screen_x - side) / 2;
    drawpic(ACROSS * margin, "gfx/hud/scope", '1 1 0' * side, WHITE, 1, 0);
    drawfill('0 0 0', ACROSS * (margin + 2) + DOWN * side, BLACK, 1, 0);
    drawfill(ACROSS * (margin + side - 2), ACROSS * (margin + 2) + DOWN * side, BLACK, 1, 0);
    drawfill(DOWN * middle_y, ACROSS * screen_x + DOWN, BLACK, 0.8, 0);
    drawfill(ACROSS * middle_x, DOWN * side + ACROSS, BLACK, 0.8, 0);
    drawfill(middle - '1 1 0', '3 3 0', (getstatf(STAT_LOCKED) ? RED : GOLD), 1, 0);
};

// A dark edge keeps it in sight on snow and sand.
void(vector at, vector size, vector colour) Stroke = {
    drawfill(at - '1 1 0', size + '2 2 0', BLACK, 0.75, 0);
    drawfill(at, size, colour, 1, 0);
};

// The gap is as wide as shots may stray.
void(vector middle) DrawCrosshair = {
    local float gap = rint(min(2 + getstatf(STAT_SPREAD) * screen_y * 0.0116, 40));
    local vector colour;
    if (getstatf(STAT_LOCKED))
        colour = RED;
    else
        colour = GREEN;
    Stroke(middle - ACROSS * (gap + 5), '5 1 0', colour);
    Stroke(middle + ACROSS * (gap + 1), '5 1 0', colour);
    Stroke(middle - DOWN * (gap + 5), '1 5 0', colour);
    Stroke(middle + DOWN * (gap + 1), '1 5 0', colour);
};

// An arc on the side that a blow came from, and a cross when a shot has landed.
void(vector middle) DrawHits = {
    local float left = 1 - (time - getstatf(STAT_HURT_TIME)) / HURT_SECONDS, step;
    if (left > 0 && getstatf(STAT_HURT_TIME)) {
        for (step = -4; step <= 4; step += 1) {
            local float turn = (getstatf(STAT_HURT_YAW) - getstatf(STAT_YAW) + step * 5) * RADIANS;
            local float side = 8 - fabs(step);
            local vector at = middle - (ACROSS * sin(turn) + DOWN * cos(turn)) * 60;
            drawfill(at - '0.5 0.5 0' * side, '1 1 0' * side, RED, min(left, 0.8), 0);
        }
    }
    if (time < getstatf(STAT_HIT_TIME) + HIT_SECONDS)
        drawpic(middle - '7 7 0', "gfx/hud/hit", '16 16 0', WHITE, 1, 0);
};

// Smoke about the eyes, and the glare of a flash.
void() DrawVeils = {
    local float fog = getstatf(STAT_FOG), glare = (getstatf(STAT_BLIND_ENDS) - time) / 1.2;
    if (fog)
        drawfill('0 0 0', screen, '0.62 0.62 0.62', fog * 0.96, 0);
    if (glare > 0)
        drawfill('0 0 0', screen, WHITE, min(glare, 1), 0);
};
