// Every submission runs this once, so the count shows whether any was dropped.

@group(0) @binding(0) var<storage, read_write> submissions: u32;

@compute @workgroup_size(1)
fn count() {
    submissions += 1u;
}
