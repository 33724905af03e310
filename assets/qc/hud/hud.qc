// The HUD's entry points.

void(vector size, float wants_scores) DrawMatchHud = {
    if (!getstatf(STAT_PHASE))
        return;
    screen = size;
    local vector middle = ACROSS * floor(size_x / 2) + DOWN * floor(size_y / 2);
    local float row = getstatf(STAT_SHOP_ROW), is_alive = getstatf(STAT_LIFE) > 0;
    local float panel = getstatf(STAT_PANEL), killer = getstatf(STAT_KILLER);
    if (panel == PANEL_LADDER) {
        DrawLadder(getstatf(STAT_PANEL_ROW) + 1);
        return;
    }
    if (panel == PANEL_RESULT) {
        DrawResult();
        return;
    }
    DrawVeils();
    if (getstatf(STAT_SCOPED))
        DrawScope(middle);
    else if (is_alive && !row)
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
        return;
    }
    DrawRadio();
    if (panel == PANEL_TEAM)
        DrawTeamPanel(getstatf(STAT_PANEL_ROW));
    else if (killer)
        DrawKiller(killer - 1);
    else
        DrawHint();
    DrawBanner();
};

void(vector size, float wants_scores) DrawMatchScores = {
    // The dead see their killer first.
    local float is_due = (getstatf(STAT_PHASE) > PHASE_LIVE && !getstatf(STAT_KILLER));
    if ((wants_scores || getstatf(STAT_SCORES_SHOWN) || is_due) && !getstatf(STAT_PANEL) && !getstatf(STAT_SHOP_ROW))
        DrawScoreboard(floor(screen_y / 2 - 36));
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
    precache_pic("gfx/hud/medal");
};
