// Reductions and samples, so that metrics and pictures need not copy the state off the GPU.

const CENSUS_COUNTERS = MAX_SPECIES * (DRIVE_MASK + 1u);

var<workgroup> group_census: array<atomic<u32>, CENSUS_COUNTERS>;

fn species_in(row: u32) -> u32 {
    return bits_in(row, job.species_at) & SPECIES_MASK;
}

// Each workgroup counts by species and drive on its own, and adds only what it found.
@compute @workgroup_size(GROUP_SIZE)
fn take_census(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let first = (list_index(id, groups) - lane) * CENSUS_SHARE;
    for (var row = first + lane; row < min(first + CENSUS_SHARE * GROUP_SIZE, job.count); row += GROUP_SIZE) {
        atomicAdd(&group_census[species_in(row) * (DRIVE_MASK + 1u) + (bits_in(row, job.drive_at) & DRIVE_MASK)], 1u);
    }
    workgroupBarrier();
    for (var counter = lane; counter < CENSUS_COUNTERS; counter += GROUP_SIZE) {
        let found = atomicLoad(&group_census[counter]);
        if found != 0u {
            atomicAdd(&tally.census.alive[counter / (DRIVE_MASK + 1u)], found);
            atomicAdd(&tally.census.on_drive[counter], found);
        }
    }
}

var<workgroup> group_materials: array<atomic<u32>, MAX_MATERIALS>;

@compute @workgroup_size(GROUP_SIZE)
fn count_matter(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let end = min(4u * id.x + 4u, u32(job.grid.width));
    for (var y = id.y * STRIP_ROWS; y < min((id.y + 1u) * STRIP_ROWS, u32(job.grid.height)); y++) {
        for (var x = 4u * id.x; x < end; x++) {
            atomicAdd(&group_materials[material_of(Gpu_cell(GPU, i32(x), i32(y)))], 1u);
        }
    }
    workgroupBarrier();
    if lane < MAX_MATERIALS && atomicLoad(&group_materials[lane]) != 0u {
        atomicAdd(&tally.materials[lane], atomicLoad(&group_materials[lane]));
    }
}

// The scratch buffer holds the horizon.
@compute @workgroup_size(GROUP_SIZE)
fn measure_nest(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < u32(job.grid.width) {
        let hollow = hollow_in_column_Gpu(GPU, i32(id.x), i32(scratch[id.x]));
        atomicAdd(&tally.nest_area, hollow.area);
        atomicMax(&tally.nest_depth, hollow.depth);
    }
}

// Fills the scratch buffer with a layer of cells, and then one for each field.
@compute @workgroup_size(GROUP_SIZE)
fn sample_grids(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= job.columns {
        return;
    }
    let x = i32(job.left + id.x * job.step);
    let y = i32(job.top + id.y * job.step);
    let sample = id.y * job.columns + id.x;
    let layer = job.columns * ((job.height + job.step - 1u) / job.step);
    scratch[sample] = Gpu_cell(GPU, x, y);
    for (var field = 0u; field < job.field_count; field++) {
        scratch[(field + 1u) * layer + sample] = Gpu_level(GPU, field, x, y);
    }
}

// Counts all of the job's species in its region, and lists as many as there is room for.
@compute @workgroup_size(GROUP_SIZE)
fn gather_rows(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row >= job.count || any(cell_of_row(row) - vec2(job.left, job.top) >= vec2(job.width, job.height)) {
        return;
    }
    if ((job.species >> species_in(row)) & 1u) != 0u {
        let place = atomicAdd(&tally.gathered, 1u);
        for (var word = 0u; place < job.argument && word < row_words(); word++) {
            scratch[place * row_words() + word] = word_in(row, word);
        }
    }
}
