temblor tape 1
# The built-in level, with the pad: take the gun, open the door, and shoot the target down.
5 down PAD_TRIANGLE
115 up PAD_TRIANGLE
130 down PAD_R
200 up PAD_R
# Turn to the pool, and jump towards it.
205 stick 1 0.3
222 stick 0 0
224 down PAD_TRIANGLE
230 down PAD_L
234 up PAD_L
250 up PAD_TRIANGLE
270 end
