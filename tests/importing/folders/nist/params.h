#define HALF 16
#ifndef NONCE_FIRST
#define NONCE_FIRST 0
#endif
