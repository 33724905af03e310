// A HUD such as a Quake mod has, in QuakeSpasm-Spiked's convention. It goes wrong as `scratch1` says.

float autocvar_scratch1;
float CLIP_X = 128, CLIP_Y = 72, CLIP_WIDTH = 40, CLIP_HEIGHT = 16;

void(string text) error = #10;
void() clearscene = #300;
string(string name) precache_pic = #317;
vector(string name) drawgetimagesize = #318;
float(vector at, float character, vector size, vector colour, float opacity) drawcharacter = #320;
float(vector at, string name, vector size, vector colour, float opacity) drawpic = #322;
float(vector at, vector size, vector colour, float opacity) drawfill = #323;
void(float x, float y, float width, float height) drawsetcliparea = #324;
void() drawresetcliparea = #325;
float(vector at, string text, vector size, vector colour, float opacity, float flags) drawstring = #326;
float(string text, float has_colours, vector size) stringwidth = #327;
void(vector at, vector size, string name, vector from, vector extent, vector colour, float opacity) drawsubpic = #328;
float(float index) getstatf = #331;
float(float index, float first, float count) getstatbits = #331;
void(string text) print = #339;
string(float player, string key) getplayerkeyvalue = #348;
void(string name) registercommand = #352;
float(string text) tokenize = #441;
string(float index) argv = #442;
string(string format, ...) sprintf = #627;

void() Spin = {
    while (autocvar_scratch1 == 1) {}
    if (autocvar_scratch1 == 2)
        clearscene();
    if (autocvar_scratch1 == 3)
        error("enough");
};

void(float api_level, string engine, float version) CSQC_Init = {
    precache_pic("gfx/sbar");
    registercommand("greet");
};

float(string line) CSQC_ConsoleCommand = {
    local float words = tokenize(line);
    print(sprintf("%g words, the last %s\n", words, argv(words - 1)));
    return 1;
};

void(vector size, float wants_scores) CSQC_DrawHud = {
    Spin();
    if (getplayerkeyvalue(-2, "name"))
        error("there is a second player");
    local string line = sprintf("^1%d health, %d shells, gun %d", getstatf(0), getstatf(6), getstatbits(15, 0, 1));
    drawfill('8 40 0', '0 8 0' + '1 0 0' * stringwidth(line, 1, '8 8 0'), '0 0 0.3', 1);
    drawstring('8 40 0', line, '8 8 0', '1 1 1', 1, 0);
    line = sprintf("%-7s%4s|%+.2f|%04x|%04d|%c%%", getplayerkeyvalue(-1, "name"), getplayerkeyvalue(0, "frags"), 3.5, 255, -7, 97);
    drawfill('8 56 0', '240 8 0', '0 0 0', 1);
    drawstring('8 56 0', line, '8 8 0', '1 1 1', 1, 0);
    drawcharacter('8 72 0', 65, '24 24 0', '1 0.3 0.3', 1);
    drawpic('0 1 0' * (size_y - 24), "sbar", drawgetimagesize("sbar"), '0.5 1 0.5', 0.8);
    drawpic('400 8 0', "gfx/none.lmp", '24 24 0', '1 1 1', 1);
    drawsubpic('48 72 0', '64 24 0', "gfx/pause.lmp", '0.5 0 0', '0.5 1 0', '1 1 1', 1);
    drawsetcliparea(CLIP_X, CLIP_Y, CLIP_WIDTH, CLIP_HEIGHT);
    drawpic('120 72 0', "gfx/pause", '128 24 0', '1 1 1', 1);
    drawresetcliparea();
};
