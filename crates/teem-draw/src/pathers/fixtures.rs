//! Exits, poles, platforms, pools and shortcuts.

use glam::vec2;
use teem_sim::observe::patch::Strider;

use super::{Figure, SHAPE_SCALE, Stage, glow};
use crate::canvas::Canvas;
use crate::colour::{Rgb, mix};

const DAYLIGHT: Rgb = [255, 226, 160];
const HOLE: Rgb = [12, 10, 14];
const WATER: Rgb = [60, 140, 220];
const WOOD: [Rgb; 2] = [[150, 116, 72], [190, 156, 102]];
/// Told apart by colour-blind eyes.
const SHORTCUTS: [Rgb; 4] = [[86, 180, 233], [204, 121, 167], [0, 178, 135], [240, 228, 66]];
/// In cells.
const DAYLIGHT_REACH: f32 = 5.0;
const DOT_SPACING: f32 = 0.7;
const MOST_DOTS: f32 = 400.0;

pub fn draw(canvas: &mut Canvas<'_>, stage: &Stage<'_>, [top, bottom]: [f32; 2]) {
    let (fixtures, scale) = (stage.scene.fixtures(), stage.scale);
    let shows = |[x, y]: [u32; 2], reach: f32| {
        (top - reach - 1.0..bottom + reach).contains(&(y as f32))
            && !stage.is_wall(x as i32, y as i32)
    };
    let in_view = |cells: &[[u32; 2]]| {
        let first = cells.partition_point(|&[_, y]| (y as f32) < top - 2.0);
        let rows = cells[first..].iter().take_while(|&&[_, y]| (y as f32) < bottom + 1.0);
        rows.copied().filter(|&cell| shows(cell, 1.0)).collect::<Vec<_>>()
    };
    for [x, y] in in_view(&fixtures.water) {
        let [from, to] = [0.0, 1.0].map(|side| stage.pixel([x as f32 + side, y as f32 + side]));
        let holds = |at: glam::Vec2| at.cmpge(from).all() && at.cmplt(to).all();
        canvas.shade(
            [from, to],
            |_| [from.x, to.x],
            |at| (WATER, if holds(at) { 0.5 } else { 0.0 }),
        );
    }
    for platform in in_view(&fixtures.platforms) {
        let ends = [-0.45, 0.45].map(|u| stage.middle(platform) + vec2(u, -0.4) * scale);
        canvas.line(ends, 0.1 * scale, WOOD[1]);
    }
    for pole in in_view(&fixtures.poles) {
        let at = |u: f32, v: f32| stage.middle(pole) + vec2(u, v) * scale;
        canvas.line([at(0.0, -0.45), at(0.0, 0.45)], 0.09 * scale, WOOD[0]);
        if scale >= SHAPE_SCALE {
            canvas.line([at(-0.22, -0.2), at(0.0, -0.12)], 0.045 * scale, WOOD[1]);
            canvas.line([at(0.22, 0.2), at(0.0, 0.28)], 0.045 * scale, WOOD[1]);
        }
    }
    for &exit in fixtures.exits.iter().filter(|&&exit| shows(exit, DAYLIGHT_REACH)) {
        let middle = stage.middle(exit);
        glow(canvas, middle, DAYLIGHT_REACH * scale, DAYLIGHT, 0.4);
        canvas.disc(middle, (0.62 * scale).max(1.5), DAYLIGHT, 1.0);
        if scale >= SHAPE_SCALE {
            canvas.disc(middle, 0.46 * scale, mix(HOLE, DAYLIGHT, 0.12), 1.0);
        }
    }
    for (pipe, &colour) in fixtures.shortcuts.iter().zip(SHORTCUTS.iter().cycle()) {
        let ends = pipe.ends.map(|end| stage.middle(end));
        let dots =
            ((ends[1] - ends[0]).length() / (DOT_SPACING * scale).max(6.0)).min(MOST_DOTS).ceil();
        for dot in 1..dots as u32 {
            let at = stage.along_shortcut(ends, dot as f32 / dots);
            canvas.disc(at, (0.07 * scale).max(0.6), colour, 0.4);
        }
        for end in pipe.ends.into_iter().filter(|&end| shows(end, 1.0)) {
            canvas.disc(stage.middle(end), (0.5 * scale).max(1.5), colour, 1.0);
            canvas.disc(stage.middle(end), 0.38 * scale, HOLE, 1.0);
        }
    }
}

/// One that is in a shortcut, as a bead on its curve.
pub fn traveller(canvas: &mut Canvas<'_>, stage: &Stage<'_>, me: &Strider, figure: Figure) {
    let ends = me.tiles.map(|tile| stage.middle(tile));
    let size =
        stage.scale * if matches!(figure, Figure::Mouse | Figure::Weasel) { 0.3 } else { 0.1 };
    for lag in [3.0, 2.0, 1.0, 0.0] {
        let at = stage.along_shortcut(ends, (me.progress - 0.012 * lag).max(0.0));
        canvas.disc(at, size * (1.0 - 0.2 * lag), stage.coat(me), 1.0 - 0.25 * lag);
    }
}
