//! From the brush and the editor to commands.

use teem_scene::Element;
use teem_scene::command::{Assignment, Command};
use teem_sim::{Result, Stroke};

use super::Driver;
use crate::palette;
use crate::sim::{Report, Touch};

impl Driver {
    pub(super) fn paint(&mut self, stroke: Stroke) -> Result<()> {
        self.history().apply(Command::Paint(stroke))
    }

    pub(super) fn bring(&mut self, stroke: Stroke, element: Element) -> Result<()> {
        let before = self.world().census()?.alive;
        self.paint(stroke)?;
        let after = self.world().census()?.alive;
        let Element::Species(index) = element else { return Ok(()) };
        let Some(species) = self.world().scene().species().get(index) else { return Ok(()) };
        let name = palette::plural(&species.name);
        let why = if after[index] >= species.budget {
            format!("The budget of {} {name} is full. Remove some to make room.", species.budget)
        } else if after == before {
            format!("There is no air under the brush to put {name} in.")
        } else {
            return Ok(());
        };
        self.reports.push(Report::Note(why));
        Ok(())
    }

    /// A click in space.
    pub(super) fn dab(&mut self, touch: Touch, element: Element, size: u32) -> Result<()> {
        if let Element::Species(species) = element {
            let stroke = touch.stroke(self.world(), species, size);
            return stroke.map_or(Ok(()), |stroke| self.bring(stroke, element));
        }
        let covered = touch.steerers_under(self.world(), size)?;
        if covered.is_empty() { Ok(()) } else { self.history().apply(Command::Remove(covered)) }
    }

    pub(super) fn play(&mut self, id: u32, wishes: &[(&str, f64)]) -> Result<()> {
        let assignments = wishes.iter().map(|&(name, value)| Assignment::new(name, [(id, value)]));
        let command = Command::Assign(assignments.collect::<Result<_>>()?);
        // A creature may die, or an undo take its drive away, while a wish is on its way.
        self.history()
            .apply(command)
            .or_else(|error| if error.is_bad_input() { Ok(()) } else { Err(error) })
    }

    pub(super) fn change(&mut self, commands: Vec<Command>) -> Result<()> {
        let outcome = commands.into_iter().try_for_each(|command| self.history().apply(command));
        self.known = self.world().scene().clone();
        self.reports.push(Report::Changed(self.known.clone()));
        outcome
    }
}
