// The twin of `spacing.rs`, so that the metrics of a flock need not bring it to the host.
//
// Fliers are chained by bin, and each looks through ever wider shells of bins for its nearest. The
// scratch buffer has 1 + the last row of each bin, and then each flier's place and the link to the next.
// A bin is `job.step` wide, in 16.16, and the last along an axis may be narrower. The fliers start at word
// `job.argument`, which is a multiple of four.

// With more bins and fliers to look at than this, the host's tree does better.
const LONGEST_SEARCH = 16384u;

fn flock_extent() -> vec3<u32> {
    return vec3<u32>(vec3(job.grid.width, job.grid.height, max(job.grid.depth, 1i))) << vec3(16u);
}

fn flock_bins() -> vec3<i32> {
    return vec3<i32>((flock_extent() - 1u) / job.step + 1u);
}

fn flock_bin_index(bin: vec3<i32>) -> u32 {
    return u32((bin.z * flock_bins().y + bin.y) * flock_bins().x + bin.x);
}

@compute @workgroup_size(GROUP_SIZE)
fn chain_fliers(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row < job.count {
        let place = vec3<u32>(load_steerer(row).place);
        let first = job.argument + 4u * row;
        atomicStore(&chains[first], place.x);
        atomicStore(&chains[first + 1u], place.y);
        atomicStore(&chains[first + 2u], place.z);
        atomicStore(&chains[first + 3u], atomicExchange(&chains[flock_bin_index(vec3<i32>(place / job.step))], row + 1u));
    }
}

// In two words, the low one first. `length` is under 2³².
fn plus_square(sum: vec2<u32>, length: u32) -> vec2<u32> {
    let low = length & 65535u;
    let high = length >> 16u;
    let cross = low * high;
    return add_wide(add_wide(sum + vec2(0u, high * high + (cross >> 15u)), low * low), cross << 17u);
}

fn is_less_wide(one: vec2<u32>, other: vec2<u32>) -> bool {
    return one.y < other.y || (one.y == other.y && one.x < other.x);
}

fn root_of_wide(square: vec2<u32>) -> u32 {
    var root = 0u;
    let bits = select(32u - countLeadingZeros(square.x), 64u - countLeadingZeros(square.y), square.y != 0u);
    for (var bit = 1u << ((max(bits, 1u) - 1u) / 2u); bit != 0u; bit >>= 1u) {
        root = select(root | bit, root, is_less_wide(square, plus_square(vec2(0u), root | bit)));
    }
    return root;
}

struct Search {
    best: vec2<u32>,
    work: u32,
}

fn search_in_bin(before: Search, row: u32, place: vec3<u32>, unwrapped: vec3<i32>) -> Search {
    var search = Search(before.best, before.work + 1u);
    let bin = unwrapped + select(vec3(0i), flock_bins(), unwrapped < vec3(0i)) - select(vec3(0i), flock_bins(), unwrapped >= flock_bins());
    let head = flock_bin_index(bin);
    for (var link = chained[head / 4u][head % 4u]; link != 0u && search.work < LONGEST_SEARCH && any(search.best != vec2(0u)); search.work++) {
        let other = chained[job.argument / 4u + link - 1u];
        let straight = max(place, other.xyz) - min(place, other.xyz);
        let way = select(straight, min(straight, flock_extent() - straight), job.grid.wraps != 0u);
        let square = plus_square(plus_square(plus_square(vec2(0u), way.x), way.y), way.z);
        search.best = select(search.best, square, link != row + 1u && is_less_wide(square, search.best));
        link = other.w;
    }
    return search;
}

fn gap_to_nearest(row: u32, place: vec3<u32>) -> u32 {
    let own = vec3<i32>(place / job.step);
    let bins = flock_bins();
    // How many bins there are before and after its own, with none twice.
    let before = select(own, bins / 2i, job.grid.wraps != 0u);
    let after = bins - 1i - before;
    let widest = max(before, after);
    var search = Search(vec2(0xffffffffu), 0u);
    for (var shell = 0i; any(vec3(shell) <= widest); shell++) {
        let low = -min(before, vec3(shell));
        let high = min(after, vec3(shell));
        for (var z = low.z; z <= high.z; z++) {
            for (var y = low.y; y <= high.y; y++) {
                let stride = select(2i * shell, 1i, max(abs(y), abs(z)) == shell);
                for (var x = select(-shell, low.x, stride == 1i); x <= high.x; x += stride) {
                    if x >= low.x {
                        search = search_in_bin(search, row, place, own + vec3(x, y, z));
                    }
                }
            }
        }
        // The shells so far hold all that are this near, or a bin less if a narrow one is among them.
        let is_round = job.grid.wraps != 0u && any((own + low < vec3(0i)) | ((own + high >= bins - 1i) & (bins > vec3(1i))));
        if !is_less_wide(plus_square(vec2(0u), u32(max(shell - i32(is_round), 0i)) * job.step), search.best) {
            break;
        }
        if search.work >= LONGEST_SEARCH {
            break;
        }
    }
    if search.work >= LONGEST_SEARCH {
        atomicStore(&tally.gave_up, 1u);
    }
    return select(0u, root_of_wide(search.best), job.count > 1u);
}

@compute @workgroup_size(GROUP_SIZE)
fn measure_flock(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let row = list_index(id, groups);
    if row < job.count && atomicLoad(&tally.gave_up) == 0u {
        let me = load_steerer(row);
        let parts = vec4(vec3<u32>(me.heading + UNIT), gap_to_nearest(row, vec3<u32>(me.place)));
        for (var word = 0u; word < 4u; word++) {
            add_to_crowd_sum(word, vec2(parts[word], 0u));
        }
    }
    workgroupBarrier();
    if lane < 4u {
        let low = atomicLoad(&crowd_sums[2u * lane]);
        let carried = add_wide(vec2(atomicAdd(&tally.flock[2u * lane], low), atomicLoad(&crowd_sums[2u * lane + 1u])), low);
        atomicAdd(&tally.flock[2u * lane + 1u], carried.y);
    }
}
