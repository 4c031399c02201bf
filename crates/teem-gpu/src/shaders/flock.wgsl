// The twin of `spacing.rs`, so that the metrics of a flock need not bring it to the host.
//
// Fliers are chained by bin, and each looks through ever wider cubes of bins for its nearest. The
// scratch buffer has 1 + the last row of each bin, and then each flier's place and the link to the next.
// A bin is `job.step` wide, in 16.16, and the last along an axis may be narrower. The fliers start at word
// `job.argument`, which is a multiple of four.

// With more bins and fliers than this for one lane to look at, the host's tree does better. It also keeps
// a lane well short of the 65,535 passes after which lavapipe ends its loops.
const LONGEST_SEARCH = 16384u;
// A gap, or either word of its square, until a flier is found.
const NO_GAP = 0xffffffffu;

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

// A float guesses the root, and whole numbers settle its last bits. `square` is under 3 × 2⁶².
fn root_of_wide(square: Wide) -> u32 {
    let guess = u32(sqrt(f32(square.y) * 4294967296.0 + f32(square.x)));
    let doubt = 1u << firstLeadingBit((guess >> 17u) | 1u);
    var root = guess - min(guess, doubt);
    for (var more = doubt; more != 0u; more >>= 1u) {
        root += select(more, 0u, is_below(square, times(root + more, root + more)));
    }
    return root + u32(!is_below(square, times(root + 1u, root + 1u)));
}

struct Search {
    best: Wide,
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
        var square = plus(times(way.x, way.x), times(way.y, way.y));
        if job.grid.depth != 0i {
            square = plus(square, times(way.z, way.z));
        }
        search.best = select(search.best, square, link != row + 1u && is_below(square, search.best));
        link = other.w;
    }
    return search;
}

// The bins within `reach` of a flier's own, with none twice.
struct Cube {
    first: vec3<i32>,
    size: vec3<i32>,
}

fn cube_around(place: vec3<u32>, reach: i32) -> Cube {
    let own = vec3<i32>(place / job.step);
    let before = select(own, flock_bins() / 2i, job.grid.wraps != 0u);
    let first = own - min(before, vec3(reach));
    return Cube(first, own + min(flock_bins() - 1i - before, vec3(reach)) + 1i - first);
}

// Whether a flier outside that cube could be nearer than `gap`.
fn may_lie_beyond(place: vec3<u32>, reach: i32, gap: u32) -> bool {
    let cube = cube_around(place, reach);
    let is_partial = cube.size < flock_bins();
    let has_narrow_bin = job.grid.wraps != 0u && any(is_partial & ((cube.first < vec3(0i)) | (cube.first + cube.size >= flock_bins())));
    return any(is_partial) && u32(reach - i32(has_narrow_bin)) * job.step < gap;
}

// One helper's share of a cube. `work` is what its lane has done so far.
fn search_in_cube(row: u32, reach: i32, helper: u32, helpers: u32, work: u32) -> Search {
    let place = vec3<u32>(load_steerer(row).place);
    let cube = cube_around(place, reach);
    let size = vec3<u32>(cube.size);
    var search = Search(vec2(NO_GAP), work);
    for (var nth = helper; nth < size.x * size.y * size.z && search.work < LONGEST_SEARCH; nth += helpers) {
        let line = nth / size.x;
        search = search_in_bin(search, row, place, cube.first + vec3<i32>(vec3(nth % size.x, line % size.y, line / size.y)));
    }
    if search.work >= LONGEST_SEARCH {
        atomicStore(&tally.gave_up, 1u);
    }
    return search;
}

// For each lane's flier, the gap to the nearest so far.
var<workgroup> flier_gaps: array<atomic<u32>, GROUP_SIZE>;

// In each round, all lanes share the fliers that are left. One lane alone would take longer over the
// loneliest flier than the whole GPU takes over all the rest.
@compute @workgroup_size(GROUP_SIZE)
fn measure_flock(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let row = list_index(id, groups);
    var seeks = row < job.count && job.count > 1u;
    var work = 0u;
    atomicStore(&flier_gaps[lane], select(0u, NO_GAP, seeks));
    for (var reach = 1i; ; reach += (reach + 1i) / 2i) {
        let count = draw_up_shortlist(lane, lane, seeks && atomicLoad(&tally.gave_up) == 0u);
        if count == 0u {
            break;
        }
        if lane / count < GROUP_SIZE / count {
            let seeker = shortlist[lane % count];
            let search = search_in_cube(row - lane + seeker, reach, lane / count, GROUP_SIZE / count, work);
            if search.best.y != NO_GAP {
                atomicMin(&flier_gaps[seeker], root_of_wide(search.best));
            }
            work = search.work;
        }
        workgroupBarrier();
        seeks = seeks && may_lie_beyond(vec3<u32>(load_steerer(row).place), reach, atomicLoad(&flier_gaps[lane]));
    }
    if row < job.count {
        let parts = vec4(vec3<u32>(load_steerer(row).heading + UNIT), atomicLoad(&flier_gaps[lane]));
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
