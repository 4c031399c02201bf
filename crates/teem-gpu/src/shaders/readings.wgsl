
// Reductions and samples, so that metrics and pictures need not copy the state off the card.

@compute @workgroup_size(GROUP_SIZE)
fn take_census(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index >= job.count {
        return;
    }
    let ant = unpack_crawler(crawlers[index]);
    atomicAdd(&tally.census.alive[ant.species], 1u);
    if ant.drive < MAX_DRIVES {
        atomicAdd(&tally.census.on_drive[ant.species][ant.drive], 1u);
    }
}

// The scratch buffer holds the horizon.
@compute @workgroup_size(GROUP_SIZE)
fn survey_nest(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < u32(job.grid.width) {
        let hollow = hollow_in_column_Card(CARD, i32(id.x), i32(scratch[id.x]));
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
    scratch[sample] = Card_cell(CARD, x, y);
    for (var field = 0u; field < tables.field_count; field++) {
        scratch[(field + 1u) * layer + sample] = Card_level(CARD, field, x, y);
    }
}

// Lists the crawlers in the job's region.
@compute @workgroup_size(GROUP_SIZE)
fn gather_crawlers(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index >= job.count {
        return;
    }
    let ant = crawlers[index];
    if (ant.x >> 16u) - job.left < job.width && (ant.y >> 16u) - job.top < job.height {
        gathered_crawlers[atomicAdd(&tally.gathered, 1u)] = ant;
    }
}
