// The twin of `teem-ir/src/geometry.rs`.

struct Stretch { first: u32, count: u32, bins: u32 }

fn stretch_around(at: u32, reach: u32, size: u32, shift: u32) -> Stretch {
    let bins = ((size - 1u) >> shift) + 1u;
    let high = at + reach;
    if !WRAPS || (reach <= at && high < size) {
        let first = (at - min(reach, at)) >> shift;
        return Stretch(first, (min(high, size - 1u) >> shift) + 1u - first, bins);
    }
    if 2u * min(reach, 1u << 30u) + (1u << shift) > size {
        return Stretch(0u, bins, bins);
    }
    let first = select(at - reach, at + size - reach, reach > at) >> shift;
    return Stretch(first, (select(high, high - size, high >= size) >> shift) + bins + 1u - first, bins);
}

fn nth_of(stretch: Stretch, nth: u32) -> u32 {
    let at = stretch.first + nth;
    return select(at, at - stretch.bins, at >= stretch.bins);
}

// A row of bins is one span of members, or two if it goes round the edge.
fn goes_round(across: Stretch) -> u32 {
    return u32(across.first + across.count > across.bins);
}

fn bins_of_span(across: Stretch, down: Stretch, base: i32, span: u32) -> vec2<u32> {
    let end = across.first + across.count;
    let bins = select(vec2(across.first, min(end, across.bins)), vec2(0u, end - across.bins), (span & goes_round(across)) != 0u);
    return u32(base) + nth_of(down, span >> goes_round(across)) * across.bins + bins;
}

fn short_way(here: i32, there: u32, side: u32) -> i32 {
    let way = there - u32(here);
    let half = i32(side / 2u);
    return i32(way + select(0u, side, WRAPS && i32(way) < -half) - select(0u, side, WRAPS && i32(way) > half));
}

fn is_within(dx: i32, dy: i32, limit: Wide) -> bool {
    let sizes = vec2(size_of_narrow(dx), size_of_narrow(dy));
    return !is_less(limit, plus(times(sizes.x, sizes.x), times(sizes.y, sizes.y)));
}

// The work within a loop, or 0 if that is over the limit.
fn work_of(passes: i32, outer: i32) -> i32 {
    let work = u32(max(passes, 1i)) * u32(outer);
    return select(i32(work), 0i, f32(passes) * f32(outer) > 1e9f || work > WORK_LIMIT);
}

fn wrapped(cell: vec2<i32>) -> vec2<i32> {
    return select(cell, vec2(mod_narrow(cell.x, i32(WIDTH)), mod_narrow(cell.y, i32(HEIGHT))), WRAPS);
}

fn is_open(cell: vec2<i32>) -> bool {
    let at = vec2<u32>(wrapped(cell));
    let site = at.y * STRIDE + at.x;
    return (at.x < WIDTH) & (at.y < HEIGHT) & (((word_of_cells(site / 4u) >> (site % 4u * 8u)) & 255u) == 0u);
}

// Cells and fractions are added apart, since their sum may not fit.
fn cell_after(start: vec2<i32>, way: vec2<i32>) -> vec2<i32> {
    let fractions = (start & vec2(0xffffi)) + (way & vec2(0xffffi));
    return (start >> vec2(16u)) + (way >> vec2(16u)) + (fractions >> vec2(16u));
}

// The part of a way that is open.
fn open_part(start: vec2<i32>, way: vec2<i32>, is_look: bool) -> vec2<i32> {
    let size = vec2(size_of_narrow(way.x), size_of_narrow(way.y));
    let strides = (max(size.x, size.y) + 0xffffu) >> 16u;
    let whole = size / max(strides, 1u);
    let end = cell_after(start, way);
    var gone = vec2(0i);
    var here = start >> vec2(16u);
    // `size * stride / strides` and its remainder, kept up without a division.
    var part = vec2(0u);
    var rest = vec2(0u);
    for (var stride = 0u; stride < strides; stride++) {
        rest += size - whole * strides;
        part += whole + vec2<u32>(rest >= vec2(strides));
        rest = select(rest, rest - strides, rest >= vec2(strides));
        let next = vec2<i32>(select(part, vec2(0u) - part, way < vec2(0i)));
        let there = cell_after(start, next);
        // It reads all three cells, to wait for memory once.
        let is_exempt = all(here == there) | (is_look & all(there == end));
        let has_gap = any(here == there) | is_open(vec2(there.x, here.y)) | is_open(vec2(here.x, there.y));
        if !(has_gap & (is_exempt | is_open(there))) {
            break;
        }
        gone = next;
        here = there;
    }
    return gone;
}

fn travel(start: vec2<i32>, way: vec2<i32>) -> Wide {
    let gone = open_part(start, way, false);
    let fractions = (vec2<u32>(start) + vec2<u32>(gone)) & vec2(0xffffu);
    return ((vec2<u32>(wrapped(cell_after(start, gone))) << vec2(16u)) | fractions).yx;
}

fn look(start: vec2<i32>, way: vec2<i32>) -> i32 {
    return i32(all(open_part(start, way, true) == way));
}
