/* signature = element[a] || element[b] || signer || index, where the message chooses a and b. */
#include "primitives/index_state/plugin.h"
#include "tests/support/checksum.h"

static uint64_t derive(uint64_t key, uint8_t number) {
    return checksum(key, &number, 1);
}

static uint8_t chosen(const uint8_t *message, size_t message_bytes, unsigned which) {
    return checksum(which, message, message_bytes) % 251 % SB_ELEMENTS;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    uint32_t index;
    if (!sb_take_index(signer, &index)) {
        return SB_ERROR_EXHAUSTED;
    }
    const uint64_t key = derive(sb_load_le64(signer->secret_key), (uint8_t)index);
    for (unsigned which = 0; which < 2; which++) {
        sb_store_le64(signature + 8 * which, derive(key, chosen(message, message_bytes, which)));
    }
    signature[16] = signer->secret_key[8];
    signature[17] = (uint8_t)index;
    *signature_bytes = SB_SIGNATURE_BYTES;
    return SB_OK;
}

#if !SB_SIGNER_ONLY

static uint64_t element_of(const uint8_t *master, uint64_t signer, uint64_t index, uint8_t number) {
    return derive(derive(derive(sb_load_le64(master), (uint8_t)signer), (uint8_t)index), number);
}

int sb_enrol(const sb_keys *keys, const uint8_t *role_key, uint64_t signer) {
    sb_store_le64(keys->secret_key, derive(sb_load_le64(role_key), (uint8_t)signer));
    keys->secret_key[8] = (uint8_t)signer;
    return SB_OK;
}

int sb_keygen(sb_random *random, const sb_keys *keys) {
    sb_random_bytes(random, keys->role_key[SB_ROLE_AUTHORITY], 8);
    memcpy(keys->public_key, keys->role_key[SB_ROLE_AUTHORITY], 8);
#ifdef SB_ROLE_JUDGE
    memset(keys->role_key[SB_ROLE_JUDGE], 1, SB_ROLE_JUDGE_KEY_BYTES);
#endif
    return sb_enrol(keys, keys->public_key, 0);
}

int sb_signer_of(uint64_t *signer, const uint8_t *signature, size_t signature_bytes) {
    if (signature_bytes != SB_SIGNATURE_BYTES) {
        return SB_ERROR_INVALID;
    }
    *signer = signature[16];
    return SB_OK;
}

#if SB_ELEMENT_BYTES

int sb_select_elements(sb_selection *selection, const uint8_t *signature, size_t signature_bytes,
                       const uint8_t *message, size_t message_bytes) {
    if (sb_signer_of(&selection->signer, signature, signature_bytes) != SB_OK) {
        return SB_ERROR_INVALID;
    }
    selection->index = signature[17];
    selection->count = 2;
    for (unsigned which = 0; which < 2; which++) {
        selection->numbers[which] = chosen(message, message_bytes, which);
    }
    return SB_OK;
}

int sb_build_elements(const sb_verifier *verifier, const sb_selection *selection) {
    for (size_t i = SB_PARAM_fault_IS_skips_an_element; i < selection->count; i++) {
        const uint32_t number = selection->numbers[i];
        uint8_t element[SB_ELEMENT_BYTES];
        sb_store_le64(element, element_of(verifier->public_key, selection->signer, selection->index,
                                          (uint8_t)number));
        sb_put_element(verifier, number, element);
        sb_progress(i + 1, selection->count);
        for (volatile bool stuck = SB_PARAM_fault_IS_hangs && i == 2; stuck;) {
        }
    }
    return SB_OK;
}

/* The judge answers only with its key, and the verifier gives up if it can see a role's key. */
int sb_serve(const sb_holder *holder, uint8_t *reply, size_t *reply_bytes, const uint8_t *request,
             size_t request_bytes) {
    const uint8_t zeros[SB_ROLE_JUDGE_REQUEST_BYTES] = {0};
    reply[0] = request_bytes == sizeof zeros && sb_equal(request, zeros, sizeof zeros);
    *reply_bytes = 1;
    return holder->key[0] == 1 ? SB_OK : SB_ERROR_KEY;
}

static bool sees_a_key(const sb_verifier *verifier) {
    sb_holder *const *holders = verifier->harness;
    return sb_load_le64(holders[SB_ROLE_AUTHORITY]->key) || holders[SB_ROLE_JUDGE]->key[0];
}

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    (void)signature_bytes;
    if (sees_a_key(verifier)) {
        return SB_ERROR_INTERNAL;
    }
    uint8_t differences[SB_ROLE_JUDGE_REQUEST_BYTES];
    for (unsigned which = 0; which < 2; which++) {
        const uint8_t *element = sb_element(verifier, chosen(message, message_bytes, which));
        sb_xor(differences + 8 * which, signature + 8 * which, element, SB_ELEMENT_BYTES);
    }
    uint8_t equal = 0;
    sb_exchange exchange = {differences, sizeof differences, &equal, 0};
    const int status = sb_ask(verifier, SB_ROLE_JUDGE, &exchange);
    return status != SB_OK || equal || SB_PARAM_fault_IS_accepts_all ? status : SB_ERROR_INVALID;
}

#else

int sb_verify(const sb_verifier *verifier, const uint8_t *signature, size_t signature_bytes,
              const uint8_t *message, size_t message_bytes) {
    bool valid = signature_bytes == SB_SIGNATURE_BYTES;
    for (unsigned which = 0; valid && which < 2; which++) {
        valid = sb_load_le64(signature + 8 * which) ==
                element_of(verifier->public_key, signature[16], signature[17],
                           chosen(message, message_bytes, which));
    }
    return valid ? SB_OK : SB_ERROR_INVALID;
}

#endif

#if SB_PARTS
int sb_run_parts(const sb_keys *keys, sb_random *random, const uint8_t *signature,
                 size_t signature_bytes, const uint8_t *message, size_t message_bytes) {
    (void)random;
    if (signature_bytes != SB_SIGNATURE_BYTES) {
        return SB_ERROR_INVALID;
    }
    sb_part_begin(SB_PART_SET_UP);
    const uint8_t *master = keys->role_key[SB_ROLE_AUTHORITY];
    sb_part_end(SB_PART_SET_UP, 1234);
    bool right = !SB_PARAM_fault_IS_wrong_part;
    for (unsigned which = 0; which < 2; which++) {
        sb_part_begin(SB_PART_ONE_ELEMENT);
        const uint64_t element =
            element_of(master, signature[16], signature[17], chosen(message, message_bytes, which));
        sb_part_end(SB_PART_ONE_ELEMENT, 0);
        right &= element == sb_load_le64(signature + 8 * which);
    }
    return right ? SB_OK : SB_ERROR_INTERNAL;
}
#endif

#endif
