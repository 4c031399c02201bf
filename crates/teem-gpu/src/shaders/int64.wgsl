// The twins of `words.wgsl` for a driver whose 64-bit integers are trusted, where each is one or two instructions.

// The low word comes first.
alias Wide = vec2<u32>;

fn joined(a: Wide) -> u64 { return (u64(a.y) << 32u) | u64(a.x); }
fn parted(a: u64) -> Wide { return Wide(u32(a), u32(a >> 32u)); }

fn plus(a: Wide, b: Wide) -> Wide { return parted(joined(a) + joined(b)); }
fn minus(a: Wide, b: Wide) -> Wide { return parted(joined(a) - joined(b)); }
fn is_below(a: Wide, b: Wide) -> bool { return joined(a) < joined(b); }
fn is_less(a: Wide, b: Wide) -> bool { return i64(joined(a)) < i64(joined(b)); }
fn times(a: u32, b: u32) -> Wide { return parted(u64(a) * u64(b)); }
