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
292 stick 0.25 0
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
322 stick 0 0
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
394 stick 0.25 0
397 down PAD_R
397 up PAD_R
397 stick 0 0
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
424 down PAD_R
424 up PAD_R
427 down PAD_R
427 up PAD_R
430 down PAD_R
430 up PAD_R
433 down PAD_R
433 up PAD_R
436 down PAD_R
436 up PAD_R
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
463 down PAD_R
463 up PAD_R
466 down PAD_R
466 up PAD_R
469 down PAD_R
469 up PAD_R
472 down PAD_R
472 up PAD_R
475 down PAD_R
475 up PAD_R
478 down PAD_R
478 up PAD_R
481 down PAD_R
481 up PAD_R
484 down PAD_R
484 up PAD_R
487 down PAD_R
487 up PAD_R
490 down PAD_R
490 up PAD_R
493 down PAD_R
493 up PAD_R
496 down PAD_R
496 up PAD_R
496 stick 0.25 0
499 down PAD_R
499 up PAD_R
502 down PAD_R
502 up PAD_R
505 down PAD_R
505 up PAD_R
508 down PAD_R
508 up PAD_R
511 down PAD_R
511 up PAD_R
514 down PAD_R
514 up PAD_R
514 stick 0 0
517 down PAD_R
517 up PAD_R
520 down PAD_R
520 up PAD_R
523 down PAD_R
523 up PAD_R
526 down PAD_R
526 up PAD_R
529 down PAD_R
529 up PAD_R
532 down PAD_R
532 up PAD_R
535 down PAD_R
535 up PAD_R
538 down PAD_R
538 up PAD_R
541 down PAD_R
541 up PAD_R
544 down PAD_R
544 up PAD_R
547 down PAD_R
547 up PAD_R
550 down PAD_R
550 up PAD_R
553 down PAD_R
553 up PAD_R
556 down PAD_R
556 up PAD_R
559 down PAD_R
559 up PAD_R
562 down PAD_R
562 up PAD_R
565 down PAD_R
565 up PAD_R
568 down PAD_R
568 up PAD_R
571 down PAD_R
571 up PAD_R
574 down PAD_R
574 up PAD_R
577 down PAD_R
577 up PAD_R
580 down PAD_R
580 up PAD_R
583 down PAD_R
583 up PAD_R
586 down PAD_R
586 up PAD_R
589 down PAD_R
589 up PAD_R
592 down PAD_R
592 up PAD_R
595 down PAD_R
595 up PAD_R
598 down PAD_R
598 up PAD_R
601 down PAD_R
601 up PAD_R
604 down PAD_R
604 up PAD_R
607 down PAD_R
607 up PAD_R
610 down PAD_R
610 up PAD_R
613 down PAD_R
613 up PAD_R
616 down PAD_R
616 up PAD_R
619 down PAD_R
619 up PAD_R
622 down PAD_R
622 up PAD_R
625 down PAD_R
625 up PAD_R
628 down PAD_R
628 up PAD_R
631 down PAD_R
631 up PAD_R
634 down PAD_R
634 up PAD_R
637 down PAD_R
637 up PAD_R
640 down PAD_R
640 up PAD_R
643 down PAD_R
643 up PAD_R
646 down PAD_R
646 up PAD_R
649 down PAD_R
649 up PAD_R
652 down PAD_R
652 up PAD_R
655 down PAD_R
655 up PAD_R
658 down PAD_R
658 up PAD_R
661 down PAD_R
661 up PAD_R
664 down PAD_R
664 up PAD_R
667 down PAD_R
667 up PAD_R
670 down PAD_R
670 up PAD_R
673 down PAD_R
673 up PAD_R
676 down PAD_R
676 up PAD_R
679 down PAD_R
679 up PAD_R
682 down PAD_R
682 up PAD_R
685 down PAD_R
685 up PAD_R
688 down PAD_R
688 up PAD_R
691 down PAD_R
691 up PAD_R
694 down PAD_R
694 up PAD_R
697 down PAD_R
697 up PAD_R
700 down PAD_R
700 up PAD_R
703 down PAD_R
703 up PAD_R
706 down PAD_R
706 up PAD_R
709 down PAD_R
709 up PAD_R
712 down PAD_R
712 up PAD_R
715 down PAD_R
715 up PAD_R
718 down PAD_R
718 up PAD_R
721 down PAD_R
721 up PAD_R
724 down PAD_R
724 up PAD_R
727 down PAD_R
727 up PAD_R
730 down PAD_R
730 up PAD_R
733 down PAD_R
733 up PAD_R
736 down PAD_R
736 up PAD_R
739 down PAD_R
739 up PAD_R
742 down PAD_R
742 up PAD_R
745 down PAD_R
745 up PAD_R
748 down PAD_R
748 up PAD_R
751 down PAD_R
751 up PAD_R
754 down PAD_R
754 up PAD_R
757 down PAD_R
757 up PAD_R
760 down PAD_R
760 up PAD_R
763 down PAD_R
763 up PAD_R
766 down PAD_R
766 up PAD_R
769 down PAD_R
769 up PAD_R
772 down PAD_R
772 up PAD_R
775 down PAD_R
775 up PAD_R
778 down PAD_R
778 up PAD_R
781 down PAD_R
781 up PAD_R
784 down PAD_R
784 up PAD_R
787 down PAD_R
787 up PAD_R
790 down PAD_R
790 up PAD_R
793 down PAD_R
793 up PAD_R
796 down PAD_R
796 up PAD_R
799 down PAD_R
799 up PAD_R
802 down PAD_R
802 up PAD_R
805 down PAD_R
805 up PAD_R
808 down PAD_R
808 up PAD_R
811 down PAD_R
811 up PAD_R
814 down PAD_R
814 up PAD_R
817 down PAD_R
817 up PAD_R
820 down PAD_R
820 up PAD_R
823 down PAD_R
823 up PAD_R
826 down PAD_R
826 up PAD_R
829 down PAD_R
829 up PAD_R
832 down PAD_R
832 up PAD_R
835 down PAD_R
835 up PAD_R
838 down PAD_R
838 up PAD_R
841 down PAD_R
841 up PAD_R
844 down PAD_R
844 up PAD_R
847 down PAD_R
847 up PAD_R
850 down PAD_R
850 up PAD_R
853 down PAD_R
853 up PAD_R
856 down PAD_R
856 up PAD_R
859 down PAD_R
859 up PAD_R
862 down PAD_R
862 up PAD_R
865 down PAD_R
865 up PAD_R
868 down PAD_R
868 up PAD_R
871 down PAD_R
871 up PAD_R
874 down PAD_R
874 up PAD_R
877 down PAD_R
877 up PAD_R
880 down PAD_R
880 up PAD_R
880 stick 0.25 0
883 down PAD_R
883 up PAD_R
886 down PAD_R
886 up PAD_R
889 down PAD_R
889 up PAD_R
892 down PAD_R
892 up PAD_R
895 down PAD_R
895 up PAD_R
898 down PAD_R
898 up PAD_R
901 down PAD_R
901 up PAD_R
904 down PAD_R
904 up PAD_R
907 down PAD_R
907 up PAD_R
910 down PAD_R
910 up PAD_R
913 down PAD_R
913 up PAD_R
916 down PAD_R
916 up PAD_R
919 down PAD_R
919 up PAD_R
922 down PAD_R
922 up PAD_R
925 down PAD_R
925 up PAD_R
928 down PAD_R
928 up PAD_R
931 down PAD_R
931 up PAD_R
934 down PAD_R
934 up PAD_R
934 stick 0 0
937 down PAD_R
937 up PAD_R
940 down PAD_R
940 up PAD_R
943 down PAD_R
943 up PAD_R
946 down PAD_R
946 up PAD_R
949 down PAD_R
949 up PAD_R
952 down PAD_R
952 up PAD_R
955 down PAD_R
955 up PAD_R
958 down PAD_R
958 up PAD_R
961 down PAD_R
961 up PAD_R
964 down PAD_R
964 up PAD_R
967 down PAD_R
967 up PAD_R
970 down PAD_R
970 up PAD_R
973 down PAD_R
973 up PAD_R
976 down PAD_R
976 up PAD_R
979 down PAD_R
979 up PAD_R
982 down PAD_R
982 up PAD_R
985 down PAD_R
985 up PAD_R
988 down PAD_R
988 up PAD_R
991 down PAD_R
991 up PAD_R
994 down PAD_R
994 up PAD_R
997 down PAD_R
997 up PAD_R
1000 down PAD_R
1000 up PAD_R
1003 down PAD_R
1003 up PAD_R
1006 down PAD_R
1006 up PAD_R
1009 down PAD_R
1009 up PAD_R
1012 down PAD_R
1012 up PAD_R
1015 down PAD_R
1015 up PAD_R
1018 down PAD_R
1018 up PAD_R
1021 down PAD_R
1021 up PAD_R
1024 down PAD_R
1024 up PAD_R
1027 down PAD_R
1027 up PAD_R
1030 down PAD_R
1030 up PAD_R
1033 down PAD_R
1033 up PAD_R
1036 down PAD_R
1036 up PAD_R
1039 down PAD_R
1039 up PAD_R
1042 down PAD_R
1042 up PAD_R
1045 down PAD_R
1045 up PAD_R
1048 down PAD_R
1048 up PAD_R
1051 down PAD_R
1051 up PAD_R
1051 stick 0.25 0
1054 down PAD_R
1054 up PAD_R
1057 down PAD_R
1057 up PAD_R
1060 down PAD_R
1060 up PAD_R
1063 down PAD_R
1063 up PAD_R
1066 down PAD_R
1066 up PAD_R
1069 down PAD_R
1069 up PAD_R
1072 down PAD_R
1072 up PAD_R
1075 down PAD_R
1075 up PAD_R
1075 stick 0.5 0
1078 down PAD_R
1078 up PAD_R
1078 stick 0.25 0
1081 down PAD_R
1081 up PAD_R
1081 stick 0.5 0
1084 down PAD_R
1084 up PAD_R
1087 down PAD_R
1087 up PAD_R
1087 stick 0.25 0
1090 down PAD_R
1090 up PAD_R
1093 down PAD_R
1093 up PAD_R
1093 stick 0.5 0
1096 down PAD_R
1096 up PAD_R
1099 down PAD_R
1099 up PAD_R
1099 stick 0.25 0
1102 down PAD_R
1102 up PAD_R
1102 stick 0.5 0
1105 down PAD_R
1105 up PAD_R
1105 stick 0.25 0
1108 down PAD_R
1108 up PAD_R
1111 down PAD_R
1111 up PAD_R
1114 down PAD_R
1114 up PAD_R
1117 down PAD_R
1117 up PAD_R
1120 down PAD_R
1120 up PAD_R
1123 down PAD_R
1123 up PAD_R
1135 stick 0 0
1138 stick 1 0
1165 stick 0.5 0
1168 stick 0.25 0
1276 stick 1 0
1312 down PAD_R
1312 up PAD_R
1312 stick 0 0
1315 down PAD_R
1315 up PAD_R
1318 down PAD_R
1318 up PAD_R
1321 down PAD_R
1321 up PAD_R
1324 down PAD_R
1324 up PAD_R
1324 stick -0.25 0
1327 down PAD_R
1327 up PAD_R
1330 down PAD_R
1330 up PAD_R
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
1348 down PAD_TRIANGLE
1348 stick 0 0
1351 stick 1 0
1354 stick 0 0
1384 stick 1 0
1420 stick 0.5 0
1423 stick 0.25 0
1432 stick 0 0
1444 stick -0.25 0
1453 stick 1 0
1477 stick -1 0
1501 stick 1 0
1507 stick -1 0
1522 stick 0 0
1525 stick 0.25 0
1528 stick 0 0
1540 stick -0.25 0
1552 stick -0.5 0
1561 stick -0.25 0
1564 stick -1 0
1621 stick -0.75 0
1624 stick 0 0
1630 stick -0.25 0
1639 stick -0.5 0
1648 stick 1 0
1663 up PAD_TRIANGLE
1702 stick 0 0
1705 stick -0.5 0
1711 stick -0.25 0
1714 down PAD_R
1714 up PAD_R
1717 down PAD_R
1717 up PAD_R
1720 down PAD_R
1720 up PAD_R
1723 down PAD_R
1723 up PAD_R
1726 down PAD_R
1726 up PAD_R
1729 down PAD_R
1729 up PAD_R
1738 stick -1 0
1753 stick -0.25 0
1756 stick 0.25 0
1762 stick 0.5 0
1765 stick 0.25 0
1882 stick 1 0
1912 down PAD_TRIANGLE
1912 stick 0 0
1915 stick 1 0
1918 down PAD_R
1918 up PAD_R
1918 up PAD_TRIANGLE
1918 stick 0 0
1921 down PAD_R
1921 up PAD_R
1924 down PAD_R
1924 up PAD_R
1927 down PAD_R
1927 up PAD_R
1930 down PAD_R
1930 up PAD_R
1933 down PAD_R
1933 up PAD_R
1936 down PAD_R
1936 up PAD_R
1939 down PAD_R
1939 up PAD_R
1942 down PAD_R
1942 up PAD_R
1945 down PAD_R
1945 up PAD_R
1948 down PAD_R
1948 up PAD_R
1951 down PAD_R
1951 up PAD_R
1954 down PAD_R
1954 up PAD_R
1957 down PAD_R
1957 up PAD_R
1960 down PAD_R
1960 up PAD_R
1963 down PAD_R
1963 up PAD_R
1966 down PAD_R
1966 up PAD_R
1969 down PAD_R
1969 up PAD_R
1978 stick 0.75 0
1981 stick 0 0
2122 stick 1 0
2128 stick -0.25 0
2131 stick 0 0
2137 stick 0.25 0
2140 stick 1 0
2143 stick 0.5 0
2146 stick 0 0
2149 stick 1 0
2152 down PAD_TRIANGLE
2152 stick 0 0
2155 stick 1 0
2161 stick -1 0
2179 stick -0.25 0
2182 stick 0 0
2191 stick 0.25 0
2206 stick 1 0
2224 stick -1 0
2251 stick -0.25 0
2257 stick -0.75 0
2269 stick 1 0
2326 stick -1 0
2335 stick -0.5 0
2338 stick 1 0
2344 stick -1 0
2353 stick -0.5 0
2356 stick -0.25 0
2362 stick -0.5 0
2365 stick -0.75 0
2371 stick -1 0
2374 stick -0.5 0
2383 stick -0.75 0
2386 stick -1 0
2389 stick 0.25 0
2398 stick 0.75 0
2401 stick 0.5 0
2404 stick 0.25 0
2413 stick 0.5 0
2416 stick 0.25 0
2419 stick 0.5 0
2425 stick 0.25 0
2428 stick 0.5 0
2449 stick 0.75 0
2455 stick 0.5 0
2458 stick 0.25 0
2461 stick 0.5 0
2464 stick 0.75 0
2467 stick 0.5 0
2470 stick 0 0
2476 stick 0.25 0
2479 up PAD_TRIANGLE
2479 stick 1 0
2518 stick 0.5 0
2521 down PAD_R
2521 up PAD_R
2521 stick 0 0
2524 down PAD_R
2524 up PAD_R
2527 down PAD_R
2527 up PAD_R
2530 down PAD_R
2530 up PAD_R
2533 down PAD_R
2533 up PAD_R
2539 down PAD_TRIANGLE
2539 stick -1 0
2542 stick 1 0
2545 stick -1 0
2563 stick 1 0
2578 stick -1 0
2611 stick 1 0
2644 stick -1 0
2656 stick 1 0
2668 stick -1 0
2683 stick 1 0
2698 stick -1 0
2710 stick 1 0
2722 stick -1 0
2734 stick 1 0
2746 stick -1 0
2758 stick 1 0
2770 stick -1 0
2818 stick 1 0
2908 stick 0.75 0
2911 stick 0.25 0
2914 stick 0 0
3031 stick 1 0
3040 down PAD_R
3040 up PAD_R
3040 up PAD_TRIANGLE
3040 stick 0 0
3043 down PAD_R
3043 up PAD_R
3046 down PAD_R
3046 up PAD_R
3049 down PAD_R
3049 up PAD_R
3052 down PAD_R
3052 up PAD_R
3055 down PAD_R
3055 up PAD_R
3058 down PAD_R
3058 up PAD_R
3061 stick 0.25 0
3064 down PAD_TRIANGLE
3064 stick 1 0
3073 stick 0.75 0
3076 stick 0.25 0
3079 stick -1 0
3088 stick -0.25 0
3094 stick -1 0
3097 stick -0.75 0
3100 stick -0.5 0
3103 stick -0.75 0
3106 stick -0.25 0
3109 stick -0.5 0
3115 stick -0.75 0
3121 stick 0.25 0
3127 stick 0 0
3133 stick 1 0
3136 stick 0.75 0
3139 stick 0.25 0
3145 stick 0.5 0
3148 stick 1 0
3151 stick 0.75 0
3154 stick 0.25 0
3157 stick 1 0
3160 up PAD_TRIANGLE
3172 down PAD_R
3172 up PAD_R
3178 down PAD_R
3178 up PAD_R
3181 down PAD_R
3181 up PAD_R
3181 stick 0.5 0
3184 down PAD_R
3184 up PAD_R
3184 stick 0.25 0
3190 down PAD_TRIANGLE
3190 stick -1 0
3193 stick 1 0
3196 stick -1 0
3205 stick 0 0
3325 stick 1 0
3349 stick 0 0
3373 end
