# The loops of vfpu.rs. The assembler knows nothing of the VFPU, so macros encode its instructions.

.set push
.set noreorder

# A single register's number is 4 × its matrix + its column + 32 × its row. That of a column's
# first also names the column or the matrix, and adding 32 to it names a row instead.
.equ ROW, 32
.equ SUMS, 0
.equ WHOLES, 1
.equ WEIGHTS, 2
.equ BYTES, 3
.equ LAYERS, 4

# Clears a matrix, and takes each of its columns' dot products with a vector.
.equ VMZERO, 0xf3868080
.equ VTFM4, 0xf1808080
# Spreads four bytes over 31 bits each, and packs the top bytes of four such numbers.
.equ VUC2I, 0xd0380000
.equ VI2UC, 0xd03c8080
# To and from integers, with `with` fractional bits. A number that is too big becomes the biggest.
.equ VF2IZ, 0xd2208080
.equ VI2F, 0xd2808080

.macro vfpu operation, to, from, with=0
    .word \operation | (\with) << 16 | (\from) << 8 | (\to)
.endm

# These take the number of one of the CPU's registers.
.equ LV_S, 0xc8000000
.equ SV_S, 0xe8000000
.macro vfpu_memory operation, single, offset, base
    .word \operation | \base << 21 | ((\single) & 31) << 16 | (\offset) | (\single) >> 5
.endm
.macro vfpu_take single, source
    .word 0x48e00000 | \source << 16 | \single
.endm

# Makes four samples a layer's row. They are not aligned, and `ulv.q` is not safe on a PSP-1000.
.macro unpack address, layer
    lwr $8, 0(\address)
    lwl $8, 3(\address)
    vfpu_take BYTES, 8
    vfpu VUC2I, WHOLES, BYTES
    vfpu VI2F, LAYERS+ROW+\layer, WHOLES, 23
.endm

# $4: the first layer's samples. $5: a `Recipe`. $6, $7: the start and the end of the words to fill.
.section .text.temblor_mix_light, "ax"
.global temblor_mix_light
.type temblor_mix_light, @function
.balign 4
temblor_mix_light:
    .irp lane, 0, 1, 2, 3
    vfpu_memory LV_S, WEIGHTS+\lane*ROW, 4*\lane, 5
    .endr
    vfpu VMZERO, LAYERS, 0
    lw $10, 16($5)
    lw $11, 20($5)
    addiu $12, $11, -1
    addiu $13, $11, -2

1:  unpack $4, 0
    beqz $11, 2f
     addu $9, $4, $10
    unpack $9, 1
    beqz $12, 2f
     addu $9, $9, $10
    unpack $9, 2
    beqz $13, 2f
     addu $9, $9, $10
    unpack $9, 3

2:  vfpu VTFM4, SUMS, LAYERS, WEIGHTS
    vfpu VF2IZ, WHOLES, SUMS, 23
    vfpu VI2UC, BYTES, WHOLES
    vfpu_memory SV_S, BYTES, 0, 6
    addiu $6, $6, 4
    bne $6, $7, 1b
     addiu $4, $4, 4
    jr $31
     nop
.size temblor_mix_light, . - temblor_mix_light

.set pop
