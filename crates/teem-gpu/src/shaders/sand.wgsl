// Passes over the cells. Sand is a tuned twin, which moves the four cells of a word at once. A thread
// takes one word down a strip of rows.

// A word of any row with its two neighbours; beyond the row's ends there is air.
fn three_words(column: u32, y: i32) -> vec3<u32> {
    if job.grid.wraps == 0u && u32(y) >= u32(job.grid.height) {
        return vec3(ROCK_LANES);
    }
    let pitch = job.grid.stride >> 2u;
    let index = u32(wrapped(y, job.grid.height)) * pitch + column;
    var words = vec3(0u, cells_in[index], 0u);
    if column > 0u {
        words.x = cells_in[index - 1u];
    }
    if column + 1u < pitch {
        words.z = cells_in[index + 1u];
    }
    return words;
}

@compute @workgroup_size(GROUP_SIZE)
fn sand_pass(@builtin(global_invocation_id) id: vec3<u32>) {
    let pitch = job.grid.stride >> 2u;
    if id.x >= pitch {
        return;
    }
    let x = i32(id.x) * 4i;
    let top = i32(id.y) * i32(STRIP_ROWS);
    let seam = seam_lanes(job.grid, x);
    var above = three_words(id.x, top - 1i);
    var here = three_words(id.x, top);
    for (var y = top; y < min(top + i32(STRIP_ROWS), job.grid.height); y++) {
        let under = three_words(id.x, y + 1i);
        let left = blocked_lanes(above.x, here.x);
        let right = blocked_lanes(above.z, here.z);
        let doubtful = doubtful_lanes(above.y, here.y, under.y, left, right) | seam;
        var word = fallen_lanes(above.y, here.y);
        if doubtful != 0u {
            word = corrected_lanes_Gpu(GPU, x, y, word, doubtful);
        }
        cells_out[u32(y) * pitch + id.x] = word;
        above = here;
        here = under;
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn skyline_reset(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < u32(job.grid.width) {
        atomicStore(&skyline_edit[id.x], job.grid.height);
    }
}

fn settled_lanes(column: u32, y: i32) -> u32 {
    let word = cells_in[u32(y) * (job.grid.stride >> 2u) + column];
    var lanes = filled_lanes(word) & ~word;
    for (var shift = 0u; job.grid.living != 0u && shift < 32u; shift += 8u) {
        if !hides_sky_Gpu(GPU, (word >> shift) & 255u) {
            lanes &= ~(128u << shift);
        }
    }
    return lanes;
}

// Each strip reports the first settled cell of its columns, unless the cell above it is settled.
@compute @workgroup_size(GROUP_SIZE)
fn skyline_pass(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= (job.grid.stride >> 2u) {
        return;
    }
    let top = i32(id.y) * i32(STRIP_ROWS);
    var open = LANE_TOPS;
    if top > 0i {
        open &= ~settled_lanes(id.x, top - 1i);
    }
    for (var y = top; open != 0u && y < min(top + i32(STRIP_ROWS), job.grid.height); y++) {
        var found = settled_lanes(id.x, y) & open;
        open &= ~found;
        for (; found != 0u; found &= found - 1u) {
            atomicMin(&skyline_edit[id.x * 4u + (firstTrailingBit(found) >> 3u)], y);
        }
    }
}
