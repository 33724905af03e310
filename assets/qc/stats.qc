// What the game tells its HUD, by number. Both programs include this.

float ATTACKERS = 1, DEFENDERS = 2;
float MAX_SOLDIERS = 10, MAX_WARES = 14, FEED_LINES = 4;

float PHASE_FREEZE = 1, PHASE_BUY = 2, PHASE_LIVE = 3, PHASE_RESULT = 4, PHASE_OVER = 5;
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
float STAT_SPREAD = 59;         // In degrees.
float STAT_SCOPED = 60, STAT_LOCKED = 61;
float STAT_PROGRESS = 62;       // Of planting or defusing, from 0 to 1.
float STAT_HURT_TIME = 63, STAT_HURT_YAW = 64, STAT_HIT_TIME = 65;
float STAT_SHOP_ROW = 66;       // From 1, or 0 while the shop is shut.
float STAT_OWNED = 67;          // A bit for each of the shop's rows.
float STAT_SCORES_SHOWN = 68, STAT_HINT = 69, STAT_WARES = 70;
float HINT_BUY = 1, HINT_PLANT = 2, HINT_DEFUSE = 3, HINT_SWAP = 4, HINT_WATCH = 5, HINT_SCOPE = 6;

// A ring of the last kills: when, the killer's slot, the victim's, the ware, whether in the head.
float STAT_OLDEST_FEED = 71, STAT_FEED = 72, FEED_SIZE = 5;

// Each ware: its price. Its texts are its title and its icon.
float STAT_PRICES = 96, TEXT_TITLES = 176, TEXT_ICONS = 192;

// Each soldier: its team or 0, whether alive, kills, deaths, and x and y if the radar shows it.
float STAT_ROSTER = 112, ROSTER_SIZE = 6, TEXT_NAMES = 208;
float OFF_RADAR = 99999;

float TEXT_BANNER = 218, TEXT_REASON = 219;
