# The arguments are $a0, $a1 and $a2, and the result is $v0. An instruction that is indented by one
# more space is in a branch's delay slot, and runs whether or not the branch is taken.
#
# `lwr` then `lwl` load a word from any address, and `swr` then `swl` store one. Alone, `swr` stores
# the bytes from its address up to the next multiple of four.

    .set push
    .set noreorder

    .section .text.memory, "ax", @progbits
    .align 2

# memmove(to, from, len): forwards unless `to` is inside the source.
    .global memmove
    .type memmove, @function
memmove:
    subu  $t0, $a0, $a1
    sltu  $t0, $t0, $a2
    beqz  $t0, .Lcopy
     move $v0, $a0
    addu  $a1, $a1, $a2
    addu  $a3, $a0, $a2
    andi  $t0, $a2, 3
    beq   $t0, $a2, .Lback_bytes
     addu $t1, $a0, $t0
.Lback_words:
    lwr   $t2, -4($a1)
    lwl   $t2, -1($a1)
    addiu $a3, $a3, -4
    addiu $a1, $a1, -4
    swr   $t2, 0($a3)
    bne   $a3, $t1, .Lback_words
     swl  $t2, 3($a3)
.Lback_bytes:
    beq   $a3, $a0, .Lreturn
     nop
    lbu   $t2, -1($a1)
    addiu $a3, $a3, -1
    addiu $a1, $a1, -1
    b     .Lback_bytes
     sb   $t2, 0($a3)
    .size memmove, . - memmove

# memcpy(to, from, len). Each load comes before the store that could overlap it, for memmove's sake.
    .global memcpy
    .type memcpy, @function
memcpy:
    move  $v0, $a0
.Lcopy:
    sltiu $t0, $a2, 4
    bnez  $t0, .Lcopy_bytes
     addu $a3, $a0, $a2                # The end of the destination.
    andi  $t0, $a0, 3
    beqz  $t0, .Lcopy_aligned
     andi $t1, $a1, 3
.Lcopy_head:
    lbu   $t2, 0($a1)
    addiu $a0, $a0, 1
    addiu $a1, $a1, 1
    andi  $t0, $a0, 3
    bnez  $t0, .Lcopy_head
     sb   $t2, -1($a0)
    subu  $a2, $a3, $a0
    andi  $t1, $a1, 3
.Lcopy_aligned:
    andi  $t0, $a2, 31
    beq   $t0, $a2, .Lcopy_rest
     subu $t8, $a3, $t0                # The end of the 32-byte blocks.
    bnez  $t1, .Lcopy_askew
     nop
.Lcopy_blocks:
    lw    $t0, 0($a1)
    lw    $t1, 4($a1)
    lw    $t2, 8($a1)
    lw    $t3, 12($a1)
    lw    $t4, 16($a1)
    lw    $t5, 20($a1)
    lw    $t6, 24($a1)
    lw    $t7, 28($a1)
    addiu $a0, $a0, 32
    sw    $t0, -32($a0)
    sw    $t1, -28($a0)
    sw    $t2, -24($a0)
    sw    $t3, -20($a0)
    sw    $t4, -16($a0)
    sw    $t5, -12($a0)
    sw    $t6, -8($a0)
    sw    $t7, -4($a0)
    bne   $a0, $t8, .Lcopy_blocks
     addiu $a1, $a1, 32
.Lcopy_rest:
    andi  $t0, $a2, 3
    subu  $t8, $a3, $t0                # The end of the words.
    beq   $a0, $t8, .Lcopy_bytes
     nop
.Lcopy_words:
    lwr   $t0, 0($a1)
    lwl   $t0, 3($a1)
    addiu $a0, $a0, 4
    addiu $a1, $a1, 4
    bne   $a0, $t8, .Lcopy_words
     sw   $t0, -4($a0)
.Lcopy_bytes:
    beq   $a0, $a3, .Lreturn
     nop
.Lcopy_byte:
    lbu   $t0, 0($a1)
    addiu $a0, $a0, 1
    addiu $a1, $a1, 1
    bne   $a0, $a3, .Lcopy_byte
     sb   $t0, -1($a0)
.Lreturn:
    jr    $ra
     nop
.Lcopy_askew:
    lwr   $t0, 0($a1)
    lwl   $t0, 3($a1)
    lwr   $t1, 4($a1)
    lwl   $t1, 7($a1)
    lwr   $t2, 8($a1)
    lwl   $t2, 11($a1)
    lwr   $t3, 12($a1)
    lwl   $t3, 15($a1)
    addiu $a0, $a0, 16
    sw    $t0, -16($a0)
    sw    $t1, -12($a0)
    sw    $t2, -8($a0)
    sw    $t3, -4($a0)
    bne   $a0, $t8, .Lcopy_askew
     addiu $a1, $a1, 16
    b     .Lcopy_rest
     nop
    .size memcpy, . - memcpy

# memset(to, byte, len)
    .global memset
    .type memset, @function
memset:
    move  $v0, $a0
    sltiu $t0, $a2, 4
    bnez  $t0, .Lset_bytes
     addu $a3, $a0, $a2
    andi  $a1, $a1, 255
    sll   $t0, $a1, 8
    or    $a1, $a1, $t0
    sll   $t0, $a1, 16
    or    $a1, $a1, $t0
    swr   $a1, 0($a0)                  # The ragged start and end.
    swl   $a1, -1($a3)
    addiu $t0, $zero, -4
    addiu $a0, $a0, 3
    and   $a0, $a0, $t0
    and   $a3, $a3, $t0
    subu  $a2, $a3, $a0
    andi  $t0, $a2, 31
    beq   $t0, $a2, .Lset_rest
     subu $t8, $a3, $t0
.Lset_blocks:
    addiu $a0, $a0, 32
    sw    $a1, -32($a0)
    sw    $a1, -28($a0)
    sw    $a1, -24($a0)
    sw    $a1, -20($a0)
    sw    $a1, -16($a0)
    sw    $a1, -12($a0)
    sw    $a1, -8($a0)
    bne   $a0, $t8, .Lset_blocks
     sw   $a1, -4($a0)
.Lset_rest:
    beq   $a0, $a3, .Lreturn
     nop
.Lset_words:
    addiu $a0, $a0, 4
    bne   $a0, $a3, .Lset_words
     sw   $a1, -4($a0)
    jr    $ra
     nop
.Lset_bytes:
    beq   $a0, $a3, .Lreturn
     addiu $a0, $a0, 1
    b     .Lset_bytes
     sb   $a1, -1($a0)
    .size memset, . - memset

# memcmp(left, right, len): skips equal words, and then looks for the byte that differs.
    .global memcmp
    .global bcmp
    .type memcmp, @function
memcmp:
bcmp:
    addu  $a3, $a0, $a2
    andi  $t0, $a2, 3
    beq   $t0, $a2, .Lcompare_bytes
     subu $t8, $a3, $t0
.Lcompare_words:
    lwr   $t0, 0($a0)
    lwl   $t0, 3($a0)
    lwr   $t1, 0($a1)
    lwl   $t1, 3($a1)
    bne   $t0, $t1, .Lcompare_bytes
     nop
    addiu $a0, $a0, 4
    bne   $a0, $t8, .Lcompare_words
     addiu $a1, $a1, 4
.Lcompare_bytes:
    beq   $a0, $a3, .Lreturn
     move $v0, $zero
    lbu   $t0, 0($a0)
    lbu   $t1, 0($a1)
    addiu $a0, $a0, 1
    beq   $t0, $t1, .Lcompare_bytes
     addiu $a1, $a1, 1
    jr    $ra
     subu $v0, $t0, $t1
    .size memcmp, . - memcmp

    .set pop
