//! Telling a finger that paints from the first of two that zoom.
//!
//! A finger arrives as a press of the left button. It is held back until it has moved, lifted or
//! waited, and dropped if another finger comes first, so that a pinch leaves no mark on the world.

use eframe::egui::{Context, Event, Id, Pos2, TouchPhase};

/// Two fingers land within this many seconds of each other, and move less than this many points.
const TOGETHER: (f64, f32) = (0.15, 8.0);

/// A press that is being held back.
#[derive(Clone)]
struct Held {
    press: Event,
    at: Pos2,
    since: f64,
}

/// The frame's events, as the world should get them.
pub fn sift(mut events: Vec<Event>, context: &Context) -> Vec<Event> {
    let (id, now) = (Id::unique("fingers"), context.input(|input| input.time));
    let mut held = context.data_mut(|data| data.get_temp::<Option<Held>>(id)).flatten();
    let lands = |event: &Event| matches!(event, Event::Touch { phase: TouchPhase::Start, .. });
    let is_finger = events.iter().any(lands);
    // egui sees a pinch only from the frame after the one in which it starts.
    let landed = events.iter().filter(|event| lands(event)).count() + usize::from(held.is_some());
    if landed > 1 && !events.iter().any(lifts) || context.multi_touch().is_some() {
        held = None;
        events.retain(|event| !matches!(event, Event::PointerButton { pressed: true, .. }));
    }
    let mut sifted = Vec::new();
    for event in events {
        match event {
            Event::PointerButton { pos: at, pressed: true, .. } if is_finger => {
                held = Some(Held { press: event, at, since: now });
                continue;
            }
            Event::PointerMoved(to)
                if held.as_ref().is_some_and(|held| held.at.distance(to) < TOGETHER.1) => {}
            Event::PointerMoved(_) | Event::PointerButton { .. } => {
                sifted.extend(held.take().map(|held| held.press));
            }
            Event::Touch { phase: TouchPhase::Cancel, .. } => held = None,
            _ => {}
        }
        sifted.push(event);
    }
    sifted.extend(held.take_if(|held| now >= held.since + TOGETHER.0).map(|held| held.press));
    if held.is_some() {
        context.request_repaint();
    }
    context.data_mut(|data| data.insert_temp(id, held));
    sifted
}

fn lifts(event: &Event) -> bool {
    matches!(event, Event::Touch { phase: TouchPhase::End, .. })
}
