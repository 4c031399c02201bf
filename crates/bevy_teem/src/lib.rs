//! A Bevy plugin for [`teem_crowd`].
//!
//! Add [`CrowdPlugin`] and a [`CrowdWorld`]. Then an entity with a [`CrowdUnit`] walks to its
//! [`CrowdTarget`]: the plugin moves its `Transform`, and keeps its [`CrowdMotion`] up to date.
//!
//! ```
//! use bevy_app::{App, FixedUpdate};
//! use bevy_teem::crowd::{Crowd, Level};
//! use bevy_teem::{CrowdPlugin, CrowdTarget, CrowdUnit, CrowdWorld};
//! use bevy_transform::components::Transform;
//!
//! let mut app = App::new();
//! let crowd = Crowd::new(&Level::from_text(".....")?)?;
//! app.add_plugins(CrowdPlugin::default()).insert_resource(CrowdWorld::new(crowd));
//! let unit = (CrowdUnit { radius: 0.3, speed: 2.0 }, Transform::from_xyz(0.5, 0.5, 0.0));
//! let scout = app.world_mut().spawn((unit, CrowdTarget::new([4.5, 0.5]))).id();
//!
//! // A game's clock runs this schedule 64 times a second.
//! (0..64).for_each(|_| app.world_mut().run_schedule(FixedUpdate));
//! assert_eq!(app.world().get::<Transform>(scout).unwrap().translation.x, 2.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod components;
mod systems;
mod world;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

pub use components::{CrowdError, CrowdMotion, CrowdTarget, CrowdUnit};
pub use teem_crowd as crowd;
pub use world::{CrowdWorld, Plane};

/// Updates the crowd once in each run of a schedule, while there is a [`CrowdWorld`].
pub struct CrowdPlugin {
    schedule: InternedScheduleLabel,
}

impl CrowdPlugin {
    /// In another schedule than `FixedUpdate`, such as that of a rollback library. Keep
    /// [`CrowdWorld::dt`] at the time that one run stands for.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for CrowdPlugin {
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

/// The plugin's systems. Give orders before them, and read the results after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CrowdSystems;

impl Plugin for CrowdPlugin {
    fn build(&self, app: &mut App) {
        let systems = (systems::take_orders, systems::update, systems::report).chain();
        let systems = systems.run_if(resource_exists::<CrowdWorld>).in_set(CrowdSystems);
        app.add_message::<CrowdError>().add_systems(self.schedule, systems);
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
