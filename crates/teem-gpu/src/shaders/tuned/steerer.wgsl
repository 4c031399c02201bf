// Tuned twins of the steerer's flocking drives, which spare each neighbour the work of a third axis, a
// view and a wrapping edge. A workgroup's threads read the same neighbours, and a tile of those in
// workgroup memory is no faster than the GPU's cache.

// Whether a query is for one species and `is_plain_query`, and far narrower than a world that wraps.
fn is_plain_here(bin_grid: BinGrid, query: Query) -> bool {
    let is_narrow = !bin_grid.wraps || sweep_reach(bin_grid, query) < min(bin_grid.across.extent, bin_grid.down.extent) / 4u;
    return is_plain_query(job.grid, bin_grid, query) && is_narrow && countOneBits(query.kin) == 1u;
}

// A span never crosses a wrapping edge. So if it lies beyond one, the place is moved there once for all of it.
fn place_for(span: Span, bin_grid: BinGrid, place: vec3<i32>, query: Query) -> vec3<i32> {
    let gaps = min(place.xy, far_corner(job.grid).xy - place.xy);
    if !bin_grid.wraps || u32(min(gaps.x, gaps.y)) > sweep_reach(bin_grid, query) {
        return place;
    }
    let first = vec3(vec2<i32>(neighbours[span.start].xy), place.z);
    return first - way_between(job.grid, place, first);
}

fn steps_to_near(sight: Sight, place: vec3<i32>, bits: vec4<u32>) -> vec3<i32> {
    return near_steps(sight, i32(bits.x) - place.x, i32(bits.y) - place.y);
}

// With the neighbour in `slot`, if that is wanted and in range. A read past the buffer's end is harmless in
// WGSL. In a flat world its last word is just its count. For the y of its heading it adds the whole word.
fn joined_by_near(company: Company, sight: Sight, place: vec3<i32>, slot: u32, is_wanted: bool) -> Company {
    let bits = neighbours[slot];
    let steps = steps_to_near(sight, place, bits);
    let count = select(0i, i32(bits.w), is_in_range(sight, steps) & is_wanted);
    return joined_by(company, steps, vec3(high_half(bits.z), i32(bits.z), 0i), count);
}

fn joined_by_four(before: Company, sight: Sight, place: vec3<i32>, slot: u32) -> Company {
    var company = joined_by_near(before, sight, place, slot, true);
    company = joined_by_near(company, sight, place, slot + 1u, true);
    company = joined_by_near(company, sight, place, slot + 2u, true);
    return joined_by_near(company, sight, place, slot + 3u, true);
}

// The tuned twin of `company_of`. It reads eight neighbours at a time, to wait for memory once for them all.
fn company_around(me: Steerer, query: Query) -> Company {
    let bin_grid = bin_grid_of_Gpu(GPU, last_of_kin(query.kin | 1u));
    if !is_plain_here(bin_grid, query) {
        return company_of_Gpu(GPU, me, query);
    }
    var company = no_company();
    for (var sweep = sweep_around(bin_grid, me.place, query.radius); !is_swept(sweep); sweep = swept_on(bin_grid, sweep)) {
        let span = neighbours_of_sweep_Gpu(GPU, bin_grid, sweep);
        let place = place_for(span, bin_grid, me.place, query);
        var slot = span.start;
        for (; slot + 8u <= span.end; slot += 8u) {
            company = joined_by_four(company, query.sight, place, slot);
            company = joined_by_four(company, query.sight, place, slot + 4u);
        }
        if slot + 4u <= span.end {
            company = joined_by_four(company, query.sight, place, slot);
            slot += 4u;
        }
        company = joined_by_near(company, query.sight, place, slot, slot < span.end);
        company = joined_by_near(company, query.sight, place, slot + 1u, slot + 1u < span.end);
        company = joined_by_near(company, query.sight, place, slot + 2u, slot + 2u < span.end);
    }
    // What else those words held is taken out again. Sums wrap, so that is exact.
    company.headings.y -= (company.headings.x << 16u) + company.count * HEADING_LIFT;
    // The sweep has taken in the steerer itself.
    return joined_by(company, zero_vector(), me.heading, -i32(is_listed_Gpu(GPU, me, query.kin)));
}

// The tuned twin of `pressure_on`. Few neighbours press, and each costs much, so it first marks those
// in range: or else all threads would wait whenever one had found any.
fn pressure_around(me: Steerer, query: Query) -> Pressure {
    let bin_grid = bin_grid_of_Gpu(GPU, last_of_kin(query.kin | 1u));
    if !is_plain_here(bin_grid, query) {
        return pressure_on_Gpu(GPU, me, query);
    }
    var pressure = pressure_less_self(is_listed_Gpu(GPU, me, query.kin));
    for (var sweep = sweep_around(bin_grid, me.place, query.radius); !is_swept(sweep); sweep = swept_on(bin_grid, sweep)) {
        let span = neighbours_of_sweep_Gpu(GPU, bin_grid, sweep);
        let place = place_for(span, bin_grid, me.place, query);
        for (var first = span.start; first < span.end; first += 32u) {
            let end = min(span.end, first + 32u);
            var marks = 0u;
            var slot = first;
            for (; slot < end; slot += 4u) {
                for (var nth = 0u; nth < 4u; nth++) {
                    marks = marks * 2u + u32(is_in_range(query.sight, steps_to_near(query.sight, place, neighbours[slot + nth])));
                }
            }
            for (marks >>= slot - end; marks != 0u; marks &= marks - 1u) {
                let bits = neighbours[end - 1u - countTrailingZeros(marks)];
                pressure = pressed_by(pressure, query.sight, steps_to_near(query.sight, place, bits), low_half(bits.w));
            }
        }
    }
    return pressure;
}

// `align` and `cohere` share a query where they can.
var<private> last_company: Company;
var<private> last_query: vec3<u32>;

fn steerer_tuned_ask(w: Gpu, me: Steerer, block: u32, kind: u32) -> Intent {
    let speed = build_of_Gpu(w, me.species).speed;
    let query = query_at_Gpu(w, block);
    if kind == STEERER_SEPARATE_KIND {
        return answer_to_pressure(job.grid, job.key, me, speed, query, pressure_around(me, query));
    }
    let wanted = vec3(query.radius, u32(query.sight.edge), query.kin);
    if any(wanted != last_query) {
        last_company = company_around(me, query);
        last_query = wanted;
    }
    if kind == STEERER_ALIGN_KIND {
        return answer_to_headings(job.key, me, manner_at_Gpu(w, me.species, block), last_company);
    }
    return answer_to_centre(me, speed, query, last_company);
}

// A scene with walkers has at least the tier of herds.
fn steerer_tuned_turn(w: Gpu, me: Steerer) -> Steerer {
    let choice = steerer_choice_Gpu(w, me);
    if w.tier == TIER_HERDS {
        return steerer_move_Gpu(w, me, choice);
    }
    return flier_move_Gpu(w, me, choice);
}
