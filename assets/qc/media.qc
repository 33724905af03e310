// The sounds and frames that the code in common/ asks its game for.

string SOUND_MESSAGE = "misc/talk.wav";
string SOUND_SECRET = "misc/secret.wav";
string SOUND_DOOR = "movers/door.wav";
string SOUND_LIFT = "movers/lift.wav";
string SOUND_STOP = "movers/stop.wav";
string SOUND_BUTTON = "movers/button.wav";
string SOUND_JUMP = "player/jump.wav";
string SOUND_SPLASH = "player/splash.wav";
string SOUND_PAIN = "player/pain.wav";

float FRAME_PLAYER_DEAD = 14;
