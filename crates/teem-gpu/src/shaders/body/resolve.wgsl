// The resolve pass: a contested cell goes to the highest key, whatever the bodies.

fn $body_file_claim(me: $Body) {
    let site = $body_claim_Gpu(GPU, me);
    if site != NOWHERE {
        atomicMax(&claims[site], claim_key_Gpu(GPU, me.id));
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn $body_resolve_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if row >= job.count {
        return;
    }
    let me = load_$body(row);
    if !$body_has_act(me) {
        return;
    }
    let site = $body_claim_Gpu(GPU, me);
    let won = site != NOWHERE && atomicLoad(&claims[site]) == claim_key_Gpu(GPU, me.id);
    let shift = (site & 3u) * 8u;
    var matter = 0u;
    if won {
        matter = (atomicLoad(&cells_edit[site >> 2u]) >> shift) & 255u;
    }
    let after = $body_resolve_Gpu(GPU, me, won, matter);
    let effect = $body_effect_Gpu(GPU, me, after, won);
    if won {
        // The winner clears the claim. A loser sees its key or zero, and neither is its own.
        atomicStore(&claims[site], 0u);
        atomicXor(&cells_edit[site >> 2u], (matter ^ effect.cell) << shift);
    }
    if effect.delivered != 0u {
        atomicAdd(&tally.census.delivered[me.species], effect.delivered);
    }
    if effect.level != 0u {
        let index = level_index(effect.field, i32(me.x >> 16u), i32(me.y >> 16u));
        var level = atomicMax(&levels_edit[index], select(effect.level, 0u, effect.adds));
        while effect.adds {
            let tried = atomicCompareExchangeWeak(&levels_edit[index], level, raised(level, effect.level));
            if tried.exchanged {
                break;
            }
            level = tried.old_value;
        }
    }
    store_$body(row, after);
}
