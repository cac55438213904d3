/* The payload of the commands that take a signature and a message. */
#ifndef SB_INPUT_H
#define SB_INPUT_H

#include <stdlib.h>

#include "frame.h"
#include "system.h"

/* Each buffer has exactly its length, so that a sanitizer sees any read past it. */
typedef struct {
    uint8_t *signature;
    size_t signature_bytes;
    uint8_t *message;
    size_t message_bytes;
} sb_signed_input;

/* Finishes the frame, and returns whether it was sound. The input must be freed either way. */
static inline bool sb_read_signed_input(sb_signed_input *input) {
    uint32_t signature_bytes = 0;
    sb_frame_read(&signature_bytes, sizeof signature_bytes);
    input->signature_bytes = signature_bytes;
    /* A length past the frame's end spoils the frame, and then nothing is read. */
    input->signature = sb_allocate(signature_bytes <= sb_frame_left() ? signature_bytes : 0);
    sb_frame_read(input->signature, signature_bytes);
    input->message_bytes = sb_frame_left();
    input->message = sb_allocate(input->message_bytes);
    return sb_frame_finish(input->message, input->message_bytes);
}

static inline void sb_free_signed_input(sb_signed_input *input) {
    free(input->signature);
    free(input->message);
}

#endif
