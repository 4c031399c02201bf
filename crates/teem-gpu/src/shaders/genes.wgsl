// Settings that follow the genes of the creature whose turn it is. Only decide kernels are built with this.
// A kernel reads settings in hundreds of places, and a loop in each would take minutes to compile.

const_assert MOST_GENES <= 16u;

// For each gene, its setting's address, and the bits in which it differs from the species'.
var<private> gene_addresses: array<vec4<u32>, 4>;
var<private> gene_changes: array<vec4<u32>, 4>;

// With no computed index, so that the arrays stay in registers.
fn with_gene(all: array<vec4<u32>, 4>, gene: u32, value: u32) -> array<vec4<u32>, 4> {
    let first = vec4(gene) - vec4(0u, 1u, 2u, 3u);
    return array(
        select(all[0], vec4(value), first == vec4(0u)),
        select(all[1], vec4(value), first == vec4(4u)),
        select(all[2], vec4(value), first == vec4(8u)),
        select(all[3], vec4(value), first == vec4(12u)),
    );
}

fn take_up_genes(row: u32, species: u32) {
    let genome = tables.words[body_block(species) + BODY_GENES];
    for (var gene = 0u; genome != 0u && gene < tables.words[genome]; gene++) {
        let entry = genome + 1u + gene * GENE_WORDS;
        let address = tables.words[entry + GENE_SETTING];
        let change = tables.words[address] ^ expressed_Gpu(
            Gpu(TIER_HERDS, row),
            tables.words[entry + GENE_VARIABLE],
            tables.words[entry + GENE_STEPS],
            tables.words[entry + GENE_LEAST],
            tables.words[entry + GENE_MOST],
        );
        gene_addresses = with_gene(gene_addresses, gene, address);
        gene_changes = with_gene(gene_changes, gene, change);
    }
}

fn changes_to(word: u32, addresses: vec4<u32>, changes: vec4<u32>) -> vec4<u32> {
    return select(vec4(0u), changes, addresses == vec4(word));
}

fn Gpu_setting(w: Gpu, word: u32) -> u32 {
    let changes = changes_to(word, gene_addresses[0], gene_changes[0]) | changes_to(word, gene_addresses[1], gene_changes[1])
        | changes_to(word, gene_addresses[2], gene_changes[2]) | changes_to(word, gene_addresses[3], gene_changes[3]);
    return tables.words[word] ^ (changes.x | changes.y | changes.z | changes.w);
}
