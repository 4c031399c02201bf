// Liquids, gases, glass and fire: the twin of fluids.rs.

fn is_airy_substance(substance: u32) -> bool {
    return kind_of_substance(substance) == DRAWN_AIR || kind_of_substance(substance) == DRAWN_GAS;
}

fn liquid_over(at: vec2<i32>) -> f32 {
    return select(0.0, bitcast<f32>(easel.words[words_of_sample(vec2<u32>(at)) + 2u]), is_sample(at));
}

// One workgroup goes down the rows, since each follows from the one above.
@compute @workgroup_size(GROUP_SIZE)
fn draw_depths(@builtin(local_invocation_index) lane: u32) {
    for (var row = 0u; row < sample_count().y; row++) {
        for (var column = lane; column < job.columns; column += GROUP_SIZE) {
            let at = vec2(i32(column), i32(row));
            let substance = substance_at(at);
            if !is_airy_substance(substance) {
                let over = vec3(liquid_over(at + vec2(-1i, -1i)), liquid_over(at + vec2(0i, -1i)), liquid_over(at + vec2(1i, -1i)));
                let own = select(0.0, f32(job.step), kind_of_substance(substance) == DRAWN_LIQUID);
                let depth = dot(over, vec3(1.0)) / max(dot(sign(over), vec3(1.0)), 1.0) + own;
                easel.words[words_of_sample(vec2(column, row)) + 2u] = bitcast<u32>(depth);
            }
        }
        storageBarrier();
    }
}

fn wetted_colour(at: vec2<i32>, own: vec3<f32>, behind: vec3<f32>) -> vec3<f32> {
    let depth = liquid_over(at);
    var colour = mix(own, DRAWN_DEEP, 0.55 * depth / (DRAWN_HALF_DEPTH + depth));
    if is_loose(cell_of_sample(at)) {
        colour = mix(own, vec3(255.0), 0.24 * DRAWN_HALF_DEPTH / (DRAWN_HALF_DEPTH + depth));
    } else if job.grid.gravity != 0u && at.y > 0i && is_airy_substance(substance_at(at - vec2(0i, 1i))) {
        colour = mix(own, vec3(255.0), 0.36);
    }
    return mix(behind, colour, 0.88);
}

// The eight around a sample, in reading order.
fn way_around(nth: i32) -> vec2<i32> {
    let place = nth + i32(nth >= 4i);
    return vec2(place % 3i, place / 3i) - 1i;
}

fn misted_colour(at: vec2<i32>, substance: u32, behind: vec3<f32>) -> vec3<f32> {
    var colour = behind;
    var thickness = 0.0;
    for (var nth = 0i; nth < 8i; nth++) {
        let way = way_around(nth);
        let other = substance_at(at + way);
        let tint = unpacked_colour(other).rgb;
        let nearness = select(0.4, 1.0, way.x == 0i || way.y == 0i);
        if kind_of_substance(other) == DRAWN_GAS && (other & DRAWN_IS_HOT) != 0u {
            colour = mix(colour, tint, select(0.1 * nearness, 0.28, way.x == 0i));
        } else if kind_of_substance(other) == DRAWN_GAS {
            thickness += nearness;
            colour = mix(colour, tint, 0.09 * nearness * min(thickness, 2.5));
        } else if kind_of_substance(other) == DRAWN_LIQUID && is_loose(cell_of_sample(at + way)) {
            colour = mix(colour, mix(tint, vec3(255.0), 0.3), select(0.06, 0.4 + 0.1 * f32(way.y), way.x == 0i));
        }
    }
    return mix(colour, unpacked_colour(substance).rgb, select(0.0, 0.22 + 0.06 * thickness, kind_of_substance(substance) == DRAWN_GAS));
}

fn hot_colour(at: vec2<i32>, substance: u32) -> vec3<f32> {
    let own = unpacked_colour(substance).rgb;
    let flicker = shade_of_place(place_of_sample(at) + vec2(0i, i32(easel.brief.flicker))) / f32(DRAWN_SHADES);
    if kind_of_substance(substance) != DRAWN_GAS {
        return mix(own, DRAWN_BLAZE, 0.4 * flicker * flicker);
    }
    var heart = 0.0;
    for (var nth = 0i; nth < 8i; nth++) {
        heart += f32((substance_at(at + way_around(nth)) & DRAWN_IS_HOT) != 0u) / 6.0;
    }
    return mix(own, DRAWN_BLAZE, min(heart * (0.6 + 0.6 * flicker), 1.0));
}

fn with_fluids(at: vec2<i32>, ground: vec3<f32>) -> vec3<f32> {
    let substance = substance_at(at);
    let kind = kind_of_substance(substance);
    var behind = ground;
    if kind == DRAWN_AIR && easel.brief.heat != DRAWN_NONE {
        let warmth = min(level_of_sample(easel.brief.heat, at) / DRAWN_FULL_HEAT, 1.0);
        behind = mix(behind, DRAWN_FIRELIGHT, 0.45 * warmth * warmth);
    }
    if (substance & DRAWN_IS_HOT) != 0u {
        return hot_colour(at, substance);
    }
    if is_airy_substance(substance) {
        return misted_colour(at, substance, behind);
    }
    if kind == DRAWN_LIQUID {
        return wetted_colour(at, unpacked_colour(substance).rgb, behind);
    }
    return mix(behind, unpacked_colour(substance).rgb, select(0.0, 0.6, kind == DRAWN_GLASS));
}
