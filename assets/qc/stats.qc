// What the game tells its HUD, by number. Both programs include this.

float ATTACKERS = 1, DEFENDERS = 2;
float MAX_SOLDIERS = 10, MAX_WARES = 16, FEED_LINES = 4;

float PHASE_FREEZE = 1, PHASE_BUY = 2, PHASE_LIVE = 3, PHASE_RESULT = 4, PHASE_OVER = 5, PHASE_LADDER = 6;
float MODE_ROUNDS = 0, MODE_DEATHMATCH = 1, MODE_GUN_GAME = 2;
float BOMB_NONE = 0, BOMB_CARRIED = 1, BOMB_DROPPED = 2, BOMB_PLANTED = 3;

// The match.
float STAT_PHASE = 32, STAT_SECONDS = 33;
float STAT_SCORES = 33;         // Plus a team's number.
float STAT_WINNER = 36, STAT_ROUND = 37, STAT_TO_WIN = 38;
float STAT_BOMB = 39, STAT_BOMB_X = 40, STAT_BOMB_Y = 41, STAT_CARRIER = 42;
float STAT_SITES = 43;          // The x and y of two sites, then how many there are.

// The soldier whose eyes the player has, or whom they watch.
float STAT_SUBJECT = 48, STAT_WATCHING = 49, STAT_OWN_SLOT = 50, STAT_YAW = 51;
float STAT_LIFE = 52, STAT_VEST = 53, STAT_MONEY = 54;
float STAT_WARE = 55, STAT_MAGAZINE = 56, STAT_RESERVE = 57, STAT_GRENADES = 58;
float GEAR_GRENADE = 1, GEAR_FLASH = 2, GEAR_SMOKE = 4, GEAR_KIT = 8;     // The bits of that last.
float STAT_SPREAD = 59;         // In degrees.
float STAT_SCOPED = 60, STAT_LOCKED = 61;
float STAT_PROGRESS = 62;       // Of planting or defusing, from 0 to 1.
float STAT_HURT_TIME = 63, STAT_HURT_YAW = 64, STAT_HIT_TIME = 65;
float STAT_SHOP_ROW = 66;       // From 1, or 0 while the shop is shut.
float STAT_OWNED = 67;          // A bit for each of the shop's rows.
float STAT_SCORES_SHOWN = 68, STAT_HINT = 69, STAT_WARES = 70;
float HINT_BUY = 1, HINT_PLANT = 2, HINT_DEFUSE = 3, HINT_SWAP = 4, HINT_WATCH = 5, HINT_SCOPE = 6;
float HINT_TAKE_OVER = 7, HINT_HOSTAGE = 8, HINT_RESCUE = 9;

// A ring of the last kills: when, the killer's slot, the victim's, the ware, whether in the head.
float STAT_OLDEST_FEED = 71, STAT_FEED = 72, FEED_SIZE = 5;

// A bit for each row that the soldier's side cannot buy, and what its last kit would cost it now.
float STAT_BARRED = 92, STAT_KIT_PRICE = 93;

// Each ware: its price. Its texts are its title and its icon.
float STAT_PRICES = 96, TEXT_TITLES = 176, TEXT_ICONS = 192;

// Each soldier: its team or 0, whether alive, kills, deaths, and x and y if the radar shows it.
float STAT_ROSTER = 112, ROSTER_SIZE = 6, TEXT_NAMES = 208;
float OFF_RADAR = 99999;

float TEXT_BANNER = 218, TEXT_REASON = 219;

// A menu other than the shop, and its row from 0.
float STAT_PANEL = 220, STAT_PANEL_ROW = 221;
float PANEL_TEAM = 1, PANEL_LADDER = 2, PANEL_RESULT = 3;
float STAT_ORDER = 222, ORDER_FOLLOW = 1, ORDER_HOLD = 2;

float STAT_MODE = 223, STAT_STEP = 224;     // The second counts the guns that are left in a gun game.
float STAT_BLIND_ENDS = 225, STAT_FOG = 226;
// While the dead look at their killer: that one's slot plus 1, health and ware.
float STAT_KILLER = 227, STAT_KILLER_LIFE = 228, STAT_KILLER_WARE = 229;
// Of the shop's row: the damage of a shot, shots a minute, the magazine, and the spread.
float STAT_FIGURES = 230;
float TEXT_RADIO = 234, STAT_RADIO_TIME = 235, STAT_RADIO_SLOT = 236;
float STAT_TO_RESCUE = 237;                 // The hostages that the Guards have yet to bring out.

// For the result: the career's match or 0, the medal, how long it took, and a bit for each new record.
float STAT_RUNG = 238, STAT_MEDAL = 239, STAT_MATCH_SECONDS = 240, STAT_RECORDS = 241;
float RECORD_KILLS = 1, RECORD_TIME = 2;

// For each soldier, the milliseconds of its player's round trip to the host, or 0.
float STAT_PINGS = 242;
