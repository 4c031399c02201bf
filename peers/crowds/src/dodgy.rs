//! The same crowd on dodgy_2d, as its README advises: the raw API, fed by a spatial index of ours.

use std::borrow::Cow;

use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};
use teem_crowd::nav::{Maps, Point, Recipe};
use teem_crowd::{Crowd, Level, Template, Tile};

use crate::{RADIUS, ROOM, Result, SPEED};

/// In ticks. These are short, which leaves it few neighbours to work on.
const OPTIONS: AvoidanceOptions =
    AvoidanceOptions { obstacle_margin: RADIUS, time_horizon: 2.0, obstacle_time_horizon: 2.0 };
/// How far apart two can be and still meet within the horizon. It is the side of a tile, so tiles
/// serve as the index's cells.
const SIGHT: f32 = 2.0 * (RADIUS + SPEED * OPTIONS.time_horizon);
/// As in the examples of RVO2, of which it is a port.
const MOST_NEIGHBOURS: usize = 10;

pub struct Dodgy {
    side: i32,
    agents: Vec<Agent>,
    /// Each agent's target, as the number of an exit.
    exits: Vec<usize>,
    maps: Maps,
    preferred: Vec<Vec2>,
    walls: Vec<Obstacle>,
    /// For each tile, the walls beside it and the agents in it.
    walls_near: Vec<Vec<usize>>,
    agents_in: Vec<Vec<usize>>,
}

impl Dodgy {
    pub fn like(crowd: &Crowd) -> Result<Self> {
        let mut level = crowd.level().clone();
        let targets: Vec<_> =
            crowd.units().flat_map(|it| it.target).map(|it| tile(it.into())).collect();
        targets.iter().try_for_each(|&target| level.add_exit(target))?;
        let exit = |target| level.exits().iter().position(|exit| exit == target);
        let agent = |position: [f32; 2]| Agent {
            position: position.into(),
            velocity: Vec2::ZERO,
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        };
        let mut dodgy = Self {
            side: level.size()[0] as i32,
            agents: crowd.units().map(|unit| agent(unit.position)).collect(),
            exits: targets.iter().flat_map(exit).collect(),
            maps: Maps::bake(&level, &Template::walker(), Recipe::NOTHING.exit_maps(true))?,
            preferred: vec![Vec2::ZERO; targets.len()],
            walls: Vec::new(),
            walls_near: vec![Vec::new(); level.tiles().len()],
            agents_in: vec![Vec::new(); level.tiles().len()],
        };
        dodgy.add_walls(&level);
        Ok(dodgy)
    }

    /// Each straight run of wall is one rectangle.
    fn add_walls(&mut self, level: &Level) {
        let along: Vec<_> = (0..self.side).collect();
        for (line, is_upright) in
            (0..self.side).step_by(ROOM as usize).flat_map(|it| [(it, true), (it, false)])
        {
            let point = |along: i32| if is_upright { [line, along] } else { [along, line] };
            for run in along.split(|&along| level.tile(point(along)) != Some(Tile::Solid)) {
                let (Some(&first), Some(&last)) = (run.first(), run.last()) else { continue };
                let ([left, top], [right, bottom]) = (point(first), point(last).map(|at| at + 1));
                for (x, y) in
                    (left - 1..=right).flat_map(|x| (top - 1..=bottom).map(move |y| (x, y)))
                {
                    if let Some(cell) = self.cell([x, y]) {
                        self.walls_near[cell].push(self.walls.len());
                    }
                }
                let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
                let vertices = corners.map(|[x, y]| Vec2::new(x as f32, y as f32)).to_vec();
                self.walls.push(Obstacle::Closed { vertices });
            }
        }
    }

    fn cell(&self, at @ [x, y]: Point) -> Option<usize> {
        at.iter().all(|at| (0..self.side).contains(at)).then(|| (y * self.side + x) as usize)
    }

    pub fn follow_routes(&mut self) -> Result<()> {
        for (index, agent) in self.agents.iter().enumerate() {
            let here = tile(agent.position);
            let [x, y] = self.maps.downhill(self.exits[index], here)?.unwrap_or(here);
            let ahead = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - agent.position;
            self.preferred[index] = ahead.clamp_length_max(SPEED);
        }
        Ok(())
    }

    pub fn update(&mut self) {
        self.agents_in.iter_mut().for_each(Vec::clear);
        for (index, agent) in self.agents.iter().enumerate() {
            let cell = self.cell(tile(agent.position)).expect("the level has walls all round");
            self.agents_in[cell].push(index);
        }
        let (mut near, mut neighbours, mut walls) = (Vec::new(), Vec::new(), Vec::new());
        let mut velocities = vec![Vec2::ZERO; self.agents.len()];
        for (cell, indices) in self.agents_in.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            walls.clear();
            walls
                .extend(self.walls_near[cell].iter().map(|&wall| Cow::Borrowed(&self.walls[wall])));
            for &index in indices {
                let agent = &self.agents[index];
                near.clear();
                for row in [cell - self.side as usize, cell, cell + self.side as usize] {
                    for &other in self.agents_in[row - 1..=row + 1].iter().flatten() {
                        let distance = self.agents[other].position.distance_squared(agent.position);
                        if other != index && distance < SIGHT * SIGHT {
                            near.push((distance, other));
                        }
                    }
                }
                if near.len() > MOST_NEIGHBOURS {
                    near.select_nth_unstable_by(MOST_NEIGHBOURS, |a, b| a.0.total_cmp(&b.0));
                    near.truncate(MOST_NEIGHBOURS);
                }
                neighbours.clear();
                neighbours
                    .extend(near.iter().map(|&(_, other)| Cow::Borrowed(&self.agents[other])));
                let wish = self.preferred[index];
                velocities[index] = agent.compute_avoiding_velocity(
                    &neighbours,
                    &walls,
                    wish,
                    SPEED,
                    1.0,
                    &OPTIONS,
                );
            }
        }
        for (agent, velocity) in self.agents.iter_mut().zip(velocities) {
            agent.velocity = velocity;
            agent.position += velocity;
        }
    }
}

fn tile(place: Vec2) -> Point {
    [place.x as i32, place.y as i32]
}
