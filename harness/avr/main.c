/* The firmware: one plugin's signer, driven over UART0. */
#include <alloca.h>
#include <avr/io.h>

#include "clock.h"
#include "platform.h"
#include "session.h"
#include "uart.h"

_Static_assert(SB_GUARD_BYTES == 8, "memory.S reserves the guards");

/* From memory.S, and the linker's end of static data. */
extern uint8_t sb_secret_key[], sb_state[], sb_cache[], sb_cache_guard[], sb_signature[], _end[];
extern const uint8_t sb_secret_table[] SB_FLASH;

static sb_random random_stream;
static sb_session session;

/* The message lives on the stack, so that one image takes any length that the RAM can. */
__attribute__((noinline)) static sb_result sign(void) {
    if (sb_frame_left() > SP - (uintptr_t)_end) {
        sb_frame_finish(NULL, 0);
        return sb_faulted(SB_FAULT_FRAME);
    }
    return sb_session_sign(&session, alloca((size_t)sb_frame_left()));
}

static void greet(void) {
    sb_time_nothing();
    sb_frame_send_ready(sb_load_signer ? SB_HAS_LOAD_SIGNER : 0);
}

static sb_result start_clock(void) {
    if (!sb_frame_finish(NULL, 0)) {
        return sb_faulted(SB_FAULT_FRAME);
    }
    sb_clock_start();
    greet();
    return sb_returned(SB_OK);
}

static sb_result carry_out(uint8_t command) {
    if (command == SB_COMMAND_START_CLOCK) {
        return start_clock();
    }
    const uint8_t salt = session.salt;
    sb_guard_set(sb_cache_guard, salt);
    const sb_result result =
        command == SB_COMMAND_SIGN ? sign() : sb_session_command(&session, command);
    return sb_guard_intact(sb_cache_guard, salt) ? result : sb_faulted(SB_FAULT_BUFFER);
}

__attribute__((OS_main)) int main(void) {
    session.signer.secret_key = sb_secret_key;
    session.signer.secret_table = SB_FLASH_ADDRESS(sb_secret_table);
    session.signer.state = sb_state;
    session.signer.cache = sb_cache;
    session.signer.random = &random_stream;
    session.secret_key = sb_secret_key;
    session.signature = sb_signature;

    sb_uart_start();
    greet();
    for (;;) {
        sb_frame_send_done(carry_out(sb_frame_open()));
    }
}
