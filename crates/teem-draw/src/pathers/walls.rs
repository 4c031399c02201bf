//! Shadow, moss and roots in the air beside walls. The walls themselves keep their colours.

use super::{Stage, quirk};
use crate::canvas::Canvas;
use crate::colour::{Rgb, mix};
use glam::{Vec2, vec2};

const SHADOW: Rgb = [8, 6, 8];
const MOSS: [Rgb; 2] = [[74, 104, 52], [128, 152, 70]];
const ROOT: Rgb = [104, 80, 56];
/// In cells: how far shadow reaches from a wall, and the radius to which corners are filled in.
const SHADOW_REACH: f32 = 1.0;
const FILLET: f32 = 0.42;

pub fn dress(canvas: &mut Canvas<'_>, stage: &Stage<'_>, [top, bottom]: [f32; 2]) {
    let region = stage.patch.window.region;
    // Roots hang into the cell below their own.
    let rows = region.rows().filter(|&y| (top - 2.0..bottom).contains(&(y as f32)));
    let cells = rows.flat_map(|y| region.columns().map(move |x| [x as i32, y as i32]));
    let open: Vec<_> = cells.filter(|&[x, y]| !stage.is_wall(x, y)).collect();
    open.iter().for_each(|&cell| shade(canvas, stage, cell));
    if stage.scene.has_gravity() {
        open.iter().for_each(|&cell| overgrow(canvas, stage, cell));
    }
}

fn shade(canvas: &mut Canvas<'_>, stage: &Stage<'_>, [x, y]: [i32; 2]) {
    let around = (0..9).map(|i| [i % 3 - 1, i / 3 - 1]);
    let walls: Vec<_> = around.filter(|[dx, dy]| stage.is_wall(x + dx, y + dy)).collect();
    if walls.is_empty() {
        return;
    }
    let middle = stage.pixel([x as f32 + 0.5, y as f32 + 0.5]);
    let half = vec2(0.5, 0.5) * stage.scale;
    let (bounds, stretch) = ([middle - half, middle + half], |_| [0.0, f32::MAX]);
    let offset = |at: Vec2| (at - middle) * stage.scale.recip();
    canvas.shade(bounds, stretch, |at| {
        let Vec2 { x: u, y: v } = offset(at);
        let gap = |along: f32, side: i32| ((along - side as f32).abs() - 0.5).max(0.0);
        let nearest = walls.iter().map(|&[dx, dy]| vec2(gap(u, dx), gap(v, dy)).length());
        (SHADOW, 0.5 * (1.0 - nearest.fold(SHADOW_REACH, f32::min) / SHADOW_REACH).powi(2))
    });
    for [dx, dy] in [[-1, -1], [1, -1], [-1, 1], [1, 1]] {
        if let (true, Some(colour)) = (stage.is_wall(x + dx, y), colour_at(stage, x, y + dy)) {
            canvas.shade(bounds, stretch, |at| {
                let Vec2 { x: u, y: v } = offset(at);
                let past = |along: f32, side: i32| (along * side as f32 - 0.5 + FILLET).max(0.0);
                (colour, (vec2(past(u, dx), past(v, dy)).length() - FILLET) * stage.scale)
            });
        }
    }
}

/// The colour of the matter in a cell of the patch.
fn colour_at(stage: &Stage<'_>, x: i32, y: i32) -> Option<Rgb> {
    let window = stage.patch.window;
    let column =
        (x as usize).checked_sub(window.region.left).filter(|&at| at < window.columns())?;
    let row = (y as usize).checked_sub(window.region.top).filter(|&at| at < window.rows())?;
    let material = stage.patch.material(row * window.columns() + column);
    (material != 0).then(|| stage.scene.materials()[material].colour)
}

fn overgrow(canvas: &mut Canvas<'_>, stage: &Stage<'_>, [x, y]: [i32; 2]) {
    let luck = |purpose: u32| quirk((y as u32) << 16 | x as u32, purpose);
    let at = |u: f32, v: f32| stage.pixel([x as f32 + u, y as f32 + v]);
    if stage.is_wall(x, y + 1) {
        canvas.line([at(0.06, 0.95), at(0.94, 0.95)], 0.055 * stage.scale, MOSS[0]);
        for blade in (0..5).filter(|&blade| luck(blade) < 0.2 + 0.6 * luck(5)) {
            let foot = 0.1 + 0.2 * blade as f32;
            let tip = at(foot + 0.16 * luck(blade + 10) - 0.08, 0.86 - 0.22 * luck(blade + 20));
            canvas.line(
                [at(foot, 0.95), tip],
                0.03 * stage.scale,
                mix(MOSS[0], MOSS[1], luck(blade + 30)),
            );
        }
    }
    if stage.is_wall(x, y - 1) && !stage.is_wall(x, y + 1) && luck(6) < 0.35 {
        let (mut u, drop) = (0.2 + 0.6 * luck(7), 0.12 + 0.3 * luck(8));
        for joint in 0..3 {
            let (from, v) = (at(u, joint as f32 * drop + 0.04), (joint + 1) as f32 * drop);
            u += 0.24 * luck(joint + 40) - 0.12;
            canvas.line([from, at(u, v)], (0.05 - 0.014 * joint as f32) * stage.scale, ROOT);
        }
    }
}
