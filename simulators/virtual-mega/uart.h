/* UART0 as a wire limits it: each byte takes its ten bits' time, a receiver that falls behind loses
 * bytes, and at a wrong speed none gets through. Only polling is modelled. */
#ifndef SB_UART_H
#define SB_UART_H

#include <sim_avr.h>

#include "port.h"

#define SB_QUEUE_BYTES 4096

typedef struct {
    uint8_t bytes[SB_QUEUE_BYTES];
    size_t first;
    size_t end;
} sb_queue;

typedef struct {
    const sb_port *port;
    sb_queue incoming; /* what has arrived, and then what is still on the wire */
    sb_queue outgoing;
    size_t arrived;
    uint64_t next_arrival; /* a cycle, as is the next */
    uint64_t sent_until;
    bool polled;  /* the status was read, and nothing has happened since */
    bool starved; /* the program has polled in vain, and nothing is on the wire */
} sb_uart;

/* Also resets it. */
void sb_uart_attach(sb_uart *uart, avr_t *avr, const sb_port *port);

/* Gives the port what the chip has sent. */
void sb_uart_flush(sb_uart *uart, const avr_t *avr);

/* Puts what the port has on the wire of a starved chip, and says whether it had anything. */
bool sb_uart_fill(sb_uart *uart, const avr_t *avr);

#endif
