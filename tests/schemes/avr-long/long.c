/* Waits for Timer5 to overflow, which the harness leaves free. */
#include <avr/interrupt.h>
#include <avr/sleep.h>

#include "sigbench.h"

static volatile uint8_t overflows;

ISR(TIMER5_OVF_vect) {
    overflows++;
}

int sb_sign(const sb_signer *signer, uint8_t *signature, size_t *signature_bytes,
            const uint8_t *message, size_t message_bytes) {
    (void)signer;
    (void)message_bytes;
    overflows = 0;
    TIMSK5 = 1 << TOIE5;
    TCCR5B = 1 << CS52 | 1 << CS50;
    sei();
    while (overflows < message[0]) {
        if (SB_PARAM_asleep) {
            sleep_mode();
        }
    }
    cli();
    TCCR5B = 0;
    signature[0] = overflows;
    *signature_bytes = 1;
    return SB_OK;
}
