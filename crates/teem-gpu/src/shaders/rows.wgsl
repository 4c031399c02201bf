// The rows of any body, by the job's account of its table.

fn row_words() -> u32 {
    return 2u * job.hot_pairs + job.stride;
}

// Where a word of a row lies in `rows`. `table.rs` explains the blocks.
fn in_rows(row: u32, word: u32) -> u32 {
    let block = row >> job.block_shift;
    return ((block * (job.stride - 1u) + word) << job.block_shift) + row;
}

// `word` is even. Past the row's end comes nothing that matters.
fn pair_in(row: u32, word: u32) -> vec2<u32> {
    if word >= 2u * job.hot_pairs {
        let at = in_rows(row, word - 2u * job.hot_pairs);
        return vec2(rows[at], rows[at + (1u << job.block_shift)]);
    }
    if word == 0u {
        return first_pairs[row];
    }
    return second_pairs[row];
}

fn put_pair(row: u32, word: u32, pair: vec2<u32>) {
    if word >= 2u * job.hot_pairs {
        let at = in_rows(row, word - 2u * job.hot_pairs);
        rows[at] = pair.x;
        if word + 1u < row_words() {
            rows[at + (1u << job.block_shift)] = pair.y;
        }
    } else if word == 0u {
        first_pairs[row] = pair;
    } else {
        second_pairs[row] = pair;
    }
}

fn word_in(row: u32, word: u32) -> u32 {
    if word >= 2u * job.hot_pairs {
        return rows[in_rows(row, word - 2u * job.hot_pairs)];
    }
    return pair_in(row, word & 2u)[word & 1u];
}

// A column, with any bits that lie above it.
fn bits_in(row: u32, at: u32) -> u32 {
    return word_in(row, at >> 5u) >> (at & 31u);
}

fn cell_of_row(row: u32) -> vec2<u32> {
    return vec2(bits_in(row, job.x_at), bits_in(row, job.y_at)) >> vec2(16u);
}

// The scratch buffer holds ids in order. After them it gets the row of each, plus one.
@compute @workgroup_size(GROUP_SIZE)
fn find_rows(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row >= job.count {
        return;
    }
    let own = bits_in(row, job.id_at);
    var low = 0u;
    for (var high = job.argument - 1u; low < high;) {
        let middle = low + (high - low) / 2u;
        let is_beyond = scratch[middle] < own;
        low = select(low, middle + 1u, is_beyond);
        high = select(middle, high, is_beyond);
    }
    if scratch[low] == own {
        scratch[job.argument + low] = row + 1u;
    }
}

// The scratch buffer holds pairs of rows: one to copy, and where to.
@compute @workgroup_size(GROUP_SIZE)
fn move_rows(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let nth = list_index(id, groups);
    for (var word = 0u; nth < job.argument && word < row_words(); word += 2u) {
        put_pair(scratch[2u * nth + 1u], word, pair_in(scratch[2u * nth], word));
    }
}
