// From samples and dots to pixels: the twin of upscale.rs, and of the last step of steerers/crowd.rs.

fn glow_of_sample(column: u32, row: u32) -> vec4<f32> {
    return unpacked_colour(easel.words[words_of_sample(min(vec2(column, row), sample_count() - 1u)) + 1u]);
}

// `place` is in samples.
fn upscaled_colour(place: vec2<f32>) -> vec3<f32> {
    let ground = unpacked_colour(easel.words[words_of_sample(vec2<u32>(place))]);
    if ground.a == 0.0 || job.field_count == 0u {
        return ground.rgb;
    }
    let past = max(place - 0.5, vec2(0.0));
    let own = vec2<u32>(past);
    let upper = mix(glow_of_sample(own.x, own.y), glow_of_sample(own.x + 1u, own.y), fract(past.x));
    let lower = mix(glow_of_sample(own.x, own.y + 1u), glow_of_sample(own.x + 1u, own.y + 1u), fract(past.x));
    let glow = mix(upper, lower, fract(past.y));
    return glow.rgb + ground.rgb * (1.0 - glow.a / 255.0);
}

// The job's argument is the number of pixels.
@compute @workgroup_size(GROUP_SIZE)
fn draw_pixels(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    let nth = list_index(id, groups);
    if nth >= job.argument {
        return;
    }
    let pixel = vec2(nth % easel.brief.size[0], nth / easel.brief.size[0]);
    let place = vec2(easel.brief.offset[0], easel.brief.offset[1]) + (vec2<f32>(pixel) + 0.5) / easel.brief.scale;
    let is_inside = all(place >= vec2(0.0)) && all(place < vec2(f32(job.width), f32(job.height)));
    var colour = DRAWN_BACKDROP;
    if easel.brief.hall_at != DRAWN_NONE {
        colour = unpacked_colour(easel.words[easel.brief.hall_at + nth]).rgb;
    } else if is_inside {
        colour = upscaled_colour(place / f32(job.step));
    }
    let dots = easel.brief.dots_at;
    if dots != DRAWN_NONE {
        let first = dots + 2u + nth * DRAWN_DOT_WORDS;
        let count = f32(easel.words[first + 4u]);
        if count != 0.0 && (is_inside || easel.brief.hall_at != DRAWN_NONE) {
            let sum = vec3<f32>(vec3(easel.words[first + 1u], easel.words[first + 2u], easel.words[first + 3u]));
            let half = DRAWN_HALF_COVER * f32(easel.words[dots + 1u]) / f32(easel.words[dots]);
            colour = mix(colour, sum / count, count / (count + half));
        }
        colour = select(colour, unpacked_colour(easel.words[first]).rgb, easel.words[first] != 0u);
    }
    easel.words[easel.brief.pixels_at + pixel.y * easel.brief.pitch + pixel.x] = packed_colour(colour, 255.0);
}
