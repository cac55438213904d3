#include <a_header_that_is_not_installed.h>

int randombytes(unsigned char *x, unsigned long long xlen) {
    return -1;
}
