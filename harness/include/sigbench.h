/* The sigbench plugin ABI, version 1. This header is the specification.
 *
 * A scheme defines three functions: sb_keygen, sb_sign and sb_verify. Everything under
 * "Optional" is defined only by the schemes that need it.
 *
 * Conventions
 *
 * - Arguments come in the order context, outputs, inputs. A length follows its buffer and counts
 *   bytes. Buffers do not overlap, and only caches are aligned.
 * - A function returns SB_OK or a negative SB_ERROR_*. After an error its outputs are ignored,
 *   and it must have left any state as it found it.
 * - Keys, state and signatures are byte strings with the same layout on every target.
 * - Randomness comes from the sb_random that is passed in and from nowhere else, so that any run
 *   can be replayed.
 * - A chip has no heap, and its int and size_t may have only 16 bits. It gets one image for each of
 *   key generation, signing and verifying, and the linker keeps only what that image calls.
 * - Code that a chip's compiler may not take goes under #if !SB_SIGNER_ONLY. The chip then still
 *   signs. Code that no chip needs goes under #if !SB_CHIP.
 * - Later releases may add functions and append members to these structures. Only the harness
 *   creates them.
 *
 * Macros from the manifest (scheme.toml), defined in every source file of the scheme
 *
 *   SB_<SIZE>_BYTES           each entry of [sizes]: SB_PUBLIC_KEY_BYTES, SB_STATE_BYTES, ...
 *   SB_CAPACITY               signatures that one key can make; 0 for a stateless scheme
 *   SB_SIGNERS, SB_ELEMENTS   the manifest's signers and elements
 *   SB_PARAM_<name>           each parameter and constant, as an integer or a string literal
 *   SB_PARAM_<name>_IS_<v>    1 for the value that a choice has, 0 for its other values
 *   SB_ROLE_<NAME>            a role's number, with _HOLDERS, _KEY_BYTES, _CACHE_BYTES,
 *                             _REQUEST_BYTES and _REPLY_BYTES
 *   SB_OPERATION_<NAME>       an extra operation's number
 *   SB_PART_<NAME>            a part's number
 *   SB_AGGREGATES, SB_BATCHES 1 if this implementation has those functions, else 0
 *   SB_SIGNER_ONLY            1 in a chip's signing image, else 0
 *
 * Macros of the platform
 *
 *   SB_CHIP                   1 on a microcontroller, 0 on a host
 *   SB_FLASH_IS_SEPARATE      1 where no pointer reaches flash, else 0
 */
#ifndef SIGBENCH_H
#define SIGBENCH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef SB_CHIP
#define SB_CHIP 0
#endif
#ifndef SB_FLASH_IS_SEPARATE
#define SB_FLASH_IS_SEPARATE 0
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SB_ABI_VERSION 1

#define SB_OK 0
#define SB_ERROR_INVALID (-1)   /* The signature, or a request to a role, is not valid. */
#define SB_ERROR_EXHAUSTED (-2) /* The key has made its last signature. */
#define SB_ERROR_KEY (-3)       /* The key or its state is malformed. */
#define SB_ERROR_MESSAGE (-4)   /* The scheme cannot take a message of this length. */
#define SB_ERROR_ROLE (-5)      /* A role did not answer, or its answer is malformed. */
#define SB_ERROR_INTERNAL (-6)  /* Anything else, such as the failure of a library. */

/* ---- Randomness ---------------------------------------------------------------------------- */

typedef struct sb_random sb_random;

/* Fills out[0..bytes) from a cryptographic stream. It cannot fail. The stream is the same on
 * every target and does not depend on how the reads are split. Its cost counts as the caller's. */
void sb_random_bytes(sb_random *random, uint8_t *out, size_t bytes);

/* ---- Read-only memory ---------------------------------------------------------------------- */

/* An sb_flash is the address of a byte in a chip's flash, or in a host's ordinary memory. Add to it
 * as to an integer. Where flash is separate, the platform's folder defines these.
 *
 *   static const uint8_t table[4096] SB_FLASH = {...};
 *   sb_flash_read(entry, SB_FLASH_ADDRESS(table) + 32 * i, 32);
 */
#if SB_FLASH_IS_SEPARATE
#include "sigbench_flash.h"
#else
typedef uintptr_t sb_flash;
#define SB_FLASH
#define SB_FLASH_ADDRESS(object) ((sb_flash)(&(object)))

static inline void sb_flash_read(void *out, sb_flash address, size_t bytes) {
    memcpy(out, (const void *)address, bytes);
}
#endif

/* A pointer to these bytes. They are copied to `room` only where flash is separate. */
static inline const uint8_t *sb_flash_view(uint8_t *room, sb_flash address, size_t bytes) {
#if SB_FLASH_IS_SEPARATE
    sb_flash_read(room, address, bytes);
    return room;
#else
    (void)room;
    (void)bytes;
    return (const uint8_t *)address;
#endif
}

/* Calls update(context, data, length) on all of these bytes, in as few pieces as it can:
 *
 *   SB_FLASH_ABSORB(sb_sha256_update, &hash, message, message_bytes);
 */
#define SB_FLASH_ABSORB(update, context, address, bytes)                                           \
    do {                                                                                           \
        uint8_t sb_room[128];                                                                      \
        sb_flash sb_next = (address);                                                              \
        for (uint32_t sb_left = (bytes); sb_left > 0;) {                                           \
            const int sb_is_cut = SB_FLASH_IS_SEPARATE && sb_left > sizeof sb_room;                \
            const size_t sb_piece = sb_is_cut ? sizeof sb_room : (size_t)sb_left;                  \
            update((context), sb_flash_view(sb_room, sb_next, sb_piece), sb_piece);                \
            sb_next += sb_piece;                                                                   \
            sb_left -= (uint32_t)sb_piece;                                                         \
        }                                                                                          \
    } while (0)

/* ---- Public values ------------------------------------------------------------------------- */

/* Declares that data[0..bytes), though computed from secrets, is public: a part of the signature,
 * or whether a candidate is rejected. The search for timing leaks (docs/reference/check.md) then
 * allows branches and addresses that depend on it. It costs nothing in any other build.
 *
 * The data is in RAM, is not an object defined as const, and holds no pointer. Call it only while
 * loading a key or signing, and after the value's last change. */
#ifdef SB_LEAK_CHECK
void sb_declassify(const void *data, size_t bytes);
#else
static inline void sb_declassify(const void *data, size_t bytes) {
    (void)data;
    (void)bytes;
}
#endif

/* ---- Keys, signer and verifier ------------------------------------------------------------- */

/* Where key generation writes. Every buffer starts as zeros; one of size 0 is left alone. */
typedef struct {
    uint8_t *public_key;      /* SB_PUBLIC_KEY_BYTES; the slices, if any, are made apart */
    uint8_t *secret_key;      /* SB_SECRET_KEY_BYTES: never changes; in a chip's RAM */
    uint8_t *secret_table;    /* SB_SECRET_TABLE_BYTES: never changes; in a chip's flash */
    uint8_t *state;           /* SB_STATE_BYTES: the signer's state at index 0 */
    uint8_t *verifier_state;  /* SB_VERIFIER_STATE_BYTES: the verifier's state at index 0 */
    uint8_t *const *role_key; /* by role: the keys of its holders, one after another */
} sb_keys;

typedef struct {
    const uint8_t *secret_key;
    sb_flash secret_table;
    uint8_t *state;
    void *cache; /* SB_SIGNER_CACHE_BYTES, aligned for any type; see sb_load_signer */
    sb_random *random;
#if !SB_CHIP
    const uint8_t *context; /* see "context strings" */
    size_t context_bytes;
#endif
} sb_signer;

typedef struct {
    const uint8_t *public_key;
    uint8_t *state; /* SB_VERIFIER_STATE_BYTES */
    void *cache;    /* SB_VERIFIER_CACHE_BYTES, aligned for any type; see sb_load_verifier */
    const uint8_t *prepared; /* SB_PREPARED_BYTES, as sb_prepare left them for this signature */
    sb_random *random;
    void *harness; /* not for plugins */
#if SB_FLASH_IS_SEPARATE
    sb_flash placed_key; /* see sb_public_key_flash */
#endif
#if !SB_CHIP
    const uint8_t *context; /* see "context strings" */
    size_t context_bytes;
#endif
} sb_verifier;

/* ---- Required ------------------------------------------------------------------------------ */

/* Makes a key. */
int sb_keygen(sb_random *random, const sb_keys *keys);

/* Signs a message.
 *
 * Out: signature        room for SB_SIGNATURE_BYTES
 *      signature_bytes  the length written
 * In:  message          never NULL, even when empty
 *
 * A stateful signer first returns SB_ERROR_EXHAUSTED if its index is SB_CAPACITY, and otherwise
 * advances signer->state by one index. The harness stores that state before the signature leaves.
 */
int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes);

/* Returns SB_OK if the signature is valid for the whole message, else SB_ERROR_INVALID. The
 * signature is untrusted and may have any length. A verifier that has state updates it when it
 * accepts, and only then. */
int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes);

/* ---- Optional: work done once for a key ---------------------------------------------------- */

/* Fill the cache, which starts as zeros, from the key alone: state is NULL here, so that nothing
 * can depend on an index or a message. They are timed as the operations "load-signer" and
 * "load-verifier", and the cache counts as RAM. Later calls may use the cache as scratch space,
 * but must not carry results from one signature to the next in it. */
int sb_load_signer(const sb_signer *signer);
int sb_load_verifier(const sb_verifier *verifier);

/* Release what a successful load took from a library or the heap. Host only. */
void sb_unload_signer(const sb_signer *signer);
void sb_unload_verifier(const sb_verifier *verifier);

/* ---- Optional: context strings (longest_context in the manifest) ----------------------------- */

/* A context string binds a signature to one use, as in FIPS 204. On the host, signing and verifying
 * take it from signer->context and verifier->context, which is never NULL and never longer than the
 * manifest allows. It may change after a key is loaded. Timings and chips use the empty one. */

/* ---- Optional: stateful signers (capacity in the manifest) --------------------------------- */

/* Required of a stateful scheme: the index that the next signature will use, from 0 up to
 * SB_CAPACITY for an exhausted key. */
uint64_t sb_index(const sb_signer *signer);

/* Moves the signer forward to an index below SB_CAPACITY, as if it had signed until then, and
 * with it verifier_state (SB_VERIFIER_STATE_BYTES). It is never timed. Without it the harness
 * gets there by signing, and so reaches only the start of a long life. Host only. */
int sb_seek(const sb_signer *signer, uint8_t *verifier_state, uint64_t index);

/* ---- Optional: forward security (updates_key = true in the manifest) ----------------------- */

/* Advances signer->state by one index, and erases from it all that could sign for an earlier one.
 * sb_sign then leaves the index as it is. The harness calls this after each signature, and stores
 * the state before the signature leaves. It is timed as the operation "update-key". */
int sb_update_key(const sb_signer *signer);

/* ---- Optional: many signatures at once. Host only ------------------------------------------ */

/* One of several signatures, with its message and its loaded key. Members under one key have the
 * same `verifier` pointer. If that has state, they come in the order of their indices, and a
 * function that accepts them updates it as sb_verify would have, one after another.
 *
 * The functions below get at least one member, and may use the heap. Signatures and aggregates are
 * untrusted, and may have any length. Members may repeat. Randomness comes from any verifier's. */
typedef struct {
    const sb_verifier *verifier;
    const uint8_t *signature;
    size_t signature_bytes;
    const uint8_t *message; /* never NULL, even when empty */
    size_t message_bytes;
} sb_member;

/* With [aggregation] in the manifest. Combines the members' signatures, without any secret, and
 * need not verify them. It returns SB_ERROR_INVALID if one is too malformed to combine. It leaves
 * the verifiers' state alone, and is timed as the operation "aggregate".
 *
 * Out: aggregate        room for aggregation.bytes, with `count` as its `signatures`
 *      aggregate_bytes  the length written
 */
int sb_aggregate(uint8_t *aggregate, size_t *aggregate_bytes, const sb_member *members,
                 size_t count);

/* Returns SB_OK if the aggregate is valid for exactly these keys and messages, else
 * SB_ERROR_INVALID. The members have no signatures here. Timed as "verify-aggregate". */
int sb_verify_aggregate(const uint8_t *aggregate, size_t aggregate_bytes, const sb_member *members,
                        size_t count);

/* With batch_keys in the implementation's table. Returns SB_OK if sb_verify would accept every
 * member, and else SB_ERROR_INVALID, even if their errors cancel out. Timed as "verify-batch". */
int sb_verify_batch(const sb_member *members, size_t count);

/* ---- Optional: signatures larger than RAM (streams = true in the manifest) ----------------- */

typedef struct sb_sink sb_sink;

/* Appends to the signature or key. The time that the bytes take to leave the chip is not counted.
 */
void sb_sink_write(sb_sink *sink, const uint8_t *data, size_t bytes);

/* Takes the place of sb_sign. A stateful signer finishes updating its state before its first
 * write, because that is when the harness stores it. */
int sb_sign_stream(const sb_signer *signer, sb_sink *sink, const uint8_t *message,
                   size_t message_bytes);

/* ---- Optional: public keys too large to hold (public_slice in [sizes]) --------------------- */

/* The whole public key is the SB_PUBLIC_KEY_BYTES from sb_keygen, then one slice of
 * SB_PUBLIC_SLICE_BYTES for each index. This writes the slices of `count` indices from `first`
 * on. It is timed as part of key generation and never runs during verification. */
int sb_keygen_slices(const sb_keys *keys, uint8_t *slices, uint64_t first, size_t count);

/* The slice of an index, valid until the verifier returns, or NULL if the key has none for it. */
const uint8_t *sb_public_slice(const sb_verifier *verifier, uint64_t index);

/* ---- Optional: keys larger than RAM (streams_key = true in the manifest) ------------------- */

/* On a chip, takes the place of sb_keygen and sb_keygen_slices, and makes the same key. It writes
 * the whole public key and the secret table to their sinks; `keys` has NULL for both. */
int sb_keygen_stream(sb_random *random, const sb_keys *keys, sb_sink *public_key,
                     sb_sink *secret_table);

/* ---- Optional: verifying from flash (reads_flash = true in the manifest) ------------------- */

/* A chip's public key, signature and message lie in flash, as a bootloader finds them. Where no
 * pointer reaches flash, sb_verify gets copies in RAM, if they fit. This takes its place on every
 * platform, and needs no copies. verifier->public_key may then be NULL. */
int sb_verify_flash(const sb_verifier *verifier, sb_flash signature, uint32_t signature_bytes,
                    sb_flash message, uint32_t message_bytes);

/* The whole public key: its slices follow its SB_PUBLIC_KEY_BYTES, in the order of their indices.
 */
static inline sb_flash sb_public_key_flash(const sb_verifier *verifier) {
#if SB_FLASH_IS_SEPARATE
    return verifier->placed_key;
#else
    return (sb_flash)verifier->public_key;
#endif
}

/* ---- Optional: message recovery (recovered in [sizes]) ------------------------------------- */

/* Verifies a signature that carries the first SB_RECOVERED_BYTES of its message (all of a shorter
 * one), given only the rest. Timed as the operation "recover".
 *
 * Out: head        room for SB_RECOVERED_BYTES: the part of the message that was carried
 *      head_bytes  its length
 * In:  rest        the message after its head; never NULL, even when empty
 */
int sb_recover(const sb_verifier *verifier, uint8_t *head, size_t *head_bytes,
               const uint8_t *signature, size_t signature_bytes, const uint8_t *rest,
               size_t rest_bytes);

/* ---- Optional: other roles ([roles.NAME] in the manifest) ---------------------------------- */

/* A role is a party that the verifier consults, such as a commitment server or a decryptor. Each
 * of its holders has a key of its own, which the verifier never sees. */
typedef struct {
    unsigned role;   /* SB_ROLE_<NAME> */
    unsigned number; /* which holder, from 0 */
    const uint8_t *key;
    void *cache; /* SB_ROLE_<NAME>_CACHE_BYTES, aligned for any type */
    sb_random *random;
} sb_holder;

/* As sb_load_signer and sb_unload_signer, for a holder. */
int sb_load_holder(const sb_holder *holder);
void sb_unload_holder(const sb_holder *holder);

/* Answers one untrusted request, in at most SB_ROLE_<NAME>_REPLY_BYTES. It is timed as an
 * operation that has the role's name, and its time is no part of the verifier's. */
int sb_serve(const sb_holder *holder, uint8_t *reply, size_t *reply_bytes, const uint8_t *request,
             size_t request_bytes);

typedef struct {
    const uint8_t *request; /* in: at most SB_ROLE_<NAME>_REQUEST_BYTES */
    size_t request_bytes;   /* in */
    uint8_t *reply;         /* in: room for SB_ROLE_<NAME>_REPLY_BYTES; untrusted once filled */
    size_t reply_bytes;     /* out */
} sb_exchange;

/* Asks all holders of a role, with one exchange for each. Returns SB_OK or SB_ERROR_ROLE. */
int sb_ask(const sb_verifier *verifier, unsigned role, sb_exchange *exchanges);

/* Blames a holder for a malformed reply, so that the user's error names it. Returns
 * SB_ERROR_ROLE, for the verifier to return in turn. */
int sb_blame(const sb_verifier *verifier, unsigned role, unsigned number);

/* ---- Optional: extra operations (operations in the manifest) ------------------------------- */

/* Does one named part of verification ahead of sb_verify, such as an offline phase. For each
 * signature the operations run in the manifest's order on one buffer of SB_PREPARED_BYTES, which
 * starts as zeros and reaches sb_verify as verifier->prepared. Each is timed under its own name,
 * and its time counts only if sb_verify then accepts. The signature is untrusted, and the
 * verifier's state must not change. */
int sb_prepare(const sb_verifier *verifier, unsigned operation, uint8_t *prepared,
               const uint8_t *signature, size_t signature_bytes, const uint8_t *message,
               size_t message_bytes);

/* Reports progress from an operation that takes many seconds, and restarts its time limit. Call
 * it from the thread that the harness called, about once a second at most. A chip ignores it. */
void sb_progress(uint64_t done, uint64_t total);

/* ---- Optional: many signers under one public key (signers in the manifest) ----------------- */

/* Writes the secret key, table and state of one of the SB_SIGNERS signers, from the key of the
 * role that the manifest names as `enrolled_by`. sb_keygen makes those of signer 0. */
int sb_enrol(const sb_keys *keys, const uint8_t *role_key, uint64_t signer);

/* Reads from an untrusted signature who claims to have made it. Returns SB_ERROR_INVALID if it is
 * malformed. The claim counts only once sb_verify has accepted the signature. */
int sb_signer_of(uint64_t *signer, const uint8_t *signature, size_t signature_bytes);

/* ---- Optional: an offline phase whose results are stored (element in [sizes]) -------------- */

/* An element is a piece of a one-time public key, which a verifier computes from the public key
 * alone. Each index of each signer has SB_ELEMENTS of them, of SB_ELEMENT_BYTES. */
typedef struct {
    uint64_t signer;
    uint64_t index;
    uint32_t *numbers; /* room for SB_ELEMENTS; each is below SB_ELEMENTS, and they may repeat */
    size_t count;
} sb_selection;

/* Names the elements that verifying an untrusted signature needs, or returns SB_ERROR_INVALID. */
int sb_select_elements(sb_selection *selection, const uint8_t *signature, size_t signature_bytes,
                       const uint8_t *message, size_t message_bytes);

/* Computes distinct elements, on as many cores as it likes, and hands each to sb_put_element as
 * soon as it is ready, in any order and from the thread that the harness called. */
int sb_build_elements(const sb_verifier *verifier, const sb_selection *selection);
void sb_put_element(const sb_verifier *verifier, uint32_t number, const uint8_t *element);

/* For sb_verify: an element that sb_select_elements named for its signature. The harness has built
 * them, or read them from a store, before it calls sb_verify. Valid until sb_verify returns. */
const uint8_t *sb_element(const sb_verifier *verifier, uint32_t number);

/* ---- Optional: a verifier too slow to run whole (parts in the manifest) -------------------- */

/* Runs pieces of the verification of a valid signature, each between sb_part_begin and
 * sb_part_end. It holds every key, so that it can set up each piece and check what the piece
 * computed; it returns SB_OK only if all were right. A part that runs again gives another sample.
 * Host only. */
int sb_run_parts(const sb_keys *keys, sb_random *random, const uint8_t *signature,
                 size_t signature_bytes, const uint8_t *message, size_t message_bytes);

/* Parts do not nest. `bytes` is the size of what the part made, or 0 if that is of no interest. */
void sb_part_begin(unsigned part);
void sb_part_end(unsigned part, uint64_t bytes);

#ifdef __cplusplus
}
#endif

#endif
