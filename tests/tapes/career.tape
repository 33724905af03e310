temblor tape 1
16 down PAD_CROSS
16 up PAD_CROSS
29 down PAD_CROSS
29 up PAD_CROSS
43 down PAD_CROSS
43 up PAD_CROSS
57 down PAD_CROSS
57 up PAD_CROSS
71 down PAD_CROSS
71 up PAD_CROSS
178 down PAD_CIRCLE
178 up PAD_CIRCLE
181 down PAD_TRIANGLE
181 stick -1 0
184 stick 1 0
253 stick 0.25 0
256 stick 0 0
259 stick 0.25 0
268 stick 0.5 0
274 stick 0.25 0
280 stick 0.5 0
283 stick 0.25 0
289 stick 0.5 0
295 stick 0.25 0
301 stick 0.5 0
304 stick 0.25 0
307 stick 0.5 0
313 stick 0.25 0
316 stick 0.5 0
319 stick 1 0
343 down PAD_R
343 up PAD_R
343 up PAD_TRIANGLE
343 stick 0 0
346 down PAD_TRIANGLE
346 stick 1 0
436 down PAD_R
436 up PAD_R
436 up PAD_TRIANGLE
436 stick 0 0
439 down PAD_R
439 up PAD_R
442 down PAD_R
442 up PAD_R
445 down PAD_R
445 up PAD_R
448 down PAD_R
448 up PAD_R
451 down PAD_R
451 up PAD_R
454 down PAD_R
454 up PAD_R
457 down PAD_R
457 up PAD_R
460 down PAD_R
460 up PAD_R
463 down PAD_TRIANGLE
463 stick 1 0
481 stick 0.25 0
487 stick 0.5 0
493 stick 0.75 0
499 stick -1 0
526 down PAD_R
526 up PAD_R
526 up PAD_TRIANGLE
526 stick 0 0
529 down PAD_TRIANGLE
529 stick -1 0
568 stick 1 0
628 stick 0.75 0
631 stick 0.25 0
634 stick 0.5 0
643 stick 0.75 0
646 stick 0.5 0
661 stick -1 0
712 stick 1 0
781 stick 0.5 0
787 stick 0.75 0
790 stick 1 0
793 stick 0.75 0
796 stick 1 0
841 down PAD_R
841 up PAD_R
841 up PAD_TRIANGLE
841 stick 0 0
844 down PAD_R
844 up PAD_R
847 down PAD_TRIANGLE
847 stick 1 0
853 stick 0 0
856 stick -0.25 0
859 stick 0 0
862 stick 0.25 0
865 stick 0.5 0
868 stick 0.75 0
871 stick 1 0
874 stick 0.75 0
877 stick -1 0
880 stick -0.5 0
883 stick 0.25 0
886 stick -0.75 0
889 stick -0.5 0
892 stick -0.25 0
898 stick -0.5 0
904 stick -1 0
907 up PAD_TRIANGLE
913 stick -0.5 0
916 down PAD_R
916 up PAD_R
916 stick 0 0
919 down PAD_R
919 up PAD_R
922 down PAD_TRIANGLE
922 stick 0.75 0
925 stick 1 0
928 stick -0.75 0
931 stick -1 0
1030 stick 0.25 0
1036 stick -0.25 0
1039 stick 1 0
1042 up PAD_TRIANGLE
1042 stick -1 0
1066 stick 1 0
1123 stick 0.75 0
1126 stick 0.5 0
1129 stick 0.25 0
1162 stick 0 0
1177 stick -0.25 0
1201 stick -0.5 0
1207 stick -0.25 0
1210 stick 1 0
1222 stick 0.75 0
1225 stick 0 0
1246 down PAD_TRIANGLE
1249 stick 1 0
1252 stick -1 0
1279 stick -0.25 0
1282 stick 0 0
1288 stick -0.25 0
1297 up PAD_TRIANGLE
1297 stick 1 0
1324 stick 0.75 0
1327 down PAD_R
1327 up PAD_R
1327 stick 0.25 0
1330 down PAD_R
1330 up PAD_R
1330 stick 0 0
1333 down PAD_R
1333 up PAD_R
1336 down PAD_R
1336 up PAD_R
1339 down PAD_R
1339 up PAD_R
1342 down PAD_R
1342 up PAD_R
1345 down PAD_R
1345 up PAD_R
1348 down PAD_R
1348 up PAD_R
1351 down PAD_TRIANGLE
1351 stick -1 0
1354 stick 1 0
1357 stick -1 0
1396 stick 1 0
1429 stick -1 0
1441 stick 1 0
1453 stick -1 0
1465 stick 1 0
1537 stick 0.5 0
1540 stick 0.25 0
1549 stick 0.5 0
1579 stick 1 0
1606 stick -1 0
1618 stick 1 0
1627 stick -1 0
1636 stick 1 0
1645 stick -1 0
1654 stick 1 0
1663 stick -1 0
1672 stick 1 0
1681 stick -1 0
1690 stick 1 0
1699 stick -1 0
1705 stick 1 0
1774 stick 0.25 0
1777 stick 0 0
1780 stick 0.25 0
1789 stick 0.5 0
1804 up PAD_TRIANGLE
1804 stick -1 0
1825 down PAD_TRIANGLE
1825 stick 1 0
1948 stick 0.75 0
1951 stick 0.25 0
1960 stick 0.5 0
1972 stick -1 0
1975 stick -0.75 0
1978 stick 0 0
1984 stick -0.25 0
1987 stick -0.75 0
1990 stick -0.5 0
2008 stick -0.25 0
2011 stick -0.5 0
2020 stick 0.25 0
2047 stick 0 0
2056 stick -0.25 0
2062 stick 0.5 0
2074 stick 0.75 0
2077 stick 0.5 0
2098 stick 0 0
2185 stick 1 0
2215 stick 0 0
2344 stick -1 0
2371 stick -0.5 0
2374 stick -0.25 0
2380 stick -0.5 0
2383 stick -0.25 0
2389 stick -0.5 0
2392 up PAD_TRIANGLE
2392 stick -1 0
2419 stick 0 0
2422 down PAD_R
2422 up PAD_R
2422 stick 0.25 0
2425 down PAD_R
2425 up PAD_R
2428 down PAD_R
2428 up PAD_R
2431 down PAD_R
2431 up PAD_R
2434 down PAD_R
2434 up PAD_R
2437 down PAD_R
2437 up PAD_R
2440 down PAD_R
2440 up PAD_R
2440 stick 0 0
2443 down PAD_R
2443 up PAD_R
2446 down PAD_R
2446 up PAD_R
2449 down PAD_R
2449 up PAD_R
2452 down PAD_R
2452 up PAD_R
2455 down PAD_R
2455 up PAD_R
2458 down PAD_R
2458 up PAD_R
2461 down PAD_R
2461 up PAD_R
2464 down PAD_R
2464 up PAD_R
2467 down PAD_R
2467 up PAD_R
2470 down PAD_R
2470 up PAD_R
2482 down PAD_TRIANGLE
2482 stick 1 0
2485 down PAD_R
2485 up PAD_R
2485 up PAD_TRIANGLE
2485 stick 0 0
2488 down PAD_R
2488 up PAD_R
2491 down PAD_R
2491 up PAD_R
2494 down PAD_R
2494 up PAD_R
2497 down PAD_R
2497 up PAD_R
2497 stick -0.25 0
2500 down PAD_R
2500 up PAD_R
2503 down PAD_R
2503 up PAD_R
2506 down PAD_R
2506 up PAD_R
2509 down PAD_R
2509 up PAD_R
2512 down PAD_R
2512 up PAD_R
2515 down PAD_R
2515 up PAD_R
2518 down PAD_R
2518 up PAD_R
2518 stick -1 0
2521 down PAD_R
2521 up PAD_R
2521 stick -0.75 0
2524 down PAD_R
2524 up PAD_R
2524 stick -0.25 0
2527 down PAD_R
2527 up PAD_R
2527 stick 0 0
2530 down PAD_R
2530 up PAD_R
2533 down PAD_R
2533 up PAD_R
2536 down PAD_R
2536 up PAD_R
2539 down PAD_R
2539 up PAD_R
2542 down PAD_R
2542 up PAD_R
2545 down PAD_R
2545 up PAD_R
2548 down PAD_R
2548 up PAD_R
2551 down PAD_R
2551 up PAD_R
2554 down PAD_R
2554 up PAD_R
2557 down PAD_R
2557 up PAD_R
2560 down PAD_R
2560 up PAD_R
2563 down PAD_R
2563 up PAD_R
2572 stick -0.5 0
2575 stick -0.25 0
2578 stick 1 0
2617 stick 0.5 0
2623 stick 0.25 0
2716 stick 1 0
2746 down PAD_TRIANGLE
2746 stick 0 0
2749 stick 1 0
2752 stick 0 0
2992 stick 1 0
3004 stick 0 0
3013 end
