/* Every input is two small numbers that the operation interprets, and data. */
#include "tests/support/probe.h"

#define SPHINCS_NARROW
#include "schemes/sphincs-256/hashes.c"
#include "schemes/sphincs-256/wots.c"

enum { BLAKE256, BLAKE512, WHOLE_CHAINS, SPANS, PAIRS, TREE, LEAF };

#define STEP_MASKS SB_WINTERNITZ_STEPS

typedef struct {
    const sb_node *masks;
    const sb_node *leaves;
    uint32_t leaf;
    sb_node *path;
} tree_probe;

static void copy_leaves(void *context, const sb_merkle_row *row) {
    const tree_probe *tree = context;
    memcpy(row->nodes, tree->leaves + row->first, row->count * SB_NODE_BYTES);
}

static void hash_pairs(void *context, const sb_merkle_row *row) {
    const tree_probe *tree = context;
    sphincs_parents(row->nodes, row->count, tree->masks, row->level - 1);
}

static void pick_path(void *context, const sb_merkle_row *row) {
    const tree_probe *tree = context;
    sb_merkle_pick_sibling(&tree->path[row->level], row, tree->leaf);
}

/* The path and the root of the tree of height 3 that holds the leaf. */
static size_t path_and_root(sb_node *out, const sb_node *in, uint8_t leaf, uint8_t chunk_height) {
    const sb_merkle shape = {copy_leaves, hash_pairs, pick_path, chunk_height};
    tree_probe tree = {in, in + STEP_MASKS, leaf, out};
    sb_node scratch[SB_MERKLE_SCRATCH(3, 3)];
    sb_merkle_build(&shape, &tree, scratch, 3, leaf / 8);
    out[3] = scratch[0];
    return 4;
}

/* The masks come first, then the nodes, then any spans. Returns the number of nodes written. */
static size_t on_nodes(sb_node *out, uint8_t operation, const sb_node *in, uint8_t count,
                       uint8_t number) {
    const sb_node *nodes = in + STEP_MASKS;
    switch (operation) {
    case WHOLE_CHAINS:
        memcpy(out, nodes, count * SB_NODE_BYTES);
        sb_chacha_hash_chains(out, count, in, number);
        return count;
    case SPANS:
        memcpy(out, nodes, count * SB_NODE_BYTES);
        sb_chacha_hash_spans(out, (const sb_chain_span *)(nodes + count), count, in);
        return count;
    case PAIRS:
        sb_chacha_hash_pairs(out, 1, nodes, number, count, in);
        return count;
    case TREE:
        return path_and_root(out, in, count, number);
    default:
        sphincs_wots_leaves(out, 1, (const secret_key *)in,
                            (address){number, sb_load_le64((const uint8_t *)(in + 2 + MASKS))});
        return 1;
    }
}

static size_t probe(uint8_t *out, uint8_t operation, const uint8_t *in, size_t in_bytes) {
    const uint8_t *data = in + 2;
    if (operation > BLAKE512) {
        return SB_NODE_BYTES *
               on_nodes((sb_node *)out, operation, (const sb_node *)data, in[0], in[1]);
    }
    const sb_blake_piece pieces[] = {{data, in[0]}, {data + in[0], in_bytes - 2 - in[0]}};
    if (operation == BLAKE256) {
        sb_blake256(out, pieces, 2);
        return SB_BLAKE256_BYTES;
    }
    sb_blake512(out, pieces, 2);
    return SB_BLAKE512_BYTES;
}
