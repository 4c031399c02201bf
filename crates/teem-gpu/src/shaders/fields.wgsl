// The fields pass. A thread takes four cells down a strip of rows, and so blurs each row once, where
// the rule would do it three times.

struct BlurredRow {
    own: vec4<u32>,
    parts: vec4<u32>,
    blurred: vec4<u32>,
}

fn blurred_row(field: u32, tolls: Tolls, x: i32, row: i32) -> BlurredRow {
    if job.grid.wraps == 0u && u32(row) >= u32(job.grid.height) {
        return BlurredRow(vec4(WALL), vec4(WALL), vec4(WALL));
    }
    let y = wrapped(row, job.grid.height);
    var own = levels_in[level_index(field, x, y) >> 2u];
    let left = level_at_Gpu(GPU, field, x - 1i, y);
    let right = level_at_Gpu(GPU, field, min(x + 4i, job.grid.width), y);
    // Padding stands in for what lies beyond the row's end.
    own = select(own, vec4(right), vec4(x) + vec4(0i, 1i, 2i, 3i) >= vec4(job.grid.width));
    let parts = vec4(part_of(own.x, tolls), part_of(own.y, tolls), part_of(own.z, tolls), part_of(own.w, tolls));
    let blurred = vec4(
        blur_axis(part_of(left, tolls), parts.x, parts.y),
        blur_axis(parts.x, parts.y, parts.z),
        blur_axis(parts.y, parts.z, parts.w),
        blur_axis(parts.z, parts.w, part_of(right, tolls)),
    );
    return BlurredRow(own, parts, blurred);
}

fn level_unless_matter(field: u32, cell: u32, level: u32) -> u32 {
    if cell != AIR {
        return tables.emissions[field][material_of(cell)];
    }
    return level;
}

fn unless_matter(field: u32, word: u32, levels: vec4<u32>) -> vec4<u32> {
    return vec4(
        level_unless_matter(field, word & 255u, levels.x),
        level_unless_matter(field, (word >> 8u) & 255u, levels.y),
        level_unless_matter(field, (word >> 16u) & 255u, levels.z),
        level_unless_matter(field, word >> 24u, levels.w),
    );
}

@compute @workgroup_size(GROUP_SIZE)
fn fields_pass(@builtin(global_invocation_id) id: vec3<u32>) {
    let pitch = job.grid.stride >> 2u;
    if id.x >= pitch {
        return;
    }
    let field = id.z;
    let tolls = tolls_at(tables.rates[field], job.tick);
    let x = i32(id.x) * 4i;
    let top = i32(id.y) * i32(STRIP_ROWS);
    let inside = vec4(x) + vec4(0i, 1i, 2i, 3i) < vec4(job.grid.width);
    let bottom = min(top + i32(STRIP_ROWS), job.grid.height);
    // A strip without air reads no levels.
    var has_air = false;
    for (var y = top; y < bottom && !has_air; y++) {
        let word = cells_in[u32(y) * pitch + id.x];
        has_air = ((word - 0x01010101u) & ~word & 0x80808080u) != 0u;
    }
    if !has_air {
        for (var y = top; y < bottom; y++) {
            levels_out[level_index(field, x, y) >> 2u] = unless_matter(field, cells_in[u32(y) * pitch + id.x], vec4(0u));
        }
        return;
    }
    var above = blurred_row(field, tolls, x, top - 1i).blurred;
    var here = blurred_row(field, tolls, x, top);
    for (var y = top; y < bottom; y++) {
        let under = blurred_row(field, tolls, x, y + 1i);
        var next = vec4(
            spread_level(tolls, here.own.x, here.parts.x, above.x, here.blurred.x, under.blurred.x),
            spread_level(tolls, here.own.y, here.parts.y, above.y, here.blurred.y, under.blurred.y),
            spread_level(tolls, here.own.z, here.parts.z, above.z, here.blurred.z, under.blurred.z),
            spread_level(tolls, here.own.w, here.parts.w, above.w, here.blurred.w, under.blurred.w),
        );
        let word = cells_in[u32(y) * pitch + id.x];
        if word != 0u {
            next = unless_matter(field, word, next);
        }
        levels_out[level_index(field, x, y) >> 2u] = select(vec4(0u), next, inside);
        above = here.blurred;
        here = under;
    }
}
