/* For SUPERCOP's assembly: keeps a symbol out of the dynamic table. */
#ifndef ASM_HIDDEN
#define ASM_HIDDEN .hidden
#endif
