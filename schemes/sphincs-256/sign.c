#include "sphincs.h"

_Static_assert(sizeof(top_tree) == SB_SIGNER_CACHE_BYTES, "see scheme.toml");

int sb_load_signer(const sb_signer *signer) {
    sphincs_top_tree(signer->cache, (const secret_key *)signer->secret_key);
    return SB_OK;
}

/* Writes the randomiser and the index, digests the message, and returns the index. */
OWN_FRAME static uint64_t start(sb_sink *sink, uint8_t digest[SB_BLAKE512_BYTES],
                                const secret_key *key, const top_tree *top, const uint8_t *message,
                                size_t message_bytes) {
    const sb_blake_piece input[] = {{&key->randomiser_seed, SB_NODE_BYTES},
                                    {message, message_bytes}};
    uint8_t choice[SB_BLAKE512_BYTES];
    sb_blake512(choice, input, 2);
    choice[7] &= 0x0f; /* The index has 60 bits. */
    const sb_node *randomiser = (const sb_node *)(choice + 16);
    sb_declassify(choice, 8);
    write_nodes(sink, randomiser, 1);
    sb_sink_write(sink, choice, 8);
    sphincs_digest(digest, randomiser, key->masks, &top->root, message, message_bytes);
    sb_declassify(digest, SB_BLAKE512_BYTES); /* Any verifier computes it. */
    return sb_load_le64(choice);
}

/* Signs `root`, and replaces it by the root of the tree that signed. */
OWN_FRAME static void sign_layer(sb_sink *sink, sb_node *root, const secret_key *key,
                                 const top_tree *top, address where) {
    sb_node computed[TREE_LEAVES];
    sb_node path[TREE_HEIGHT];
    const sb_node *leaves = top->leaves;
    sb_declassify(root, sizeof *root); /* Any verifier computes it. */
    sphincs_wots_sign(sink, key, where, root);
    if (where.layer < LAYERS - 1) {
        sphincs_tree_leaves(computed, key, where);
        leaves = computed;
    }
    sphincs_tree_root(root, path, key->masks, leaves, where.index % TREE_LEAVES);
    write_nodes(sink, path, TREE_HEIGHT);
}

int sb_sign_stream(const sb_signer *signer, sb_sink *sink, const uint8_t *message,
                   size_t message_bytes) {
    const secret_key *key = (const secret_key *)signer->secret_key;
    const top_tree *top = signer->cache;
    uint8_t digest[SB_BLAKE512_BYTES];
    sb_node root;
    uint64_t index = start(sink, digest, key, top, message, message_bytes);
    sphincs_horst_sign(sink, &root, key, (address){LAYERS, index}, digest);
    for (uint8_t layer = 0; layer < LAYERS; layer++) {
        sign_layer(sink, &root, key, top, (address){layer, index});
        index >>= TREE_HEIGHT;
    }
    return SB_OK;
}
