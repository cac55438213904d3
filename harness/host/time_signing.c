#include <stdlib.h>

#include "primitives/bytes/bytes.h"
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
    memcpy(lane->verifier.state, origin->verifier_state, SB_VERIFIER_STATE_BYTES);
}

/* The calls of one command. */
typedef struct {
    sb_signing_plan plan;
    sb_call *calls;
    lane *lanes;
    size_t lane_count;
} visit;

/* A trial builds no elements for its verifier. */
static bool is_sound(const sb_signing_plan *plan) {
    return station_count > 0 && plan->calls > 0 && plan->run > 0 && plan->batch > 0 &&
           plan->calls % plan->batch == 0 && (!plan->recover || SB_RECOVERED_BYTES > 0) &&
           plan->abreast > 0 && plan->calls % plan->abreast == 0 && !SB_ELEMENT_BYTES;
}

static void open_visit(visit *visit, const sb_keyring *ring) {
    const sb_signing_plan *plan = &visit->plan;
    sb_random messages = {0};
    memcpy(messages.key, plan->messages, sizeof messages.key);
    const size_t turns = plan->calls / plan->abreast;
    visit->lane_count = ((turns - 1) / plan->run + 1) * plan->abreast;
    visit->lanes = sb_allocate(visit->lane_count * sizeof *visit->lanes);
    for (size_t i = 0; i < visit->lane_count; i++) {
        open_lane(&visit->lanes[i], ring, &stations[(plan->first_station + i) % station_count]);
    }
    visit->calls = sb_allocate(plan->calls * sizeof *visit->calls);
    for (size_t i = 0; i < plan->calls; i++) {
        lane *lane =
            &visit->lanes[i / plan->abreast / plan->run * plan->abreast + i % plan->abreast];
        sb_call *call = &visit->calls[i];
        call->index = lane->origin->index + lane->calls++;
        sb_trial_open(call, &lane->signer, &lane->verifier, &messages, plan->message_bytes);
    }
}

static sb_result close_visit(visit *visit, const sb_keyring *ring, sb_result result) {
    bool intact = sb_keyring_intact(ring);
    for (size_t i = 0; i < visit->plan.calls; i++) {
        sb_trial_close(&visit->calls[i]);
    }
    for (lane *lane = visit->lanes; lane < visit->lanes + visit->lane_count; lane++) {
        intact &= sb_still_guarded(lane->signer.state, SB_STATE_BYTES) &&
                  sb_still_guarded(lane->verifier.state, SB_VERIFIER_STATE_BYTES);
        free(lane->signer.state);
        free(lane->verifier.state);
    }
    free(visit->calls);
    free(visit->lanes);
    return sb_stopwatch_finish(intact ? result : sb_faulted(SB_FAULT_BUFFER));
}

static bool have_advanced(const visit *visit) {
    for (const lane *lane = visit->lanes; lane < visit->lanes + visit->lane_count; lane++) {
        if (SB_CAPACITY && sb_index_or_zero(&lane->signer) != lane->origin->index + lane->calls) {
            return false;
        }
    }
    return true;
}

/* Each as its u32 length and its bytes. */
static void send_signatures(const visit *visit) {
    const size_t count = visit->plan.calls;
    uint8_t *all = sb_allocate(count * (sizeof(uint32_t) + SB_SIGNATURE_BYTES));
    uint8_t *end = all;
    for (const sb_call *call = visit->calls; call < visit->calls + count; call++) {
        const sb_trial *trial = call->subject;
        sb_store_le32(end, (uint32_t)call->signature_bytes);
        memcpy(end + sizeof(uint32_t), trial->signature, call->signature_bytes);
        end += sizeof(uint32_t) + call->signature_bytes;
    }
    sb_frame_send(SB_REPLY_SIGNATURE, all, (size_t)(end - all));
    free(all);
}

static bool receive_signatures(const visit *visit) {
    bool fit = true;
    for (sb_call *call = visit->calls; fit && call < visit->calls + visit->plan.calls; call++) {
        const sb_trial *trial = call->subject;
        uint32_t bytes = 0;
        sb_frame_read(&bytes, sizeof bytes);
        fit = bytes <= SB_SIGNATURE_BYTES;
        call->signature_bytes = fit ? bytes : 0;
        sb_frame_read(trial->signature, call->signature_bytes);
    }
    return sb_frame_finish(NULL, 0) && fit;
}

sb_result sb_time_signing(sb_keyring *ring) {
    visit visit;
    if (!sb_frame_finish(&visit.plan, sizeof visit.plan) || !is_sound(&visit.plan) ||
        !ring->signer_loaded || (SB_UPDATES_KEY && visit.plan.abreast != visit.plan.batch)) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    open_visit(&visit, ring);
    sb_result result = sb_trials_sign(visit.calls, visit.plan.calls, visit.plan.batch);
    if (sb_succeeded(result) && !have_advanced(&visit)) {
        result = sb_faulted(SB_FAULT_INDEX);
    }
    if (sb_succeeded(result)) {
        send_signatures(&visit);
    }
    return close_visit(&visit, ring, result);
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

sb_result sb_time_verifying(sb_keyring *ring) {
    visit visit = {0};
    const sb_signing_plan *plan = &visit.plan;
    sb_frame_read(&visit.plan, sizeof visit.plan);
    if (!is_sound(plan) || !ring->verifier_loaded ||
        plan->calls > sb_frame_left() / sizeof(uint32_t)) {
        sb_frame_finish(NULL, 0);
        return sb_faulted(SB_FAULT_FRAME);
    }
    open_visit(&visit, ring);
    if (!receive_signatures(&visit)) {
        return close_visit(&visit, ring, sb_faulted(SB_FAULT_FRAME));
    }
    for (size_t i = 0; i < plan->calls; i++) {
        touch_slice(&ring->verifier, visit.calls[i].index);
    }
    const sb_result result = plan->recover
                                 ? sb_trials_recover(visit.calls, plan->calls, plan->batch)
                                 : sb_trials_verify(visit.calls, plan->calls, plan->batch);
    return close_visit(&visit, ring, result);
}
