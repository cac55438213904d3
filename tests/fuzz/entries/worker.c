/* Fuzzes the host worker's frames and commands. An input is a list of commands, each a type, a
 * length and a payload. They are framed here, since no fuzzer would guess a checksum; a type with
 * its top bit set gets a wrong one. Each input meets a worker that has just started. */
#include <sys/mman.h>
#include <unistd.h>

#include "crc.h"
#include "entry.h"
#include "primitives/bytes/bytes.h"

/* Included, and not linked, so that their state can be reset. */
#define SB_FUZZING
#define main worker_main
#include "host/main.c"
#undef main
#define sb_keep_public_key keep_until_the_end
static uint8_t *keep_until_the_end(const sb_keyring *open);
#include "host/many.c"
#undef sb_keep_public_key
#include "host/parties.c"
#include "host/time_signing.c"

#define DAMAGED 0x80
#define PATH_OFFSET 9
#define LARGEST_COUNT 7
#define MOST_MEMBERS 32

static struct {
    uint8_t data[512];
    size_t bytes;
    size_t read;
} frame;

static int key_file;

/* A real worker never unmaps a key that it has kept. */
static uint8_t *kept_mappings[MOST_KEYS];
static size_t kept_count;

static uint8_t *keep_until_the_end(const sb_keyring *open) {
    return kept_mappings[kept_count++ % MOST_KEYS] = sb_keep_public_key(open);
}

void __wrap_sb_platform_read(uint8_t *out, size_t bytes) {
    require(bytes <= frame.bytes - frame.read, "the worker read past a frame");
    if (bytes > 0) {
        memcpy(out, frame.data + frame.read, bytes);
    }
    frame.read += bytes;
}

/* The checksum has already read every byte of a reply. */
void __wrap_sb_platform_write(const uint8_t *data, size_t bytes) {
    (void)data, (void)bytes;
}

void __wrap_sb_platform_flush(void) {}

/* Keeps a command to this process's own file, and to little work. Returns the payload's length. */
static size_t confine(uint8_t type, uint8_t *payload, size_t bytes) {
    if (type == SB_COMMAND_PUBLIC_KEY) {
        return PATH_OFFSET + (size_t)sprintf((char *)payload + PATH_OFFSET, "/dev/fd/%d", key_file);
    }
    if (type == SB_COMMAND_TIME_SIGNING || type == SB_COMMAND_TIME_VERIFYING ||
        type == SB_COMMAND_TIME_KEYS) {
        for (size_t i = 0; i < bytes; i++) {
            payload[i] &= i % 4 ? 0 : LARGEST_COUNT;
        }
    }
    if (type == SB_COMMAND_TIME_MANY && bytes >= sizeof(sb_many_plan)) {
        /* The frame's length bounds its counts. The room is the manifest's promise to a plugin. */
        const uint32_t members = sb_load_le32(payload + offsetof(sb_many_plan, members));
        sb_store_le32(payload + offsetof(sb_many_plan, room),
                      (members < MOST_MEMBERS ? members : MOST_MEMBERS) * SB_FUZZ_AGGREGATE_BYTES);
    }
    return bytes;
}

static void put_frame(uint8_t marked_type, const uint8_t *payload, size_t bytes) {
    const uint8_t type = marked_type & ~DAMAGED;
    memset(&frame, 0, sizeof frame);
    memcpy(frame.data + 6, payload, bytes);
    bytes = confine(type, frame.data + 6, bytes);
    frame.data[0] = SB_FRAME_START;
    frame.data[1] = type;
    sb_store_le32(frame.data + 2, (uint32_t)bytes);
    const uint32_t crc = ~sb_crc_update(SB_CRC_START, frame.data + 1, 5 + bytes);
    sb_store_le32(frame.data + 6 + bytes, crc ^ (marked_type & DAMAGED));
    frame.bytes = 6 + bytes + 4;
}

static void start_worker(void) {
    require(ftruncate(key_file, 0) == 0 && ftruncate(key_file, SB_WHOLE_PUBLIC_KEY_BYTES) == 0,
            "cannot empty the key's file");
    memset(&random_stream, 0, sizeof random_stream);
    ring = sb_keyring_new(&random_stream, NULL);
    session = (sb_session){ring->signer, ring->keys.secret_key, sb_allocate(SB_SIGNATURE_ROOM), 0};
}

static void stop_worker(void) {
    for (; station_count > 0; station_count--) {
        free(stations[station_count - 1].state);
        free(stations[station_count - 1].verifier_state);
    }
    free(reply);
    reply = NULL;
    loaded = NULL;
    sb_forget_elements();
    free(session.signature);
    sb_keyring_free(ring);
    while (key_count > 0) {
        sb_keyring_free(keys[--key_count]);
    }
    while (kept_count > 0) {
        munmap(kept_mappings[--kept_count % MOST_KEYS], SB_WHOLE_PUBLIC_KEY_BYTES + 1);
    }
    memset(sb_role_is_relayed, 0, sizeof sb_role_is_relayed);
}

static void run_command(uint8_t marked_type, const uint8_t *payload, size_t bytes) {
    put_frame(marked_type, payload, bytes);
    const sb_result result = carry_out(sb_frame_open());
    require(frame.read == frame.bytes, "the worker left part of a frame unread");
    require(sb_keyring_intact(ring), "the worker wrote past a buffer");
    require(!(marked_type & DAMAGED) || result.fault == SB_FAULT_FRAME,
            "a damaged frame was not refused");
    /* A relayed role would wait for answers, which the tests of the parties give. */
    memset(sb_role_is_relayed, 0, sizeof sb_role_is_relayed);
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments) {
    (void)argument_count, (void)arguments;
    key_file = memfd_create("public key", 0);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t bytes) {
    start_worker();
    while (bytes >= 2 && input[1] <= bytes - 2) {
        run_command(input[0], input + 2, input[1]);
        bytes -= 2 + (size_t)input[1];
        input += 2 + input[1];
    }
    stop_worker();
    return 0;
}
