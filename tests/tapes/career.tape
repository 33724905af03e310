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
78 down PAD_R
78 up PAD_R
81 down PAD_R
81 up PAD_R
84 down PAD_R
84 up PAD_R
87 down PAD_R
87 up PAD_R
90 down PAD_R
90 up PAD_R
93 down PAD_R
93 up PAD_R
96 down PAD_R
96 up PAD_R
99 down PAD_R
99 up PAD_R
102 down PAD_R
102 up PAD_R
105 down PAD_R
105 up PAD_R
108 down PAD_R
108 up PAD_R
111 down PAD_R
111 up PAD_R
114 down PAD_R
114 up PAD_R
117 down PAD_R
117 up PAD_R
120 down PAD_R
120 up PAD_R
123 down PAD_R
123 up PAD_R
126 down PAD_R
126 up PAD_R
129 down PAD_R
129 up PAD_R
132 down PAD_R
132 up PAD_R
135 down PAD_R
135 up PAD_R
138 down PAD_R
138 up PAD_R
141 down PAD_R
141 up PAD_R
144 down PAD_R
144 up PAD_R
147 down PAD_R
147 up PAD_R
150 down PAD_R
150 up PAD_R
153 down PAD_R
153 up PAD_R
156 down PAD_R
156 up PAD_R
159 down PAD_R
159 up PAD_R
162 down PAD_R
162 up PAD_R
165 down PAD_R
165 up PAD_R
168 down PAD_CIRCLE
168 up PAD_CIRCLE
171 down PAD_R
171 up PAD_R
174 down PAD_R
174 up PAD_R
177 down PAD_R
177 up PAD_R
180 down PAD_R
180 up PAD_R
183 down PAD_R
183 up PAD_R
186 down PAD_R
186 up PAD_R
189 down PAD_R
189 up PAD_R
192 down PAD_R
192 up PAD_R
195 down PAD_R
195 up PAD_R
198 down PAD_R
198 up PAD_R
201 down PAD_R
201 up PAD_R
204 down PAD_R
204 up PAD_R
207 down PAD_R
207 up PAD_R
210 down PAD_R
210 up PAD_R
213 down PAD_R
213 up PAD_R
216 down PAD_R
216 up PAD_R
219 down PAD_R
219 up PAD_R
222 down PAD_R
222 up PAD_R
225 down PAD_R
225 up PAD_R
228 down PAD_R
228 up PAD_R
231 down PAD_R
231 up PAD_R
234 down PAD_R
234 up PAD_R
237 down PAD_R
237 up PAD_R
240 down PAD_R
240 up PAD_R
243 down PAD_R
243 up PAD_R
246 down PAD_R
246 up PAD_R
249 down PAD_R
249 up PAD_R
252 down PAD_R
252 up PAD_R
255 down PAD_R
255 up PAD_R
258 down PAD_TRIANGLE
258 stick 1 0
285 stick 0.5 0
288 stick 0.25 0
294 stick 0.5 0
303 stick 0.75 0
306 stick 0.5 0
315 stick 0.75 0
318 stick -1 0
375 stick -0.25 0
381 stick -0.5 0
387 stick -0.75 0
390 stick -0.5 0
396 stick -0.75 0
405 stick 1 0
462 stick 0.75 0
465 stick 0.5 0
471 stick 0.75 0
477 stick 0.5 0
480 stick 0.75 0
483 stick 1 0
486 stick -1 0
501 stick -0.25 0
507 stick -0.75 0
510 stick 0.75 0
513 stick 0.5 0
516 stick 0.25 0
525 stick 0 0
528 stick 0.75 0
531 stick 0.5 0
552 stick 0.75 0
555 stick 0 0
567 stick -0.25 0
576 stick -0.5 0
582 stick 0.25 0
594 stick 1 0
597 stick 0.25 0
606 stick 0.5 0
612 stick 0.25 0
621 stick 0.5 0
624 stick -0.5 0
639 stick -0.75 0
642 stick -0.5 0
648 stick -0.75 0
651 stick -0.5 0
663 stick -0.75 0
666 stick -0.5 0
669 stick 0 0
675 stick -0.25 0
678 stick 0.25 0
696 stick -1 0
744 stick -0.5 0
747 stick -0.25 0
750 stick -0.5 0
759 stick -0.75 0
762 stick -0.5 0
768 stick -0.75 0
774 stick 1 0
792 stick 0.75 0
795 stick 1 0
798 stick -1 0
801 stick -0.75 0
804 stick -1 0
807 stick -0.75 0
810 stick -0.25 0
816 stick -0.5 0
822 stick -0.75 0
825 stick -0.5 0
831 stick -0.75 0
834 stick 0 0
843 stick -0.25 0
849 stick 0 0
861 stick 0.25 0
870 stick 0.5 0
888 stick 1 0
891 stick 0.25 0
900 stick 0.5 0
903 stick 0.75 0
909 stick 0.5 0
915 stick 0.75 0
918 stick 0.25 0
927 stick 0.5 0
933 stick -0.25 0
945 stick -1 0
948 stick -0.75 0
951 stick -0.5 0
954 stick -0.25 0
957 stick -0.5 0
960 stick -0.75 0
966 stick -0.5 0
972 stick -0.75 0
975 stick 0.5 0
987 stick 0.25 0
990 stick 1 0
996 stick 0.5 0
999 stick 0.75 0
1008 stick 1 0
1083 stick -1 0
1149 stick 1 0
1170 stick -1 0
1182 stick 1 0
1194 stick -1 0
1206 stick 1 0
1218 stick -1 0
1230 stick 1 0
1242 stick -1 0
1254 stick 1 0
1266 stick -1 0
1278 stick 1 0
1290 stick -1 0
1299 stick 1 0
1362 stick 0.75 0
1365 stick 0.25 0
1377 stick 0.5 0
1383 stick 0.25 0
1389 stick 0.5 0
1395 stick 0.25 0
1401 stick 0.5 0
1407 stick 0.25 0
1410 stick 0.5 0
1416 stick 0.25 0
1419 stick 0.5 0
1425 stick 0 0
1437 stick 1 0
1452 down PAD_R
1452 up PAD_R
1452 up PAD_TRIANGLE
1452 stick 0 0
1455 down PAD_TRIANGLE
1455 stick 1 0
1464 stick 0.75 0
1470 stick -0.25 0
1473 stick -1 0
1488 down PAD_R
1488 up PAD_R
1488 up PAD_TRIANGLE
1488 stick 0 0
1491 down PAD_R
1491 up PAD_R
1494 down PAD_R
1494 up PAD_R
1497 down PAD_R
1497 up PAD_R
1500 down PAD_R
1500 up PAD_R
1500 stick 0.25 0
1503 down PAD_R
1503 up PAD_R
1506 down PAD_R
1506 up PAD_R
1506 stick 0.5 0
1509 down PAD_R
1509 up PAD_R
1509 stick 0.25 0
1512 down PAD_R
1512 up PAD_R
1515 down PAD_R
1515 up PAD_R
1518 down PAD_R
1518 up PAD_R
1521 down PAD_R
1521 up PAD_R
1524 down PAD_R
1524 up PAD_R
1527 down PAD_R
1527 up PAD_R
1527 stick 0.5 0
1530 down PAD_R
1530 up PAD_R
1533 down PAD_R
1533 up PAD_R
1536 down PAD_R
1536 up PAD_R
1539 down PAD_R
1539 up PAD_R
1542 down PAD_R
1542 up PAD_R
1545 down PAD_R
1545 up PAD_R
1548 down PAD_R
1548 up PAD_R
1548 stick 0.25 0
1551 down PAD_R
1551 up PAD_R
1554 down PAD_R
1554 up PAD_R
1560 stick 0.5 0
1566 stick -0.25 0
1569 stick -1 0
1581 stick -0.25 0
1584 stick 0 0
1587 stick 0.25 0
1593 stick 0 0
1710 stick 1 0
1740 down PAD_TRIANGLE
1740 stick 0 0
1743 stick 1 0
1749 stick 0 0
1890 stick 1 0
1914 stick 0 0
1932 stick 1 0
1953 stick 0 0
2079 stick 1 0
2103 stick 0 0
2181 end
