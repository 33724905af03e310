// Who sits where: bots, players who come and go, and the dead who take a bot's body.

float() CountHumans = {
    local float total;
    total = 0;
    local entity e;
    for (e = NextHuman(world); e; e = NextHuman(e))
        total += 1;
    return total;
};

float(float side) CountPlayers = {
    local float total;
    total = 0;
    local entity e;
    for (e = soldiers; e; e = e.next_soldier)
        total += (e.human && e.team == side);
    return total;
};

// Bots are friends on a side that has players, unless the other has some too.
entity(float side) SkillFor = {
    local float is_friend = (CountPlayers(side) && !CountPlayers(Opponents(side)));
    if (!rung)
        return SkillOf(cvar(is_friend ? "friend_skill" : "bot_skill"));
    ReadRung(rung);
    return is_friend ? normal : SkillOf(rung_skill);
};

entity(float number) NewBot = {
    local entity e = spawn();
    e.classname = "bot";
    e.netname = BotName(number);
    e.top_speed = 1;
    return e;
};

void(entity e) RemoveBot = {
    strunzone(e.netname);
    remove(e);
};

// Puts `self` where a living soldier is, with all that it carries, and takes that one out.
void(entity from) TakeBody = {
    local entity ware = from.held, e;
    local vector low = from.mins, high = from.maxs, eye = from.view_ofs;
    RunAs(from, Holster);
    Embody(from.origin, from.v_angle);
    setsize(self, low, high);
    self.view_ofs = eye;
    self.velocity = from.velocity;
    self.health = from.health;
    self.armorvalue = from.armorvalue;
    self.grenades = from.grenades;
    self.deployed_time = from.deployed_time;
    self.primary = from.primary;
    self.primary_magazine = from.primary_magazine;
    self.primary_reserve = from.primary_reserve;
    self.sidearm = from.sidearm;
    self.sidearm_magazine = from.sidearm_magazine;
    self.sidearm_reserve = from.sidearm_reserve;
    self.held = self.watched = from.primary = from.sidearm = world;
    self.stays_low = from.armorvalue = from.grenades = 0;
    TakeInHand(ware);
    if (bomb.owner == from)
        bomb.owner = self;
    for (e = hostages; e; e = e.next_place) {
        if (e.owner == from)
            e.owner = self;
    }
    RunAs(from, StandDown);
};

float(entity player) CanTakeOver = {
    local entity e = player.watched;
    return mode == MODE_ROUNDS && round_phase == PHASE_LIVE && !player.alive && e.alive && !e.human && e.team == player.team;
};

void() TakeOverWatched = {
    if (CanTakeOver(self))
        TakeBody(self.watched);
};

// Gives `self` another's place in the match, and its body if it has one.
void(entity from) TakeSeat = {
    local entity e;
    self.slot = from.slot;
    self.team = from.team;
    self.money = from.money;
    self.frags = from.frags;
    self.deaths = from.deaths;
    self.next_soldier = from.next_soldier;
    if (soldiers == from)
        soldiers = self;
    for (e = soldiers; e; e = e.next_soldier) {
        if (e.next_soldier == from)
            e.next_soldier = self;
        if (e.enemy == from || e.locked == from || e.wounded_by == from)
            e.enemy = e.locked = e.wounded_by = world;
    }
    for (e = NextHuman(world); e; e = NextHuman(e)) {
        if (e.watched == from)
            e.watched = world;
    }
    if (from.alive)
        TakeBody(from);
    from.team = 0;
    from.next_soldier = world;
};

// A player who comes to a match under way takes a bot's seat, on the side with fewer players and a
// living one if there is one. With no bots they get a new seat if there is room, from the next round.
void() SeatPlayer = {
    local entity e, best = world, last = world;
    local float side = (CountPlayers(ATTACKERS) > CountPlayers(DEFENDERS)) ? DEFENDERS : ATTACKERS;
    StandDown();
    for (e = soldiers; e; e = e.next_soldier) {
        last = e;
        if (!e.human && (!best || (e.team == side) * 2 + e.alive > (best.team == side) * 2 + best.alive))
            best = e;
    }
    if (best) {
        TakeSeat(best);
        RemoveBot(best);
    } else if (last && last.slot < MAX_SOLDIERS - 1) {
        last.next_soldier = self;
        self.slot = last.slot + 1;
        self.team = side;
        self.money = FIRST_MONEY;
    }
};

// One who leaves hands their seat to a bot.
void() UnseatPlayer = {
    local entity player = self;
    if (!player.team)
        return;
    self = NewBot(player.slot);
    StandDown();
    TakeSeat(player);
    WakeBot();
    self = player;
};
