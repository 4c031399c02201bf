// The rules' `World` trait on top of the buffers, which `kernels.rs` declares.

struct Tables {
    plans: array<vec2<u32>, PLANS>,
    materials: array<Material, MAX_MATERIALS>,
    rates: array<FieldRates, MAX_FIELDS>,
    emissions: array<array<u32, MAX_MATERIALS>, MAX_FIELDS>,
    // The species table, and then the plans.
    words: array<u32>,
}

struct Census {
    delivered: array<atomic<u32>, MAX_SPECIES>,
    alive: array<atomic<u32>, MAX_SPECIES>,
    on_drive: array<atomic<u32>, CENSUS_COUNTERS>,
}

struct Tally {
    census: Census,
    nest_area: atomic<u32>,
    nest_depth: atomic<u32>,
    gathered: atomic<u32>,
    flock: array<atomic<u32>, 8>,
    gave_up: atomic<u32>,
    materials: array<atomic<u32>, MAX_MATERIALS>,
}

// The tier of the kernel, and the row of the creature whose turn it is.
struct Gpu {
    tier: u32,
    row: u32,
}

// For rules that ask no drive.
const GPU = Gpu(TIER_TUNED, 0u);

// Lists longer than 65,535 workgroups are folded into rows.
fn list_index(id: vec3<u32>, groups: vec3<u32>) -> u32 {
    return id.y * groups.x * GROUP_SIZE + id.x;
}

fn level_index(field: u32, x: i32, y: i32) -> u32 {
    return (field * u32(job.grid.height) + u32(y)) * job.grid.stride + u32(x);
}

fn Gpu_grid(w: Gpu) -> Grid {
    return job.grid;
}

fn Gpu__1tick_key(w: Gpu) -> u32 {
    return job.key;
}

fn Gpu_tick(w: Gpu) -> u32 {
    return job.tick;
}

fn Gpu_cell(w: Gpu, x: i32, y: i32) -> u32 {
    return Gpu__1cell_in(w, u32(y) * job.grid.stride + u32(x));
}

fn Gpu__1cell_in(w: Gpu, site: u32) -> u32 {
    return (cells_in[site >> 2u] >> ((site & 3u) * 8u)) & 255u;
}

fn Gpu__1cells_from(w: Gpu, site: u32) -> u32 {
    let shift = (site & 3u) * 8u;
    // A shift by 32 would be none, so the second goes in two steps.
    return (cells_in[site >> 2u] >> shift) | ((cells_in[(site + 3u) >> 2u] << 1u) << (31u - shift));
}

fn Gpu_ring(w: Gpu, x: i32, y: i32) -> Ring {
    return ring_by_cells_Gpu(w, x, y);
}

fn Gpu__1earlier_level(w: Gpu, field: u32, site: u32) -> u32 {
    return levels_earlier[field * u32(job.grid.height) * job.grid.stride + site];
}

fn Gpu_level(w: Gpu, field: u32, x: i32, y: i32) -> u32 {
    let index = level_index(field, x, y);
    return levels_in[index >> 2u][index & 3u];
}

fn Gpu_skyline(w: Gpu, x: i32) -> i32 {
    return skyline_in[x];
}

fn Gpu_material(w: Gpu, index: u32) -> Material {
    return tables.materials[index];
}

fn Gpu_rates(w: Gpu, field: u32) -> FieldRates {
    return tables.rates[field];
}

fn Gpu_emission(w: Gpu, field: u32, index: u32) -> u32 {
    return tables.emissions[field][index];
}

fn Gpu_variable(w: Gpu, slot: u32) -> u32 {
    return rows[in_rows(w.row, job.variables + slot)];
}

fn Gpu_store(w: Gpu, slot: u32, value: u32) {
    rows[in_rows(w.row, job.variables + slot)] = value;
}

fn Gpu_plan(w: Gpu, plan: u32, word: u32) -> u32 {
    if word >= tables.plans[plan].y {
        return 0u;
    }
    return tables.words[tables.plans[plan].x + word];
}

fn Gpu__1bin_start(w: Gpu, bin: u32) -> u32 {
    return bin_starts[bin].y;
}

// The y of a neighbour's heading is stored with this added, so that it has no sign to unpack.
const HEADING_LIFT = 32768i;

fn Gpu_neighbour(w: Gpu, index: u32) -> Neighbour {
    let bits = neighbours[index];
    var rest = vec2(0i);
    if job.keeps_depths != 0u {
        rest = neighbour_depths[index];
    }
    let heading = vec3(high_half(bits.z), i32(bits.z & 65535u) - HEADING_LIFT, high_half(bits.w));
    return Neighbour(vec3(vec2<i32>(bits.xy), rest.x), heading, rest.y, low_half(bits.w));
}

// Each species' centre takes two entries after the bins' starts.
fn centre_entry(species: u32) -> u32 {
    return job.index_bins + 1u + 2u * species;
}

fn Gpu_centre(w: Gpu, species: u32) -> Neighbour {
    let flat = vec2<i32>(bin_starts[centre_entry(species)]);
    let rest = vec2<i32>(bin_starts[centre_entry(species) + 1u]);
    return Neighbour(vec3(flat, rest.x), vec3(0i), 0i, rest.y);
}
