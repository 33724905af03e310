name: A report from a PSP
description: Something went wrong on a device, or you have run the benchmark on one.
body:
  - type: input
    id: device
    attributes:
      label: The device
      description: Its model, firmware, plugins and kind of Memory Stick.
    validations:
      required: true
  - type: textarea
    id: story
    attributes:
      label: What happened
      description: The game and the level, and any line that stayed on the screen.
  - type: textarea
    id: log
    attributes:
      label: temblor.log
      description: Paste it from beside the EBOOT, if it is there.
      render: text
  - type: textarea
    id: benchmark
    attributes:
      label: temblor-benchmark.txt
      description: Choose Benchmark in the launcher, and paste this file from the same folder.
      render: text
