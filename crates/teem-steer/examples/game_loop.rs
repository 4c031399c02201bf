//! A game loop without a window: sheep graze as a flock among rocks, until a wolf comes.
//!
//! Run it with `cargo run -p teem-steer --example game_loop`. It prints the field now and then.

use glam::{Vec2, vec2};
use teem_steer::{Bug2, Desire, Sight, Sphere, Wander};

const FIELD: Vec2 = vec2(70.0, 40.0);
const DT: f32 = 1.0 / 60.0;
const LOOK_AHEAD: f32 = 0.75;

struct Game {
    sheep: Vec<Bug2<Vec2>>,
    whims: Vec<Wander<2>>,
    wolf: Bug2<Vec2>,
    rocks: [Sphere<Vec2, 2>; 2],
}

impl Game {
    fn new() -> Self {
        let sheep = |id: u8| {
            let place = vec2(30.0 + f32::from(id % 6) * 2.0, 16.0 + f32::from(id / 6) * 2.0);
            let bug = Bug2::new(id.into(), place, Vec2::ZERO).with_radius(0.5);
            bug.with_speed(3.0).with_max_speed(5.0).with_max_force(12.0)
        };
        let wolf = Bug2::new(100, vec2(5.0, 5.0), Vec2::ZERO).with_radius(0.5);
        Self {
            sheep: (0..24).map(sheep).collect(),
            whims: vec![Wander::new(1.0, [2.0, 0.0]); 24],
            wolf: wolf.with_speed(4.0).with_max_force(8.0),
            rocks: [Sphere::new(vec2(18.0, 14.0), 4.0), Sphere::new(vec2(52.0, 26.0), 5.0)],
        }
    }

    fn update(&mut self, dt: f32) {
        let (near, far) = (Sight::new(2.0), Sight::new(9.0).with_view(5.0));
        // All of them see the flock as it was, so that their order does not matter.
        let flock = self.sheep.clone();
        for (sheep, whim) in self.sheep.iter_mut().zip(&mut self.whims) {
            let steer = sheep.steer(dt);
            let graze = steer.align(&flock, far) * 0.2
                + steer.cohere(&flock, far) * 0.2
                + steer.wander(whim) * 0.1;
            let desire = steer
                .contain(Vec2::ZERO, FIELD, 4.0)
                .or(steer.avoid_obstacles(self.rocks, LOOK_AHEAD))
                .or(steer.separate(&flock, near) + steer.evade(&self.wolf, 8.0).or(graze));
            sheep.advance(steer.force(desire), dt);
        }

        let steer = self.wolf.steer(dt);
        let distance = |sheep: &Bug2<Vec2>| sheep.position().distance(self.wolf.position());
        let nearest = flock.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let hunt = nearest.map_or(Desire::default(), |sheep| steer.pursue(sheep));
        let desire = steer.avoid_obstacles(self.rocks, LOOK_AHEAD).or(hunt);
        self.wolf.advance(steer.force(desire), dt);
    }

    /// A character is 1 wide and 2 high.
    fn picture(&self) -> String {
        let letter = |cell: Vec2| {
            let is_here = |bug: &Bug2<Vec2>| (bug.position() / vec2(1.0, 2.0)).floor() == cell;
            let middle = (cell + 0.5) * vec2(1.0, 2.0);
            if is_here(&self.wolf) {
                'W'
            } else if self.sheep.iter().any(is_here) {
                'o'
            } else if self.rocks.iter().any(|rock| rock.centre().distance(middle) < rock.radius()) {
                '#'
            } else {
                '.'
            }
        };
        let row = |y: u8| (0..FIELD.x as u8).map(move |x| vec2(x.into(), y.into())).map(letter);
        (0..FIELD.y as u8 / 2).flat_map(|y| row(y).chain(['\n'])).collect()
    }
}

fn main() {
    let mut game = Game::new();
    for second in 0..=20 {
        if second % 5 == 0 {
            println!("after {second} s\n{}", game.picture());
        }
        (0..60).for_each(|_| game.update(DT));
    }
}
