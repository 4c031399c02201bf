//! Which key does what.

use eframe::egui::{Context, Event, Key, Popup, Vec2};

use crate::sandbox::{Action, Player, Sandbox, Will};
use crate::ui::style::with_command_key;

/// Each action's key, and whether it goes with Ctrl (Cmd on a Mac).
const BINDINGS: [(Action, Key, bool); 25] = [
    (Action::Pause, Key::Space, false),
    (Action::Step, Key::Period, false),
    (Action::Slower, Key::Minus, false),
    (Action::Faster, Key::Plus, false),
    (Action::Faster, Key::Equals, false),
    (Action::SmallerBrush, Key::OpenBracket, false),
    (Action::LargerBrush, Key::CloseBracket, false),
    (Action::Fit, Key::Num0, false),
    (Action::Deselect, Key::Escape, false),
    (Action::Scents, Key::S, false),
    (Action::Drives, Key::D, false),
    (Action::Maps, Key::N, false),
    (Action::Minds, Key::M, false),
    (Action::Rules, Key::C, false),
    (Action::TakeOver, Key::B, false),
    (Action::Plots, Key::P, false),
    (Action::Gallery, Key::G, false),
    (Action::Record, Key::F3, false),
    (Action::Undo, Key::Z, true),
    (Action::Redo, Key::Y, true),
    (Action::Save, Key::S, true),
    (Action::Open, Key::O, true),
    (Action::Screenshot, Key::F2, false),
    (Action::FullScreen, Key::F11, false),
    (Action::Help, Key::F1, false),
];

/// While a creature is played, these take the place of any other use.
const WAYS: [([Key; 2], Vec2); 4] = [
    ([Key::ArrowUp, Key::W], Vec2::UP),
    ([Key::ArrowLeft, Key::A], Vec2::LEFT),
    ([Key::ArrowDown, Key::S], Vec2::DOWN),
    ([Key::ArrowRight, Key::D], Vec2::RIGHT),
];
pub const GRAB: Key = Key::E;
pub const DIG: Key = Key::Q;
pub const MARK: Key = Key::T;
pub const BITE: Key = Key::F;

/// Those that happen once, however long their key is held.
const ONCE: [Action; 13] = [
    Action::Rules,
    Action::TakeOver,
    Action::Maps,
    Action::Plots,
    Action::Gallery,
    Action::Record,
    Action::Pause,
    Action::Scents,
    Action::Drives,
    Action::Minds,
    Action::Screenshot,
    Action::FullScreen,
    Action::Help,
];

/// An action's key, as it is written on a keyboard.
pub fn name_for(action: Action) -> Option<String> {
    let &(_, key, with_command) = BINDINGS.iter().find(|binding| binding.0 == action)?;
    let command = if with_command { "Ctrl+" } else { "" };
    Some(with_command_key(command) + key.symbol_or_name())
}

/// This frame's events. The keys that the sandbox acts on are taken out of the input, so that
/// Space does not also press the button that has the focus.
pub fn take_events(sandbox: &Sandbox, context: &Context) -> Vec<Event> {
    // Escape closes a menu or the help first.
    let is_covered = sandbox.has_dialog() || Popup::is_any_open(context);
    let is_escape = |event: &Event| action_of(sandbox, event) == Some(Action::Deselect);
    context.input_mut(|input| {
        let mut events = input.events.clone();
        events.retain(|event| !(is_covered && is_escape(event)));
        input.events.retain(|event| {
            is_escape(event)
                || action_of(sandbox, event).is_none() && !is_for_player(sandbox, event)
        });
        events
    })
}

/// What an event does, if it is the press of a key that does anything.
pub fn action_of(sandbox: &Sandbox, event: &Event) -> Option<Action> {
    let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
    // Windows reports AltGr, which many layouts need for brackets, as Ctrl and Alt.
    let with_command = modifiers.command && !modifiers.alt;
    let bound = BINDINGS.iter().find(|binding| (binding.1, binding.2) == (key, with_command));
    let tool = sandbox.palette.tools.iter().find(|tool| tool.key == Some(key) && !with_command);
    let action = bound.map(|binding| binding.0).or(tool.map(|tool| Action::Choose(tool.element)))?;
    let action = if action == Action::Undo && modifiers.shift { Action::Redo } else { action };
    (has_keys(sandbox) && !is_for_player(sandbox, event) && !(repeat && ONCE.contains(&action)))
        .then_some(action)
}

/// Whether keys are for the sandbox, and not for a field of text.
fn has_keys(sandbox: &Sandbox) -> bool {
    sandbox.prompt.is_none() && sandbox.maker.is_none() && !sandbox.is_typing
}

fn is_for_player(sandbox: &Sandbox, event: &Event) -> bool {
    let &Event::Key { key, modifiers, .. } = event else { return false };
    let is_its =
        WAYS.iter().any(|(keys, _)| keys.contains(&key)) || [GRAB, DIG, MARK, BITE].contains(&key);
    is_its && sandbox.player.is_some() && has_keys(sandbox) && !modifiers.command
}

/// Keeps the player's will up with the keys that are down.
pub fn play(sandbox: &mut Sandbox, event: &Event, context: &Context) {
    let is_heard = is_for_player(sandbox, event)
        || matches!(event, Event::WindowFocused(false) | Event::Key { pressed: false, .. });
    let Some(Player { keys: will, .. }) = sandbox.player.as_mut().filter(|_| is_heard) else {
        return;
    };
    let is_down = |key: &Key| context.input(|input| input.key_down(*key));
    let is_pressed =
        |own: Key| matches!(*event, Event::Key { key, pressed: true, .. } if key == own);
    let way = WAYS
        .iter()
        .filter(|(keys, _)| keys.iter().any(is_down))
        .fold(Vec2::ZERO, |sum, (_, way)| sum + *way);
    *will = Will {
        way,
        digs: is_down(&DIG),
        marks: is_down(&MARK),
        grabs: will.grabs || is_pressed(GRAB),
        bites: will.bites || is_pressed(BITE),
    };
}
