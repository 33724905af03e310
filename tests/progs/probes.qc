// Entities that try out an engine. A `probe` is whatever its keys make it, and the functions here
// are for its `think`, `touch` and `blocked` keys. They print what they find, a line for each fact.

.float gravity;

void(entity e) eprint = #31;
void(float to, float value) WriteChar = #53;
void(float to, float value) WriteShort = #54;
void(float to, float value) WriteLong = #55;
void(float to, float value) WriteAngle = #57;
void(float to, string text) WriteString = #58;
void(float to, entity e) WriteEntity = #59;
string(string name) precache_file = #68;
void(entity player) setspawnparms = #78;
void() no_engine_has_this = #9999;
void(string a, string b, string c, string d) PrintFour = #23;

float MSG_ONE = 1, MSG_INIT = 3;
float SVC_UPDATESTAT = 3, SVC_SETVIEW = 5, SVC_SETANGLE = 10, SVC_STOPSOUND = 16;
float SVC_FINALE = 31, SVC_CDTRACK = 32;

void() probe = {
    local vector low = self.mins, high = self.maxs;
    if (self.model != "")
        setmodel(self, precache_model(self.model));
    if (self.model == "" || low != high)
        setsize(self, low, high);
};

void(string label, string text) Say = { PrintFour(label, " ", text, "\n"); };
void(string label, float number) SayNumber = { Say(label, ftos(number)); };
void(string label, vector v) SayVector = { Say(label, vtos(v)); };

entity() ThePlayer = { return nextent(world); };

void() SayTouch = { Say(self.netname, other.classname); };
void() SayTime = { SayNumber(self.netname, rint(time * 1000)); };
void() Retouch = { force_retouch = 2; };
void() AddRune = { serverflags += 1; };
void() Tick = { self.frags += 1; self.nextthink = time + self.wait; };

void() RemoveTargets = {
    SayTouch();
    FireNow(other);
    remove(self);
};

void() ProbeMaths = {
    Say(ftos(3), ftos(0.5));
    Say(ftos(-12.26), vtos('1 -2.5 1000'));
    SayVector("round", '1 0 0' * rint(2.5) + '0 1 0' * floor(-2.5) + '0 0 1' * ceil(-2.5));
    SayNumber("length", vlen('3 4 12') + fabs(-100));
    SayVector("unit", normalize('0 30 -40') * 10);
    SayVector("none", normalize('0 0 0'));
    SayNumber("yaw", vectoyaw('4 -3 9'));
    makevectors('30 60 0');
    SayVector("forward", v_forward * 100);
    SayVector("right", v_right * 100);
    SayVector("up", v_up * 100);
    Say("file", precache_file("any"));
    cvar_set("no_such_variable", "1");
    cvar_set("temp1", "2.5");
    SayNumber("variables", cvar("temp1") + cvar("no_such_variable"));
};

// Traces from the origin along `movedir`, past what `style` says.
void() ProbeTrace = {
    traceline(self.origin, self.origin + self.movedir, self.style, self);
    Say(trace_ent.classname, vtos(trace_endpos));
    SayVector("normal", trace_plane_normal);
    SayNumber("kind", trace_allsolid * 1000 + trace_startsolid * 100 + trace_inopen * 10 + trace_inwater);
    SayNumber("contents", pointcontents(trace_endpos));
};

void() ProbeSearch = {
    local entity e;
    for (e = findradius(self.origin, self.speed); e; e = e.chain)
        Say("near", e.netname);
    for (e = find(world, targetname, self.target); e; e = find(e, targetname, self.target))
        Say("named", e.netname);
};

// Makes an entity, and says whether it has the number of the one that the first call removed.
void() ProbeReuse = {
    local entity made = spawn();
    if (self.enemy) {
        SayNumber("reused", made == self.enemy);
        SayNumber("health", self.enemy.health);
    } else {
        made.health = made.frame = 7;
        remove(made);
        SayNumber("frame", made.frame);
        self.enemy = made;
    }
    self.count -= 1;
    if (self.count > 0)
        self.nextthink = time + self.wait;
};

// Takes a step of `speed` towards `ideal_yaw`.
void() ProbeStep = {
    local entity me = self;
    droptofloor();
    other = ThePlayer();
    SayNumber("stepped", walkmove(self.ideal_yaw, self.speed));
    SayNumber("same", self == me && other == ThePlayer());
    SayNumber("footing", checkbottom(self));
};

void() ProbeTurn = {
    ChangeYaw();
    SayNumber("yaw", rint(self.angles_y));
};

// Moves onto its target without walking there.
void() ProbePlace = {
    setorigin(self, find(world, targetname, self.target).origin);
    setsize(self, self.mins, self.maxs);
    SayNumber("dropped", droptofloor());
};

void() ProbeSight = { Say("sees", checkclient().classname); };

void() ProbeAim = {
    makevectors(self.angles);
    SayVector("aim", aim(self, 1000) * 100);
};

void() ProbeMessages = {
    msg_entity = ThePlayer();
    WriteByte(MSG_ONE, SVC_SETVIEW);
    WriteEntity(MSG_ONE, self);
    WriteByte(MSG_ONE, SVC_SETANGLE);
    WriteAngle(MSG_ONE, 45);
    WriteAngle(MSG_ONE, -90);
    WriteChar(MSG_ONE, -64);
    WriteByte(MSG_ALL, SVC_UPDATESTAT);
    WriteByte(MSG_ALL, 12);
    WriteLong(MSG_ALL, -70000);
    WriteByte(MSG_ALL, SVC_FINALE);
    WriteString(MSG_ALL, "The end");
    WriteByte(MSG_BROADCAST, SVC_STOPSOUND);
    WriteShort(MSG_BROADCAST, 300 * 8 + 2);
    centerprint(msg_entity, "middle");
    stuffcmd(msg_entity, "bf\n");
    lightstyle(40, "az");
    particle('1 2 3', '0 0 1', 73, 20);
    sound(self, CHAN_BODY, SOUND_JUMP, 0.5, ATTN_STATIC);
    sound(self, CHAN_BODY, "never/precached.wav", 1, ATTN_NORM);
    localcmd("echo queued\n");
};

void() probe_scenery = {
    ambientsound(self.origin, SOUND_DOOR, 0.5, ATTN_STATIC);
    WriteByte(MSG_INIT, SVC_CDTRACK);
    WriteShort(MSG_INIT, 9 * 256 + 8);
};

void() ProbeFlood = {
    local float count;
    for (count = 0; count < 2000; count += 1)
        ShowEffect(TE_GUNSHOT, self.origin);
};

void() ProbeParms = {
    parm1 = 0;
    setspawnparms(ThePlayer());
    SayNumber("parm1", parm1);
};

void() ProbeExit = {
    changelevel(self.map);
    changelevel("second");
};

void() ProbeShow = {
    dprint("for developers\n");
    eprint(self);
    objerror("only this entity");
    SayNumber("went on", 1);
};

// Each of these ends the game.
void() FailOutright = { error("no way on"); };
void() FailLatePrecache = { precache_sound("late.wav"); };
void() FailUnknownModel = { setmodel(self, "unknown.mdl"); };
void() FailInsideOut = { setsize(self, '1 1 1', '0 0 0'); };
void() FailWorld = { self.enemy.health = 1; };
void() FailBuiltin = { no_engine_has_this(); };
void() FailNoPlayer = { stuffcmd(self, "bf\n"); };
void() FailForEver = { while (TRUE) self.frame += 1; };
void() FailCrowd = { while (TRUE) spawn(); };
void() FailEcho = { self = other; walkmove(0, 0); };
