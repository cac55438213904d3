/* Assembler macros for functions that use every register. */
/* clang-format off */
.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
\name:
    .irp number, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
    push r\number
    .endr
.endm

.macro return
    .irp number, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
    pop r\number
    .endr
    clr r1
    ret
.endm

/* Ends a loop that is too long for a conditional branch. */
.macro repeat counter, start
    dec \counter
    breq .Ldone\@
    rjmp \start
.Ldone\@:
.endm
