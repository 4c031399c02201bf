//! What has been done to a world, so that its run can be shared.

use teem_scene::command::{Command, Spaced, Stamped};
use teem_sim::{Error, Plain, Result, Scene, World};

/// No shared run could hold more, so beyond this the commands are forgotten.
const MOST_BYTES: usize = 64 << 20;

pub struct Log {
    origin: Scene,
    commands: Vec<Stamped>,
    bytes: usize,
}

impl Log {
    pub fn new(origin: &Scene) -> Self {
        Self { origin: origin.clone(), commands: origin.script().commands.to_vec(), bytes: 0 }
    }

    pub fn add(&mut self, tick: u64, command: Command) {
        self.bytes = self.bytes.saturating_add(command.bytes());
        match self.bytes <= MOST_BYTES {
            true => self.commands.insert(
                self.commands.partition_point(|own| own.tick <= tick),
                Stamped { tick, command },
            ),
            false => self.commands = Vec::new(),
        }
    }

    pub fn to_run(&self, world: &World) -> Result<Vec<u8>> {
        if self.bytes > MOST_BYTES {
            return Err(Error::bad_input("this run is too large to share; send a save of it"));
        }
        let start = self.origin.first_tick();
        let first_save = || World::new(&self.origin, &Plain)?.to_save();
        self.origin.to_run(
            Spaced::new(start, &self.commands),
            world.tick() - start,
            world.hash()?,
            first_save,
        )
    }
}
