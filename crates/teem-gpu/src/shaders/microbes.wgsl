
// The microbes' passes: a thread for each.

fn load_microbe(index: u32) -> PackedMicrobe {
    let place = microbe_places[index];
    let mind = microbe_minds[index];
    let name = microbe_names[index];
    return PackedMicrobe(place.x, place.y, mind.x, mind.y, name.x, name.y);
}

fn store_microbe(index: u32, microbe: Microbe) {
    let bits = pack_microbe(microbe);
    microbe_places[index] = vec2(bits.x, bits.y);
    microbe_minds[index] = vec2(bits.heading_life, bits.status);
    microbe_names[index] = vec2(bits.id, bits.age);
}

// A saturating add, which WGSL lacks. Whoever passes the limit stores it afterwards, so the last
// write to a cell that has passed it is always the limit itself, even if the sum wrapped meanwhile.
fn lay_trail(microbe: Microbe, strain: Strain) {
    let amount = amount_laid(microbe, strain);
    if amount != 0u {
        let layer = field_laid(microbe, strain) * u32(job.grid.height) * job.grid.stride;
        let index = layer + site_under(job.grid, microbe.x, microbe.y);
        if atomicAdd(&levels_edit[index], amount) > MAX_LEVEL - amount {
            atomicStore(&levels_edit[index], MAX_LEVEL);
        }
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn microbes_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index >= job.microbes {
        return;
    }
    var microbe = unpack_microbe(load_microbe(index));
    let strain = strain_of_Card(CARD, microbe.species);
    microbe = microbe_turn_Card(CARD, microbe, strain);
    if marks_its_start(microbe) {
        lay_trail(microbe, strain);
    }
    for (var taken = 0u; taken < strain.steps; taken++) {
        microbe = next_step_Card(CARD, microbe, strain);
        lay_trail(microbe, strain);
    }
    store_microbe(index, microbe);
    if microbe.doing == TAKING {
        atomicMax(&claims[spot_ahead_Card(CARD, microbe).site], claim_key_Card(CARD, microbe.id));
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn microbe_deeds_pass(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let index = list_index(id, groups);
    if index >= job.microbes {
        return;
    }
    let microbe = unpack_microbe(load_microbe(index));
    if microbe.doing < TAKING {
        return;
    }
    let site = spot_ahead_Card(CARD, microbe).site;
    let won = microbe.doing == TAKING && atomicLoad(&claims[site]) == claim_key_Card(CARD, microbe.id);
    if won {
        atomicStore(&claims[site], 0u);
        atomicAnd(&cells_edit[site >> 2u], ~(255u << ((site & 3u) * 8u)));
    }
    atomicAdd(&tally.census.delivered[microbe.species], food_delivered_by(microbe));
    store_microbe(index, microbe_deed(microbe, strain_of_Card(CARD, microbe.species), won));
}
