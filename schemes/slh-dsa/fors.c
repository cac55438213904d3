/* FORS (section 8). Leaves are numbered through all k trees. */
#include "slh_dsa.h"

static uint32_t chosen_leaf(const uint8_t md[MD_BYTES], unsigned tree) {
    return ((uint32_t)tree << FORS_HEIGHT) + slh_digit(md, tree, FORS_HEIGHT);
}

/* Algorithm 14, and F of each secret. The chosen leaf's secret is written in between. */
static void make_leaves(const signing *signer, node *row, const subtree *tree, uint32_t first,
                        size_t count) {
    sb_slh_link links[LINKS];
    uint8_t once[LINKS];
    memset(once, 1, sizeof once);
    for (const uint32_t end = first + count; first < end; first += LINKS) {
        const size_t now = MIN(end - first, LINKS);
        for (size_t i = 0; i < now; i++) {
            slh_start_link(&links[i], &tree->where, signer->secret_seed);
            links[i].address.type = FORS_PRF;
            sb_store_be32(links[i].address.minor, first + i);
        }
        sb_slh_chains(signer->hashes->sha256, links, once, now, N);
        if (tree->leaf - first < now) {
            write_nodes(signer, links[tree->leaf - first].node, 1);
        }
        for (size_t i = 0; i < now; i++) {
            links[i].address.type = FORS_TREE;
            links[i].address.minor[3]--; /* A step counts up, but the index must stay. */
        }
        sb_slh_chains(signer->hashes->sha256, links, once, now, N);
        for (size_t i = 0; i < now; i++) {
            memcpy(row++, links[i].node, N);
        }
    }
}

/* Algorithm 16. Building the trees also gives the public key. */
void slh_fors_sign(const signing *signer, node *key, const uint8_t md[MD_BYTES],
                   const position *where) {
    const address roots_address = address_of(where, FORS_ROOTS);
    subtree tree = {
        .make_row = make_leaves, .where = address_of(where, FORS_TREE), .height = FORS_HEIGHT};
    lists roots;
    slh_list_start(signer->hashes, &roots, 0, &roots_address, FORS_TREES);
    for (unsigned i = 0; i < FORS_TREES; i++) {
        node root;
        node path[FORS_HEIGHT];
        tree.leaf = chosen_leaf(md, i);
        slh_tree(signer, &root, path, &tree);
        write_nodes(signer, path, FORS_HEIGHT);
        slh_list_append(&roots, root.bytes);
    }
    slh_list_hashes(signer->hashes, key, &roots, 1);
}

#if !SB_SIGNER_ONLY
/* Algorithm 17. */
void slh_fors_key_from_signature(const seeded *hashes, node *key, const node *signature,
                                 const uint8_t md[MD_BYTES], const position *where) {
    const address roots_address = address_of(where, FORS_ROOTS);
    const address tree = address_of(where, FORS_TREE);
    sb_slh_link links[FORS_TREES];
    uint8_t once[FORS_TREES];
    opening trees[FORS_TREES];
    for (unsigned i = 0; i < FORS_TREES; i++) {
        const node *secret = signature + i * (1 + FORS_HEIGHT);
        trees[i].leaf = chosen_leaf(md, i);
        trees[i].path = secret + 1;
        slh_start_link(&links[i], &tree, secret);
        sb_store_be32(links[i].address.minor, trees[i].leaf);
        once[i] = 1;
    }
    sb_slh_chains(hashes->sha256, links, once, FORS_TREES, N);

    node values[FORS_TREES];
    for (unsigned i = 0; i < FORS_TREES; i++) {
        memcpy(&values[i], links[i].node, N);
    }
    slh_climb(hashes, values, trees, FORS_TREES, &tree, FORS_HEIGHT);

    lists roots;
    slh_list_start(hashes, &roots, 0, &roots_address, FORS_TREES);
    for (unsigned i = 0; i < FORS_TREES; i++) {
        slh_list_append(&roots, values[i].bytes);
    }
    slh_list_hashes(hashes, key, &roots, 1);
}
#endif
