//! A flow field: the way to any set of tiles, from everywhere.

use std::fmt;

use crate::beacon::check_readings;
use crate::error::ensure;
use crate::flood;
use crate::graph::Way;
use crate::{Cost, Maps, Point, Result, Template};

/// Every tile's cost to the nearest of some goals, which any number of creatures can follow
/// without a search. It is read through its maps, so that it is refused once the level has changed.
///
/// ```
/// use teem_nav::{Level, Maps, Recipe, Template};
///
/// let maps = Maps::bake(&Level::from_text("......")?, &Template::walker(), Recipe::NOTHING)?;
/// let flow = maps.flow_to([[0, 0], [5, 0]])?;
/// assert_eq!(flow.next(&maps, [3, 0])?, Some([4, 0]));
/// assert_eq!(flow.cost(&maps, [3, 0])?.unwrap().tiles(), 2.0);
/// # Ok::<(), teem_nav::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Flow {
    stamp: u64,
    template: Template,
    readings: Vec<u32>,
}

impl Maps {
    /// The flow field to the nearest of these tiles. It needs nothing of the recipe.
    pub fn flow_to(&self, goals: impl IntoIterator<Item = Point>) -> Result<Flow> {
        self.check_current()?;
        let goals = goals.into_iter().map(|goal| self.locate(goal)).collect::<Result<Vec<_>>>()?;
        let readings = flood::from_sources(&self.graph, Way::Backward, goals);
        check_readings(&readings, "to the goals")?;
        Ok(Flow { stamp: self.watch.seen, template: self.template.clone(), readings })
    }
}

impl Flow {
    /// The next tile on a shortest way to a goal. `None` at a goal, or where all are out of reach.
    pub fn next(&self, maps: &Maps, from: Point) -> Result<Option<Point>> {
        let graph = &maps.graph;
        let step = flood::downhill(graph, Way::Backward, self.readings(maps)?, graph.locate(from)?);
        Ok(step.map(|(next, _)| graph.frame.point(next)))
    }

    /// The cost from a tile to the nearest goal, or `None` if all are out of reach.
    pub fn cost(&self, maps: &Maps, from: Point) -> Result<Option<Cost>> {
        Ok(Cost::of_reading(self.readings(maps)?[maps.graph.locate(from)? as usize]))
    }

    /// Each tile's cost, row by row, in [units](Cost::units), or
    /// [`UNREACHABLE`](crate::UNREACHABLE).
    pub fn readings(&self, maps: &Maps) -> Result<&[u32]> {
        maps.check_current()?;
        ensure!(
            OutOfDate: self.stamp == maps.watch.seen,
            "the flow field is of another level, or of this one before an edit; make it again"
        );
        ensure!(
            BadArgument: self.template.moves_like(&maps.template),
            "the flow field is for `{}`, and the maps are for `{}`",
            self.template.name(),
            maps.template.name()
        );
        Ok(&self.readings)
    }
}

/// Without the readings, of which there are millions.
impl fmt::Debug for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flow").field("template", &self.template).finish_non_exhaustive()
    }
}
