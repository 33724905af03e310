temblor tape 1
8 down PAD_TRIANGLE
54 up PAD_TRIANGLE
54 stick 1 0
62 down PAD_TRIANGLE
64 stick 0.7 0
66 stick 0.45 0
68 stick 0 0
122 stick 0.45 0
126 stick 0 0
154 stick 0.45 0
158 stick 0 0
172 stick 0.45 0
176 stick 0 0
182 stick 0.45 0
188 up PAD_TRIANGLE
188 stick 1 0
194 down PAD_TRIANGLE
196 stick 0.7 0
198 stick 0.45 0
200 stick 0 0
220 stick 0.45 0
222 up PAD_TRIANGLE
222 stick -1 0
230 down PAD_TRIANGLE
232 stick -0.7 0
236 stick -0.45 0
240 stick 0 0
242 stick -0.45 0
248 stick 0 0
262 stick -0.45 0
266 stick 0 0
272 up PAD_TRIANGLE
273 down PAD_L
273 up PAD_L
282 down PAD_CIRCLE
282 up PAD_CIRCLE
290 stick -1 0
296 down PAD_TRIANGLE
298 stick -0.7 0
302 stick -0.45 0
306 stick 0 0
312 stick -0.45 0
330 up PAD_TRIANGLE
330 stick 0 0
347 down PAD_L
347 up PAD_L
356 down PAD_DOWN
356 up PAD_DOWN
363 down PAD_DOWN
363 up PAD_DOWN
363 down PAD_DOWN
363 up PAD_DOWN
363 down PAD_CROSS
363 up PAD_CROSS
370 down PAD_CIRCLE
370 up PAD_CIRCLE
378 stick -1 0
414 down PAD_TRIANGLE
416 stick -0.7 0
418 stick -0.45 0
420 stick 0 0
438 stick -0.45 0
442 stick 0 0
456 stick -0.45 0
460 stick 0 0
466 stick -0.45 0
478 up PAD_TRIANGLE
478 stick 1 0
494 down PAD_TRIANGLE
496 stick 0.7 0
498 stick 0.45 0
524 up PAD_TRIANGLE
524 stick -1 0
532 down PAD_TRIANGLE
532 stick -0.7 0
536 stick -0.45 0
544 stick 0 0
592 stick -0.45 0
596 stick 0 0
618 stick -0.45 0
622 stick 0 0
634 stick -0.45 0
640 stick 0 0
646 stick -0.45 0
648 up PAD_TRIANGLE
648 stick 1 0
654 down PAD_TRIANGLE
656 stick 0.7 0
658 stick 0.45 0
660 stick 0 0
678 stick 0.45 0
688 up PAD_TRIANGLE
688 stick 0 0
689 down PAD_L
689 up PAD_L
698 down PAD_CROSS
698 up PAD_CROSS
706 down PAD_TRIANGLE
752 up PAD_TRIANGLE
752 stick -1 0
764 down PAD_TRIANGLE
766 stick -0.7 0
768 stick -0.45 0
770 stick 0 0
840 stick 0.45 0
848 up PAD_TRIANGLE
848 stick -1 0
852 down PAD_TRIANGLE
854 stick -0.7 0
856 stick -0.45 0
864 stick 0 0
892 stick -0.45 0
896 stick 0 0
918 stick -0.45 0
922 stick 0 0
932 stick -0.45 0
938 stick 0 0
942 stick -0.45 0
948 stick 0 0
986 stick 0.45 0
990 stick 0 0
1010 stick 0.45 0
1014 stick 0 0
1024 stick 0.45 0
1030 stick 0 0
1034 stick 0.45 0
1042 stick -0.45 0
1050 stick 0 0
1070 stick -0.45 0
1074 stick 0 0
1084 stick -0.45 0
1088 stick 0 0
1094 stick -0.45 0
1102 stick 0 0
1120 stick 0.45 0
1124 stick 0 0
1136 stick 0.45 0
1150 stick 0 0
1158 stick -0.45 0
1166 stick -0.7 0
1174 stick 0 0
1178 down PAD_R
1178 stick -0.7 0
1182 up PAD_R
1182 stick 0.45 0
1184 stick 0.7 0
1190 down PAD_R
1192 up PAD_TRIANGLE
1192 stick 1 0
1194 stick 0.7 0
1196 stick 1 0
1200 up PAD_R
1220 stick -1 0
1256 stick 1 0
1306 down PAD_TRIANGLE
1310 stick 0.7 0
1312 stick 0 0
1314 stick -0.45 0
1316 stick -0.7 0
1322 stick -0.45 0
1328 stick 0 0
1340 stick 0.7 0
1342 down PAD_R
1344 up PAD_R
1346 down PAD_R
1348 up PAD_R
1354 stick 0.45 0
1356 stick 0 0
1376 stick -0.45 0
1380 stick -0.7 0
1386 stick -0.45 0
1392 stick -0.7 0
1396 stick -0.45 0
1400 up PAD_TRIANGLE
1400 stick -1 0
1402 down PAD_TRIANGLE
1402 stick -0.45 0
1404 stick 0.45 0
1408 stick 0.7 0
1414 stick 0.45 0
1420 stick 0.7 0
1436 stick 0 0
1438 stick -0.45 0
1440 stick -0.7 0
1456 stick -0.45 0
1460 stick 0 0
1466 down PAD_R
1468 stick 0.7 0
1472 up PAD_R
1472 up PAD_TRIANGLE
1472 stick -1 0
1474 stick 0 0
1475 down PAD_L
1475 up PAD_L
1483 stick 1 0
1523 down PAD_TRIANGLE
1525 stick 0.7 0
1527 stick 0.45 0
1533 stick 1 0
1537 stick 0.7 0
1539 stick 0.45 0
1541 stick 0 0
1577 stick 0.45 0
1581 stick 0 0
1587 stick 0.45 0
1597 stick 0 0
1599 stick -0.45 0
1603 stick 0 0
1613 up PAD_TRIANGLE
1614 down PAD_L
1614 up PAD_L
1622 down PAD_TRIANGLE
1638 stick -0.45 0
1642 stick 0 0
1664 stick -0.45 0
1668 stick 0 0
1680 stick -0.45 0
1682 stick 0 0
1856 up PAD_TRIANGLE
1856 stick -1 0
1898 down PAD_TRIANGLE
1900 stick -0.7 0
1902 stick -0.45 0
1904 stick 0 0
2088 stick -0.45 0
2090 stick 0 0
2170 stick 0.45 0
2182 stick 0 0
2194 stick -0.45 0
2198 stick 0 0
2216 stick -0.45 0
2220 stick 0 0
2228 stick -0.45 0
2234 stick 0 0
2238 stick -0.45 0
2242 stick 0 0
2262 stick 0.45 0
2266 stick 0 0
2296 stick 0.45 0
2300 stick 0 0
2314 stick 0.45 0
2318 stick 0 0
2324 stick 0.45 0
2336 stick -0.45 0
2344 stick 0 0
2360 stick -0.45 0
2364 stick 0 0
2378 stick -0.45 0
2384 stick 0 0
2390 stick -0.45 0
2396 up PAD_TRIANGLE
2396 stick 1 0
2410 down PAD_TRIANGLE
2412 stick 0.7 0
2416 stick 0.45 0
2418 stick 0 0
2432 stick 0.45 0
2436 stick 0 0
2442 stick 0.7 0
2450 down PAD_R
2450 stick -0.7 0
2452 stick -1 0
2454 up PAD_R
2454 stick 0.45 0
2456 stick 0.7 0
2466 stick 0.45 0
2486 up PAD_TRIANGLE
2486 stick 0 0
2487 down PAD_L
2487 up PAD_L
3898 down PAD_L
3898 up PAD_L
3907 down PAD_CROSS
3907 up PAD_CROSS
3916 down PAD_CROSS
3916 up PAD_CROSS
3925 down PAD_CROSS
3925 up PAD_CROSS
4883 stick 1 0
4925 down PAD_TRIANGLE
4925 stick 0.7 0
4929 stick 0.45 0
4937 stick 0 0
4943 stick 0.45 0
4951 up PAD_TRIANGLE
4951 stick 1 0
4969 stick 0 0
4970 down PAD_L
4970 up PAD_L
4978 down PAD_TRIANGLE
4978 stick 1 0
4982 stick 0.7 0
4984 stick 0 0
5040 up PAD_TRIANGLE
5040 stick 1 0
5060 down PAD_TRIANGLE
5062 stick 0.7 0
5064 stick 0 0
5086 stick -0.45 0
5090 up PAD_TRIANGLE
5090 stick 0 0
5091 down PAD_L
5091 up PAD_L
5100 down PAD_CROSS
5100 up PAD_CROSS
5108 down PAD_TRIANGLE
5154 up PAD_TRIANGLE
5154 stick -1 0
5160 down PAD_TRIANGLE
5162 stick -0.7 0
5166 stick -0.45 0
5168 stick 0 0
5214 stick -0.45 0
5218 stick 0 0
5244 stick -0.45 0
5248 stick 0 0
5260 stick -0.45 0
5264 stick 0 0
5270 stick -0.45 0
5276 up PAD_TRIANGLE
5276 stick 1 0
5282 down PAD_TRIANGLE
5284 stick 0.7 0
5286 stick 0.45 0
5288 stick 0 0
5298 stick 0.45 0
5304 stick 0 0
5308 up PAD_TRIANGLE
5308 stick -1 0
5316 down PAD_TRIANGLE
5318 stick -0.7 0
5320 stick -0.45 0
5336 stick 0 0
5352 stick -0.45 0
5356 stick 0 0
5360 up PAD_TRIANGLE
5361 down PAD_L
5361 up PAD_L
5368 end
