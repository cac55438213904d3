/* PQClean's macros for what compilers differ in. */
#ifndef SB_COMPAT_H
#define SB_COMPAT_H

#define PQCLEAN_VLA(type, name, count) type name[count]
#define PQCLEAN_PREVENT_BRANCH_HACK(value) __asm__("" : "+r"(value));

#endif
