// Creatures as dots, by a thread each. A pixel has the square that is on top, and then the sums of
// steerers/crowd.rs. A maximum and a sum are the same in any order, so a frame does not flicker.

struct SharedEasel {
    brief: Brief,
    words: array<atomic<u32>>,
}

fn words_of_dots(pixel: vec2<u32>) -> u32 {
    return shared_easel.brief.dots_at + 2u + (pixel.y * shared_easel.brief.size[0] + pixel.x) * DRAWN_DOT_WORDS;
}

fn picture_size() -> vec2<i32> {
    return vec2(i32(shared_easel.brief.size[0]), i32(shared_easel.brief.size[1]));
}

fn is_dotted(row: u32) -> bool {
    return row < job.count && ((job.species >> species_in(row)) & 1u) != 0u;
}

// What the rules give it, which is 0 for nothing.
fn coat_by_rules(row: u32) -> u32 {
    if job.colours_at == DRAWN_NONE {
        return 0u;
    }
    return planes[job.colours_at + 2u * row + 1u];
}

fn coat_in(row: u32) -> vec3<f32> {
    let given = coat_by_rules(row);
    return select(unpacked_colour(shared_easel.brief.coats[species_in(row)]).rgb, colour_by_rules(given), given != 0u);
}

@compute @workgroup_size(GROUP_SIZE)
fn draw_squares(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let row = list_index(id, groups);
    if !is_dotted(row) {
        return;
    }
    let own = bits_in(row, job.id_at);
    let layer = shared_easel.brief.layers[species_in(row)];
    let within = vec2<i32>(vec2(bits_in(row, job.x_at), bits_in(row, job.y_at)) - (vec2(job.left, job.top) << vec2(16u)));
    var place = vec2<f32>(within) / 65536.0 - vec2(shared_easel.brief.offset[0], shared_easel.brief.offset[1]);
    if layer == DRAWN_PATHERS {
        if load_pather(row).doing >= IN_SHORTCUT {
            return;
        }
        place += vec2(f32(draw(0u, 0u, own) >> 8u), f32(draw(0u, 1u, own) >> 8u)) / 16777216.0 - 0.5;
    }
    let side = i32(shared_easel.brief.sides[species_in(row)]);
    let corner = vec2<i32>(floor(place * shared_easel.brief.scale - f32(side) / 2.0 + 0.5));
    // Within a layer a lot decides, which favours no colour.
    let square = (layer << 29u) | ((scramble(own) >> 27u) << 24u) | packed_colour(coat_in(row), 0.0);
    let end = min(corner + side, picture_size());
    for (var y = max(corner.y, 0i); y < end.y; y++) {
        for (var x = max(corner.x, 0i); x < end.x; x++) {
            atomicMax(&shared_easel.words[words_of_dots(vec2(u32(x), u32(y)))], square);
        }
    }
}

// Its pixel, and its distance from the eye. That is negative if it is too near.
fn spot_of_flier(place: vec3<f32>) -> vec3<f32> {
    let eye = shared_easel.brief.eye;
    let way = place - vec3(eye[0], eye[1], eye[2]);
    if job.grid.depth == 0i {
        return vec3(way.xy * shared_easel.brief.focal, 1.0);
    }
    let axes = shared_easel.brief.axes;
    let relative = way * mat3x3(axes[0], axes[1], axes[2], axes[3], axes[4], axes[5], axes[6], axes[7], axes[8]);
    let centre = vec2(shared_easel.brief.centre[0], shared_easel.brief.centre[1]);
    return vec3(centre + relative.xy * shared_easel.brief.focal / relative.z, select(-1.0, length(relative), relative.z >= shared_easel.brief.near));
}

fn coat_of_flier(row: u32, me: Steerer, far: f32) -> vec3<u32> {
    var coat = coat_in(row);
    let axis = shared_easel.brief.second_axis;
    if axis != DRAWN_NONE && coat_by_rules(row) == 0u {
        let heading = vec3<f32>(me.heading) / f32(UNIT);
        coat = floor(clamp(round(coat) + DRAWN_SWING[0] * heading.x + DRAWN_SWING[1] * heading[axis], vec3(0.0), vec3(255.0)));
    }
    if job.grid.depth != 0i {
        let span = shared_easel.brief.fog_span;
        coat = mix(coat, DRAWN_HAZE, DRAWN_FOG * clamp((far - span[0]) / (span[1] - span[0]), 0.0, 1.0));
    }
    return vec3<u32>(coat + 0.5);
}

// Gives the pixels that it is the first in, and all that it is in.
fn add_flier(row: u32) -> vec2<u32> {
    let me = load_steerer(row);
    let spot = spot_of_flier(vec3<f32>(me.place) / 65536.0);
    if me.id % shared_easel.brief.one_in != 0u || any(spot <= vec3(0.0)) || any(spot.xy >= vec2<f32>(picture_size())) {
        return vec2(0u);
    }
    let pixel = vec2<i32>(spot.xy);
    let screens = shared_easel.brief.screens_at;
    if screens != DRAWN_NONE && bitcast<f32>(atomicLoad(&shared_easel.words[screens + u32(pixel.y * picture_size().x + pixel.x)])) < spot.z {
        return vec2(0u);
    }
    let coat = coat_of_flier(row, me, spot.z);
    let side = i32(shared_easel.brief.sides[me.species]);
    let end = min(pixel + (side + 1i) / 2i, picture_size());
    var counts = vec2(0u);
    for (var y = max(pixel.y - side / 2i, 0i); y < end.y; y++) {
        for (var x = max(pixel.x - side / 2i, 0i); x < end.x; x++) {
            let first = words_of_dots(vec2(u32(x), u32(y)));
            atomicAdd(&shared_easel.words[first + 1u], coat.r);
            atomicAdd(&shared_easel.words[first + 2u], coat.g);
            atomicAdd(&shared_easel.words[first + 3u], coat.b);
            counts += vec2(u32(atomicAdd(&shared_easel.words[first + 4u], 1u) == 0u), 1u);
        }
    }
    return counts;
}

var<workgroup> fliers_drawn: array<atomic<u32>, 2>;

@compute @workgroup_size(GROUP_SIZE)
fn draw_fliers(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let row = list_index(id, groups);
    if is_dotted(row) {
        let counts = add_flier(row);
        atomicAdd(&fliers_drawn[0], counts.x);
        atomicAdd(&fliers_drawn[1], counts.y);
    }
    workgroupBarrier();
    if lane < 2u {
        atomicAdd(&shared_easel.words[shared_easel.brief.dots_at + lane], atomicLoad(&fliers_drawn[lane]));
    }
}
