// The sounds and frames that the common code asks for, by their names in a standard id1 folder.

string SOUND_MESSAGE = "misc/talk.wav";
string SOUND_SECRET = "misc/secret.wav";
string SOUND_DOOR = "doors/doormv1.wav";
string SOUND_LIFT = "plats/plat1.wav";
string SOUND_STOP = "doors/drclos4.wav";
string SOUND_BUTTON = "buttons/switch21.wav";
string SOUND_JUMP = "player/plyrjmp8.wav";
string SOUND_SPLASH = "player/inh2o.wav";
string SOUND_PAIN = "player/pain1.wav";

float FRAME_PLAYER_DEAD = 60;
