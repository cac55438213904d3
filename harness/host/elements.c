#include "elements.h"

#include <stdlib.h>

#include "input.h"
#include "system.h"

/* A variable, so that no comparison with it is constant in a scheme without elements. */
static const size_t element_count = SB_ELEMENT_BYTES ? SB_ELEMENTS : 0;

static struct {
    uint64_t signer;
    uint64_t index;
    uint8_t *by_number[SB_ELEMENTS + 1];
} held;

static uint32_t numbers[SB_ELEMENTS + 1];

void sb_forget_elements(void) {
    for (size_t number = 0; number != element_count; number++) {
        free(held.by_number[number]);
        held.by_number[number] = NULL;
    }
}

static void turn_to(uint64_t signer, uint64_t index) {
    if (held.signer != signer || held.index != index) {
        sb_forget_elements();
        held.signer = signer;
        held.index = index;
    }
}

static void keep(uint32_t number, const uint8_t *element) {
    if (!held.by_number[number]) {
        held.by_number[number] = sb_allocate(SB_ELEMENT_BYTES);
    }
    memcpy(held.by_number[number], element, SB_ELEMENT_BYTES);
}

void sb_put_element(const sb_verifier *verifier, uint32_t number, const uint8_t *element) {
    (void)verifier;
    if (number < element_count) {
        keep(number, element);
        sb_frame_send(SB_REPLY_NUMBER, &number, sizeof number);
        sb_frame_send(SB_REPLY_ELEMENT, element, SB_ELEMENT_BYTES);
    }
}

const uint8_t *sb_element(const sb_verifier *verifier, uint32_t number) {
    (void)verifier;
    return number < element_count ? held.by_number[number] : NULL;
}

static bool is_in_range(const sb_selection *selection) {
    bool in_range = selection->count <= element_count;
    for (size_t i = 0; in_range && i < selection->count; i++) {
        in_range = selection->numbers[i] < element_count;
    }
    return in_range;
}

static int select_for(sb_selection *selection, const uint8_t *signature, size_t signature_bytes,
                      const uint8_t *message, size_t message_bytes) {
    *selection = (sb_selection){.numbers = numbers};
    const int status =
        sb_select_elements(selection, signature, signature_bytes, message, message_bytes);
    return status == SB_OK && !is_in_range(selection) ? SB_ERROR_INTERNAL : status;
}

/* Leaves in the selection each number that is not held, once. */
static void keep_missing(sb_selection *selection) {
    bool *listed = sb_allocate(element_count * sizeof *listed);
    size_t missing = 0;
    for (size_t i = 0; i < selection->count; i++) {
        const uint32_t number = selection->numbers[i];
        if (!held.by_number[number] && !listed[number]) {
            listed[number] = true;
            selection->numbers[missing++] = number;
        }
    }
    selection->count = missing;
    free(listed);
}

static int build_missing(const sb_verifier *verifier, sb_selection *selection) {
    turn_to(selection->signer, selection->index);
    keep_missing(selection);
    const int status = selection->count ? sb_build_elements(verifier, selection) : SB_OK;
    keep_missing(selection);
    return status == SB_OK && selection->count ? SB_ERROR_INTERNAL : status;
}

int sb_provide_elements(const sb_verifier *verifier, const uint8_t *signature,
                        size_t signature_bytes, const uint8_t *message, size_t message_bytes) {
    if (!element_count) {
        return SB_OK;
    }
    sb_selection selection;
    const int status = select_for(&selection, signature, signature_bytes, message, message_bytes);
    return status == SB_OK ? build_missing(verifier, &selection) : status;
}

sb_result sb_command_select(void) {
    sb_signed_input input;
    sb_selection selection;
    sb_result result = sb_faulted(SB_FAULT_FRAME);
    if (sb_read_signed_input(&input) && element_count) {
        result = sb_returned(select_for(&selection, input.signature, input.signature_bytes,
                                        input.message, input.message_bytes));
    }
    if (sb_succeeded(result)) {
        const uint64_t origin[2] = {selection.signer, selection.index};
        sb_frame_send(SB_REPLY_ORIGIN, origin, sizeof origin);
        sb_frame_send(SB_REPLY_NUMBER, numbers, selection.count * sizeof *numbers);
    }
    sb_free_signed_input(&input);
    return result;
}

sb_result sb_command_build(const sb_keyring *ring) {
    uint64_t origin[2] = {0};
    sb_frame_read(origin, sizeof origin);
    const size_t count = sb_frame_left() / sizeof *numbers % (element_count + 1);
    sb_selection selection = {origin[0], origin[1], numbers, count};
    if (!sb_frame_finish(numbers, count * sizeof *numbers) || !element_count ||
        !is_in_range(&selection) || !ring->verifier_loaded) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    return sb_returned(build_missing(&ring->verifier, &selection));
}

sb_result sb_command_element(void) {
    uint64_t origin[2] = {0};
    uint32_t number = 0;
    uint8_t *element = sb_allocate(SB_ELEMENT_BYTES);
    sb_frame_read(origin, sizeof origin);
    sb_frame_read(&number, sizeof number);
    const bool sound = sb_frame_finish(element, SB_ELEMENT_BYTES) && number < element_count;
    if (sound) {
        turn_to(origin[0], origin[1]);
        keep(number, element);
    }
    free(element);
    return sb_faulted(sound ? SB_FAULT_NONE : SB_FAULT_FRAME);
}
