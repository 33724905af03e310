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
181 down PAD_R
181 up PAD_R
184 down PAD_R
184 up PAD_R
187 down PAD_R
187 up PAD_R
190 down PAD_R
190 up PAD_R
193 down PAD_R
193 up PAD_R
196 down PAD_R
196 up PAD_R
199 down PAD_R
199 up PAD_R
202 down PAD_R
202 up PAD_R
205 down PAD_R
205 up PAD_R
208 down PAD_R
208 up PAD_R
211 down PAD_R
211 up PAD_R
214 down PAD_R
214 up PAD_R
217 down PAD_R
217 up PAD_R
220 down PAD_R
220 up PAD_R
223 down PAD_R
223 up PAD_R
226 down PAD_R
226 up PAD_R
229 down PAD_R
229 up PAD_R
232 down PAD_R
232 up PAD_R
235 down PAD_R
235 up PAD_R
238 down PAD_R
238 up PAD_R
241 down PAD_R
241 up PAD_R
244 down PAD_R
244 up PAD_R
247 down PAD_R
247 up PAD_R
250 down PAD_R
250 up PAD_R
253 down PAD_R
253 up PAD_R
256 down PAD_R
256 up PAD_R
259 down PAD_R
259 up PAD_R
262 down PAD_R
262 up PAD_R
265 down PAD_R
265 up PAD_R
268 down PAD_R
268 up PAD_R
271 down PAD_R
271 up PAD_R
274 down PAD_R
274 up PAD_R
277 down PAD_R
277 up PAD_R
280 down PAD_R
280 up PAD_R
283 down PAD_R
283 up PAD_R
286 down PAD_R
286 up PAD_R
289 down PAD_R
289 up PAD_R
292 down PAD_R
292 up PAD_R
295 down PAD_R
295 up PAD_R
298 down PAD_R
298 up PAD_R
301 down PAD_R
301 up PAD_R
304 down PAD_R
304 up PAD_R
307 down PAD_R
307 up PAD_R
310 down PAD_R
310 up PAD_R
313 down PAD_R
313 up PAD_R
316 down PAD_R
316 up PAD_R
319 down PAD_R
319 up PAD_R
322 down PAD_R
322 up PAD_R
325 down PAD_R
325 up PAD_R
328 down PAD_R
328 up PAD_R
331 down PAD_R
331 up PAD_R
334 down PAD_R
334 up PAD_R
337 down PAD_R
337 up PAD_R
340 down PAD_R
340 up PAD_R
343 down PAD_R
343 up PAD_R
346 down PAD_R
346 up PAD_R
349 down PAD_R
349 up PAD_R
352 down PAD_R
352 up PAD_R
355 down PAD_R
355 up PAD_R
358 down PAD_R
358 up PAD_R
361 down PAD_R
361 up PAD_R
364 down PAD_R
364 up PAD_R
367 down PAD_R
367 up PAD_R
370 down PAD_R
370 up PAD_R
373 down PAD_R
373 up PAD_R
376 down PAD_R
376 up PAD_R
379 down PAD_R
379 up PAD_R
382 down PAD_R
382 up PAD_R
385 down PAD_R
385 up PAD_R
388 down PAD_R
388 up PAD_R
391 down PAD_R
391 up PAD_R
394 down PAD_R
394 up PAD_R
397 down PAD_R
397 up PAD_R
400 down PAD_R
400 up PAD_R
403 down PAD_R
403 up PAD_R
406 down PAD_R
406 up PAD_R
409 down PAD_R
409 up PAD_R
412 down PAD_R
412 up PAD_R
415 down PAD_R
415 up PAD_R
418 down PAD_R
418 up PAD_R
421 down PAD_R
421 up PAD_R
424 down PAD_TRIANGLE
424 stick 1 0
451 stick 0.5 0
454 stick 0.25 0
460 stick 0.5 0
469 stick 0.75 0
472 stick 0.5 0
481 stick 0.75 0
484 stick -1 0
508 stick -0.5 0
514 stick -1 0
517 stick -0.75 0
520 stick -0.5 0
523 stick 1 0
529 stick 0.5 0
532 stick 1 0
541 stick 0.75 0
547 stick 1 0
550 stick 0.25 0
553 stick 0.5 0
556 stick 0.75 0
559 stick 1 0
562 stick -0.75 0
565 stick -0.5 0
568 stick -0.25 0
571 stick 0 0
577 stick -0.5 0
589 stick -0.75 0
592 stick -0.5 0
595 stick -0.25 0
598 stick -0.5 0
604 stick -0.25 0
607 stick -0.5 0
616 stick -0.25 0
628 stick -0.5 0
634 stick 0 0
643 stick 0.25 0
664 stick 0.5 0
673 stick 0.25 0
685 stick 0.5 0
688 stick 0.25 0
694 stick 0.5 0
700 stick 0.25 0
706 stick -0.25 0
709 stick -1 0
724 stick -0.5 0
727 stick -0.75 0
730 stick -1 0
733 stick -0.75 0
736 stick -1 0
748 stick -0.75 0
751 stick 1 0
784 stick 0.75 0
787 stick 0 0
793 stick -0.75 0
796 stick -0.5 0
805 stick -1 0
817 stick -0.5 0
820 stick -0.75 0
823 stick -1 0
826 stick -0.5 0
829 stick -0.75 0
832 stick -1 0
835 stick -0.25 0
838 stick 0 0
841 stick -0.25 0
844 stick -0.5 0
847 stick -0.75 0
850 stick -1 0
853 stick 0.25 0
856 stick 0.5 0
859 stick 0.25 0
862 stick 0.75 0
865 stick 0.5 0
868 stick 0.25 0
877 stick 0.5 0
886 stick -1 0
889 stick -0.5 0
892 stick -0.25 0
895 stick -0.5 0
898 up PAD_TRIANGLE
898 stick 1 0
907 stick 0.25 0
910 down PAD_TRIANGLE
910 stick -1 0
925 stick -0.25 0
928 stick 0 0
931 stick -0.25 0
934 stick -0.5 0
937 stick -0.75 0
940 stick 0.5 0
946 stick 0.25 0
949 stick 0.75 0
952 stick 0.5 0
955 stick 0.25 0
964 stick 0.5 0
967 stick 0.25 0
976 stick 0.5 0
979 stick 0 0
994 stick -0.5 0
1006 stick -1 0
1009 stick -0.75 0
1012 stick -0.25 0
1015 stick -0.5 0
1021 stick -0.75 0
1027 stick -0.5 0
1030 stick -0.75 0
1036 stick -0.25 0
1042 stick -0.5 0
1048 stick -0.75 0
1051 stick -0.25 0
1060 stick -0.5 0
1063 stick 0 0
1075 stick -0.25 0
1081 stick 0.25 0
1090 stick 0.5 0
1108 stick 0.25 0
1114 stick 0.5 0
1120 stick 0.25 0
1129 stick 0.5 0
1132 stick 0.25 0
1141 stick 0 0
1153 stick -0.25 0
1177 stick -0.5 0
1180 stick -0.25 0
1183 up PAD_TRIANGLE
1183 stick 1 0
1228 stick 0 0
1231 down PAD_R
1231 up PAD_R
1231 stick -0.25 0
1234 down PAD_R
1234 up PAD_R
1237 down PAD_R
1237 up PAD_R
1240 down PAD_R
1240 up PAD_R
1243 down PAD_R
1243 up PAD_R
1246 down PAD_R
1246 up PAD_R
1249 down PAD_TRIANGLE
1249 stick 1 0
1315 stick 0.25 0
1321 stick 0.75 0
1330 stick 0.5 0
1333 stick 1 0
1336 stick -1 0
1357 stick 1 0
1450 stick 0.75 0
1453 stick 0.5 0
1462 stick 0.75 0
1465 stick 0.5 0
1468 stick 0 0
1471 stick -0.25 0
1474 stick -0.75 0
1480 stick -1 0
1483 stick 0 0
1489 stick -0.5 0
1492 stick -0.25 0
1495 stick -0.5 0
1498 stick -0.75 0
1504 stick 0.5 0
1507 stick 0.75 0
1510 stick 0.25 0
1519 stick 0.5 0
1525 stick 1 0
1537 stick 0.75 0
1546 stick 1 0
1549 stick -0.5 0
1555 stick -0.25 0
1558 stick 0 0
1564 stick -0.5 0
1573 stick -0.75 0
1576 up PAD_TRIANGLE
1576 stick 1 0
1579 stick -1 0
1582 stick -0.75 0
1585 stick -0.25 0
1588 stick 0 0
1606 stick 0.25 0
1726 stick -1 0
1750 stick 0 0
1756 stick -0.25 0
1759 down PAD_TRIANGLE
1759 stick 0 0
1762 stick 1 0
1765 stick 0 0
1888 stick 1 0
1927 stick 0 0
2014 up PAD_TRIANGLE
2014 stick -1 0
2056 stick -0.5 0
2059 down PAD_R
2059 up PAD_R
2059 stick 0 0
2062 down PAD_R
2062 up PAD_R
2065 down PAD_R
2065 up PAD_R
2068 down PAD_R
2068 up PAD_R
2071 down PAD_R
2071 up PAD_R
2074 down PAD_R
2074 up PAD_R
2077 down PAD_TRIANGLE
2080 stick 1 0
2083 stick 0 0
2185 stick 1 0
2224 stick 0 0
2362 stick 1 0
2392 stick 0 0
2464 stick 1 0
2479 stick 0 0
2668 stick 1 0
2692 stick 0 0
2737 stick 1 0
2755 up PAD_TRIANGLE
2761 stick 0.75 0
2764 down PAD_R
2764 up PAD_R
2764 stick 0 0
2767 down PAD_R
2767 up PAD_R
2770 down PAD_R
2770 up PAD_R
2773 down PAD_R
2773 up PAD_R
2776 down PAD_R
2776 up PAD_R
2779 down PAD_R
2779 up PAD_R
2782 down PAD_R
2782 up PAD_R
2785 down PAD_R
2785 up PAD_R
2788 down PAD_R
2788 up PAD_R
2791 down PAD_R
2791 up PAD_R
2794 down PAD_TRIANGLE
2797 stick 1 0
2800 stick 0 0
2929 stick 1 0
2968 stick 0 0
2998 stick -1 0
3019 stick -0.5 0
3022 stick -0.25 0
3028 stick 1 0
3049 stick -1 0
3061 stick 1 0
3073 stick -1 0
3085 stick 1 0
3097 stick -1 0
3127 stick -0.25 0
3130 stick 0 0
3133 stick -0.25 0
3136 stick 1 0
3166 stick -1 0
3178 stick 1 0
3190 stick -1 0
3202 stick 1 0
3214 stick -1 0
3229 stick 1 0
3235 stick -1 0
3241 stick 1 0
3247 stick -1 0
3253 stick 1 0
3259 stick -1 0
3286 stick -0.5 0
3289 stick 0 0
3298 stick -0.25 0
3322 stick 0 0
3331 end
