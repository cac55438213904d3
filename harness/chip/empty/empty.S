/* The empty plugin: the names that the harness needs, and not one byte. It is linked to weigh the
 * harness, and never runs. */
.macro define names:vararg
    .irp name, \names
    .global \name
    .type \name, %function
\name:
    .endr
.endm

    .text
    define sb_sign, sb_sign_stream, sb_update_key, sb_index
    define sb_prepare, sb_verify, sb_verify_flash
    define sb_keygen, sb_keygen_slices, sb_keygen_stream
