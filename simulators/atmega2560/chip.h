/* libsimavr's ATmega2560, made safe against a firmware that misbehaves. */
#ifndef SB_CHIP_H
#define SB_CHIP_H

#include <sim_avr.h>

#include "image.h"

/* A chip at power-on. RAM beyond the real 8 KiB costs no wait states. */
avr_t *sb_chip_make(const sb_image *image, uint32_t ram_bytes);

/* Takes libsimavr's model off a register. Registering a handler would only add to it. */
void sb_chip_detach(avr_t *avr, avr_io_addr_t address);

#endif
