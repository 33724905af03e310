// Probes of the built-ins that later engines added.

float(float a) sin = #60;
float(float a) cos = #61;
float(float a) sqrt = #62;
string(entity e) etos = #65;
float(string text) stof = #81;
void(vector start, vector low, vector high, vector end, float skip, entity ignored) tracebox = #90;
vector() randomvec = #91;
float(string name, string value) registercvar = #93;
float(float a, float b, ...) min = #94;
float(float a, float b, ...) max = #95;
float(float low, float a, float high) bound = #96;
float(float a, float b) pow = #97;
entity(entity after, .float key, float value) findfloat = #98;
float(string name) checkextension = #99;
float(string text) strlen = #114;
string(string a, ...) strcat = #115;
string(string text, float start, float length) substring = #116;
vector(string text) stov = #117;
string(string a, ...) strzone = #118;
void(string text) strunzone = #119;
float(float a, float places) bitshift = #218;
float(string text, string part, float start) strstrofs = #221;
float(string text, float at) str2chr = #222;
string(float a, ...) chr2str = #223;
float(string a, string b, float length) strncmp = #228;
float(string a, string b) strcasecmp = #229;
void(float number, float type, .float key) clientstat = #232;
float(float a, float b) mod = #245;
void(entity from, entity to) copyentity = #400;
entity(.string key, string value) findchain = #402;
entity(.float key, float value) findchainfloat = #403;
void(vector forward) vectorvectors = #432;
string(string name) cvar_string = #448;
entity(entity after, .float key, float bits) findflags = #449;
entity(.float key, float bits) findchainflags = #450;
float(float a) asin = #471;
float(float a) acos = #472;
float(float a) atan = #473;
float(float y, float x) atan2 = #474;
float(float a) tan = #475;
string(string text) strtolower = #480;
string(string text) strtoupper = #481;
float(float a, ...) log = #532;

// Where the second mission pack keeps two kinds of nails.
.float ammo_nails1, ammo_lava_nails;

void(string label, float a, float b, float c) SayThree = {
    SayVector(label, '1 0 0' * a + '0 1 0' * b + '0 0 1' * c);
};

void() ProbeMoreMaths = {
    SayThree("has", cvar("pr_checkextension"), checkextension("dp_qc_minmaxbound"), checkextension("FRIK_FILE"));
    SayThree("circle", sin(0.5) * 100, cos(0.5) * 100, tan(0.5) * 100);
    SayThree("arcs", asin(0.5) * 100, acos(0.5) * 100, atan(1) * 100);
    SayThree("powers", sqrt(81), pow(2, 10), log(8, 2));
    SayThree("limits", min(3, 4, 2), max(3, 9, 4), bound(1, 7, 5));
    SayThree("bits", bitshift(3, 4), bitshift(48, -3), mod(-7, 3));
    SayThree("more", atan2(1, -1) * 100, log(10), vlen(randomvec()) < 1);
    vectorvectors('0 30 40');
    SayVector("right", v_right * 10 + '1 1 1');
    SayVector("up", v_up * 10 + '1 1 1');
};

void() ProbeText = {
    Say(strcat("a", ftos(1), "b"), etos(ThePlayer()));
    Say(substring("temblor", 1, 3), substring("temblor", -3, -1));
    Say(substring("temblor", 5, 99), substring("temblor", 0, -3));
    Say(strtoupper("aB1"), strtolower(chr2str(72, 105)));
    SayThree("sizes", strlen("four"), stof("-2.5x"), str2chr("abc", 1));
    SayThree("places", strstrofs("banana", "an", 2), strstrofs("banana", "x", 0), str2chr("abc", 9));
    SayThree("order", strncmp("abc", "abd", 2), strncmp("abc", "abd", 3), strcasecmp("B", "a"));
    SayVector("vector", stov("'1 -2  3.5'"));
    SayThree("made", registercvar("mine", "text"), registercvar("mine", "other"), 0);
    Say(cvar_string("mine"), cvar_string("sv_gravity"));
};

// Keeps one string while it keeps and releases far more text than a level has room for.
void() ProbeKeeping = {
    local string first = strzone("kept ", ftos(1)), last = strzone("");
    local float count;
    for (count = 0; count < 20000; count += 1) {
        strunzone(last);
        strunzone(last);
        strunzone("a constant");
        last = strzone("the number is now ", ftos(count));
    }
    Say(first, last);
};

void() ProbeMoreSearch = {
    clientstat(40, 2, frags);
    Say(findfloat(world, frags, 6).netname, findflags(world, frags, 1).netname);
    Say(findchainfloat(frags, 6).chain.netname, findchainflags(frags, 2).netname);
    local entity twin = spawn();
    copyentity(findchain(netname, "a"), twin);
    SayNumber(twin.netname, twin.frags);
    tracebox(self.origin, '-16 -16 -24', '16 16 32', self.origin - '0 0 999', TRUE, self);
    SayVector("lands", trace_endpos);
};

void() ProbeCrowd = {
    for (; self.count > 0; self.count -= 1)
        spawn().classname = "crowd";
};

void(entity player, string text, float choices) ex_prompt = #904;
void(entity player, string text, float number) ex_promptchoice = #905;
void(entity player) ex_clearprompt = #906;

void() ProbePrompt = {
    ex_prompt(ThePlayer(), "Which?", 3);
    ex_promptchoice(ThePlayer(), "Nothing", 99);
    ex_promptchoice(ThePlayer(), "A grenade", 6);
    ex_promptchoice(ThePlayer(), "A rocket", 7);
};

void() ProbeNoPrompt = { ex_clearprompt(ThePlayer()); };

void(entity player, string line) clientcommand = #440;

// A test gives this the name that the engine looks for.
void(string line) XX_ParseClientCommand = {
    if (line == "hello")
        Say("heard", self.classname);
    else
        clientcommand(self, line);
};
