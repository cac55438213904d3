#include "counter.h"

#include "eeprom.h"

/* The fine ring knows its lap modulo 256, and the coarse one counts halves of that. The coarse ring
 * may thus lag by one step, and a carry need not be atomic. */
#define LAPS_PER_CARRY 128
#define LAST_COARSE_LAP 255

#define ERASED 0xff
#define BLOCK_OFFSET 1

_Static_assert(SB_COUNTER_COARSE_CELLS % 2 == 0, "the position gives the parity of the carries");

static bool owes_carry(const sb_counter *counter) {
    return counter->fine.lap / LAPS_PER_CARRY != counter->coarse.position % 2;
}

static uint32_t stored_blocks(const sb_counter *counter) {
    const sb_ring *coarse = &counter->coarse;
    uint32_t carries = (uint32_t)coarse->lap * SB_COUNTER_COARSE_CELLS + coarse->position;
    carries += owes_carry(counter);
    const uint32_t laps = carries * LAPS_PER_CARRY + counter->fine.lap % LAPS_PER_CARRY;
    return laps * SB_COUNTER_FINE_CELLS + counter->fine.position;
}

static int read_rings(sb_counter *counter, uint16_t address) {
    const sb_ring *fine = &counter->fine;
    if (!sb_ring_open(&counter->fine, address, SB_COUNTER_FINE_CELLS) ||
        !sb_ring_open(&counter->coarse, address + SB_COUNTER_FINE_CELLS, SB_COUNTER_COARSE_CELLS)) {
        return SB_COUNTER_DAMAGED;
    }
    /* A carry is made before the fine ring takes another step. */
    if (owes_carry(counter) && (fine->lap % LAPS_PER_CARRY != 0 || fine->position != 0)) {
        return SB_COUNTER_DAMAGED;
    }
    return counter->coarse.lap == LAST_COARSE_LAP ? SB_COUNTER_SPENT : SB_COUNTER_OK;
}

/* The version is the first byte that a counter writes. While all the others are erased, it may be
 * a torn one, and is written anew. */
static int bind_version(uint16_t address) {
    if (sb_eeprom_read(address) == SB_COUNTER_LAYOUT_VERSION) {
        return SB_COUNTER_OK;
    }
    for (uint8_t offset = 1; offset < SB_COUNTER_BYTES; offset++) {
        if (sb_eeprom_read(address + offset) != ERASED) {
            return SB_COUNTER_VERSION;
        }
    }
    return sb_eeprom_store(address, SB_COUNTER_LAYOUT_VERSION) ? SB_COUNTER_OK : SB_COUNTER_DAMAGED;
}

/* The rings count blocks, so a smaller block would give old indices again. Until the first is
 * stored nothing depends on the size, and a torn one is simply written anew. */
static int bind_block(uint16_t address, uint16_t block, bool unused) {
    for (uint8_t i = 0; i < 2; i++) {
        const uint8_t byte = (uint8_t)(block >> 8 * i);
        if (sb_eeprom_read(address + i) == byte) {
            continue;
        }
        if (!unused) {
            return SB_COUNTER_BLOCK;
        }
        if (!sb_eeprom_store(address + i, byte)) {
            return SB_COUNTER_DAMAGED;
        }
    }
    return SB_COUNTER_OK;
}

int sb_counter_open(sb_counter *counter, uint16_t address, uint16_t block) {
    counter->left = 0;
    counter->block = 0;
    if (block == 0 || block > SB_COUNTER_LARGEST_BLOCK) {
        return SB_COUNTER_BLOCK;
    }
    int status = bind_version(address);
    if (status == SB_COUNTER_OK) {
        status = read_rings(counter, address + SB_COUNTER_HEADER_BYTES);
    }
    if (status != SB_COUNTER_OK) {
        return status;
    }
    const uint32_t blocks = stored_blocks(counter);
    status = bind_block(address + BLOCK_OFFSET, block, blocks == 0);
    if (status == SB_COUNTER_OK) {
        counter->next = blocks * block;
        counter->block = block;
    }
    return status;
}

/* Not in line, so that a reservation within a block saves no registers. */
__attribute__((noinline)) static int store_block(sb_counter *counter, uint32_t *index) {
    if (counter->block == 0) {
        return SB_COUNTER_BLOCK;
    }
    if (counter->coarse.lap == LAST_COARSE_LAP) {
        return SB_COUNTER_SPENT;
    }
    if ((owes_carry(counter) && !sb_ring_step(&counter->coarse)) || !sb_ring_step(&counter->fine)) {
        return SB_COUNTER_DAMAGED;
    }
    counter->left = counter->block - 1;
    *index = counter->next++;
    return SB_COUNTER_OK;
}

int sb_counter_reserve(sb_counter *counter, uint32_t *index) {
    if (counter->left == 0) {
        return store_block(counter, index);
    }
    counter->left--;
    *index = counter->next++;
    return SB_COUNTER_OK;
}
