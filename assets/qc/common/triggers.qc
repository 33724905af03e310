// Invisible boxes that act on what enters them.

float TRIGGER_NO_TOUCH = 1;

void(void() action) MakeTrigger = {
    self.solid = SOLID_TRIGGER;
    self.touch = action;
    setmodel(self, self.model);
    self.model = "";
    self.modelindex = 0;
};

void() TriggerUse = {
    if (self.wait < 0 && self.ready_time || time < self.ready_time)
        return;
    self.ready_time = time + fabs(self.wait);
    if (self.classname == "trigger_secret") {
        found_secrets += 1;
        WriteByte(MSG_ALL, SVC_FOUNDSECRET);
        sound(activator, CHAN_ITEM, SOUND_SECRET, 1, ATTN_NORM);
    }
    if (self.wait < 0)
        Schedule(Vanish, 0.1);
    FireTargets(activator);
};

void() TriggerTouch = {
    if (!IsLivingPlayer(other) || (self.spawnflags & TRIGGER_NO_TOUCH))
        return;
    activator = other;
    TriggerUse();
};

void() trigger_multiple = {
    MakeTrigger(TriggerTouch);
    self.wait = Default(self.wait, 0.2);
    self.use = TriggerUse;
};

void() trigger_once = {
    self.wait = -1;
    trigger_multiple();
};

void() trigger_secret = {
    total_secrets += 1;
    if (self.message == "")
        self.message = "A secret!";
    trigger_once();
};

void() HurtTouch = {
    if (!other.takedamage || time < self.ready_time)
        return;
    self.ready_time = time + 1;
    Damage(other, self, self.dmg);
};

void() trigger_hurt = {
    MakeTrigger(HurtTouch);
    self.dmg = Default(self.dmg, 5);
};
