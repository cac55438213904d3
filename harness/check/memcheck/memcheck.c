/* Tells Valgrind's Memcheck that every secret is undefined, so that it reports each branch and
 * each address that depends on one. What a load derives from the key stays secret in the cache.
 *
 * SB_PUBLIC_SECRET_KEY, SB_PUBLIC_SECRET_TABLE and SB_PUBLIC_STATE list the manifest's ranges. */
#include <valgrind/memcheck.h>

#include "check/questions.h"
#include "check/wrap.h"
#include "primitives/cpu/cpu.h"

SB_WRAPS(sb_load_signer);
SB_WRAPS(sb_sign);
SB_WRAPS(sb_sign_stream);
SB_WRAPS(sb_update_key);
SB_WRAPS(sb_sink_write);
SB_WRAPS(sb_random_bytes);
#pragma weak __real_sb_load_signer

typedef struct {
    size_t from;
    size_t to; /* 0 ends a list */
} range;

/* The harness sends secrets about, so reports are on only inside the plugin. */
__attribute__((constructor(102))) static void start_quietly(void) {
    VALGRIND_DISABLE_ERROR_REPORTING;
#if SB_X86_64
    /* Valgrind runs ADX, but leaves it out of the CPU that it shows. */
    if (getenv("SIGBENCH_FORCE_ADX") && sb_cpu_has(SB_CPU_AVX2)) {
        sb_cpu_features |= SB_CPU_ADX;
    }
#endif
}

void sb_declassify(const void *data, size_t bytes) {
    (void)VALGRIND_MAKE_MEM_DEFINED(data, bytes);
}

static void classify(const uint8_t *data, size_t bytes, const range *public) {
    (void)VALGRIND_MAKE_MEM_UNDEFINED(data, bytes);
    for (; public->to > 0; public++) {
        sb_declassify(data + public->from, public->to - public->from);
    }
}

static void enter(const sb_signer *signer) {
    classify(signer->secret_key, SB_SECRET_KEY_BYTES, (range[]){SB_PUBLIC_SECRET_KEY{0, 0}});
    classify((const uint8_t *)signer->secret_table, SB_SECRET_TABLE_BYTES,
             (range[]){SB_PUBLIC_SECRET_TABLE{0, 0}});
    if (signer->state) {
        classify(signer->state, SB_STATE_BYTES, (range[]){SB_PUBLIC_STATE{0, 0}});
    }
    VALGRIND_ENABLE_ERROR_REPORTING;
}

static int leave(int status) {
    VALGRIND_DISABLE_ERROR_REPORTING;
    return status;
}

void __wrap_sb_random_bytes(sb_random *random, uint8_t *out, size_t bytes) {
    __real_sb_random_bytes(random, out, bytes);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, bytes);
}

int __wrap_sb_load_signer(const sb_signer *signer) {
#if SB_X86_64
    const uint32_t kernels = sb_cpu_features;
    sb_frame_send(SB_REPLY_KERNELS, &kernels, sizeof kernels);
#endif
    enter(signer);
    return leave(__real_sb_load_signer ? __real_sb_load_signer(signer) : SB_OK);
}

#if SB_UPDATES_KEY
int __wrap_sb_update_key(const sb_signer *signer) {
    enter(signer);
    return leave(__real_sb_update_key(signer));
}
#endif

#if SB_STREAMS

void __wrap_sb_sink_write(sb_sink *sink, const uint8_t *data, size_t bytes) {
    VALGRIND_DISABLE_ERROR_REPORTING;
    __real_sb_sink_write(sink, data, bytes);
    VALGRIND_ENABLE_ERROR_REPORTING;
}

int __wrap_sb_sign_stream(const sb_signer *signer, sb_sink *sink, const uint8_t *message,
                          size_t message_bytes) {
    enter(signer);
    return leave(__real_sb_sign_stream(signer, sink, message, message_bytes));
}

#else

int __wrap_sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
                   const uint8_t *message, size_t message_bytes) {
    enter(signer);
    return leave(__real_sb_sign(signer, signature, signature_bytes, message, message_bytes));
}

#endif
