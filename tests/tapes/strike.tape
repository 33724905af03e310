temblor tape 1
106 down PAD_CROSS
106 up PAD_CROSS
110 down PAD_CIRCLE
110 up PAD_CIRCLE
116 stick 1 0
134 stick 0.75 0
136 down PAD_R
136 up PAD_R
136 stick 0.25 0
138 down PAD_R
138 up PAD_R
138 stick 0 0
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
178 down F8
178 up F8
181 end
