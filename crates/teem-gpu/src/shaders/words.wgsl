// Sums, products and comparisons of two words, as the web must write them. `int64.wgsl` has their twins.

// The low word comes first.
alias Wide = vec2<u32>;

fn plus(a: Wide, b: Wide) -> Wide { return Wide(a.x + b.x, a.y + b.y + u32(a.x + b.x < a.x)); }
fn minus(a: Wide, b: Wide) -> Wide { return Wide(a.x - b.x, a.y - b.y - u32(a.x < b.x)); }
fn is_below(a: Wide, b: Wide) -> bool { return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x)); }
fn is_less(a: Wide, b: Wide) -> bool { return (i32(a.y) < i32(b.y)) | ((a.y == b.y) & (a.x < b.x)); }

fn times(a: u32, b: u32) -> Wide {
    let middle = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let other = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
    return Wide(a * b, (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u));
}
