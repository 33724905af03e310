temblor tape 1
# LibreQuake's lq_e0m1 with its own progs: six kills, two backpacks, and in at the base's front door.
# The test binds F1 to a save.
100 mouse 341 0
100 down PAD_TRIANGLE
100 down PAD_L
108 up PAD_L
132 down PAD_L
140 up PAD_L
164 down PAD_L
172 mouse 22 0
172 up PAD_L
180 mouse 21 0
188 mouse 38 0
196 mouse -40 0
212 mouse 16 0
244 mouse -14 0
252 mouse 920 -23
252 up PAD_TRIANGLE
252 down PAD_R
267 mouse 156 -38
282 mouse 62 -1
297 mouse 154 62
297 up PAD_R
297 down PAD_TRIANGLE
297 down PAD_L
305 up PAD_L
313 down PAD_L
321 up PAD_L
329 down PAD_L
337 up PAD_L
369 mouse -11 0
377 mouse -12 0
401 mouse 29 0
409 mouse -232 -38
409 up PAD_TRIANGLE
409 down PAD_R
424 mouse -15 -5
454 mouse 346 43
454 up PAD_R
454 down PAD_TRIANGLE
478 mouse -281 0
486 mouse -54 0
494 mouse 1020 29
494 up PAD_TRIANGLE
494 down PAD_R
509 mouse 92 2
524 mouse 229 4
554 mouse -284 6
569 mouse 359 -1
584 mouse -88 5
599 mouse 169 -7
614 mouse -87 0
659 mouse -2402 -38
659 up PAD_R
659 down PAD_TRIANGLE
675 mouse 1871 0
683 mouse 550 0
691 mouse 78 0
699 mouse 78 0
707 mouse 94 0
715 mouse 163 0
723 mouse -117 0
731 mouse 14 0
739 mouse 483 -101
739 up PAD_TRIANGLE
739 down PAD_R
754 mouse 62 -10
769 mouse 21 -4
784 mouse 411 115
784 up PAD_R
784 down PAD_TRIANGLE
784 down PAD_L
792 up PAD_L
800 down PAD_L
808 up PAD_L
816 down PAD_L
824 up PAD_L
864 mouse -982 0
872 mouse -266 0
880 mouse -182 0
880 down PAD_L
888 mouse 823 0
888 up PAD_L
896 mouse 57 0
904 mouse 60 0
912 mouse -627 0
920 mouse 25 0
928 mouse 1249 0
936 mouse 67 0
944 mouse -225 0
952 mouse -1335 0
960 mouse 50 0
968 mouse 120 0
976 mouse 111 0
984 mouse 76 0
992 mouse 54 0
992 down PAD_L
1000 mouse 65 0
1000 up PAD_L
1008 mouse 79 0
1016 mouse 87 0
1024 mouse 94 0
1032 mouse 117 0
1040 mouse 2001 0
1048 mouse 161 0
1056 mouse 160 0
1064 mouse 305 0
1072 mouse 248 0
1080 mouse 188 0
1088 mouse 287 0
1096 mouse 369 0
1104 mouse 517 0
1112 mouse -407 0
1120 mouse 17 0
1128 mouse 18 0
1136 mouse 28 0
1144 mouse -135 0
1152 mouse -18 0
1160 mouse -19 0
1168 mouse -24 0
1176 mouse -274 0
1184 mouse -48 0
1192 mouse -46 0
1200 mouse -16 0
1200 down PAD_L
1208 up PAD_L
1216 mouse 25 0
1216 down PAD_L
1224 mouse 16 0
1224 up PAD_L
1232 mouse 18 0
1232 down PAD_L
1240 mouse 19 0
1240 up PAD_L
1248 mouse 16 0
1256 mouse 27 0
1264 up PAD_TRIANGLE
1274 down F1
1274 end
