/* The board's USB port: a pseudo-terminal. */
#ifndef SB_PORT_H
#define SB_PORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int near;     /* our end */
    int far;      /* the host's end, held open so that ours never hangs up */
    int openings; /* readable once the host's end has been opened */
} sb_port;

/* Returns the path of the host's end. */
const char *sb_port_make(sb_port *port);

/* Waits for bytes or an opening; -1 is for ever. Exits once standard input has ended. */
void sb_port_wait(const sb_port *port, int milliseconds);

/* Whether the host has opened its end since the last call. A pseudo-terminal has no DTR line, so
 * this stands for the pulse that resets an Arduino. */
bool sb_port_was_opened(const sb_port *port);

/* Whether the host has set its end to this speed, give or take what a UART forgives. */
bool sb_port_has_speed(const sb_port *port, uint32_t baud);

/* Does not wait. */
size_t sb_port_read(const sb_port *port, uint8_t *out, size_t room);

/* What the host leaves no room for is lost in the end, as on a wire. */
void sb_port_write(const sb_port *port, const uint8_t *data, size_t bytes);

#endif
