//! Flocking. What a neighbour adds is a few integers, so their order cannot show in the sum.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod flocking {
    use crate::kernel::motion::motions::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::roots::*;
    use teem_fixed::vectors::*;

    /// The least radius, in the unit of offsets.
    pub const LEAST_RADIUS: u32 = 4096u32;
    /// Three squares of this fit a word, and it lies outside any radius.
    pub const OUT_OF_SIGHT: i32 = 16384i32;

    /// Whom a bug sees. Offsets are shifted down until the radius has 13 bits, which are called steps.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sight {
        pub shift: u32,
        /// In steps.
        pub radius: u32,
        /// The cosine of half its angle of view; `-UNIT` sees all round.
        pub edge: i32,
    }

    /// `view` is the whole angle, from 0 to 65,536.
    pub fn sight_of(radius: u32, view: u32) -> Sight {
        #![inline(always)]
        let shift = 19u32 - count_leading_zeros(max(radius, LEAST_RADIUS));
        Sight {
            shift,
            radius: radius >> shift,
            edge: select(cosine(view / 2u32), -UNIT, view >= 65536u32),
        }
    }

    /// One part of an offset in steps, to the nearest.
    pub fn part_in_steps(sight: Sight, part: i32) -> i32 {
        #![inline(always)]
        let half = (1i32 << sight.shift) >> 1u32;
        clamp((min(part, 2147000000i32) + half) >> sight.shift, -OUT_OF_SIGHT, OUT_OF_SIGHT)
    }

    pub fn in_steps(sight: Sight, offset: Vec3i) -> Vec3i {
        #![inline(always)]
        vec3i(
            part_in_steps(sight, offset.x),
            part_in_steps(sight, offset.y),
            part_in_steps(sight, offset.z),
        )
    }

    pub fn squared_steps(steps: Vec3i) -> u32 {
        #![inline(always)]
        (steps.x * steps.x + steps.y * steps.y + steps.z * steps.z) as u32
    }

    pub fn is_in_range(sight: Sight, steps: Vec3i) -> bool {
        #![inline(always)]
        squared_steps(steps) < sight.radius * sight.radius
    }

    /// It compares signed squares, to spare a root. One on the same spot is always in view.
    pub fn is_in_angle(sight: Sight, heading: Vec3i, steps: Vec3i) -> bool {
        #![inline(always)]
        let ahead = (steps.x * heading.x + steps.y * heading.y + steps.z * heading.z) / UNIT;
        let least = scale(squared_steps(steps), ((sight.edge * sight.edge) as u32) >> 12u32);
        sight.edge == -UNIT || ahead * abs(ahead) >= signed_like(least, sight.edge)
    }

    pub fn sees(sight: Sight, heading: Vec3i, steps: Vec3i) -> bool {
        #![inline(always)]
        is_in_range(sight, steps) && is_in_angle(sight, heading, steps)
    }

    /// The neighbours seen. There are at most 131,000, so that the sums fit.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Company {
        pub count: i32,
        /// The sum of their offsets, in steps.
        pub offsets: Vec3i,
        /// The sum of their headings.
        pub headings: Vec3i,
    }

    pub fn no_company() -> Company {
        #![inline(always)]
        Company { count: 0i32, offsets: zero_vector(), headings: zero_vector() }
    }

    /// With `count` more at one place.
    pub fn joined_by(company: Company, steps: Vec3i, heading: Vec3i, count: i32) -> Company {
        #![inline(always)]
        Company {
            count: company.count + count,
            offsets: company.offsets + steps * count,
            headings: company.headings + heading * count,
        }
    }

    /// To go the neighbours' mean way, turned to the right by `noise`, in 65,536ths of a turn.
    pub fn want_align(bug: Motion, company: Company, noise: u32) -> Want {
        #![inline(always)]
        let mean = direction_of(company.headings);
        let way = scaled(mean, cosine(noise)) + scaled(crossed(mean, bug.up), sine(noise));
        let change = stretched(way, bug.speed) - bug.velocity;
        let is_active = !is_zero(mean);
        Want { change: select(zero_vector(), change, is_active), aim: zero_vector(), is_active }
    }

    /// The mean of `count` parts, each within a radius.
    pub fn mean_part(sum: i32, count: i32) -> i32 {
        #![inline(always)]
        signed_like(small_quotient(abs(sum) as u32, max(count, 1i32) as u32), sum)
    }

    /// A pull to the neighbours' centre, which at a full radius equals the bug's speed.
    pub fn want_cohere(bug: Motion, company: Company, sight: Sight) -> Want {
        #![inline(always)]
        let centre = vec3i(
            mean_part(company.offsets.x, company.count),
            mean_part(company.offsets.y, company.count),
            mean_part(company.offsets.z, company.count),
        );
        let per_radius = small_quotient(268435456u32, sight.radius) as i32;
        Want {
            change: stretched(centre * per_radius / UNIT, bug.speed),
            aim: centre * (1i32 << sight.shift),
            is_active: company.count > 0i32,
        }
    }

    /// The neighbours too close. There are at most 131,000, so that the sums fit.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Pressure {
        pub count: i32,
        /// How many of them are on the same spot.
        pub on_top: i32,
        /// A unit of it is an eighth of the radius in steps.
        pub push: Vec3i,
    }

    pub fn no_pressure() -> Pressure {
        #![inline(always)]
        Pressure { count: 0i32, on_top: 0i32, push: zero_vector() }
    }

    /// With `count` more at one place. At a distance d of a radius r each pushes by r/d − d/r: not
    /// at all at the edge, and hardest at a sixteenth of it.
    pub fn pressed_by(pressure: Pressure, sight: Sight, steps: Vec3i, count: i32) -> Pressure {
        #![inline(always)]
        let full = sight.radius * sight.radius;
        let square = clamp(squared_steps(steps), full >> 8u32, full);
        let strength = small_quotient(full - square, square >> 8u32) as i32;
        let push = steps * strength;
        let away = vec3i(away_part(push.x), away_part(push.y), away_part(push.z));
        Pressure {
            count: pressure.count + count,
            on_top: pressure.on_top + select(0i32, count, is_zero(steps)),
            push: pressure.push + away * count,
        }
    }

    pub fn away_part(part: i32) -> i32 {
        #![inline(always)]
        signed_like(((abs(part) as u32) + 1024u32) >> 11u32, -part)
    }

    /// Each unit of push asks for the bug's speed, up to sixteen. `parting` is the direction to go
    /// in if it shares its spot, which must differ from bug to bug.
    pub fn want_separate(bug: Motion, pressure: Pressure, sight: Sight, parting: Vec3i) -> Want {
        #![inline(always)]
        let apart = stretched(parting, (sight.radius as i32) * min(pressure.on_top, 2i32));
        let push = polar(pressure.push + apart);
        let strength = portion(bug.speed * 16i32, share_of(push.size, sight.radius * 2u32));
        Want {
            change: stretched(push.direction, strength),
            aim: zero_vector(),
            is_active: pressure.count > 0i32,
        }
    }
}
