//! Desires about another mover.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod quarries {
    use crate::kernel::goal::goals::*;
    use crate::kernel::motion::motions::*;
    use teem_fixed::builtins::*;
    use teem_fixed::roots::*;
    use teem_fixed::vectors::*;

    #[derive(Clone, Copy, Debug)]
    pub struct Mover {
        pub offset: Vec3i,
        pub heading: Vec3i,
        pub speed: i32,
    }

    /// Where it will be in the time that it and the bug would need to close `gap` head on. That is
    /// never past the bug, and it is finite for a bug at rest.
    pub fn foreseen(bug: Motion, other: Mover, gap: u32) -> Vec3i {
        #![inline]
        let share = share_of(other.speed as u32, max(other.speed + bug.speed, 1i32) as u32);
        other.offset + stretched(other.heading, portion(gap as i32, share))
    }

    /// Where the bug would meet it if both went straight, but at most one and a half times the gap
    /// further on, since there may be no such place.
    pub fn interception(bug: Motion, prey: Mover) -> Vec3i {
        #![inline]
        let gap = polar(prey.offset);
        let both = max(prey.speed + bug.speed, 1i32) as u32;
        let its = share_of(prey.speed as u32, both);
        let own = share_of(bug.speed as u32, both);
        // The bug matches the prey's speed across the gap, and closes with what it has left.
        let receding = portion(its, extent_along(prey.heading, gap.direction));
        let crossing =
            portion(its, size_of_vector(part_across(prey.heading, gap.direction)) as i32);
        let left = whole_root(max(own * own - crossing * crossing, 0i32) as u32) as i32;
        let share = share_of((its * 2i32) as u32, max((left - receding) * 3i32, 1i32) as u32);
        prey.offset + stretched(prey.heading, portion(gap.size as i32, share * 3i32 / 2i32))
    }

    pub fn want_pursue(bug: Motion, prey: Mover) -> Want {
        #![inline]
        want_seek(bug, vector_or(interception(bug, prey), prey.offset))
    }

    pub fn want_evade(bug: Motion, hunter: Mover, radius: u32) -> Want {
        #![inline]
        let gap = size_of_vector(hunter.offset);
        if gap >= radius {
            return content();
        }
        let danger = vector_or(foreseen(bug, hunter, gap), hunter.offset);
        want_course(bug, -danger, danger)
    }

    /// To keep pace `gap` behind the leader, after first stepping out of its way.
    pub fn want_follow_leader(bug: Motion, leader: Mover, gap: i32, brakes: Brakes) -> Want {
        #![inline]
        let ahead = -extent_along(leader.offset, leader.heading);
        let aside = part_across(-leader.offset, leader.heading);
        let in_its_way =
            ahead > 0i32 && ahead / 2i32 < gap && size_of_vector(aside) < (gap as u32) / 2u32;
        if in_its_way && leader.speed != 0i32 {
            let outward = square_part(direction_of(aside) * 64i32, leader.heading);
            let dead_ahead = longest_part(aside) <= gap / 256i32;
            let clear = select(outward, crossed(leader.heading, bug.up), dead_ahead);
            return want_course(bug, vector_or(clear, right_of(bug)), leader.offset);
        }
        let station = leader.offset - stretched(leader.heading, gap);
        let pace = stretched(leader.heading, leader.speed);
        want_velocity(bug, pace + approach(station, bug.speed, brakes), station)
    }

    /// To stand midway between two movers, where they will be by the time that it gets there.
    pub fn want_interpose(bug: Motion, first: Mover, second: Mover, brakes: Brakes) -> Want {
        #![inline]
        let gap = size_of_vector((first.offset + second.offset) / 2i32);
        want_arrive(
            bug,
            foreseen(bug, first, gap) / 2i32 + foreseen(bug, second, gap) / 2i32,
            brakes,
        )
    }
}
