// The career's matches, and the records of them. Both programs include this.

float RUNGS = 10;
float BRONZE = 1, SILVER = 2, GOLD_MEDAL = 3;

// What ReadRung has found.
nosave string rung_title, rung_map;
nosave float rung_mode, rung_side, rung_skill, rung_score;

void(string title, string level, float game, float side, float enemies, float to_win) Rung = {
    rung_title = title;
    rung_map = level;
    rung_mode = game;
    rung_side = side;
    rung_skill = enemies;
    rung_score = to_win;
};

// The matches count from 1. Records are kept by that number, so add new ones at the end.
void(float number) ReadRung = {
    if (number == 1) Rung("First blood", "kasbah", MODE_DEATHMATCH, ATTACKERS, 0, 4);
    else if (number == 2) Rung("Market day", "kasbah", MODE_ROUNDS, ATTACKERS, 0, 3);
    else if (number == 3) Rung("Late freight", "depot", MODE_ROUNDS, DEFENDERS, 0, 4);
    else if (number == 4) Rung("Every gun", "outpost", MODE_GUN_GAME, ATTACKERS, 0, 1);
    else if (number == 5) Rung("House call", "harbour", MODE_ROUNDS, DEFENDERS, 1, 4);
    else if (number == 6) Rung("Dry river", "gorge", MODE_ROUNDS, ATTACKERS, 1, 5);
    else if (number == 7) Rung("Rush hour", "depot", MODE_DEATHMATCH, DEFENDERS, 1, 8);
    else if (number == 8) Rung("Cold front", "outpost", MODE_ROUNDS, DEFENDERS, 1, 6);
    else if (number == 9) Rung("Last blade", "harbour", MODE_GUN_GAME, DEFENDERS, 2, 1);
    else Rung("The long day", "gorge", MODE_ROUNDS, DEFENDERS, 2, 8);
};

// Each of the `career1_` variables has three digits for each match.
float(string variable, float number) Record = {
    return stof(substring(cvar_string(variable), number * 3 - 3, 3));
};

// The first match that has not been won, which is the last that may be played.
float() OpenRungs = {
    local float number;
    number = 1;
    while (number < RUNGS && Record("career1_medals", number) > 0)
        number += 1;
    return number;
};
