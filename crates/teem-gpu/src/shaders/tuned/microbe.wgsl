// The microbe's turn with its steps, which add to the fields as it goes, so that no list of marks is stored.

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

fn microbe_tuned_turn(w: Gpu, before: Microbe) -> Microbe {
    let strain = strain_of_Gpu(w, before.species);
    var microbe = microbe_turn_Gpu(w, before);
    if marks_its_start(microbe) {
        lay_trail(microbe, strain);
    }
    for (var taken = 0u; taken < strain.steps; taken++) {
        microbe = next_step_Gpu(w, microbe, strain);
        lay_trail(microbe, strain);
    }
    return microbe;
}
