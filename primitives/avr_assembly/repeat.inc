/* For assembly: `repeat count, register, body` is the macro `body`, count times over. A small build
 * makes a loop of it, which counts in the register (r16 or above) and keeps the carry. */
.macro repeat count, register, body
#ifdef SB_SMALL
    ldi \register, \count
9:  \body
    dec \register
    brne 9b
#else
    .rept \count
        \body
    .endr
#endif
.endm
