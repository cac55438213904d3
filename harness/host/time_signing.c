#include <stdlib.h>

#include "system.h"
#include "timing.h"
#include "trial.h"

/* A signer and its verifier at some index of the key's life. */
typedef struct {
    uint64_t index;
    uint8_t *state;
    uint8_t *verifier_state;
} station;

/* A copy of a station, which some consecutive calls use up. */
typedef struct {
    const station *origin;
    sb_signer signer;
    sb_verifier verifier;
    size_t calls;
} lane;

static station *stations;
static size_t station_count;

sb_result sb_add_station(void) {
    stations = realloc(stations, (station_count + 1) * sizeof *stations);
    if (!stations) {
        sb_system_fail("out of memory");
    }
    station *added = &stations[station_count];
    added->state = sb_allocate(SB_STATE_BYTES);
    added->verifier_state = sb_allocate(SB_VERIFIER_STATE_BYTES);
    sb_frame_read(&added->index, sizeof added->index);
    sb_frame_read(added->state, SB_STATE_BYTES);
    if (!sb_frame_finish(added->verifier_state, SB_VERIFIER_STATE_BYTES)) {
        free(added->state);
        free(added->verifier_state);
        return sb_faulted(SB_FAULT_FRAME);
    }
    station_count++;
    return sb_returned(SB_OK);
}

static void open_lane(lane *lane, const sb_keyring *ring, const station *origin) {
    lane->origin = origin;
    lane->signer = ring->signer;
    lane->signer.state = sb_allocate_guarded(SB_STATE_BYTES);
    memcpy(lane->signer.state, origin->state, SB_STATE_BYTES);
    lane->verifier = ring->verifier;
    lane->verifier.state = sb_allocate_guarded(SB_VERIFIER_STATE_BYTES);
}

static void rewind_verifiers(lane *lanes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        memcpy(lanes[i].verifier.state, lanes[i].origin->verifier_state, SB_VERIFIER_STATE_BYTES);
    }
}

static uint8_t find_fault(const lane *lane) {
    if (!sb_still_guarded(lane->signer.state, SB_STATE_BYTES) ||
        !sb_still_guarded(lane->verifier.state, SB_VERIFIER_STATE_BYTES)) {
        return SB_FAULT_BUFFER;
    }
    if (SB_CAPACITY && sb_index_or_zero(&lane->signer) != lane->origin->index + lane->calls) {
        return SB_FAULT_INDEX;
    }
    return SB_FAULT_NONE;
}

static sb_result run_trials(const sb_signing_plan *plan, sb_call *calls, lane *lanes,
                            size_t lane_count) {
    sb_result result = sb_trials_sign(calls, plan->calls, plan->sign_batch);
    if (sb_succeeded(result)) {
        rewind_verifiers(lanes, lane_count);
        result = sb_trials_verify(calls, plan->calls, plan->verify_batch);
    }
    if (sb_succeeded(result) && plan->recover) {
        rewind_verifiers(lanes, lane_count);
        result = sb_trials_recover(calls, plan->calls, plan->verify_batch);
    }
    for (size_t i = 0; i < lane_count && sb_succeeded(result); i++) {
        result = sb_faulted(find_fault(&lanes[i]));
    }
    return result;
}

static bool is_sound(const sb_signing_plan *plan) {
    return station_count > 0 && plan->calls > 0 && plan->run > 0 && plan->sign_batch > 0 &&
           plan->verify_batch > 0 && plan->calls % plan->sign_batch == 0 &&
           plan->calls % plan->verify_batch == 0 && (!plan->recover || SB_RECOVERED_BYTES);
}

/* Maps the pages of the slice that a call will read: the disk is no part of verification. */
static void touch_slice(const sb_verifier *verifier, uint64_t index) {
    const volatile uint8_t *slice = sb_public_slice(verifier, index);
    const size_t bytes = slice ? SB_PUBLIC_SLICE_BYTES : 0;
    for (size_t offset = 0; offset < bytes; offset += 4096) {
        (void)slice[offset];
    }
    if (bytes > 0) {
        (void)slice[bytes - 1];
    }
}

sb_result sb_time_signing(sb_keyring *ring) {
    sb_signing_plan plan;
    /* A trial builds no elements for its verifier. */
    if (!sb_frame_finish(&plan, sizeof plan) || !is_sound(&plan) || SB_ELEMENT_BYTES ||
        !ring->verifier_loaded) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    const size_t lane_count = ((size_t)plan.calls + plan.run - 1) / plan.run;
    lane *lanes = sb_allocate(lane_count * sizeof *lanes);
    for (size_t i = 0; i < lane_count; i++) {
        open_lane(&lanes[i], ring, &stations[(plan.first_station + i) % station_count]);
    }
    sb_call *calls = sb_allocate(plan.calls * sizeof *calls);
    for (size_t i = 0; i < plan.calls; i++) {
        lane *lane = &lanes[i / plan.run];
        calls[i].index = lane->origin->index + lane->calls++;
        sb_trial_open(&calls[i], &lane->signer, &lane->verifier, plan.message_bytes);
        touch_slice(&lane->verifier, calls[i].index);
    }

    sb_result result = run_trials(&plan, calls, lanes, lane_count);
    if (sb_succeeded(result) && !sb_keyring_intact(ring)) {
        result = sb_faulted(SB_FAULT_BUFFER);
    }

    for (size_t i = 0; i < plan.calls; i++) {
        sb_trial_close(&calls[i]);
    }
    for (size_t i = 0; i < lane_count; i++) {
        free(lanes[i].signer.state);
        free(lanes[i].verifier.state);
    }
    free(calls);
    free(lanes);
    return sb_stopwatch_finish(result);
}
