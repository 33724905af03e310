// A GoldSrc map's sounds. Their files belong to another game, so each becomes the most alike of this one's.

float HEARD_EVERYWHERE = 1, HEARD_NEAR = 2, HEARD_FAR = 8, STARTS_SILENT = 16, PLAYS_ONCE = 32;

// Whether a name has any of some words in it, each of which has a space after it.
float(string name, string words) Mentions = {
    local float end = strstrofs(words, " ");
    while (end > 0) {
        if (strstrofs(name, substring(words, 0, end)) >= 0)
            return TRUE;
        words = substring(words, end + 1, 255);
        end = strstrofs(words, " ");
    }
    return FALSE;
};

string(string name) LoopLike = {
    if (Mentions(name, "wind storm ")) return "ambience/wind2.wav";
    if (Mentions(name, "water drip rain river wave ")) return "ambience/water1.wav";
    if (Mentions(name, "bird sparrow wren ")) return "ambience/birds.wav";
    if (Mentions(name, "cricket flies ")) return "ambience/insects.wav";
    if (Mentions(name, "hum drone idle industrial mech rotor copter noise comput fan ")) return "ambience/hum.wav";
    return "";
};

// Only those that play all the time are kept. Its `health` is its volume, in tenths.
void() ambient_generic = {
    local string lower = strzone(strtolower(self.message));
    local string name = LoopLike(lower);
    strunzone(lower);
    local float flags_set = self.spawnflags;
    local float fading = (flags_set & HEARD_EVERYWHERE) ? 0.1 : (flags_set & HEARD_FAR) ? 1.6 : (flags_set & HEARD_NEAR) ? 3.9 : 2.5;
    if (name != "" && !(flags_set & (STARTS_SILENT | PLAYS_ONCE)))
        ambientsound(self.origin, precache_sound(name), bound(0, self.health * 0.05, 0.5), fading);
    remove(self);
};
