// The steps of the neighbour index that read a body's rows.

fn $body_bin(me: $Body) -> u32 {
    let place = $body_neighbour_Gpu(GPU, me).place;
    return select(NOWHERE, bin_of_place(bin_grid_of_Gpu(GPU, me.species), place), ((job.indexed >> me.species) & 1u) != 0u);
}

@compute @workgroup_size(GROUP_SIZE)
fn $body_index_count(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row >= job.count {
        return;
    }
    let bin = $body_bin(load_$body(row));
    if bin != NOWHERE {
        order[job.index_ranks_at + row] = atomicAdd(&bin_counts[bin], 1u);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn $body_index_place(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row >= job.count {
        return;
    }
    let me = load_$body(row);
    let bin = $body_bin(me);
    if bin != NOWHERE {
        let slots = bin_starts[bin] + order[job.index_ranks_at + row];
        order[slots.x] = row;
        if !is_crowded(bin) {
            store_neighbour(slots.y, $body_neighbour_Gpu(GPU, me));
        }
    }
}

fn $body_add_up_crowd(lane: u32, bin: u32) {
    var sums = array<vec2<u32>, 7>();
    for (var slot = bin_starts[bin].x + lane; slot < bin_starts[bin + 1u].x; slot += GROUP_SIZE) {
        let neighbour = $body_neighbour_Gpu(GPU, load_$body(order[slot]));
        let heading = neighbour.heading + UNIT;
        let words = array(neighbour.place.x, neighbour.place.y, neighbour.place.z, heading.x, heading.y, heading.z, neighbour.speed);
        for (var word = 0u; word < 7u; word++) {
            sums[word] = add_wide(sums[word], u32(words[word]));
        }
    }
    for (var word = 0u; word < 7u; word++) {
        add_to_crowd_sum(word, sums[word]);
    }
}

// Each lane looks at one bin, and the whole workgroup then adds up those that are crowded.
@compute @workgroup_size(GROUP_SIZE)
fn $body_index_crowds(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    if !has_crowds(job.first_bin, job.end_bin) {
        return;
    }
    for (var first = job.first_bin + group.x * GROUP_SIZE; first < job.end_bin; first += groups.x * GROUP_SIZE) {
        let crowds = draw_up_shortlist(lane, first + lane, first + lane < job.end_bin && is_crowded(first + lane));
        for (var crowd = 0u; crowd < crowds; crowd++) {
            $body_add_up_crowd(lane, shortlist[crowd]);
            workgroupBarrier();
            if lane == 0u {
                let bin = shortlist[crowd];
                store_crowd(bin, load_$body(order[bin_starts[bin].x]).species);
            }
            workgroupBarrier();
        }
    }
}
