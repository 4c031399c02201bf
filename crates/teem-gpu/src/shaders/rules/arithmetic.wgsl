// The twin of `teem-ir/src/arithmetic.rs`.

alias Long = vec4<u32>;

struct CheckedNarrow { value: i32, is_wrong: bool }
struct CheckedWide { value: Wide, is_wrong: bool }

fn is_negative(a: Wide) -> bool { return a.y >= 0x80000000u; }
fn is_zero(a: Wide) -> bool { return (a.x | a.y) == 0u; }
fn with_sign(size: Wide, negative: bool) -> Wide { return select(size, minus(Wide(), size), negative); }
fn size_of(a: Wide) -> Wide { return with_sign(a, is_negative(a)); }
fn size_of_narrow(a: i32) -> u32 { return select(u32(a), 0u - u32(a), a < 0); }

fn long_times(a: Wide, b: Wide) -> Long {
    let low = times(a.x, b.x);
    let middle = plus(times(a.y, b.x), Wide(low.y, 0u));
    let other = plus(times(a.x, b.y), Wide(middle.x, 0u));
    return Long(low.x, other.x, plus(plus(times(a.y, b.y), Wide(middle.y, 0u)), Wide(other.y, 0u)));
}

fn long_plus(a: Long, b: Long) -> Long {
    let low = plus(a.xy, b.xy);
    return Long(low, plus(plus(a.zw, b.zw), Wide(u32(is_below(low, a.xy)), 0u)));
}

fn long_minus(a: Long, b: Long) -> Long {
    return Long(minus(a.xy, b.xy), minus(minus(a.zw, b.zw), Wide(u32(is_below(a.xy, b.xy)), 0u)));
}

fn long_is_below(a: Long, b: Long) -> bool {
    return is_below(a.zw, b.zw) | (all(a.zw == b.zw) & is_below(a.xy, b.xy));
}

const WORD = 4294967296.0f;

fn roughly(a: Long) -> f32 {
    return ((f32(a.w) * WORD + f32(a.z)) * WORD + f32(a.y)) * WORD + f32(a.x);
}

// At least 1, and otherwise surely less than the true value of which this is a float's guess. So each
// step toward a quotient or a root gains about 17 bits, and none goes too far, however a GPU rounds.
fn safe_step(guess: f32) -> Wide {
    let less = max(guess * 0.999996f, 1.0f);
    let high = floor(less * (1.0f / WORD));
    return Wide(u32(less - high * WORD), u32(high));
}

// Rounded down. The quotient must fit.
fn long_divided(top: Long, bottom: Wide) -> Wide {
    let divisor = Long(bottom, Wide());
    let inverse = 1.0f / roughly(divisor);
    var rest = top;
    var quotient = Wide();
    while !long_is_below(rest, divisor) {
        let more = safe_step(roughly(rest) * inverse);
        quotient = plus(quotient, more);
        rest = long_minus(rest, long_times(more, bottom));
    }
    return quotient;
}

fn fitted(size: Wide, is_over: bool, negative: bool) -> CheckedWide {
    let is_wrong = is_over | (is_negative(size) & !(negative & all(size == Wide(0u, 0x80000000u))));
    return CheckedWide(select(with_sign(size, negative), Wide(), is_wrong), is_wrong);
}

fn nearest_root(square: Long) -> CheckedWide {
    let guess = sqrt(roughly(square));
    var root = Long();
    var rest = square;
    while long_is_below(long_plus(root, root), rest) {
        root = Long(plus(root.xy, safe_step(roughly(rest) / (guess + roughly(root)))), Wide());
        rest = long_minus(square, long_times(root.xy, root.xy));
    }
    return fitted(plus(root.xy, Wide(u32(long_is_below(root, rest)), 0u)), false, false);
}

fn add_narrow(a: i32, b: i32) -> CheckedNarrow {
    let sum = i32(u32(a) + u32(b));
    return CheckedNarrow(sum, ((sum ^ a) & (sum ^ b)) < 0);
}

fn sub_narrow(a: i32, b: i32) -> CheckedNarrow {
    let rest = i32(u32(a) - u32(b));
    return CheckedNarrow(rest, ((a ^ b) & (rest ^ a)) < 0);
}

fn mul_narrow(a: i32, b: i32) -> CheckedNarrow {
    let size = times(size_of_narrow(a), size_of_narrow(b));
    return CheckedNarrow(i32(u32(a) * u32(b)), (size.y != 0u) | (size.x > 0x7fffffffu + u32((a ^ b) < 0)));
}

// Drivers differ on negative operands, so this divides sizes.
fn div_narrow(a: i32, b: i32) -> CheckedNarrow {
    let bottom = max(size_of_narrow(b), 1u);
    let down = (a ^ b) < 0;
    let size = (size_of_narrow(a) + select(0u, bottom - 1u, down)) / bottom;
    return CheckedNarrow(select(i32(select(size, 0u - size, down)), 0i, b == 0), !down & (b != 0) & (size > 0x7fffffffu));
}

fn mod_narrow(a: i32, b: i32) -> i32 {
    return select(i32(u32(a) - u32(div_narrow(a, b).value) * u32(b)), 0i, b == 0);
}

fn and_narrow(a: i32, b: i32) -> i32 { return a & b; }
fn or_narrow(a: i32, b: i32) -> i32 { return a | b; }
fn xor_narrow(a: i32, b: i32) -> i32 { return a ^ b; }
fn shl_narrow(a: i32, b: i32) -> i32 { return i32(u32(a) << (u32(b) & 31u)); }
fn shr_narrow(a: i32, b: i32) -> i32 { return a >> (u32(b) & 31u); }
fn eq_narrow(a: i32, b: i32) -> i32 { return i32(a == b); }
fn lt_narrow(a: i32, b: i32) -> i32 { return i32(a < b); }
// On an H100, NVIDIA's driver drops the negation from `max(max(a, -a), b)`. So it is kept from seeing one.
fn min_narrow(a: i32, b: i32) -> i32 { return min(a ^ job.zero, b ^ job.zero); }
fn max_narrow(a: i32, b: i32) -> i32 { return max(a ^ job.zero, b ^ job.zero); }
fn widen_narrow(a: i32, b: i32) -> Wide { return Wide(u32(a), u32(a >> 31u)); }
fn unsigned_narrow(a: i32, b: i32) -> Wide { return Wide(u32(a), 0u); }

fn scramble_narrow(a: i32, b: i32) -> i32 {
    let once = (u32(a) ^ (u32(a) >> 16u)) * 2146121005u;
    let twice = (once ^ (once >> 15u)) * 2221713035u;
    return i32(twice ^ (twice >> 16u));
}

fn add_wide(a: Wide, b: Wide) -> CheckedWide {
    let sum = plus(a, b);
    return CheckedWide(sum, is_negative((sum ^ a) & (sum ^ b)));
}

fn sub_wide(a: Wide, b: Wide) -> CheckedWide {
    let rest = minus(a, b);
    return CheckedWide(rest, is_negative((a ^ b) & (rest ^ a)));
}

fn mul_wide(a: Wide, b: Wide) -> CheckedWide {
    return CheckedWide(times(a.x, b.x) + Wide(0u, a.x * b.y + a.y * b.x), false);
}

fn div_wide(a: Wide, b: Wide) -> CheckedWide {
    if is_zero(b) {
        return CheckedWide();
    }
    let down = is_negative(a ^ b);
    let top = plus(size_of(a), select(Wide(), minus(size_of(b), Wide(1u, 0u)), down));
    let size = long_divided(Long(top, Wide()), size_of(b));
    return CheckedWide(with_sign(size, down), !down & is_negative(size));
}

fn mod_wide(a: Wide, b: Wide) -> Wide {
    return select(minus(a, mul_wide(div_wide(a, b).value, b).value), Wide(), is_zero(b));
}

fn and_wide(a: Wide, b: Wide) -> Wide { return a & b; }
fn or_wide(a: Wide, b: Wide) -> Wide { return a | b; }
fn xor_wide(a: Wide, b: Wide) -> Wide { return a ^ b; }

// A shift by 32 would be none, so the bits that cross from word to word go in two steps.
fn shl_wide(a: Wide, b: i32) -> Wide {
    let bits = u32(b) & 31u;
    let shifted = Wide(a.x << bits, (a.y << bits) | ((a.x >> 1u) >> (31u - bits)));
    return select(shifted, Wide(0u, shifted.x), (b & 32) != 0);
}

fn shr_wide(a: Wide, b: i32) -> Wide {
    let bits = u32(b) & 31u;
    let shifted = Wide((a.x >> bits) | ((a.y << 1u) << (31u - bits)), u32(i32(a.y) >> bits));
    return select(shifted, Wide(shifted.y, u32(i32(a.y) >> 31u)), (b & 32) != 0);
}

fn eq_wide(a: Wide, b: Wide) -> i32 { return i32(all(a == b)); }
fn lt_wide(a: Wide, b: Wide) -> i32 { return i32(is_less(a, b)); }
fn min_wide(a: Wide, b: Wide) -> Wide { return select(a, b, is_less(b, a)); }
fn max_wide(a: Wide, b: Wide) -> Wide { return select(a, b, is_less(a, b)); }
fn low_wide(a: Wide, b: Wide) -> CheckedNarrow { return CheckedNarrow(i32(a.x), i32(a.y) != i32(a.x) >> 31u); }

fn product_wide(a: Wide, b: Wide) -> CheckedWide {
    let size = long_plus(long_times(size_of(a), size_of(b)), Long(0x80000000u, 0u, 0u, 0u));
    return fitted(size.yz, size.w != 0u, is_negative(a ^ b));
}

fn quotient_wide(a: Wide, b: Wide) -> CheckedWide {
    let bottom = size_of(b);
    let top = long_plus(Long(0u, size_of(a), 0u), Long((bottom.x >> 1u) | (bottom.y << 31u), bottom.y >> 1u, 0u, 0u));
    if !is_below(top.zw, bottom) {
        return CheckedWide(Wide(), true);
    }
    return fitted(long_divided(top, bottom), false, is_negative(a ^ b));
}

fn sqrt_wide(a: Wide, b: Wide) -> CheckedWide {
    return CheckedWide(nearest_root(Long(0u, max_wide(a, Wide()), 0u)).value, is_negative(a));
}

fn hypot_wide(a: Wide, b: Wide) -> CheckedWide {
    return nearest_root(long_plus(long_times(size_of(a), size_of(a)), long_times(size_of(b), size_of(b))));
}

fn fine_wide(a: Wide, b: Wide) -> Wide {
    let size = long_times(size_of(a), size_of(b));
    return with_sign((size.yz >> Wide(30u)) | (size.zw << Wide(2u)), is_negative(a ^ b));
}

fn leadingzeros_wide(a: Wide, b: Wide) -> i32 {
    return i32(select(countLeadingZeros(a.y), 32u + countLeadingZeros(a.x), a.y == 0u));
}

// Adds to a sum of 96 bits.
fn total_of(low: Wide, high: i32, more: Wide, more_high: i32) -> vec3<u32> {
    let sum = plus(low, more);
    return vec3(sum, u32(high) + u32(more_high) + u32(is_below(sum, low)));
}

fn comes_first(a: Wide, then_a: Wide, b: Wide, then_b: Wide) -> bool {
    return select(is_less(a, b), is_less(then_a, then_b), all(a == b));
}
