/* The counter on the host, over an array, where its whole life takes seconds. */
#include <assert.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "primitives/counter/counter.h"
#include "primitives/counter/eeprom.h"

#define NO_CUT (-1)
#define NO_CELL (-1)
#define TORN_STORES 16500 /* past the coarse ring's first lap */

static uint8_t cells[SB_COUNTER_BYTES];
static uint32_t writes[SB_COUNTER_BYTES];
static int writes_before_cut = NO_CUT;
static int worn_cell = NO_CELL;
static uint8_t torn;
static jmp_buf power_cut;

uint8_t sb_eeprom_read(uint16_t address) {
    return cells[address];
}

void sb_eeprom_write(uint16_t address, uint8_t byte) {
    writes[address]++;
    if (writes_before_cut != NO_CUT && writes_before_cut-- == 0) {
        cells[address] = torn;
        longjmp(power_cut, 1);
    }
    if (address != worn_cell) {
        cells[address] = byte;
    }
}

static void erase(void) {
    memset(cells, 0xff, sizeof cells);
    memset(writes, 0, sizeof writes);
}

static sb_counter reboot(uint16_t block) {
    sb_counter counter;
    assert(sb_counter_open(&counter, 0, block) == SB_COUNTER_OK);
    return counter;
}

static uint32_t reserve(sb_counter *counter) {
    uint32_t index;
    assert(sb_counter_reserve(counter, &index) == SB_COUNTER_OK);
    return index;
}

static bool is_cut(sb_counter counter, int write) {
    writes_before_cut = write;
    if (setjmp(power_cut) != 0) {
        return true;
    }
    reserve(&counter);
    writes_before_cut = NO_CUT;
    return false;
}

/* Returns whether the next store has that many writes. */
static bool tear(const sb_counter *counter, int write) {
    uint8_t before[sizeof cells];
    memcpy(before, cells, sizeof cells);
    bool cut = true;
    for (int value = 0; cut && value < 256; value++) {
        torn = (uint8_t)value;
        cut = is_cut(*counter, write);
        sb_counter recovered = reboot(1);
        const uint32_t index = reserve(&recovered);
        assert(index == counter->next || index == counter->next + 1);
        assert(reboot(1).next == index + 1);
        memcpy(cells, before, sizeof cells);
    }
    return cut;
}

static void tear_every_write(void) {
    erase();
    sb_counter counter = reboot(1);
    unsigned torn_writes = 0;
    for (uint32_t store = 0; store < TORN_STORES; store++) {
        for (int write = 0; tear(&counter, write); write++) {
            torn_writes++;
        }
        assert(reserve(&counter) == store);
    }
    printf("%u\n", torn_writes);
}

static void print_wear(void) {
    uint32_t busiest = 0;
    for (size_t cell = 0; cell < sizeof cells; cell++) {
        busiest = writes[cell] > busiest ? writes[cell] : busiest;
    }
    printf("%u\n", busiest);
}

/* With a reboot before each store, and the block that takes the indices highest. */
static void live_to_the_end(void) {
    erase();
    sb_counter counter, running = reboot(SB_COUNTER_LARGEST_BLOCK);
    uint32_t stores = 0, index;
    while (sb_counter_open(&counter, 0, SB_COUNTER_LARGEST_BLOCK) == SB_COUNTER_OK) {
        assert(reserve(&counter) == (uint64_t)stores * SB_COUNTER_LARGEST_BLOCK);
        running = counter;
        if (++stores == 1 << 17) {
            print_wear();
        }
    }
    assert(sb_counter_open(&counter, 0, SB_COUNTER_LARGEST_BLOCK) == SB_COUNTER_SPENT);
    assert(sb_counter_reserve(&counter, &index) != SB_COUNTER_OK);
    while (running.left > 0) {
        reserve(&running);
    }
    assert(sb_counter_reserve(&running, &index) == SB_COUNTER_SPENT);
    printf("%u\n", stores);
}

static void wear_out_a_cell(void) {
    erase();
    sb_counter counter = reboot(1);
    uint32_t index;
    worn_cell = SB_COUNTER_HEADER_BYTES + 1;
    assert(reserve(&counter) == 0);
    assert(sb_counter_reserve(&counter, &index) == SB_COUNTER_DAMAGED);
    worn_cell = NO_CELL;
    assert(reserve(&counter) == 1);
}

int main(void) {
    tear_every_write();
    live_to_the_end();
    wear_out_a_cell();
    return 0;
}
