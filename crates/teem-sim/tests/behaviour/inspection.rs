//! What a creature says that it will do is what it does.

use teem_scene::BUILT_INS;
use teem_sim::observe::inspection::Answer;
use teem_sim::{Cpu, Scene, World};

#[test]
fn the_drive_that_is_said_to_act_is_the_one_that_fires_next() {
    for built_in in BUILT_INS {
        let mut world = World::new(&Scene::open(built_in.name).unwrap(), &Cpu::default()).unwrap();
        if world.scene().species().is_empty() {
            continue;
        }
        let (mut asked, mut right) = (0, 0);
        world.run(if world.scene().has_gravity() { 200 } else { 4 }).unwrap();
        for _ in 0..4 {
            let everyone: Vec<_> = world.creatures().unwrap().iter().map(|one| one.id).collect();
            let some = everyone.iter().step_by(everyone.len().div_ceil(12));
            let said: Vec<_> = some.map(|&id| world.inspect(id).unwrap().unwrap()).collect();
            world.run(1).unwrap();
            let creatures = world.creatures().unwrap();
            for said in said {
                let Some(fired) = creatures.iter().find(|one| one.id == said.id) else { continue };
                let drives = world.scene().species()[said.species].drives.iter().zip(&said.answers);
                let acting = drives.filter(|(_, answer)| matches!(answer, Answer::Acts(_)));
                let acting: Vec<_> = acting.map(|(name, _)| name.as_str()).collect();
                asked += 1;
                right +=
                    u32::from(fired.drive.map_or(acting.is_empty(), |one| acting.contains(&one)));
            }
        }
        // Sand, scent and the host's plans move on between the question and the tick.
        assert!(asked > 0 && right * 10 >= asked * 9, "{}: {right} of {asked}", built_in.name);
    }
}
