/* The plugin's functions that a chip times. The platform defines the macro `timed`, which puts each
 * trampoline in a section of its own, so that the linker drops those of the other images. Where
 * SB_HAS_SINK is 1, it also defines sb_sink_write: that pauses the clock around a call of
 * sb_sink_write_untimed. */
    .weak sb_load_signer, sb_load_verifier
    timed sb_time_nothing
    timed sb_load_signer_timed, sb_load_signer
    timed sb_sign_timed, sb_sign
    timed sb_sign_stream_timed, sb_sign_stream
    timed sb_update_key_timed, sb_update_key
    timed sb_load_verifier_timed, sb_load_verifier
    timed sb_prepare_timed, sb_prepare
    timed sb_verify_timed, sb_verify
    timed sb_verify_flash_timed, sb_verify_flash
    timed sb_keygen_timed, sb_keygen
    timed sb_keygen_slices_timed, sb_keygen_slices
    timed sb_keygen_stream_timed, sb_keygen_stream
