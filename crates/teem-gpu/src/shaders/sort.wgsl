// A counting sort of a body's rows, so that a workgroup's threads share cache lines. The order that
// it leaves depends on timing, which no result does.

// Those in one patch of 4×4 cells, all laden or all not, also take the same branches. Far patches
// may share a bin. Bin 0 counts the places given out so far.
fn sort_bin_of(row: u32) -> u32 {
    let cell = cell_of_row(row);
    if job.sorts_by_tile != 0u {
        let tile = cell >> vec2(TILE_SHIFT);
        let quarter = (bits_in(row, job.heading_at) & ANGLE_MASK) >> (16u - HEADING_BITS);
        return 1u + (((tile.y * ((u32(job.grid.width) >> TILE_SHIFT) + 1u) + tile.x) << HEADING_BITS) | quarter);
    }
    let is_laden = material_of(bits_in(row, job.load_at)) != AIR;
    let block = scramble(((cell.y >> 5u) * 1024u + (cell.x >> 5u)) * 2u + u32(is_laden));
    let patch_in_block = ((cell.y >> 2u) & 7u) * 8u + ((cell.x >> 2u) & 7u);
    return 1u + ((block * 64u + patch_in_block) & (job.sort_bins - 1u));
}

@compute @workgroup_size(GROUP_SIZE)
fn sort_clear(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let bin = list_index(id, groups);
    if bin <= job.sort_bins {
        atomicStore(&sort_bins[bin], 0u);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn sort_count(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row < job.count {
        order[job.ranks_at + row] = atomicAdd(&sort_bins[sort_bin_of(row)], 1u);
    }
}

var<workgroup> group_total: atomic<u32>;
var<workgroup> group_start: u32;

// Turns each bin's count into its first place. Bins need not follow one another in order.
@compute @workgroup_size(GROUP_SIZE)
fn sort_allot(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let bin = 1u + list_index(id, groups);
    let exists = bin <= job.sort_bins;
    var offset = 0u;
    if exists {
        offset = atomicAdd(&group_total, atomicLoad(&sort_bins[bin]));
    }
    workgroupBarrier();
    if lane == 0u {
        group_start = atomicAdd(&sort_bins[0], atomicLoad(&group_total));
    }
    workgroupBarrier();
    if exists {
        atomicStore(&sort_bins[bin], group_start + offset);
    }
}

fn sorted_place(row: u32) -> u32 {
    return atomicLoad(&sort_bins[sort_bin_of(row)]) + order[job.ranks_at + row];
}

@compute @workgroup_size(GROUP_SIZE)
fn sort_list(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row < job.count {
        order[sorted_place(row)] = row;
    }
}

fn row_as_listed(turn: u32) -> u32 {
    if job.is_listed == 0u {
        return turn;
    }
    return order[turn];
}

fn row_by_index(turn: u32) -> u32 {
    return order[bin_starts[job.first_bin].x + turn];
}

// Either of these two gives each row the rank that it is to move to.
@compute @workgroup_size(GROUP_SIZE)
fn sort_rank(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row < job.count {
        order[job.ranks_at + row] = sorted_place(row);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn rank_by_index(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let turn = list_index(id, groups);
    if turn < job.count {
        order[job.ranks_at + row_by_index(turn)] = turn;
    }
}

// These two move one pair of words of each row out to its rank, and back.
@compute @workgroup_size(GROUP_SIZE)
fn shuffle_out(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row < job.count {
        spare[order[job.ranks_at + row]] = pair_in(row, job.argument);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn shuffle_in(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row < job.count {
        put_pair(row, job.argument, spare[row]);
    }
}
