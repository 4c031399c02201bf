//! What the map viewer is asked to show.

use eframe::egui::Context;
use teem_draw::MapLook;
use teem_sim::Scene;

use super::Sandbox;
use crate::view::is_bare;

/// Seconds for which the hubs are lit, and then dark.
const BLINK: f64 = 0.5;

/// With the template of the scene's first pathers, if it has any.
pub fn first_look(scene: &Scene) -> MapLook {
    let template = (0..scene.species().len()).find_map(|species| scene.template_of(species));
    MapLook { template: template.unwrap_or(0), ..MapLook::default() }
}

impl Sandbox {
    /// Follows the pointer while it is over the world, and blinks the hubs.
    pub(super) fn aim_map_viewer(&mut self, context: &Context) {
        let Some(look) = &mut self.maps else { return };
        let (now, pointer) = context.input(|input| (input.time, input.pointer.hover_pos()));
        let is_free = |&at: &_| is_bare(context, self.view.rect, at);
        look.pointer = pointer.filter(is_free).map(|at| self.view.cell_at(at)).or(look.pointer);
        look.hubs_lit = now % (2.0 * BLINK) < BLINK;
        context.request_repaint_after_secs((BLINK - now % BLINK) as f32);
    }
}
