// The decide pass: a thread for each creature, in a kernel for each tier of drives.

// A tailored shader has a case for each species here.
fn $body_turn_of_its_kind(w: Gpu, me: $Body) -> $Body {
    return $body_tuned_turn(w, me);
}

fn $body_decide_with(turn: u32, tier: u32) {
    if turn >= job.count {
        return;
    }
    let row = $row_in_turn;
    let before = load_$body(row);
    take_up_genes(row, before.species);
    let me = $body_turn_of_its_kind(Gpu(tier, row), before);
    store_$body(row, me);
    $body_file_claim(me);
}

@compute @workgroup_size(GROUP_SIZE)
fn $body_decide_tuned(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    $body_decide_with(list_index(id, groups), TIER_TUNED);
}

@compute @workgroup_size(GROUP_SIZE)
fn $body_decide(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    $body_decide_with(list_index(id, groups), TIER_PLAIN);
}

@compute @workgroup_size(GROUP_SIZE)
fn $body_decide_herds(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    $body_decide_with(list_index(id, groups), TIER_HERDS);
}
