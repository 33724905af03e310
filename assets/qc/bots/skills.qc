// The table of bots' skills, and their names.

float BOT_THINK_SECONDS = 0.1;

.float reaction, turn_speed, aim_error, head_chance, recoil_control, burst_pause, view_cosine;

entity easy, normal, hard;

// The seconds from seeing an enemy to the first shot; the degrees turned in a second; the degrees by
// which the aim is out at first; the part of fights in which it aims for the head; the part of the
// recoil that it pulls down; the seconds between bursts; and the cosine of half of what it sees.
entity(float react, float turn, float out, float head, float control, float pause, float sees) Skill = {
    local entity row = spawn();
    row.reaction = react;
    row.turn_speed = turn;
    row.aim_error = out;
    row.head_chance = head;
    row.recoil_control = control;
    row.burst_pause = pause;
    row.view_cosine = sees;
    return row;
};

void() ListSkills = {
    easy = Skill(1.0, 150, 8, 0, 0, 0.9, 0.7);
    normal = Skill(0.6, 260, 5, 0.1, 0.4, 0.55, 0.6);
    hard = Skill(0.26, 520, 2.2, 0.5, 0.85, 0.25, 0.45);
    easy.forgiveness = 14;
    normal.forgiveness = 7;
    hard.forgiveness = 0;
};

entity(float level) SkillOf = {
    return (level >= 2) ? hard : (level >= 1) ? normal : easy;
};

string(float number) BotName = {
    local string names;
    names = "Ash     Birch   Cedar   Dune    Ember   Flint   Gale    Heath   Iris    Juniper ";
    names = substring(names, number * 8, 8);
    return strzone(substring(names, 0, strstrofs(names, " ")));
};
