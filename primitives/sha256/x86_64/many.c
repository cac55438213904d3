/* Two inputs at once with SHA-NI: a round must wait for the one before, so one input alone leaves
 * the unit half idle. Without it, eight at once with AVX2. */
#include "avx2.h"
#include "primitives/cpu/cpu.h"
#include "primitives/sha256/serial.h"
#include "sha_ni.h"

#define LANES 2

SHA INLINE void compress_lanes(working states[LANES], const sb_sha256_column columns[2],
                               size_t first) {
    working now[LANES];
    __m128i w[LANES][4];
    UNROLL
    for (unsigned lane = 0; lane < LANES; lane++) {
        now[lane] = states[lane];
        UNROLL
        for (unsigned i = 0; i < 4; i++) {
            w[lane][i] = load_words(column_of(&columns[i / 2], first + lane) + i % 2 * 16);
        }
    }
    UNROLL
    for (unsigned group = 0; group < 16; group++) {
        UNROLL
        for (unsigned lane = 0; lane < LANES; lane++) {
            four_rounds(&now[lane], w[lane], group);
        }
    }
    UNROLL
    for (unsigned lane = 0; lane < LANES; lane++) {
        states[lane].abef = _mm_add_epi32(states[lane].abef, now[lane].abef);
        states[lane].cdgh = _mm_add_epi32(states[lane].cdgh, now[lane].cdgh);
    }
}

/* Returns how many inputs it hashed. */
SHA static size_t many_lanes(uint8_t *digests, const uint32_t start[8],
                             const sb_sha256_column *columns, size_t blocks, size_t count) {
    const working initial = load_state(start);
    size_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        working states[LANES] = {initial, initial};
        for (size_t block = 0; block < blocks; block++) {
            compress_lanes(states, columns + 2 * block, done);
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            store_digest(digests + (done + lane) * SB_SHA256_BYTES, states[lane]);
        }
    }
    return done;
}

AVX2 INLINE void compress_wide(wide_word state[8], const sb_sha256_column columns[2],
                               size_t first) {
    wide_word v[8];
    wide_word w[16];
    for (unsigned half = 0; half < 2; half++) {
        const uint8_t *in[WIDE_LANES];
        for (unsigned lane = 0; lane < WIDE_LANES; lane++) {
            in[lane] = column_of(&columns[half], first + lane);
        }
        wide_load(w + 8 * half, in);
    }
    memcpy(v, state, sizeof v);
    wide_early_rounds(v, w, 0, 16);
    wide_late_rounds(v, w);
    for (unsigned i = 0; i < 8; i++) {
        state[i] += v[i];
    }
}

/* Returns how many inputs it hashed. */
AVX2 static size_t many_wide(uint8_t *digests, const uint32_t start[8],
                             const sb_sha256_column *columns, size_t blocks, size_t count) {
    size_t done = 0;
    for (; done + WIDE_LANES <= count; done += WIDE_LANES) {
        wide_word state[8];
        uint8_t *out[WIDE_LANES];
        for (unsigned i = 0; i < 8; i++) {
            state[i] = wide_broadcast(start[i]);
        }
        for (size_t block = 0; block < blocks; block++) {
            compress_wide(state, columns + 2 * block, done);
        }
        for (unsigned lane = 0; lane < WIDE_LANES; lane++) {
            out[lane] = digests + (done + lane) * SB_SHA256_BYTES;
        }
        wide_store(out, state);
    }
    return done;
}

void sb_sha256_many(uint8_t *digests, const uint32_t start[8], const sb_sha256_column *columns,
                    size_t blocks, size_t count) {
    size_t done = 0;
    if (sb_cpu_has(SB_CPU_SHA)) {
        done = many_lanes(digests, start, columns, blocks, count);
    } else if (sb_cpu_has(SB_CPU_AVX2)) {
        done = many_wide(digests, start, columns, blocks, count);
    }
    for (; done < count; done++) {
        sha256_one_of_many(digests, start, columns, blocks, done);
    }
}
