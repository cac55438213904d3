/* Walks hash chains backwards with log2(LENGTH) stored values each, by binary pebbling at speed 2.
 *
 * The c values that a chain has left form one segment of 2^j values for each bit j of c, the
 * longest first. Pebble j starts at its segment's first value. When fewer than 2^(j-1) values are
 * left after that segment, it takes two steps for each that is revealed, and leaves a copy in
 * pebble z when it is 2^(z+1) from the segment's end. So when a segment's turn comes, its last
 * value is one step from pebble 0, and the pebbles are at the starts of the segments that it splits
 * into.
 *
 * Which pebbles move depends on the messages only. */
#include "horse.h"

#if SB_CAPACITY == 1

int horse_reveal(const sb_signer *signer, value values[SB_PARAM_u],
                 const uint32_t chains[SB_PARAM_u]) {
    horse_starts(values, signer->secret_key, chains, SB_PARAM_u);
    return SB_OK;
}

#else

/* No two neighbouring pebbles move at once, and each chain may need a step for its result. */
#define MOST_STEPS (SB_PARAM_u * (LEVELS / 2 + 1))

/* The steps of all the chains, gathered so that they can be hashed side by side. */
typedef struct {
    link links[MOST_STEPS];
    value *results[MOST_STEPS];
    size_t count;
} steps;

static uint32_t values_left(const signer_chain *chain) {
    return LENGTH - sb_load_le32(chain->revealed);
}

static int lowest_bit(uint32_t bits) {
    return __builtin_ctzl(bits);
}

static void add_step(steps *work, value *result, const value *x, uint32_t chain,
                     uint32_t position) {
    set_link(&work->links[work->count], x, chain, position);
    work->results[work->count++] = result;
}

static void add_moving_pebbles(steps *work, signer_chain *chain, uint32_t number) {
    uint32_t left = values_left(chain);
    uint32_t waiting_segments = left & (left - 1);
    for (uint32_t moving = waiting_segments & ~(left << 1); moving != 0; moving &= moving - 1) {
        int j = lowest_bit(moving);
        uint32_t after = left & (((uint32_t)1 << j) - 1);
        add_step(work, &chain->pebbles[j], &chain->pebbles[j], number, left - 3 * after - 2);
    }
}

static void add_result(steps *work, value *result, const signer_chain *chain, uint32_t number) {
    uint32_t left = values_left(chain);
    if (left % 2 == 1) {
        *result = chain->pebbles[0];
    } else {
        add_step(work, result, &chain->pebbles[0], number, left - 2);
    }
}

/* Takes every step, and a second one from each of the first `twice` links. */
static void take_steps(steps *work, const uint8_t identity[IDENTITY_BYTES], size_t twice) {
    value next[MOST_STEPS];
    horse_f(next, identity, work->links, work->count);
    for (size_t i = 0; i < twice; i++) {
        work->links[i].x = next[i];
        sb_store_le32(work->links[i].position, sb_load_le32(work->links[i].position) + 1);
    }
    horse_f(next, identity, work->links, twice);
    for (size_t i = 0; i < work->count; i++) {
        *work->results[i] = next[i];
    }
}

static void finish_chain(signer_chain *chain) {
    uint32_t left = values_left(chain);
    uint32_t waiting_segments = left & (left - 1);
    if (waiting_segments != 0) {
        chain->pebbles[lowest_bit(left)] = chain->pebbles[lowest_bit(waiting_segments)];
    }
    sb_store_le32(chain->revealed, sb_load_le32(chain->revealed) + 1);
}

/* Lists the places where a chain is named for the first time, and returns how many there are. */
static size_t first_places(uint8_t places[SB_PARAM_u], const uint32_t chains[SB_PARAM_u]) {
    uint8_t seen[SB_PARAM_t / 8] = {0};
    size_t count = 0;
    for (uint8_t i = 0; i < SB_PARAM_u; i++) {
        uint8_t bit = (uint8_t)(1 << chains[i] % 8);
        if ((seen[chains[i] / 8] & bit) == 0) {
            seen[chains[i] / 8] |= bit;
            places[count++] = i;
        }
    }
    return count;
}

static void copy_repeats(value values[SB_PARAM_u], const uint32_t chains[SB_PARAM_u]) {
    for (size_t i = 0; i < SB_PARAM_u; i++) {
        size_t first = 0;
        while (chains[first] != chains[i]) {
            first++;
        }
        values[i] = values[first];
    }
}

int horse_reveal(const sb_signer *signer, value values[SB_PARAM_u],
                 const uint32_t chains[SB_PARAM_u]) {
    signer_chain *all = ((signer_state *)signer->state)->chains;
    uint8_t places[SB_PARAM_u];
    size_t distinct = first_places(places, chains);
    steps work;
    work.count = 0;
    for (size_t i = 0; i < distinct; i++) {
        uint32_t number = chains[places[i]];
        sb_declassify(all[number].revealed, sizeof all[number].revealed);
        if (sb_load_le32(all[number].revealed) >= LENGTH) {
            return SB_ERROR_KEY;
        }
        add_moving_pebbles(&work, &all[number], number);
    }
    size_t moving = work.count;
    for (size_t i = 0; i < distinct; i++) {
        uint32_t number = chains[places[i]];
        add_result(&work, &values[places[i]], &all[number], number);
    }
    take_steps(&work, signer->cache, moving);
    for (size_t i = 0; i < distinct; i++) {
        finish_chain(&all[chains[places[i]]]);
    }
    if (distinct < SB_PARAM_u) {
        copy_repeats(values, chains);
    }
    return SB_OK;
}

#endif
