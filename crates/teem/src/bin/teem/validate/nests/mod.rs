//! The experiments on nests, and the cohorts of ants that dig them.

pub mod area;
pub mod budding;
pub mod collapse;
mod hollow;
pub mod lifetime;
pub mod slope;

use teem_sim::{Result, Scene, World};

use super::lab::{Trial, advance};
use hollow::Hollow;

const RAJENDRAN: &str = "Rajendran et al.";
/// Ants that are old from their first tick.
const OLD: &str = "species.ant.old_age=1";

/// The ants of `colony`, in bare sand. They neither eat, age nor die.
struct Cohort {
    world: World,
    undug: String,
}

impl Cohort {
    fn new(trial: &Trial<'_>, ants: u32, changes: &[&str]) -> Result<Self> {
        let count = format!("species.ant.count={ants}");
        let bare = ["world={ size = [160, 128], heaps = 0 }", "species.ant.old_age=0", &count];
        let world = trial.world(&Scene::open("colony")?, &[&bare, changes].concat())?;
        Ok(Self { undug: world.map()?, world })
    }

    fn nest(&self) -> Result<Hollow> {
        Ok(Hollow::dug(&self.undug, &self.world.map()?))
    }

    fn nest_after(&mut self, ticks: u64) -> Result<Hollow> {
        advance(&mut self.world, ticks)?;
        self.nest()
    }
}
