// What a team's soldiers tell each other, and the orders that a player gives its bots.

// A team's last call is its `message`, which its `owner` made at its `ready_time`.
float CALL_GAP = 2.5, REPEAT_GAP = 12;

// A team's order, and who gave it. They stood at the team's `origin` then.
.float order;
.entity commander;

string CALL_GO = "radio/go.wav", CALL_CONTACT = "radio/contact.wav", CALL_BACK = "radio/back.wav";
string CALL_FOLLOW = "radio/follow.wav", CALL_HOLD = "radio/hold.wav", CALL_GRENADE = "radio/grenade.wav";

void(entity speaker, string call, string words) Broadcast = {
    local entity squad = Team(speaker.team), e;
    squad.message = words;
    squad.owner = speaker;
    squad.ready_time = time;
    for (e = NextHuman(world); e; e = NextHuman(e)) {
        if (e.team == speaker.team)
            playersound(e, call, 0.7);
    }
};

// As Broadcast, unless the team has only just heard something, or has lately heard this.
void(entity speaker, string call, string words) Radio = {
    local entity squad = Team(speaker.team);
    if (!squad.ready_time || time > squad.ready_time + ((squad.message == words) ? REPEAT_GAP : CALL_GAP))
        Broadcast(speaker, call, words);
};

// Giving the order that stands takes it back.
void(float wanted) GiveOrder = {
    local entity squad = Team(self.team);
    squad.order = (squad.order == wanted) ? 0 : wanted;
    squad.commander = self;
    squad.origin = self.origin;
    if (squad.order == ORDER_FOLLOW)
        Broadcast(self, CALL_FOLLOW, "Follow me");
    else if (squad.order == ORDER_HOLD)
        Broadcast(self, CALL_HOLD, "Hold here");
    else
        Broadcast(self, CALL_GO, "Carry on");
};
