
// The crawlers' passes: a thread for each.

// Ants in one patch of 4×4 cells, all laden or all not, read the same cells and take the same
// branches, so a counting sort brings them into the same workgroup. Far patches may share a bin.
fn bin_of_crawler(index: u32) -> u32 {
    let ant = unpack_crawler(crawlers[index]);
    let block = scramble(((ant.y >> 21u) * 1024u + (ant.x >> 21u)) * 2u + u32(ant.load != AIR));
    let patch_in_block = ((ant.y >> 18u) & 7u) * 8u + ((ant.x >> 18u) & 7u);
    return 1u + ((block * 64u + patch_in_block) & (job.crawler_bins - 1u));
}

@compute @workgroup_size(GROUP_SIZE)
fn order_clear(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let bin = list_index(id, groups);
    if bin < arrayLength(&bins) {
        atomicStore(&bins[bin], 0u);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn order_count(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index < job.crawlers {
        ranks[index] = atomicAdd(&bins[bin_of_crawler(index)], 1u);
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn order_place(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index < job.crawlers {
        crawler_order[atomicLoad(&bins[bin_of_crawler(index)]) + ranks[index]] = index;
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn drives_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    var index = list_index(id, groups);
    if index >= job.crawlers {
        return;
    }
    if job.crawler_bins != 0u {
        index = crawler_order[index];
    }
    let turn = crawler_turn_Card(CARD, unpack_crawler(crawlers[index]));
    crawlers[index] = pack_crawler(turn.ant);
    plans[index] = turn.plan;
    if turn.plan.site != NOWHERE {
        atomicMax(&claims[turn.plan.site], claim_key_Card(CARD, turn.ant.id));
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn deeds_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index >= job.crawlers {
        return;
    }
    let ant = unpack_crawler(crawlers[index]);
    let plan = plans[index];
    let won = plan.site != NOWHERE && atomicLoad(&claims[plan.site]) == claim_key_Card(CARD, ant.id);
    let deed = crawler_deed_Card(CARD, ant, plan, won);
    if won {
        // The winner clears the claim. A loser sees its key or zero, and neither is its own.
        atomicStore(&claims[plan.site], 0u);
        atomicXor(&cells_edit[plan.site >> 2u], deed.flips << ((plan.site & 3u) * 8u));
    }
    if deed.delivered != 0u {
        atomicAdd(&tally.census.delivered[ant.species], deed.delivered);
    }
    if deed.level != 0u {
        atomicMax(&levels_edit[level_index(deed.field, column_of(ant), row_of(ant))], deed.level);
    }
    crawlers[index] = pack_crawler(deed.ant);
}

@compute @workgroup_size(GROUP_SIZE)
fn displacement_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index >= job.crawlers {
        return;
    }
    let ant = unpack_crawler(crawlers[index]);
    if is_buried_Card(CARD, ant) {
        crawlers[index] = pack_crawler(displaced_Card(CARD, ant));
    }
}
