#include "uart.h"

#include <string.h>

#include "simulators/atmega2560/chip.h"

enum { UCSR0A = 0xc0, UCSR0B, UCSR0C, UBRR0L = 0xc4, UBRR0H, UDR0 };
enum { DOUBLE_SPEED = 0x02, HAS_ROOM = 0x20, ALL_SENT = 0x40, RECEIVED = 0x80 };
enum { TRANSMITTER_ON = 0x08, RECEIVER_ON = 0x10 };

#define BITS_A_BYTE 10
#define RECEIVE_BUFFER_BYTES 2

static uint32_t bit_cycles(const avr_t *avr) {
    const uint32_t divisor = (uint32_t)(avr->data[UBRR0H] << 8 | avr->data[UBRR0L]) + 1;
    return divisor * (avr->data[UCSR0A] & DOUBLE_SPEED ? 8 : 16);
}

static uint32_t byte_cycles(const avr_t *avr) {
    return BITS_A_BYTE * bit_cycles(avr);
}

static bool is_in_tune(const sb_uart *uart, const avr_t *avr) {
    return sb_port_has_speed(uart->port, avr->frequency / bit_cycles(avr));
}

static bool is_on_wire(const sb_uart *uart) {
    return uart->incoming.first + uart->arrived < uart->incoming.end;
}

static void catch_up(sb_uart *uart, const avr_t *avr) {
    while (is_on_wire(uart) && uart->next_arrival <= avr->cycle) {
        uart->next_arrival += byte_cycles(avr);
        if (uart->arrived < RECEIVE_BUFFER_BYTES) {
            uart->arrived++;
        } else {
            uint8_t *held = &uart->incoming.bytes[uart->incoming.first++];
            memmove(held + 1, held, RECEIVE_BUFFER_BYTES);
        }
    }
}

static bool has_room(const sb_uart *uart, const avr_t *avr) {
    return uart->sent_until <= avr->cycle + byte_cycles(avr);
}

/* Spares us the polls that would follow. The run loop sees to the timers that fall due. */
static void skip_to_next_event(sb_uart *uart, avr_t *avr) {
    if (!has_room(uart, avr)) {
        avr->cycle = uart->sent_until - byte_cycles(avr);
    } else if (uart->sent_until > avr->cycle && !is_on_wire(uart)) {
        avr->cycle = uart->sent_until;
    } else if (uart->arrived == 0 && !is_on_wire(uart)) {
        uart->starved = true;
    } else if (uart->arrived == 0) {
        avr->cycle = uart->next_arrival;
    }
    avr->run_cycle_count = 1;
}

static uint8_t read_status(avr_t *avr, avr_io_addr_t address, void *context) {
    sb_uart *uart = context;
    catch_up(uart, avr);
    if (uart->polled) {
        skip_to_next_event(uart, avr);
        catch_up(uart, avr);
    }
    uart->polled = !uart->polled;
    return (avr->data[address] & DOUBLE_SPEED) | (uart->arrived > 0 ? RECEIVED : 0) |
           (has_room(uart, avr) ? HAS_ROOM : 0) | (uart->sent_until <= avr->cycle ? ALL_SENT : 0);
}

static uint8_t read_data(avr_t *avr, avr_io_addr_t address, void *context) {
    sb_uart *uart = context;
    catch_up(uart, avr);
    if (uart->arrived == 0) {
        return avr->data[address];
    }
    uart->polled = false;
    uart->arrived--;
    return uart->incoming.bytes[uart->incoming.first++];
}

static void write_data(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *context) {
    sb_uart *uart = context;
    (void)address;
    uart->polled = false;
    if (!(avr->data[UCSR0B] & TRANSMITTER_ON) || !has_room(uart, avr)) {
        return;
    }
    const uint64_t start = uart->sent_until > avr->cycle ? uart->sent_until : avr->cycle;
    uart->sent_until = start + byte_cycles(avr);
    uart->outgoing.bytes[uart->outgoing.end++] = byte;
    if (uart->outgoing.end == SB_QUEUE_BYTES) {
        sb_uart_flush(uart, avr);
    }
}

void sb_uart_attach(sb_uart *uart, avr_t *avr, const sb_port *port) {
    *uart = (sb_uart){.port = port};
    for (avr_io_addr_t address = UCSR0A; address <= UDR0; address++) {
        sb_chip_detach(avr, address);
        avr->data[address] = 0;
    }
    avr_register_io_read(avr, UCSR0A, read_status, uart);
    avr_register_io_read(avr, UDR0, read_data, uart);
    avr_register_io_write(avr, UDR0, write_data, uart);
}

void sb_uart_flush(sb_uart *uart, const avr_t *avr) {
    if (uart->outgoing.end > 0 && is_in_tune(uart, avr)) {
        sb_port_write(uart->port, uart->outgoing.bytes, uart->outgoing.end);
    }
    uart->outgoing.end = 0;
}

bool sb_uart_fill(sb_uart *uart, const avr_t *avr) {
    const size_t bytes = sb_port_read(uart->port, uart->incoming.bytes, SB_QUEUE_BYTES);
    const bool heard = bytes > 0 && (avr->data[UCSR0B] & RECEIVER_ON) && is_in_tune(uart, avr);
    uart->incoming.first = 0;
    uart->incoming.end = heard ? bytes : 0;
    uart->next_arrival = avr->cycle + byte_cycles(avr);
    return heard;
}
