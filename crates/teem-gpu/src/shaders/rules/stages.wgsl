// The stages of a scene's rules that are no kernels.

@group(0) @binding(2) var<storage, read_write> planes: array<u32>;

fn entries() -> u32 {
    if globals.halt != 0u {
        return 0u;
    }
    if job.per == 0u {
        return job.size;
    }
    return entries_for(job.size, job.per);
}

@compute @workgroup_size(GROUP_SIZE)
fn clear(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let first = (thread_of(id, groups) - lane) * SHARE + lane;
    let words = entries() * job.width;
    let start = start_of(job.goal);
    for (var nth = 0u; nth < SHARE; nth++) {
        if first + nth * GROUP_SIZE < words {
            planes[start + first + nth * GROUP_SIZE] = 0u;
        }
    }
}

@compute @workgroup_size(1)
fn reserve() {
    if globals.halt == 0u && globals.words[ROWS + job.size] + globals.words[job.word] > globals.rooms[job.size] {
        globals.needs_room = 1u;
        globals.halt = job.stamp;
    }
}

// A scan takes two dispatches. In each, a workgroup goes through a stretch of the plane, a tile at a time.
const TILE = GROUP_SIZE * SHARE;

var<workgroup> lane_sums: array<u32, GROUP_SIZE>;
var<workgroup> tile: array<u32, TILE + GROUP_SIZE>;
var<workgroup> own_stretch: vec2<u32>;

fn plus(a: u32, b: u32) -> u32 {
    return min(a + b, 0x7fffffffu);
}

// The sum of `own` over the lanes before this one, and over all. Every lane must call it.
fn sums_of(lane: u32, own: u32) -> vec2<u32> {
    var sum = own;
    for (var back = 1u; back < GROUP_SIZE; back *= 2u) {
        lane_sums[lane] = sum;
        workgroupBarrier();
        if lane >= back {
            sum = plus(sum, lane_sums[lane - back]);
        }
        workgroupBarrier();
    }
    lane_sums[lane] = sum;
    workgroupBarrier();
    let all_lanes = lane_sums[GROUP_SIZE - 1u];
    workgroupBarrier();
    return vec2(sum - own, all_lanes);
}

fn stretch_of(group: u32, groups: u32, lane: u32) -> vec2<u32> {
    if lane == 0u {
        let each = ((entries() + TILE - 1u) / TILE + groups - 1u) / groups * TILE;
        own_stretch = min(vec2(group, group + 1u) * each, vec2(entries()));
    }
    return workgroupUniformLoad(&own_stretch);
}

@compute @workgroup_size(GROUP_SIZE)
fn scan_totals(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let stretch = stretch_of(group.x, groups.x, lane);
    let start = start_of(job.source);
    var own = 0u;
    for (var first = stretch.x + lane; first < stretch.y; first += TILE) {
        for (var nth = 0u; nth < SHARE; nth++) {
            let at = first + nth * GROUP_SIZE;
            own = plus(own, select(0u, planes[start + at], at < stretch.y));
        }
    }
    let total = sums_of(lane, own).y;
    if lane == 0u {
        globals.words[job.sums_at + group.x] = total;
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn scan(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let stretch = stretch_of(group.x, groups.x, lane);
    let source = start_of(job.source);
    let goal = start_of(job.goal);
    var earlier = 0u;
    for (var other = lane; other < group.x; other += GROUP_SIZE) {
        earlier = plus(earlier, globals.words[job.sums_at + other]);
    }
    var before = sums_of(lane, earlier).y;
    for (var first = stretch.x; first < stretch.y; first += TILE) {
        // Lanes read and write side by side, and add up runs of their own. The gaps keep those in different banks.
        for (var nth = 0u; nth < SHARE; nth++) {
            let at = nth * GROUP_SIZE + lane;
            tile[at + at / SHARE] = select(0u, planes[source + first + at], first + at < stretch.y);
        }
        workgroupBarrier();
        var own = 0u;
        for (var nth = 0u; nth < SHARE; nth++) {
            own = plus(own, tile[lane * (SHARE + 1u) + nth]);
        }
        let sums = sums_of(lane, own);
        var sum = plus(before, sums.x);
        for (var nth = 0u; nth < SHARE; nth++) {
            let entry = tile[lane * (SHARE + 1u) + nth];
            tile[lane * (SHARE + 1u) + nth] = sum;
            sum = plus(sum, entry);
        }
        workgroupBarrier();
        for (var nth = 0u; nth < SHARE; nth++) {
            let at = nth * GROUP_SIZE + lane;
            if first + at < stretch.y {
                planes[goal + first + at] = tile[at + at / SHARE];
            }
        }
        before = plus(before, sums.y);
    }
    if lane == 0u && group.x == groups.x - 1u && globals.halt == 0u {
        globals.words[job.word] = before;
    }
}
