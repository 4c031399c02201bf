//! The desires as a textbook would write them, with the bug at the origin.

use glam::{DVec3, dvec3};

use crate::case::{Case, Other};
use crate::compare::Answer;

pub fn unit(vector: DVec3) -> DVec3 {
    vector.normalize_or_zero()
}

pub fn across(vector: DVec3, direction: DVec3) -> DVec3 {
    vector - direction * vector.dot(direction)
}

fn heading_of(velocity: DVec3) -> DVec3 {
    velocity.normalize_or(DVec3::X)
}

impl Case {
    pub fn heading(&self) -> DVec3 {
        heading_of(self.velocity)
    }

    /// A new bug has turned from facing +x, with +y up.
    pub fn up(&self) -> DVec3 {
        let (heading, level) = (self.heading(), across(DVec3::Y, self.heading()));
        match (self.is_flat, level.abs().max_element() < 1.0 / 64.0) {
            (true, _) => DVec3::Z,
            (_, true) => unit(across(DVec3::X * -heading.y, heading)),
            _ => unit(level),
        }
    }

    pub fn right(&self) -> DVec3 {
        self.heading().cross(self.up())
    }

    pub fn course(&self, way: DVec3) -> DVec3 {
        way.normalize_or(self.heading()) * self.speed - self.velocity
    }

    fn toward(&self, goal: DVec3) -> Answer {
        (goal != DVec3::ZERO).then(|| self.course(goal))
    }

    fn stop_at(&self, goal: DVec3) -> DVec3 {
        let distance = goal.length();
        let speed = self.speed.min((distance * self.max_force).sqrt()).min(distance / self.dt);
        let is_there = distance <= self.speed * self.dt / 1024.0;
        if is_there { -self.velocity } else { unit(goal) * speed - self.velocity }
    }

    fn foreseen(&self, other: Other, gap: f64) -> DVec3 {
        let closing = other.velocity.length() + self.speed;
        other.offset
            + other.velocity * if closing > 0.0 { self.foresight * gap / closing } else { 0.0 }
    }

    fn seen(&self) -> Vec<Other> {
        let sees = |other: &Other| {
            let angle = unit(other.offset).dot(self.heading()).clamp(-1.0, 1.0).acos();
            self.is_apart(other) && other.offset.length() < self.length && angle <= self.view / 2.0
        };
        self.others.into_iter().filter(sees).collect()
    }
}

pub fn head(c: &Case) -> Vec<Answer> {
    vec![(c.speed > 0.0).then(|| c.course(c.way))]
}

pub fn follow_field(c: &Case) -> Vec<Answer> {
    vec![c.toward(c.way)]
}

pub fn seek(c: &Case) -> Vec<Answer> {
    vec![c.toward(c.others[0].offset)]
}

pub fn flee(c: &Case) -> Vec<Answer> {
    let danger = c.others[0].offset;
    vec![(danger.length() < c.length).then(|| c.course(-danger))]
}

pub fn arrive(c: &Case) -> Vec<Answer> {
    vec![Some(c.stop_at(c.others[0].offset))]
}

pub fn hide(c: &Case) -> Vec<Answer> {
    let behind = |rock: &Other| {
        rock.offset + unit(rock.offset - c.others[0].offset) * (rock.radius + c.radius + c.length)
    };
    let nearest = c.others[1..].iter().map(behind).min_by(|a, b| a.length().total_cmp(&b.length()));
    vec![nearest.map(|place| c.stop_at(place))]
}

pub fn pursue(c: &Case) -> Vec<Answer> {
    let Other { offset, velocity, .. } = c.others[0];
    let (gap, line) = (offset.length(), unit(offset));
    let left = (c.speed * c.speed - across(velocity, line).length_squared()).max(0.0).sqrt();
    let time = c.foresight * gap / (left - velocity.dot(line)).max(1e-100);
    let meeting = offset + (velocity * time).clamp_length_max(1.5 * gap);
    vec![(gap > 0.0).then(|| c.course(meeting))]
}

pub fn evade(c: &Case) -> Vec<Answer> {
    let (hunter, gap) = (c.others[0], c.others[0].offset.length());
    vec![(gap < c.length).then(|| c.course(-c.foreseen(hunter, gap)))]
}

pub fn follow_leader(c: &Case) -> Vec<Answer> {
    let (leader, gap) = (c.others[0], c.length);
    let forward = heading_of(leader.velocity);
    let (ahead, aside) = (-leader.offset.dot(forward), across(-leader.offset, forward));
    let in_its_way = ahead > 0.0 && ahead < 2.0 * gap && aside.length() < gap / 2.0;
    if in_its_way && leader.velocity != DVec3::ZERO {
        let dead_ahead = aside.abs().max_element() <= gap / 256.0;
        let clear = if dead_ahead { forward.cross(c.up()) } else { aside };
        return vec![Some(c.course(clear.normalize_or(c.right())))];
    }
    let most = if c.speed > 0.0 { 4096.0 * c.speed } else { f64::INFINITY };
    vec![Some(leader.velocity.clamp_length_max(most) + c.stop_at(leader.offset - forward * gap))]
}

pub fn interpose(c: &Case) -> Vec<Answer> {
    let [first, second, ..] = c.others;
    let gap = first.offset.midpoint(second.offset).length();
    vec![Some(c.stop_at(c.foreseen(first, gap).midpoint(c.foreseen(second, gap))))]
}

pub fn nearest_on_line(point: DVec3, start: DVec3, end: DVec3) -> DVec3 {
    let way = unit(end - start);
    start + way * (point - start).dot(way).clamp(0.0, start.distance(end))
}

/// The point that is the lead further on than the bug, and the length of path from there to where
/// it ends or turns back.
fn carrot(c: &Case, points: &[DVec3], is_closed: bool) -> (DVec3, f64) {
    let legs = || points.windows(2).map(|leg| (leg[0], leg[1], leg[0].distance(leg[1])));
    let (mut nearest, mut along, mut total, mut joined) = (f64::INFINITY, 0.0, 0.0, 0);
    for (index, (start, end, length)) in legs().enumerate() {
        let foot = nearest_on_line(DVec3::ZERO, start, end);
        if foot.length() < nearest - 1e-9 * length {
            (nearest, along, joined) = (foot.length(), total + start.distance(foot), index);
        }
        total += length;
    }
    let (mut stop, mut gone, mut last_way) =
        (if is_closed { f64::INFINITY } else { total }, 0.0, DVec3::ZERO);
    for (index, (start, end, length)) in
        legs().chain(legs().cycle().take(if is_closed { 8 } else { 0 })).enumerate()
    {
        if index >= joined
            && length > 0.0
            && std::mem::replace(&mut last_way, unit(end - start)).dot(last_way) < -0.5
        {
            stop = gone;
            break;
        }
        gone += length;
    }
    along = stop.min(along + c.length.max(2.0 * c.speed * c.dt));
    let mut left = if is_closed { along % total } else { along };
    for (start, end, length) in legs() {
        if left < length {
            return (start.lerp(end, left / length), stop - along);
        }
        left -= length;
    }
    (points[points.len() - 1], stop - along)
}

pub fn open_path(c: &Case) -> Vec<Answer> {
    let (carrot, beyond) = carrot(c, &c.others.map(|other| other.offset), false);
    vec![Some(c.stop_at(unit(carrot) * (carrot.length() + beyond)))]
}

pub fn closed_path(c: &Case) -> Vec<Answer> {
    let points = [0, 1, 2, 3, 0].map(|index| c.others[index].offset);
    if points.iter().all(|&point| point == points[0]) {
        return arrive(c);
    }
    let (carrot, beyond) = carrot(c, &points, true);
    if beyond.is_finite() {
        return vec![Some(c.stop_at(unit(carrot) * (carrot.length() + beyond)))];
    }
    let is_on_it = points.iter().any(|point| carrot.length() < 1e-15 * point.length());
    vec![c.toward(carrot).filter(|_| !is_on_it)]
}

/// The target after one tick, in the bug's frame, for each choice of the jitter's signs.
fn wander_targets(c: &Case) -> impl Iterator<Item = DVec3> {
    (0..8).map(|signs| {
        let sign = |bit: u32| if signs >> bit & 1 == 0 { 1.0 } else { -1.0 };
        let first = heading_of(c.way);
        let nudged = first * c.length + c.jitter.abs() * dvec3(sign(0), sign(1), sign(2));
        c.way + nudged.normalize_or(first) * c.length
    })
}

fn seek_in_own_frame(c: &Case, target: DVec3) -> Answer {
    Some(c.course(c.heading() * target.x + c.right() * target.y + c.up() * target.z))
}

pub fn wander(c: &Case) -> Vec<Answer> {
    wander_targets(c).map(|target| seek_in_own_frame(c, target)).collect()
}

pub fn ranged_wander(c: &Case) -> Vec<Answer> {
    let (nearest, farthest) = ((c.way.length() - c.length).abs(), c.way.length() + c.length);
    let at_its_speed = |target: DVec3| {
        let span = farthest - nearest;
        let share = if span > 0.0 { (target.length() - nearest) / span } else { 1.0 };
        let mut slower = *c;
        slower.speed *= 0.25 + 0.75 * share;
        seek_in_own_frame(&slower, target)
    };
    wander_targets(c).map(at_its_speed).collect()
}

pub fn separate(c: &Case) -> Vec<Answer> {
    let (seen, full) = (c.seen(), c.length * c.length);
    let push = |other: &Other| {
        let square = other.offset.length_squared().max(full / 256.0);
        -other.offset * (full - square) / (square * c.length)
    };
    let sum: DVec3 = seen.iter().map(push).sum();
    vec![(!seen.is_empty()).then(|| sum.clamp_length_max(16.0) * c.speed)]
}

pub fn align(c: &Case) -> Vec<Answer> {
    let sum: DVec3 = c.seen().iter().map(|other| heading_of(other.velocity)).sum();
    vec![(sum.length() > 1e-12).then(|| c.course(sum))]
}

pub fn cohere(c: &Case) -> Vec<Answer> {
    let seen = c.seen();
    let sum: DVec3 = seen.iter().map(|other| other.offset).sum();
    vec![(!seen.is_empty()).then(|| sum / seen.len() as f64 / c.length * c.speed)]
}
