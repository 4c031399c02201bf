//! Which maps to bake.

/// Which maps to bake. Paths can be found with none of them, only more slowly.
///
/// ```
/// use teem_nav::Recipe;
///
/// // For a level that is repaired often: the hierarchy is the slow part of a bake.
/// let changing = Recipe::default().hierarchy(false);
/// // For a swarm that only runs for the exits.
/// let swarm = Recipe::NOTHING.exit_maps(true);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Recipe {
    pub(crate) exit_maps: bool,
    pub(crate) beacons: u8,
    pub(crate) dead_ends: bool,
    pub(crate) hierarchy: bool,
}

impl Recipe {
    /// Only the moves, and the regions that they join.
    pub const NOTHING: Self =
        Self { exit_maps: false, beacons: 0, dead_ends: false, hierarchy: false };

    /// A map for each exit, which the questions about exits need.
    pub fn exit_maps(self, exit_maps: bool) -> Self {
        Self { exit_maps, ..self }
    }

    /// Adds beacons until there are this many with the exits' maps, for better estimates. Where
    /// exits fill the count but crowd together, up to four more are added.
    pub fn beacons(self, beacons: u8) -> Self {
        Self { beacons, ..self }
    }

    /// The dead-end map and the hubs.
    pub fn dead_ends(self, dead_ends: bool) -> Self {
        Self { dead_ends, ..self }
    }

    /// A contraction hierarchy, for the fastest search. It is built only for `walker` and
    /// `walker4` moves, where all tiles cost the same and all shortcuts are two-way.
    pub fn hierarchy(self, hierarchy: bool) -> Self {
        Self { hierarchy, ..self }
    }
}

/// Everything, with 16 beacons.
impl Default for Recipe {
    fn default() -> Self {
        Self { exit_maps: true, beacons: 16, dead_ends: true, hierarchy: true }
    }
}
