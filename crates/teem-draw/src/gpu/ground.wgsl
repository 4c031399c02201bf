// The colour and the glow of each sample: the twin of ground.rs, meadow.rs, scent.rs and trail.rs.
// A colour's channels run from 0 to 255. `at` is a sample's column and row.

struct Easel {
    brief: Brief,
    words: array<u32>,
}

fn unpacked_colour(word: u32) -> vec4<f32> {
    return 255.0 * unpack4x8unorm(word);
}

fn packed_colour(colour: vec3<f32>, alpha: f32) -> u32 {
    return pack4x8unorm(vec4(colour, alpha) / 255.0);
}

// From a word of the rules' planes, which has red highest.
fn colour_by_rules(word: u32) -> vec3<f32> {
    return unpacked_colour(word).bgr;
}

fn sample_count() -> vec2<u32> {
    return vec2(job.columns, (job.height + job.step - 1u) / job.step);
}

fn is_sample(at: vec2<i32>) -> bool {
    return all(vec2<u32>(at) < sample_count());
}

fn place_of_sample(at: vec2<i32>) -> vec2<i32> {
    return vec2(i32(job.left), i32(job.top)) + at * i32(job.step);
}

// Its words are its colour, its glow, and the depth of liquid over it.
fn words_of_sample(at: vec2<u32>) -> u32 {
    return easel.brief.samples_at + (at.y * job.columns + at.x) * DRAWN_SAMPLE_WORDS;
}

// Air, outside the picture.
fn cell_of_sample(at: vec2<i32>) -> u32 {
    if !is_sample(at) {
        return AIR;
    }
    let place = place_of_sample(at);
    return Gpu_cell(GPU, place.x, place.y);
}

fn substance_at(at: vec2<i32>) -> u32 {
    return easel.brief.materials[material_of(cell_of_sample(at))];
}

fn kind_of_substance(substance: u32) -> u32 {
    return (substance >> 24u) & 7u;
}

fn is_opaque_at(at: vec2<i32>) -> bool {
    return kind_of_substance(substance_at(at)) == DRAWN_OPAQUE;
}

fn level_of_sample(field: u32, at: vec2<i32>) -> f32 {
    let place = place_of_sample(at);
    return f32(Gpu_level(GPU, field, place.x, place.y) & ~WALL) / 65536.0;
}

fn shade_of_place(place: vec2<i32>) -> f32 {
    var bits = (u32(place.x) | (u32(place.y) << 16u)) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 13u)) * 0x9e3779b1u;
    return f32(bits >> (32u - firstTrailingBit(DRAWN_SHADES)));
}

// From -1 to 1.
fn grain_at(at: vec2<i32>, is_bedded: bool) -> f32 {
    let place = place_of_sample(at);
    var shade = shade_of_place(place);
    if is_bedded {
        let sag = abs(place.x / 9i % 8i - 4i) + abs(place.x / 23i % 14i - 7i);
        shade = floor((3.0 * shade_of_place(vec2(0i, (place.y + sag) / 5i)) + shade + 2.0) / 4.0);
    }
    return 2.0 * shade / f32(DRAWN_SHADES - 1u) - 1.0;
}

fn with_grain(colour: vec3<f32>, grain: f32) -> vec3<f32> {
    return round(colour) + trunc(round(colour) * grain);
}

// Whether it is in a low gap between packed powder and a floor.
fn is_in_gallery(at: vec2<i32>) -> bool {
    let most = i32((DRAWN_GALLERY_HEIGHT - 1u) / job.step);
    var up = 1i;
    while up <= most && !is_opaque_at(at - vec2(0i, up)) {
        up++;
    }
    let roof = at - vec2(0i, up);
    if up > most || (substance_at(roof) & DRAWN_IS_POWDER) == 0u || is_loose(cell_of_sample(roof)) {
        return false;
    }
    for (var down = 1i; up + down - 1i <= most; down++) {
        if is_opaque_at(at + vec2(0i, down)) {
            return true;
        }
    }
    return false;
}

fn tunnel_colour(at: vec2<i32>, depth: i32) -> vec3<f32> {
    let wall = mix(DRAWN_TUNNEL[0], DRAWN_TUNNEL[1], DRAWN_DAYLIGHT_DEPTH / (DRAWN_DAYLIGHT_DEPTH + f32(max(depth, 0i))));
    var casts = DRAWN_ROOF_CASTS;
    var shadow = 0.0;
    for (var nth = 0u; nth < DRAWN_ROOF_CASTS_LENGTH && shadow == 0.0; nth++) {
        shadow = select(0.0, casts[nth].z / f32(job.step), is_opaque_at(at + vec2<i32>(casts[nth].xy)));
    }
    return with_grain(wall * (1.0 - shadow), DRAWN_BACKGROUND_GRAIN * grain_at(at, false));
}

// Of matter, or else of what lies behind air and all that can be seen through.
fn ground_colour(at: vec2<i32>) -> vec3<f32> {
    if is_opaque_at(at) {
        return with_grain(unpacked_colour(substance_at(at)).rgb, DRAWN_GRAIN * grain_at(at, easel.brief.has_sky != 0u));
    }
    if easel.brief.has_sky == 0u {
        return with_grain(unpacked_colour(easel.brief.floor).rgb, easel.brief.floor_grain * grain_at(at, false));
    }
    let y = place_of_sample(at).y;
    let depth = y - i32(easel.words[easel.brief.horizon_at + u32(at.x)]);
    if depth >= 0i || is_in_gallery(at) {
        return tunnel_colour(at, depth);
    }
    let share = min(f32(y) / f32(job.grid.height) / DRAWN_SKY_DEPTH, 1.0);
    return mix(unpacked_colour(easel.brief.sky[0]), unpacked_colour(easel.brief.sky[1]), share).rgb;
}

// The job's argument is where the variable starts among the planes.
fn grass_of_plot(column: u32, row: u32) -> f32 {
    let own = vec2(min(column, easel.brief.plot_columns - 1u), min(row, easel.brief.plot_rows[1] - 1u));
    let plot = (own.y - easel.brief.plot_rows[0]) * easel.brief.plot_columns + own.x;
    if easel.brief.soil_at != DRAWN_NONE {
        return bitcast<f32>(easel.words[easel.brief.soil_at + plot]);
    }
    return f32(planes[job.argument + 2u * plot]) / 4294967296.0 + f32(i32(planes[job.argument + 2u * plot + 1u]));
}

// In thirds of a sample, as far as the shore reaches.
fn thirds_from_water(at: vec2<i32>) -> u32 {
    let reach = select(i32((DRAWN_SHORE_LENGTH + 1u) / job.step), -1i, easel.brief.water == DRAWN_NONE);
    var least = 255i;
    for (var down = -reach; down <= reach; down++) {
        for (var right = -reach; right <= reach; right++) {
            if material_of(cell_of_sample(at + vec2(right, down))) == easel.brief.water {
                least = min(least, 3i * max(abs(right), abs(down)) + min(abs(right), abs(down)));
            }
        }
    }
    return u32(least);
}

fn meadow_colour(at: vec2<i32>) -> vec3<f32> {
    let past = max((vec2<f32>(place_of_sample(at)) + 0.5) / DRAWN_PLOT - 0.5, vec2(0.0));
    let plot = vec2<u32>(past);
    let upper = mix(grass_of_plot(plot.x, plot.y), grass_of_plot(plot.x + 1u, plot.y), fract(past.x));
    let lower = mix(grass_of_plot(plot.x, plot.y + 1u), grass_of_plot(plot.x + 1u, plot.y + 1u), fract(past.x));
    let level = clamp(mix(upper, lower, fract(past.y)) + DRAWN_TUFTS * grain_at(at, false), 0.0, 0.999) * f32(DRAWN_GRASS_LENGTH - 1u);
    var greens = DRAWN_GRASS;
    var colour = mix(greens[u32(level)], greens[u32(level) + 1u], fract(level));
    let band = (thirds_from_water(at) + 1u) * job.step / 3u - 1u;
    if band < DRAWN_SHORE_LENGTH {
        var sands = DRAWN_SHORE;
        colour = mix(colour, sands[band].rgb, sands[band].a);
    }
    var casts = DRAWN_CASTS;
    for (var nth = 0u; nth < DRAWN_CASTS_LENGTH; nth++) {
        let material = material_of(cell_of_sample(at + vec2<i32>(casts[nth].xy)));
        if material != AIR && material != easel.brief.water {
            return mix(colour, DRAWN_SHADOW, casts[nth].z / f32(job.step));
        }
    }
    return colour;
}

// Multiplied by its opacity.
fn glow_at(at: vec2<i32>) -> vec4<f32> {
    var weighted = vec4(0.0);
    var opacity = 0.0;
    var trails = vec4(0.0);
    for (var field = 0u; field < job.field_count; field++) {
        let level = level_of_sample(field, at);
        let ramp = easel.brief.ramps_at[field];
        if ramp != DRAWN_NONE {
            let nth = min(u32(sqrt(level * easel.brief.per_level[field]) * f32(DRAWN_RAMP_STEPS) + 0.5), DRAWN_RAMP_STEPS);
            let light = 255.0 - (255.0 - trails.rgb) * (255.0 - unpacked_colour(easel.words[ramp + nth]).rgb) / 255.0;
            trails = vec4(light, select(255.0, max(light.r, max(light.g, light.b)), job.grid.gravity != 0u));
        } else if easel.brief.scents[field] != DRAWN_NONE && bitcast<u32>(level) > DRAWN_SCENT_BITS[0] {
            let strength = min(f32(bitcast<u32>(level) - DRAWN_SCENT_BITS[0]) / f32(DRAWN_SCENT_BITS[1] - DRAWN_SCENT_BITS[0]), 1.0);
            let own = strength * (easel.brief.opacity[0] + easel.brief.opacity[1] * strength);
            weighted += vec4(unpacked_colour(easel.brief.scents[field]).rgb, 1.0) * own * own;
            opacity = max(opacity, own);
        }
    }
    let scents = floor(vec4(weighted.rgb / max(weighted.a, 1e-30), 255.0) * opacity);
    return scents + trails * (1.0 - opacity);
}

// A sample's alpha tells whether it is air, since only that glows.
@compute @workgroup_size(GROUP_SIZE)
fn draw_ground(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= job.columns {
        return;
    }
    let at = vec2<i32>(id.xy);
    let is_air = material_of(cell_of_sample(at)) == AIR;
    var colour = ground_colour(at);
    if is_air && easel.brief.plot_columns != 0u {
        colour = meadow_colour(at);
    }
    if job.grid.living != 0u {
        colour = with_fluids(at, colour);
    }
    if is_air && job.colours_at != DRAWN_NONE {
        let place = place_of_sample(at);
        let given = planes[job.colours_at + u32(place.y * job.grid.width + place.x)];
        colour = select(colour, colour_by_rules(given), given != 0u);
    }
    let glow = glow_at(at);
    easel.words[words_of_sample(id.xy)] = packed_colour(colour, select(0.0, 255.0, is_air));
    easel.words[words_of_sample(id.xy) + 1u] = packed_colour(glow.rgb, glow.a);
}
