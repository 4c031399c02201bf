//! Lets a finger scroll a pane that is full of sliders, which would each take its press at once.
//!
//! The press is held back until the finger has moved. If that is up or down it becomes a turn of the wheel.

use eframe::egui::{
    Context, Event, MouseWheelSource, MouseWheelUnit, Plugin, Pos2, RawInput, Rect, TouchPhase, Ui,
};

/// In points.
const SLOP: f32 = 8.0;

#[derive(Default)]
enum Finger {
    #[default]
    Elsewhere,
    Undecided(Event, Pos2),
    Scrolling(Pos2),
}

#[derive(Default)]
struct Scrolling {
    /// Those of the last frame.
    panes: Vec<Rect>,
    finger: Finger,
}

/// Makes the rest of this `ui` such a pane.
pub fn claim(ui: &Ui) {
    ui.ctx().plugin_or_default::<Scrolling>().lock().panes.push(ui.available_rect_before_wrap());
}

impl Plugin for Scrolling {
    fn debug_name(&self) -> &'static str {
        "scrolling"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let is_finger = input
            .events
            .iter()
            .any(|event| matches!(event, Event::Touch { phase: TouchPhase::Start, .. }));
        let panes = std::mem::take(&mut self.panes);
        for event in std::mem::take(&mut input.events) {
            self.finger = match (std::mem::take(&mut self.finger), &event) {
                (_, &Event::PointerButton { pos, pressed: true, .. })
                    if is_finger && panes.iter().any(|pane| pane.contains(pos)) =>
                {
                    input.events.push(Event::PointerMoved(pos));
                    Finger::Undecided(event, pos)
                }
                (Finger::Undecided(press, at), &Event::PointerMoved(to))
                    if at.distance(to) < SLOP =>
                {
                    Finger::Undecided(press, at)
                }
                (Finger::Undecided(_, at), &Event::PointerMoved(to))
                    if (to.y - at.y).abs() > (to.x - at.x).abs() =>
                {
                    scroll(input, at, to)
                }
                (Finger::Scrolling(at), &Event::PointerMoved(to)) => scroll(input, at, to),
                (
                    Finger::Undecided(press, _),
                    Event::PointerMoved(_) | Event::PointerButton { .. },
                ) => {
                    input.events.extend([press, event]);
                    Finger::Elsewhere
                }
                (Finger::Scrolling(_), Event::PointerButton { .. })
                | (_, Event::Touch { phase: TouchPhase::Cancel, .. }) => {
                    input.events.push(event);
                    Finger::Elsewhere
                }
                (finger, _) => {
                    input.events.push(event);
                    finger
                }
            };
        }
    }
}

fn scroll(input: &mut RawInput, from: Pos2, to: Pos2) -> Finger {
    input.events.push(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: [0.0, to.y - from.y].into(),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Trackpad,
        modifiers: Default::default(),
    });
    Finger::Scrolling(to)
}
