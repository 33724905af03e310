temblor tape 1
106 down PAD_DOWN
106 up PAD_DOWN
110 down PAD_RIGHT
110 up PAD_RIGHT
114 down PAD_LEFT
114 up PAD_LEFT
120 stick 1 0
132 stick 0.75 0
134 stick 0 0
136 down PAD_R
136 up PAD_R
136 stick -0.25 0
138 down PAD_R
138 up PAD_R
140 down PAD_R
140 up PAD_R
142 down PAD_R
142 up PAD_R
144 down PAD_R
144 up PAD_R
146 down PAD_R
146 up PAD_R
148 down PAD_R
148 up PAD_R
150 down PAD_R
150 up PAD_R
152 down PAD_R
152 up PAD_R
154 down PAD_R
154 up PAD_R
156 down PAD_R
156 up PAD_R
158 down PAD_R
158 up PAD_R
160 down PAD_R
160 up PAD_R
162 down PAD_R
162 up PAD_R
164 down PAD_R
164 up PAD_R
166 down PAD_R
166 up PAD_R
168 down PAD_R
168 up PAD_R
170 down PAD_R
170 up PAD_R
172 down PAD_R
172 up PAD_R
174 down PAD_R
174 up PAD_R
176 down PAD_R
176 up PAD_R
178 down PAD_R
178 up PAD_R
180 down PAD_R
180 up PAD_R
180 stick -0.5 0
182 down PAD_R
182 up PAD_R
184 down PAD_R
184 up PAD_R
184 stick -0.25 0
186 down PAD_R
186 up PAD_R
188 stick 0 0
212 down F8
212 up F8
215 end
