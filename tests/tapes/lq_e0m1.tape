temblor tape 1
100 mouse 340 0
100 down PAD_TRIANGLE
100 down PAD_L
108 up PAD_L
132 down PAD_L
140 up PAD_L
164 down PAD_L
172 mouse 15 0
172 up PAD_L
180 mouse 19 0
188 mouse 34 0
196 mouse -29 0
212 mouse 15 0
244 mouse -12 0
252 mouse 923 -23
252 up PAD_TRIANGLE
252 down PAD_R
267 mouse 156 -38
282 mouse 61 -1
297 mouse 154 62
297 up PAD_R
297 down PAD_TRIANGLE
297 down PAD_L
305 up PAD_L
313 down PAD_L
321 up PAD_L
329 down PAD_L
337 up PAD_L
377 mouse -23 0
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
509 mouse 91 2
524 mouse 229 4
554 mouse -284 6
569 mouse 360 -1
584 mouse -89 5
599 mouse 169 -7
614 mouse -86 0
659 mouse -2400 -38
659 up PAD_R
659 down PAD_TRIANGLE
675 mouse 1867 0
683 mouse 553 0
691 mouse 78 0
699 mouse 78 0
707 mouse 94 0
715 mouse 164 0
723 mouse -490 0
731 mouse -63 0
739 mouse 943 -99
739 up PAD_TRIANGLE
739 down PAD_R
754 mouse 85 -6
769 mouse 26 -3
784 mouse -1340 108
784 up PAD_R
784 down PAD_TRIANGLE
784 down PAD_L
792 up PAD_L
800 down PAD_L
808 up PAD_L
816 mouse -145 0
816 down PAD_L
824 up PAD_L
856 mouse -14 0
872 mouse -644 0
880 mouse -96 0
888 mouse -78 0
896 down PAD_L
904 mouse 20 0
904 up PAD_L
912 mouse 27 0
912 down PAD_L
920 mouse 29 0
920 up PAD_L
928 mouse 31 0
928 down PAD_L
936 mouse 32 0
936 up PAD_L
944 mouse 28 0
952 mouse 37 0
960 mouse -151 0
968 mouse -24 0
976 mouse -30 0
984 up PAD_TRIANGLE
994 end
