/* The EEPROM as the datasheet times it. libsimavr's own writes at once and never halts the CPU. */
#ifndef SB_EEPROM_H
#define SB_EEPROM_H

#include <sim_avr.h>

#define SB_EEPROM_BYTES 4096
#define SB_EEPROM_TAG "sigbench-eeprom 1\n"

/* What outlives a power cut. A file of it has this layout, in the host's byte order. */
typedef struct {
    char tag[20]; /* SB_EEPROM_TAG, then zeros */
    uint8_t content[SB_EEPROM_BYTES];
    uint32_t writes[SB_EEPROM_BYTES]; /* how often the programming of each cell has begun */
} sb_cells;

typedef struct {
    sb_cells *cells;
    avr_int_vector_t *ready;
    uint64_t enabled_until; /* EEMPE is set before this cycle */
    uint64_t busy_until;    /* EEPE is set before this cycle */
    uint16_t address;       /* of the cell that was last programmed */
    uint8_t torn;
} sb_eeprom;

/* The cells live in the file at `path`. If that is NULL, they start erased and are not kept. */
void sb_eeprom_attach(sb_eeprom *eeprom, avr_t *avr, const char *path);

/* Ends the run at the first instruction boundary from `cycle` on. A cell that is being programmed
 * then is left with the value `torn`. */
void sb_eeprom_cut_power(sb_eeprom *eeprom, avr_t *avr, uint64_t cycle, uint8_t torn);

#endif
