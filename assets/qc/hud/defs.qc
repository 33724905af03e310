// What a HUD has from the engine, under the numbers of QuakeSpasm-Spiked and Ironwail.

float time;
string mapname;

float FALSE = 0, TRUE = 1;

void(string text) error = #10;
float(vector v) vlen = #12;
string(float number) ftos = #26;
float(float number) rint = #36;
float(float number) floor = #37;
float(float number) fabs = #43;
float(string name) cvar = #45;
float(float radians) sin = #60;
float(float radians) cos = #61;
float(float a, float b) min = #94;
float(float a, float b) max = #95;
float(float low, float number, float high) bound = #96;
float(string text) stof = #81;
string(string whole, float first, float length) substring = #116;
string(string name) cvar_string = #448;
float(string text) strlen = #114;
string(string first, ...) strcat = #115;
string(string format, ...) sprintf = #627;

string(string name) precache_pic = #317;
vector(string name) drawgetimagesize = #318;
float(vector at, string text, vector size, vector colour, float opacity, float flags) drawrawstring = #321;
float(vector at, string name, vector size, vector colour, float opacity, float flags) drawpic = #322;
float(vector at, vector size, vector colour, float opacity, float flags) drawfill = #323;
void(vector at, vector size, string name, vector from, vector extent, vector colour, float opacity, float flags) drawsubpic = #328;
float(float index) getstatf = #331;
float(float index, float first, float count) getstatbits = #331;
string(float index) getstats = #332;

// Temblor's own: what is printed on a key that runs a command.
string(string command) keylabel = #820;
// Likewise, the key that does one of these in a menu.
float KEY_YES = 0, KEY_NO = 1, KEY_ERASE = 2;
string(float job) menulabel = #821;
// Where a finger can tap a row of a menu.
void(vector at, vector size, float row) menurow = #822;
