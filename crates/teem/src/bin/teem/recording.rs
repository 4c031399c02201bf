//! Holding the replay of a shared run to the hash that it recorded.

use teem_scene::run_file::RULES;
use teem_sim::{Error, Result, Scene, World};

use crate::console;

pub struct Recording {
    /// The tick and the hash, unless it is no shared run or overrides have made it another.
    end: Option<(u64, u64)>,
    same_rules: bool,
    missed: bool,
}

impl Recording {
    pub fn of(scene: &Scene) -> Self {
        let ending = scene.ending();
        Self {
            end: ending.and_then(|end| Some((scene.first_tick() + end.ticks, end.hash?))),
            same_rules: ending.is_some_and(|end| end.rules == RULES),
            missed: false,
        }
    }

    /// The next tick after `now` at which it must see the world.
    pub fn next_check(&self, now: u64) -> u64 {
        self.end.map(|(tick, _)| tick).filter(|&tick| tick > now).unwrap_or(u64::MAX)
    }

    pub fn check(&mut self, world: &World) -> Result<()> {
        if let Some((_, hash)) = self.end.filter(|&(tick, _)| tick == world.tick()) {
            self.missed = world.hash()? != hash;
        }
        Ok(())
    }

    /// A miss is a failure, except under other rules, which are expected to give other results.
    pub fn verdict(self) -> Result<()> {
        let Some((tick, hash)) = self.end.filter(|_| self.missed) else { return Ok(()) };
        let hash = console::hash_in_hex(hash);
        let miss =
            format!("this is not the run that was recorded, whose hash at tick {tick} is {hash}");
        if self.same_rules {
            return Err(Error::failure(miss));
        }
        console::warn(miss);
        Ok(())
    }
}
