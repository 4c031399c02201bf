//! Keys and pointer, in the order in which they came: in a slow frame, a stroke must not be
//! painted with the element that was chosen after it.

use eframe::egui::{Context, Event, MouseWheelUnit, Pos2};

use super::keys;
use crate::gesture::{Gesture, Hand};
use crate::platform::IS_WEB;
use crate::sandbox::Sandbox;
use crate::view::{View, is_bare};

const ZOOM_A_NOTCH: f32 = 1.25;
/// Fingers that scroll this far with Ctrl held zoom as much as one notch of a wheel.
const POINTS_A_NOTCH: f32 = 40.0;
/// A browser counts a wheel in pixels too, so there all scrolling zooms.
const PIXELS_A_NOTCH: f32 = 100.0;

pub fn follow(sandbox: &mut Sandbox, context: &Context, events: &[Event], covered: bool) {
    let rect = sandbox.view.rect;
    let is_free = |at: Pos2| !covered && is_bare(context, rect, at);
    for (index, event) in events.iter().enumerate() {
        keys::play(sandbox, event, context);
        if let Some(action) = keys::action_of(sandbox, event) {
            sandbox.act(action, context);
            // The strip has been drawn already, without this change.
            context.request_repaint();
            if let Some(prompt) = &mut sandbox.prompt {
                return prompt.type_ahead(&events[index + 1..], context);
            }
        }
        with_hand(sandbox, context, |gesture, hand| gesture.follow(event, hand, is_free));
        if is_free(sandbox.gesture.pointer) {
            steer(&mut sandbox.view, event, sandbox.gesture.pointer);
        }
    }
    // Its `start_pos` can be that of a tap just before, on a button.
    if let Some(touch) = context.multi_touch().filter(|touch| is_free(touch.center_pos)) {
        // The first of two fingers on a screen arrives as a press, and must not go on painting.
        sandbox.gesture.let_go();
        sandbox.view.zoom(touch.zoom_delta, touch.center_pos);
        sandbox.view.pan(touch.translation_delta);
    }
    with_hand(sandbox, context, Gesture::catch_up);
    if sandbox.ticked {
        with_hand(sandbox, context, |gesture, hand| gesture.pour(hand));
    }
}

fn with_hand(
    sandbox: &mut Sandbox,
    context: &Context,
    work: impl FnOnce(&mut Gesture, &mut Hand<'_>),
) {
    let look = sandbox.look(context);
    let tool = sandbox.palette.in_hand(&sandbox.settings.values.element);
    let (size, view, link) = (sandbox.brush_size, &mut sandbox.view, &mut *sandbox.link);
    let picks = sandbox.maps.as_mut().map(|maps| &mut maps.picks);
    work(&mut sandbox.gesture, &mut Hand { tool, size, view, look, link, picks });
}

/// A wheel counts in lines and zooms. Fingers count in points and pan, or pinch.
fn steer(view: &mut View, event: &Event, pointer: Pos2) {
    match *event {
        Event::Zoom(factor) => view.zoom(factor, pointer),
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. } => {
            match modifiers.command {
                _ if IS_WEB => view.zoom(ZOOM_A_NOTCH.powf(delta.y / PIXELS_A_NOTCH), pointer),
                true => view.zoom(ZOOM_A_NOTCH.powf(delta.y / POINTS_A_NOTCH), pointer),
                false => view.pan(delta),
            }
        }
        Event::MouseWheel { delta, .. } => view.zoom(ZOOM_A_NOTCH.powf(delta.y), pointer),
        _ => {}
    }
}
