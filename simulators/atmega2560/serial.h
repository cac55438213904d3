/* UART0 as a wire without delay, joined to standard input and output. */
#ifndef SB_SERIAL_H
#define SB_SERIAL_H

#include <sim_avr.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *output;
    int received;        /* the byte that waits in UDR0, or EOF */
    bool polled;         /* the status was read, and no byte has moved since */
    uint64_t last_input; /* the cycle at which the firmware last took a byte */
} sb_serial;

/* The run ends, with status 0, when the firmware waits for input that has ended. */
void sb_serial_attach(sb_serial *serial, avr_t *avr);

#endif
