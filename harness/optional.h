/* Makes each optional function null where the plugin does not define it. One that the manifest
 * promises stays strong, so that the linker names it if it is missing. */
#ifndef SB_OPTIONAL_H
#define SB_OPTIONAL_H

#include "sigbench.h"

#pragma weak sb_load_signer
#pragma weak sb_load_verifier
#pragma weak sb_load_holder
#pragma weak sb_unload_signer
#pragma weak sb_unload_verifier
#pragma weak sb_unload_holder
#pragma weak sb_seek
#pragma weak sb_serve

#if !SB_PUBLIC_SLICE_BYTES
#pragma weak sb_keygen_slices
#endif
#if !SB_RECOVERED_BYTES
#pragma weak sb_recover
#endif
#if SB_SIGNERS == 1
#pragma weak sb_enrol
#pragma weak sb_signer_of
#endif
#if !SB_ELEMENT_BYTES
#pragma weak sb_select_elements
#pragma weak sb_build_elements
#endif
#if !SB_AGGREGATES
#pragma weak sb_aggregate
#pragma weak sb_verify_aggregate
#endif
#if !SB_BATCHES
#pragma weak sb_verify_batch
#endif
#if !SB_PARTS
#pragma weak sb_run_parts
#endif
#if !SB_OPERATIONS
#pragma weak sb_prepare
#endif

#endif
