// What Temblor adds to Quake's definitions. docs/mod/quakec.md explains each.

// An entity that walks and has a top speed is moved as a player is, whether or not it is one.
.float top_speed;
.vector wish_move;          // The speeds wished for: forwards, rightwards, upwards.
.float button3, button4, button5, button6;     // The engine crouches for the first.
.float crouched;
.vector ladder;             // Which way the ladder that it is on faces, or zero.
.float viewzoom;            // Multiplies the field of view.
.float aim_drag;            // The part of a stick's turning that is held back.
.float menu_impulse;        // Unless it is 0, the keys that steer a menu send this plus one of those below.
.float gravity;

float MENU_UP = 0, MENU_DOWN = 1, MENU_LEFT = 2, MENU_RIGHT = 3, MENU_YES = 6, MENU_NO = 7, MENU_ERASE = 8;
float MENU_ROW = 16, MENU_ROWS = 32;

.float alpha, rendermode, renderamt;
.vector rendercolor;

float CONTENT_EMPTY = -1, CONTENT_WATER = -3, CONTENT_SLIME = -4, CONTENT_LAVA = -5;
float CONTENT_LADDER = -16;
float ATTN_NONE = 0, ATTN_IDLE = 2;

// What an entity is to those who find their way. The level is charted from the starts.
.float nav_role;
float NAV_START = 1, NAV_OPENS = 2, NAV_HAZARD = 3, NAV_PORTAL = 4;

// What nav_next says, and where it tells `self` to head for.
float WAY_NONE = -2, WAY_PENDING = -1, WAY_ARRIVED = 0, WAY_WALK = 1, WAY_CROUCH = 2, WAY_JUMP = 3;
float WAY_DROP = 4, WAY_LADDER = 5, WAY_PORTAL = 6;
.vector nav_target;

float(float radians) sin = #60;
float(float number) sqrt = #62;
float(string text) stof = #81;
void(vector start, vector low, vector high, vector end, float skip_monsters, entity ignored) tracebox = #90;
float(float a, float b) min = #94;
float(float a, float b) max = #95;
float(float low, float number, float high) bound = #96;
float(float base, float power) pow = #97;
entity(entity after, .float field, float value) findfloat = #98;
string(string first, ...) strcat = #115;
string(string first, ...) strzone = #118;
void(string kept) strunzone = #119;
float(string whole, string part) strstrofs = #221;
string(string whole, float first, float length) substring = #116;
float(float number, float divisor) mod = #245;
float(float y, float x) atan2 = #474;

string(string name) cvar_string = #448;
string(string text) strtolower = #480;
string(string format, ...) sprintf = #627;

void(float index, float value) setstat = #800;
void(string name, float amount) tally = #801;
void(float index, string text) setstattext = #802;
void(entity player, float index, float value) setplayerstat = #803;
void(entity player, float index, string text) setplayerstattext = #804;
void(entity player, string name, float volume) playersound = #805;
void(entity shooter) rewind = #806;
float(entity player) playerping = #807;

float() nav_count = #810;
vector(float spot) nav_spot = #811;
void(vector place) nav_survey = #812;
float(float spot) nav_distance = #813;
float(float route, vector goal, float taste) nav_next = #814;
void(float route) nav_avoid = #815;
float(float spot) nav_step = #816;
float(vector place) nav_nearest = #817;
void() nav_hurry = #818;
float(float route) nav_left = #819;
void(float route, vector feet) nav_shun = #820;
