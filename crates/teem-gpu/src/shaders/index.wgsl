// The neighbour index, by a counting sort, since that gives each creature a thread. Each bin has two
// running sums: x counts creatures, and places their rows in `order`; y counts neighbours, of which a
// crowded bin has only one. The steps that read a body's rows are in body/index.wgsl.

const BINS_A_THREAD = BINS_A_BLOCK / GROUP_SIZE;

fn crowd_limit_in(bin: u32) -> u32 {
    var limit = 0u;
    var nearest = 0u;
    for (var species = 0u; species < job.species_count; species++) {
        let bin_grid = bin_grid_of_Gpu(GPU, species);
        if bin_grid.across.bins != 0u && bin_grid.first <= bin && bin_grid.first >= nearest {
            limit = bin_grid.crowd_limit;
            nearest = bin_grid.first;
        }
    }
    return limit;
}

fn bin_sizes(bin: u32) -> vec2<u32> {
    if bin >= job.index_bins {
        return vec2(0u);
    }
    let members = atomicLoad(&bin_counts[bin]);
    if members <= 1u {
        return vec2(members);
    }
    return vec2(members, neighbours_for(members, crowd_limit_in(bin)));
}

// A block's sizes and then its starts. Lanes read and write bins side by side, and add up runs of their
// own. The gaps keep those in different banks.
var<workgroup> block_of_bins: array<vec2<u32>, BINS_A_BLOCK + GROUP_SIZE>;

var<workgroup> group_sums: array<vec2<u32>, GROUP_SIZE>;

// The sum of `own` over this lane and those before it. Every lane must call it.
fn running_sum(lane: u32, own: vec2<u32>) -> vec2<u32> {
    var sum = own;
    for (var back = 1u; back < GROUP_SIZE; back *= 2u) {
        group_sums[lane] = sum;
        workgroupBarrier();
        if lane >= back {
            sum += group_sums[lane - back];
        }
        workgroupBarrier();
    }
    return sum;
}

var<workgroup> block_total: array<atomic<u32>, 2>;
var<workgroup> block_is_empty: bool;

@compute @workgroup_size(GROUP_SIZE)
fn index_totals(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let share = list_index(id, groups);
    var own = vec2(0u);
    for (var nth = 0u; nth < BINS_A_THREAD; nth++) {
        own += bin_sizes((share - lane) * BINS_A_THREAD + nth * GROUP_SIZE + lane);
    }
    if own.x != 0u {
        atomicAdd(&block_total[0], own.x);
        atomicAdd(&block_total[1], own.y);
    }
    workgroupBarrier();
    if lane == 0u && share / GROUP_SIZE < arrayLength(&bin_blocks) {
        bin_blocks[share / GROUP_SIZE] = vec2(atomicLoad(&block_total[0]), atomicLoad(&block_total[1]));
    }
}

// One workgroup turns each block's total into the sum of those before it.
@compute @workgroup_size(GROUP_SIZE)
fn index_blocks(@builtin(local_invocation_index) lane: u32) {
    let blocks = job.index_bins / BINS_A_BLOCK + 1u;
    let each = (blocks + GROUP_SIZE - 1u) / GROUP_SIZE;
    let end = min((lane + 1u) * each, blocks);
    var own = vec2(0u);
    for (var block = lane * each; block < end; block++) {
        own += bin_blocks[block];
    }
    var sum = running_sum(lane, own) - own;
    for (var block = lane * each; block < end; block++) {
        let total = bin_blocks[block];
        bin_blocks[block] = sum;
        sum += total;
    }
}

// It also clears the counts for the next tick.
@compute @workgroup_size(GROUP_SIZE)
fn index_starts(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let first = (list_index(id, groups) - lane) * BINS_A_THREAD;
    let block = first / BINS_A_BLOCK;
    if lane == 0u {
        block_is_empty = first + BINS_A_BLOCK <= job.index_bins && bin_blocks[block + 1u].x == bin_blocks[block].x;
    }
    if workgroupUniformLoad(&block_is_empty) {
        let start = bin_blocks[block];
        for (var at = lane; at < BINS_A_BLOCK; at += GROUP_SIZE) {
            bin_starts_out[first + at] = start;
        }
        return;
    }
    for (var at = lane; at < BINS_A_BLOCK; at += GROUP_SIZE) {
        let sizes = bin_sizes(first + at);
        block_of_bins[at + at / BINS_A_THREAD] = sizes;
        if sizes.x != 0u {
            atomicStore(&bin_counts[first + at], 0u);
        }
    }
    workgroupBarrier();
    let run = lane * (BINS_A_THREAD + 1u);
    var own = vec2(0u);
    for (var at = run; at < run + BINS_A_THREAD; at++) {
        let sizes = block_of_bins[at];
        block_of_bins[at] = own;
        own += sizes;
    }
    let before = running_sum(lane, own) - own + bin_blocks[block];
    for (var at = run; at < run + BINS_A_THREAD; at++) {
        block_of_bins[at] += before;
    }
    workgroupBarrier();
    for (var at = lane; at < BINS_A_BLOCK && first + at <= job.index_bins; at += GROUP_SIZE) {
        bin_starts_out[first + at] = block_of_bins[at + at / BINS_A_THREAD];
    }
}

fn store_neighbour(slot: u32, neighbour: Neighbour) {
    let flat = halves(neighbour.heading.x, neighbour.heading.y + HEADING_LIFT);
    neighbours_out[slot] = vec4(u32(neighbour.place.x), u32(neighbour.place.y), flat, halves(neighbour.heading.z, neighbour.count));
    if job.keeps_depths != 0u {
        neighbour_depths_out[slot] = vec2(neighbour.place.z, neighbour.speed);
    }
}

fn has_crowds(first_bin: u32, end_bin: u32) -> bool {
    let sizes = bin_starts[end_bin] - bin_starts[first_bin];
    return sizes.x != sizes.y;
}

fn is_crowded(bin: u32) -> bool {
    return has_crowds(bin, bin + 1u);
}

// Seven sums of two words each, the low word first.
var<workgroup> crowd_sums: array<atomic<u32>, 14>;

var<workgroup> shortlist: array<u32, GROUP_SIZE>;
var<workgroup> shortlist_end: atomic<u32>;
var<workgroup> shortlist_length: u32;

// Fills `shortlist` with the wanted entries, in any order, and gives their number. Every lane must call it.
fn draw_up_shortlist(lane: u32, entry: u32, is_wanted: bool) -> u32 {
    if is_wanted {
        shortlist[atomicAdd(&shortlist_end, 1u)] = entry;
    }
    workgroupBarrier();
    if lane == 0u {
        shortlist_length = atomicExchange(&shortlist_end, 0u);
    }
    return workgroupUniformLoad(&shortlist_length);
}

fn add_wide(sum: Wide, more: u32) -> Wide {
    return plus(sum, Wide(more, 0u));
}

// Rounds as `Crowd::mean` does, by long division. There are at most 2³⁰ members.
fn crowd_mean(word: u32, members: u32) -> i32 {
    let sum = add_wide(vec2(atomicLoad(&crowd_sums[2u * word]), atomicLoad(&crowd_sums[2u * word + 1u])), members / 2u);
    var rest = sum.y;
    var mean = 0u;
    for (var bit = 31i; bit >= 0i; bit--) {
        rest = rest * 2u + ((sum.x >> u32(bit)) & 1u);
        mean = mean * 2u + u32(rest >= members);
        rest -= select(0u, members, rest >= members);
    }
    return i32(mean);
}

fn add_to_crowd_sum(word: u32, more: vec2<u32>) {
    let carried = add_wide(vec2(atomicAdd(&crowd_sums[2u * word], more.x), more.y), more.x);
    atomicAdd(&crowd_sums[2u * word + 1u], carried.y);
}

fn store_crowd(bin: u32, species: u32) {
    let members = bin_starts[bin + 1u].x - bin_starts[bin].x;
    var means = array<i32, 7>();
    for (var word = 0u; word < 7u; word++) {
        means[word] = crowd_mean(word, members);
        atomicStore(&crowd_sums[2u * word], 0u);
        atomicStore(&crowd_sums[2u * word + 1u], 0u);
    }
    let heading = vec3(means[3], means[4], means[5]) - UNIT;
    let count = i32(min(members, bin_grid_of_Gpu(GPU, species).crowd_weight));
    store_neighbour(bin_starts[bin].y, Neighbour(vec3(means[0], means[1], means[2]), heading, means[6], count));
}

// For a centre: the lowest id, inverted so that it starts from zero, and the place of that one.
var<workgroup> eldest_id: atomic<u32>;
var<workgroup> eldest_place: vec3<i32>;
