/* For assembly: what functions share, and the names of the registers for IN and OUT. */
#define __SFR_OFFSET 0
#include <avr/io.h>

/* Starts a function, in a section of its own so that the linker can drop it. */
.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

/* Gives a function its size, by which a profile knows its code. */
.macro end_function name
    .size \name, . - \name
.endm

.macro push_each registers:vararg
    .irp register, \registers
        push \register
    .endr
.endm

.macro pop_each registers:vararg
    .irp register, \registers
        pop \register
    .endr
.endm

/* All that C expects a function to keep. C also expects r1 to be zero on return. */
.macro save_registers
    push_each 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
.endm

.macro restore_registers
    pop_each 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
.endm

/* Ends a loop that is too long for a conditional branch. */
.macro count_down counter, start
    dec \counter
    breq .Lcounted\@
    rjmp \start
.Lcounted\@:
.endm
