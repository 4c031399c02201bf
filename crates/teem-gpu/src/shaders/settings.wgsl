// Settings where all of a species are alike. A shader has either this or `genes.wgsl`.

fn take_up_genes(row: u32, species: u32) {}

fn Gpu_setting(w: Gpu, word: u32) -> u32 {
    return tables.words[word];
}
