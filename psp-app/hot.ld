/* The order of the functions that call each other most in a frame.

   The instruction cache has two places for each line of code, and lines that are a multiple of 8 KiB
   apart want the same two. Functions that lie side by side therefore never push each other out.
   A pattern is the end of a mangled name, in which each word follows its length. One that matches
   nothing costs only speed: `cargo xtask profile` shows the misses. */
OVERWRITE_SECTIONS {
  .text 0 : {
    /* A monster's step or a soldier's move: QuakeC, then traces and links. */
    *(.text.*7physics5chase* .text.*7physics4step* .text.*5Space15is_supported_at)
    *(.text.*4Game3run) *(.text.*2Vm6resume)
    *(.text.*4Hull5trace .text.*4Hull8contents .text.*8Obstacle5trace)
    *(.text.*5Space5trace .text.*5Space19trace_against_brush .text.*5Space8contents)
    *(.text.*4Game4link .text.*4Game14link_and_touch)
    *(.text.*6Angles4axes .text.*4math7sin_cos)
    *(.text.*7physics6player* .text.*16temblor_movement*)

    /* A model. */
    *(.text.*2ge4view4draw*0B* .text.*2ge5alias4copy* .text.*15FloorLightCache* .text.*5Guard8in_model)
    *(.text.*4List7texture .text.*4List7draw_at .text.*3Eye5place)

    /* A brush model, and the faces of the level. */
    *(.text.*7Brushes10draw_batch .text.*7Brushes9collector .text.*6Tables5level .text.*6Passes*)
    *(.text.*5Batch4draw .text.*13FaceCollector* .text.*8Geometry9guard_fan)
    *(.text.*9Lightmaps5renew .text.*mix_light .text.*9lightmaps5store .text.memory)

    *(.text .text.*)
  }
}
