/* Fuzzes the counter's EEPROM. An input is a number of reservations, then the counter's bytes.
 * Whatever they are, the counter either gives no index and writes nothing, or gives rising indices
 * across restarts. */
#include "primitives/counter/counter.h"
#include "entry.h"
#include "primitives/counter/eeprom.h"

#define RESTARTS 3

static uint8_t cells[SB_COUNTER_BYTES];

uint8_t sb_eeprom_read(uint16_t address) {
    return cells[address];
}

void sb_eeprom_write(uint16_t address, uint8_t byte) {
    cells[address] = byte;
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments) {
    (void)argument_count, (void)arguments;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t bytes) {
    if (bytes != 1 + sizeof cells) {
        return 0;
    }
    memcpy(cells, input + 1, sizeof cells);
    const uint16_t block = (uint16_t)(cells[1] | cells[2] << 8);
    int64_t last = -1;
    for (unsigned restart = 0; restart < RESTARTS; restart++) {
        sb_counter counter;
        uint32_t index;
        const int status = sb_counter_open(&counter, 0, block);
        if (status != SB_COUNTER_OK) {
            require(sb_counter_reserve(&counter, &index) != SB_COUNTER_OK,
                    "a counter that did not open gave an index");
            require(restart > 0 ? status == SB_COUNTER_SPENT
                                : memcmp(cells, input + 1, sizeof cells) == 0,
                    "a counter damaged itself, or wrote though it did not open");
            break;
        }
        for (unsigned i = 0; i < input[0] && sb_counter_reserve(&counter, &index) == 0; i++) {
            require(index > last, "an index was given twice");
            last = index;
        }
    }
    return 0;
}
