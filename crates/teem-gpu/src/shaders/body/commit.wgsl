// The commit pass. Only one with matter in its cell has anything to adapt to.

@compute @workgroup_size(GROUP_SIZE)
fn $body_commit_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row >= job.count {
        return;
    }
    let me = load_$body(row);
    if Gpu_cell(GPU, i32(me.x >> 16u), i32(me.y >> 16u)) != AIR {
        store_$body(row, $body_commit_Gpu(GPU, me));
    }
}
