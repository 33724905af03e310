// The menus that the HUD draws: the shop, the team's, and the career's, which career.qc steers.

// The engine adds a MENU_ key to this.
float IMPULSE_MENU = 40;
float TEAM_ROWS = 3;

.float shop_row;            // From 1, or 0 while the shop is shut.
.float panel, panel_row;

void(float key) SteerCareer;

void() Tick = {
    ChimeFor(self, "misc/tick.wav");
};

// Moves `panel_row` among so many, if the key is for that.
void(float key, float rows) MoveInPanel = {
    if (key == MENU_UP || key == MENU_DOWN) {
        self.panel_row = mod(self.panel_row + rows + ((key == MENU_UP) ? -1 : 1), rows);
        Tick();
    }
};

// It opens on the kit's gun, or else on the dearest that there is money for.
void() OpenShop = {
    local entity ware, best = KitGun(self);
    if (!CanShop(self))
        return;
    if (!best) {
        best = vest;
    } else if (best.price > self.money) {
        best = first_pistol;
        for (ware = wares; ware; ware = ware.next_place) {
            if (ware.magazine_size && ware.price <= self.money && ware.price > best.price)
                best = ware;
        }
    }
    self.shop_row = best.slot;
    self.panel = 0;
};

void(float has_bought) BuzzUnless = {
    if (!has_bought)
        ChimeFor(self, "weapons/empty.wav");
};

// The guns are in one column, and the gear, which starts with the grenade, in another.
void(float key) SteerShop = {
    local float guns = grenade.slot - 1, row = self.shop_row;
    if (key == MENU_YES) {
        local entity ware = WareInRow(row);
        local float has_bought = Buy(ware);
        BuzzUnless(has_bought);
        if (has_bought && ware.kind == KIND_PRIMARY && !Owns(self, vest))
            self.shop_row = vest.slot;
    } else if (key == MENU_ERASE) {
        if (BuyKit())
            self.shop_row = 0;
        else
            BuzzUnless(FALSE);
    } else if (key == MENU_NO) {
        self.shop_row = 0;
    } else if (key <= MENU_RIGHT) {
        if (key <= MENU_DOWN)
            row = mod(row - 1 + last_ware.slot + ((key == MENU_UP) ? -1 : 1), last_ware.slot) + 1;
        else if (row > guns)
            row = min(row - guns, guns);
        else
            row = min(row + guns, last_ware.slot);
        self.shop_row = row;
        Tick();
    }
};

void(float key) SteerTeamPanel = {
    MoveInPanel(key, TEAM_ROWS - (bomb.owner != self));
    if (key == MENU_YES && self.panel_row == 2)
        TossBomb();
    else if (key == MENU_YES)
        GiveOrder(self.panel_row ? ORDER_HOLD : ORDER_FOLLOW);
    if (key == MENU_YES || key == MENU_NO)
        self.panel = 0;
};

// The first tap on a row goes to it, and gives -1. The next is a yes.
float(float row) TapRow = {
    local float rows = (self.panel == PANEL_TEAM) ? TEAM_ROWS - (bomb.owner != self) : (self.panel == PANEL_LADDER) * RUNGS;
    if (self.shop_row ? (row < 1 || row > last_ware.slot) : (row >= rows))
        return -1;
    if (row == (self.shop_row ? self.shop_row : self.panel_row))
        return MENU_YES;
    if (self.shop_row)
        self.shop_row = row;
    else
        self.panel_row = row;
    Tick();
    return -1;
};

// Says whether an impulse was one of a menu's keys.
float(float request) SteerMenus = {
    local float key = request - IMPULSE_MENU;
    if (key >= MENU_ROW && key < MENU_ROW + MENU_ROWS)
        key = TapRow(key - MENU_ROW);
    else if (key < 0 || key > MENU_ERASE)
        return FALSE;
    if (key < 0)
        return TRUE;
    if (self.shop_row)
        SteerShop(key);
    else if (self.panel == PANEL_TEAM)
        SteerTeamPanel(key);
    else if (self.panel)
        SteerCareer(key);
    return TRUE;
};
