#include "serial.h"

#include <err.h>
#include <stdlib.h>
#include <unistd.h>

#include "chip.h"

#define UCSR0A 0xc0
#define UCSR0B 0xc1
#define UDR0 0xc6
#define RECEIVED 0x80
#define READY_TO_SEND 0x60 /* TXC0 and UDRE0 */
#define RECEIVER_ON 0x10
#define TRANSMITTER_ON 0x08

static void wait_for_byte(sb_serial *serial) {
    if (fflush(serial->output) != 0) {
        exit(EXIT_FAILURE);
    }
    serial->received = getchar();
    if (serial->received == EOF) {
        exit(EXIT_SUCCESS);
    }
}

/* The transmitter is always ready, so a firmware that polls twice running waits to receive. A byte
 * always arrives on that second poll: no cycle count depends on when the host wrote it. */
static uint8_t read_status(avr_t *avr, avr_io_addr_t address, void *context) {
    sb_serial *serial = context;
    (void)address;
    if (serial->polled && serial->received == EOF && (avr->data[UCSR0B] & RECEIVER_ON)) {
        wait_for_byte(serial);
    }
    serial->polled = true;
    return serial->received == EOF ? READY_TO_SEND : READY_TO_SEND | RECEIVED;
}

static uint8_t read_data(avr_t *avr, avr_io_addr_t address, void *context) {
    sb_serial *serial = context;
    if (serial->received == EOF) {
        return avr->data[address];
    }
    uint8_t byte = (uint8_t)serial->received;
    serial->received = EOF;
    serial->polled = false;
    serial->last_input = avr->cycle;
    return byte;
}

static void write_data(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *context) {
    sb_serial *serial = context;
    (void)address;
    serial->polled = false;
    if (avr->data[UCSR0B] & TRANSMITTER_ON) {
        putc(byte, serial->output);
    }
}

/* libsimavr prints on standard output, so the wire moves to a descriptor that it does not know. */
static FILE *take_standard_output(void) {
    FILE *output = fdopen(dup(STDOUT_FILENO), "wb");
    if (output == NULL || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        err(EXIT_FAILURE, "standard output");
    }
    return output;
}

void sb_serial_attach(sb_serial *serial, avr_t *avr) {
    *serial = (sb_serial){.output = take_standard_output(), .received = EOF};
    for (avr_io_addr_t address = UCSR0A; address <= UDR0; address++) {
        sb_chip_detach(avr, address);
    }
    avr->data[UCSR0B] = 0;
    avr_register_io_read(avr, UCSR0A, read_status, serial);
    avr_register_io_read(avr, UDR0, read_data, serial);
    avr_register_io_write(avr, UDR0, write_data, serial);
}
