
// A counting sort of microbes into tiles, so that a workgroup's threads share cache lines. The
// order that it leaves depends on timing, which no result does.

// Repeated in microbes.rs.
const BIN_SHIFT = 3u;

// Bin 0 counts the places given out so far.
fn bin_of(place: vec2<u32>) -> u32 {
    let tile = place >> vec2(16u + BIN_SHIFT);
    return 1u + tile.y * ((u32(job.grid.width) >> BIN_SHIFT) + 1u) + tile.x;
}

@compute @workgroup_size(GROUP_SIZE)
fn sort_count(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index < job.microbes {
        ranks[index] = atomicAdd(&bins[bin_of(microbe_places[index])], 1u);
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
    let exists = bin < arrayLength(&bins);
    var offset = 0u;
    if exists {
        offset = atomicAdd(&group_total, atomicLoad(&bins[bin]));
    }
    workgroupBarrier();
    if lane == 0u {
        group_start = atomicAdd(&bins[0], atomicLoad(&group_total));
    }
    workgroupBarrier();
    if exists {
        atomicStore(&bins[bin], group_start + offset);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn sort_place(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index < job.microbes {
        ranks[index] += atomicLoad(&bins[bin_of(microbe_places[index])]);
    }
}

// Moves whichever column is bound as the places.
@compute @workgroup_size(GROUP_SIZE)
fn sort_move(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index < job.microbes {
        spare_column[ranks[index]] = microbe_places[index];
    }
}

// Steerers are sorted by the neighbour index. These two move words `job.left` and on of each
// record out to the scratch buffer in that order, and back. Both numbers are repeated in steerers.rs.
const SHUFFLE_WORDS = 4u;
const STEERER_WORDS = 13u;

@compute @workgroup_size(GROUP_SIZE)
fn shuffle_out(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    let word = job.left + index % SHUFFLE_WORDS;
    if index / SHUFFLE_WORDS < job.steerers && word < STEERER_WORDS {
        scratch[index] = steerer_words[steerer_order[index / SHUFFLE_WORDS] * STEERER_WORDS + word];
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn shuffle_in(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    let word = job.left + index % SHUFFLE_WORDS;
    if index / SHUFFLE_WORDS < job.steerers && word < STEERER_WORDS {
        steerer_words[index / SHUFFLE_WORDS * STEERER_WORDS + word] = scratch[index];
    }
}
