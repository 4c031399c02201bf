// The entry point around a kernel's `run`, which gives the site of a fault, or 0.

fn is_halted_for(subject: u32) -> bool {
    let halt = globals.halt;
    if halt == 0u {
        return false;
    }
    return halt != job.stamp || subject > ~atomicLoad(&globals.fault[0]) >> 2u;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let subject = thread_of(id, groups);
    if subject >= subjects() || is_halted_for(subject) {
        return;
    }
    let site = run(i32(subject));
    if MAY_CUT_LOOPS {
        // Mesa's software driver ends every loop at once after 65,535 passes in all.
        var mixed = subject;
        var passes = 0u;
        while passes < min(job.stamp + 2u, 3u + (mixed & globals.needs_room)) {
            mixed = mixed * mixed + 1u;
            passes++;
        }
        if passes < 3u {
            globals.was_cut_short = 1u;
        }
    }
    if site != 0u {
        for (var word = 0u; word < FAULT_WORDS; word++) {
            atomicMax(&globals.fault[word], ~((subject << 2u) | ((site >> (2u * word)) & 3u)));
        }
        globals.halt = job.stamp;
    }
}
