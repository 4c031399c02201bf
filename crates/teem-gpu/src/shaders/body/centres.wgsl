// Each species' centre of mass, by one workgroup.

@compute @workgroup_size(GROUP_SIZE)
fn $body_index_centres(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    var slots = vec2(0u);
    if ((job.indexed >> group.x) & 1u) != 0u {
        let bin_grid = bin_grid_of_Gpu(GPU, group.x);
        let end = bin_grid.first + bin_grid.across.bins * bin_grid.down.bins * bin_grid.deep.bins;
        slots = vec2(bin_starts_out[bin_grid.first].x, bin_starts_out[end].x);
    }
    var lowest = 0u;
    var its_place = vec3(0i);
    for (var slot = slots.x + lane; slot < slots.y && job.grid.wraps != 0u; slot += GROUP_SIZE) {
        let me = load_$body(order[slot]);
        its_place = select(its_place, $body_neighbour_Gpu(GPU, me).place, ~me.id > lowest);
        lowest = max(lowest, ~me.id);
    }
    atomicMax(&eldest_id, lowest);
    workgroupBarrier();
    if lowest != 0u && lowest == atomicLoad(&eldest_id) {
        eldest_place = its_place;
    }
    workgroupBarrier();

    let origin = centre_origin(job.grid, eldest_place);
    var sums = array<vec2<u32>, 3>();
    for (var slot = slots.x + lane; slot < slots.y; slot += GROUP_SIZE) {
        let part = centre_part(job.grid, origin, $body_neighbour_Gpu(GPU, load_$body(order[slot])).place);
        for (var word = 0u; word < 3u; word++) {
            sums[word] = add_wide(sums[word], u32(part[word]));
        }
    }
    for (var word = 0u; word < 3u; word++) {
        add_to_crowd_sum(word, sums[word]);
    }
    workgroupBarrier();
    let members = slots.y - slots.x;
    if lane == 0u && members != 0u {
        let mean = vec3(crowd_mean(0u, members), crowd_mean(1u, members), crowd_mean(2u, members));
        let centre = vec3<u32>(centre_place(job.grid, origin, mean));
        bin_starts_out[centre_entry(group.x)] = centre.xy;
        bin_starts_out[centre_entry(group.x) + 1u] = vec2(centre.z, members);
    }
}
