// What the parts of a match share.

float is_match;             // Whether this level is played by teams. The Proving Yard is not.
float round_phase, phase_began, phase_ends;
float round_number;         // In this match, from 1.
entity soldiers;            // The first, whose `next_soldier` leads to the rest.
entity bomb;                // Whether it is carried, dropped or planted is its `phase`.
entity sites;               // The first place to plant at or with hostages. Its `next_place` is the next.
float site_count;
.vector plant_place;        // Of a site or a rescue zone: a spot in it that can be walked to.
entity lifts;               // The same of those that come for anyone. One's `goalentity` is its upper landing.
entity attackers, defenders;

// The rules of this match. `rung` is its number in the career, or 0.
float mode, rung;
float OBJECTIVE_NONE = 0, OBJECTIVE_BOMB = 1, OBJECTIVE_HOSTAGES = 2;
float objective;
float pushing_side;         // The one that must get to the sites. The other holds them.

// A team: the first of the places where it starts, the rounds that it has won, and has lost in a row.
.entity starts;
.float score, losses;

.entity next_soldier, next_place;
.float slot;                // A soldier's place in the roster, and the number of its route.
.float human;               // Whether it is a player's entity, which is a soldier unless they spectate.
.float alive, deaths, money;
.entity skill;              // A bot's row in the table of skills.
.float belt_speed;          // Of a conveyor.
.void() reset;              // Puts an entity back as it was, for a new round.

// What a soldier carries. Each is a ware, and the ammunition is that of the weapon in hand.
.entity primary, sidearm, held;
.float magazine, reserve, primary_magazine, primary_reserve, sidearm_magazine, sidearm_reserve;
.float grenades;            // A GEAR_ bit for each grenade, and for the kit.
.float shot_time;           // Of the last shot.
.float reload_ends;         // 0 unless it is reloading.
.float recoil, sway;        // Degrees up, and to the left.
.float scoped;
.float deployed_time, blind_ends;
.float spotted_time;        // When an enemy last saw it.
.float kill_time;           // When it last killed, and from where.
.vector kill_place;
.float work_began;          // When it began to plant or defuse, or 0.

vector STANDING_MINS = '-16 -16 -36', STANDING_MAXS = '16 16 36';
vector CROUCHING_MINS = '-16 -16 -18', CROUCHING_MAXS = '16 16 18';
float DEGREES = 57.29578;

void(entity source, float range) MakeNoise;

entity(float side) Team = {
    return (side == ATTACKERS) ? attackers : defenders;
};

float(float side) Opponents = {
    return ATTACKERS + DEFENDERS - side;
};

vector(entity e) Eye = {
    return e.origin + e.view_ofs;
};

vector(entity e) Middle = {
    return (e.absmin + e.absmax) * 0.5;
};

float(float low, float high) Between = {
    return low + random() * (high - low);
};

// A whole number from 0 to one less than `limit`.
float(float limit) Below = {
    return min(floor(random() * limit), limit - 1);
};

// The same direction, from -180 to 180.
float(float angle) Wrap = {
    return angle - rint(angle / 360) * 360;
};

// The view angles that look along a direction.
vector(vector way) Facing = {
    local vector facing;
    facing = '0 0 0';
    facing_x = atan2(way_z, sqrt(way_x * way_x + way_y * way_y)) * -DEGREES;
    facing_y = atan2(way_y, way_x) * DEGREES;
    return facing;
};

float(vector a, vector b, float range) AreWithin = {
    local vector way = a - b;
    return way * way < range * range;
};

float(entity a, entity b) Overlap = {
    return a.absmin_x <= b.absmax_x && a.absmax_x >= b.absmin_x
        && a.absmin_y <= b.absmax_y && a.absmax_y >= b.absmin_y
        && a.absmin_z <= b.absmax_z && a.absmax_z >= b.absmin_z;
};

// What a trace is to ignore when that is nothing. With the world, it would pass through every door.
entity() Nobody = {
    return attackers;
};

// Whether nothing but soldiers, and at most one pane that a shot would break, lies between two places.
float(vector from, vector to) IsClear = {
    traceline(from, to, TRUE, Nobody());
    if (trace_ent.rendermode)
        if (trace_ent.takedamage)
            traceline(from, to, TRUE, trace_ent);
    return trace_fraction == 1;
};

float(float side) CountAlive = {
    local float total;
    total = 0;
    local entity e;
    for (e = soldiers; e; e = e.next_soldier)
        total += (e.alive && e.team == side);
    return total;
};

// One of a chain of places, by chance.
entity(entity first) AnyPlace = {
    local float seen;
    seen = 0;
    local entity place, chosen = first;
    for (place = first; place; place = place.next_place) {
        seen += 1;
        if (random() * seen <= 1)
            chosen = place;
    }
    return chosen;
};

// Something that lies about until the round ends. Where there are no rounds, its maker removes it.
entity(string name, vector place) Litter = {
    local entity thing = spawn();
    thing.reset = Vanish;
    setmodel(thing, name);
    setsize(thing, '0 0 0', '0 0 0');
    setorigin(thing, place);
    return thing;
};

// The first player after an entity, or the world if there is none.
entity(entity after) NextHuman = {
    return findfloat(after, human, TRUE);
};

// A sound with no place, for one player alone.
void(entity player, string name) ChimeFor = {
    playersound(player, name, 0.8);
};

// The same for every player.
void(string name) Chime = {
    local entity e;
    for (e = NextHuman(world); e; e = NextHuman(e))
        ChimeFor(e, name);
};

float FIRST_MONEY = 800, MAX_MONEY = 16000;

void(entity soldier, float amount) Pay = {
    soldier.money = min(soldier.money + amount, MAX_MONEY);
};
