// What every kernel of a scene's rules has. `rules/buffers.rs` has the same layouts.

struct Job {
    key: u32,
    tick: u32,
    // It tells this dispatch from the others that were queued with it.
    stamp: u32,
    // Where the planes' places start among the words, and where the sums of a scan do.
    planes_at: u32,
    sums_at: u32,
    // For a stage that is no kernel: its planes, its global and its extent. With a `per` of 0, `size`
    // counts the entries, and otherwise it is a body.
    source: u32,
    goal: u32,
    word: u32,
    size: u32,
    per: u32,
    width: u32,
    // A 0 that no compiler knows of.
    zero: i32,
}

struct Globals {
    // The stamp of the dispatch that has had a fault, or needs room. No later one does anything.
    halt: u32,
    needs_room: u32,
    was_cut_short: u32,
    // The least subject with a fault, and in each word two bits of its site, all inverted.
    fault: array<atomic<u32>, FAULT_WORDS>,
    rooms: array<u32, BODIES>,
    words: array<u32>,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> globals: Globals;

fn thread_of(id: vec3<u32>, groups: vec3<u32>) -> u32 {
    return id.y * groups.x * GROUP_SIZE + id.x;
}

fn entries_for(body: u32, per: u32) -> u32 {
    return (globals.words[ROWS + body] + per - 1u) / per;
}

fn start_of(plane: u32) -> u32 {
    return globals.words[job.planes_at + plane];
}
