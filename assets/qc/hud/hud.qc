// The HUD's entry points.

void(vector size, float wants_scores) DrawMatchHud = {
    if (!getstatf(STAT_PHASE))
        return;
    screen = size;
    local vector middle = ACROSS * floor(size_x / 2) + DOWN * floor(size_y / 2);
    local float row = getstatf(STAT_SHOP_ROW), is_alive = getstatf(STAT_LIFE) > 0;
    if (getstatf(STAT_SCOPED))
        DrawScope(middle);
    else if (is_alive && !row && !getstatf(STAT_WATCHING))
        DrawCrosshair(middle);
    DrawHits(middle);
    DrawRadar();
    DrawClock();
    if (is_alive) {
        DrawVitals();
        DrawAmmunition();
    }
    DrawFeed();
    if (row) {
        DrawShop(row);
    } else {
        DrawHint();
        DrawBanner();
    }
};

void(vector size, float wants_scores) DrawMatchScores = {
    if (wants_scores || getstatf(STAT_SCORES_SHOWN) || getstatf(STAT_PHASE) > PHASE_LIVE)
        DrawScoreboard();
};

var void(vector size, float wants_scores) CSQC_DrawHud, CSQC_DrawScores;

void(float api_level, string engine, float version) CSQC_Init = {
    CheckCompiler(TRUE);
    // The Proving Yard has the engine's own status bar.
    if (mapname == "start")
        return;
    CSQC_DrawHud = DrawMatchHud;
    CSQC_DrawScores = DrawMatchScores;
    precache_pic("gfx/hud/signs");
    precache_pic("gfx/hud/radar");
    precache_pic("gfx/hud/scope");
    precache_pic("gfx/hud/hit");
};
