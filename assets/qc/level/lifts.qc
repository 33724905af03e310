// Finds the lifts that bots can take. To their chart, each is a teleporter.

// A door that goes up or down is a lift if it is this broad and goes this far.
float LEAST_DECK = 48, LEAST_RIDE = 64;

.entity call_button;        // Of a lift that is a door: what a rider presses.

// The middle of a lift's top, when its origin is at a place.
vector(entity lift, vector place) Deck = {
    local vector top = place + (lift.mins + lift.maxs) * 0.5;
    top_z = place_z + lift.maxs_z;
    return top;
};

// Gives a lift the floor that its riders step on to, as its `goalentity`, if there is any.
void(entity lift) FindLanding = {
    local float yaw;
    local vector top = Deck(lift, lift.away_place) + '0 0 54';
    for (yaw = 0; yaw < 360 && !lift.goalentity; yaw += 90) {
        makevectors('0 1 0' * yaw);
        tracebox(top, STANDING_MINS, STANDING_MAXS, top + v_forward * (fabs(lift.size * v_forward) / 2 + 40), TRUE, lift);
        if (trace_startsolid || trace_fraction < 1)
            continue;
        tracebox(trace_endpos, STANDING_MINS, STANDING_MAXS, trace_endpos - '0 0 64', TRUE, lift);
        if (trace_fraction < 1) {
            lift.goalentity = spawn();
            lift.goalentity.origin = trace_endpos - '0 0 36';
        }
    }
};

void(entity lift) ChartLift = {
    local entity sensor;
    FindLanding(lift);
    for (sensor = nextent(world); sensor && lift.goalentity; sensor = nextent(sensor)) {
        if (sensor.owner == lift && sensor.solid == SOLID_TRIGGER) {
            sensor.goalentity = lift.goalentity;
            sensor.nav_role = NAV_PORTAL;
        }
    }
    lift.next_place = lifts;
    lifts = lift;
};

// What sets an entity off, of those that target it. One relay may stand between, as a multi_manager's does.
entity(entity e) CauseBehind = {
    return (e.use == Relay && e.targetname != "") ? find(world, target, e.targetname) : e;
};

// Charts a door as a lift if it comes back by itself, and a button for it can be reached from aboard.
void(entity door) ChartDoorLift = {
    local entity e;
    local float ride = fabs(door.away_place_z - door.rest_place_z);
    if (min(door.size_x, door.size_y) < LEAST_DECK || ride < LEAST_RIDE || door.wait < 0 || door.targetname == "")
        return;
    local vector deck = Deck(door, door.rest_place), half = door.size * 0.5 - '24 24 0';
    for (e = find(world, target, door.targetname); e; e = find(e, target, door.targetname)) {
        local entity button = CauseBehind(e);
        local vector place = Middle(button) - deck;
        place_x = bound(-half_x, place_x, half_x);
        place_y = bound(-half_y, place_y, half_y);
        place_z = 0;
        place += deck;
        if (button.classname != "func_button" || button.wait < 0 || !AreWithin(place + '0 0 64', Middle(button), 72))
            continue;
        local entity stand = spawn();
        stand.owner = door;
        stand.solid = SOLID_TRIGGER;
        setsize(stand, place - '4 4 0', place + '4 4 8');
        door.call_button = button;
        door.height = ride;
        ChartLift(door);
        return;
    }
};
