//! What a steerer finds among its neighbours.

#[wgsl_rs::wgsl(skip_validation)]
pub mod steerer_senses {
    use crate::index::neighbour_index::*;
    use crate::space::spaces::*;
    use crate::stack::stacks::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::avoiding::*;
    use teem_steer::kernel::flocking::*;
    use teem_steer::kernel::quarries::*;

    #[derive(Clone, Copy, PartialEq)]
    pub struct Query {
        pub radius: u32,
        pub sight: Sight,
        /// A bit for each species.
        pub kin: u32,
    }

    pub fn query_at<W: World>(w: W, block: u32) -> Query {
        #![inline(always)]
        let radius = W::setting(w, block + QUERY_RADIUS);
        Query {
            radius,
            sight: sight_of(radius, W::setting(w, block + QUERY_VIEW)),
            kin: W::setting(w, block + QUERY_SPECIES),
        }
    }

    /// The highest species in a set that is not empty.
    pub fn last_of_kin(kin: u32) -> u32 {
        #![inline(always)]
        31u32 - count_leading_zeros(kin)
    }

    pub fn steps_to(grid: Grid, sight: Sight, place: Vec3i, neighbour: Neighbour) -> Vec3i {
        #![inline(always)]
        in_steps(sight, way_between(grid, place, neighbour.place))
    }

    /// Whether a query is flat and all round, and its bins so narrow that no neighbour in its sweep lies
    /// 2¹⁵ steps away along an axis. `near_steps` and `is_in_range` then tell all, at half the cost,
    /// which `shaders/tuned/steerer.wgsl` makes use of.
    pub fn is_plain_query(grid: Grid, bin_grid: BinGrid, query: Query) -> bool {
        #![inline(always)]
        let density = min(bin_grid.across.density, bin_grid.down.density);
        is_flat(grid)
            && query.sight.edge == -UNIT
            && density >= 8u32
            && (sweep_reach(bin_grid, query) >> query.sight.shift) < 32767u32
    }

    /// In a flat world, no neighbour in a sweep lies farther than this along an axis.
    pub fn sweep_reach(bin_grid: BinGrid, query: Query) -> u32 {
        #![inline(always)]
        query.radius
            + 4294967295u32 / max(min(bin_grid.across.density, bin_grid.down.density), 8u32)
            + 1u32
    }

    /// `in_steps`, for an offset in the plane that needs no clamping.
    pub fn near_steps(sight: Sight, right: i32, down: i32) -> Vec3i {
        #![inline(always)]
        let half = (1i32 << sight.shift) >> 1u32;
        vec3i((right + half) >> sight.shift, (down + half) >> sight.shift, 0i32)
    }

    /// Whether a steerer is a neighbour among these species in its own right, and not lost in a crowd.
    pub fn is_listed<W: World>(w: W, me: Steerer, kin: u32) -> bool {
        #![inline(always)]
        let own = W::neighbour(
            w,
            W::bin_start(w, bin_of_place(bin_grid_of::<W>(w, me.species), me.place)),
        );
        ((kin >> me.species) & 1u32) != 0u32 && own.count == 1i32
    }

    /// A sweep takes in the steerer itself, so a sum starts from less than nothing.
    pub fn company_less_self(me: Steerer, listed: bool) -> Company {
        #![inline(always)]
        joined_by(no_company(), zero_vector(), me.heading, select(0i32, -1i32, listed))
    }

    pub fn pressure_less_self(listed: bool) -> Pressure {
        #![inline(always)]
        let own = select(0i32, -1i32, listed);
        Pressure { count: own, on_top: own, push: zero_vector() }
    }

    pub fn company_of<W: World>(w: W, me: Steerer, query: Query) -> Company {
        #![inline]
        let mut company = company_less_self(me, is_listed::<W>(w, me, query.kin));
        let mut kin = query.kin;
        while kin != 0u32 {
            let bin_grid = bin_grid_of::<W>(w, last_of_kin(kin));
            let mut sweep = sweep_around(bin_grid, me.place, query.radius);
            while !is_swept(sweep) {
                let mut span = neighbours_of_sweep::<W>(w, bin_grid, sweep);
                while span.start < span.end {
                    let neighbour = W::neighbour(w, span.start);
                    let steps = steps_to(W::grid(w), query.sight, me.place, neighbour);
                    if sees(query.sight, me.heading, steps) {
                        company = joined_by(company, steps, neighbour.heading, neighbour.count);
                    }
                    span.start += 1u32;
                }
                sweep = swept_on(bin_grid, sweep);
            }
            kin = without(kin, 1u32 << last_of_kin(kin));
        }
        company
    }

    pub fn pressure_on<W: World>(w: W, me: Steerer, query: Query) -> Pressure {
        #![inline]
        let mut pressure = pressure_less_self(is_listed::<W>(w, me, query.kin));
        let mut kin = query.kin;
        while kin != 0u32 {
            let bin_grid = bin_grid_of::<W>(w, last_of_kin(kin));
            let mut sweep = sweep_around(bin_grid, me.place, query.radius);
            while !is_swept(sweep) {
                let mut span = neighbours_of_sweep::<W>(w, bin_grid, sweep);
                while span.start < span.end {
                    let neighbour = W::neighbour(w, span.start);
                    let steps = steps_to(W::grid(w), query.sight, me.place, neighbour);
                    if sees(query.sight, me.heading, steps) {
                        pressure = pressed_by(pressure, query.sight, steps, neighbour.count);
                    }
                    span.start += 1u32;
                }
                sweep = swept_on(bin_grid, sweep);
            }
            kin = without(kin, 1u32 << last_of_kin(kin));
        }
        pressure
    }

    /// The one neighbour that matters most.
    #[derive(Clone, Copy)]
    pub struct Pick {
        /// The lowest wins. `NO_IMPACT` is nobody.
        pub rank: u32,
        pub mover: Mover,
        /// The sum of its radius and the steerer's.
        pub girth: u32,
    }

    /// −1, 0 or 1, by the first part that differs.
    pub fn order_of(a: Vec3i, b: Vec3i) -> i32 {
        #![inline(always)]
        let part = select(select(a.z - b.z, a.y - b.y, a.y != b.y), a.x - b.x, a.x != b.x);
        clamp(part, -1i32, 1i32)
    }

    /// Ties are broken by all that a pick holds, so the order of the neighbours cannot show.
    pub fn outranks(a: Pick, b: Pick) -> bool {
        #![inline(always)]
        if a.rank != b.rank {
            return a.rank < b.rank;
        }
        let rest = order_of(
            vec3i(a.mover.speed, a.girth as i32, 0i32),
            vec3i(b.mover.speed, b.girth as i32, 0i32),
        );
        order_of(a.mover.offset, b.mover.offset) * 4i32
            + order_of(a.mover.heading, b.mover.heading) * 2i32
            + rest
            < 0i32
    }

    /// The nearest in sight, or with `by_impact` the one that it would run into first.
    pub fn pick_neighbour<W: World>(w: W, me: Steerer, query: Query, by_impact: bool) -> Pick {
        let nobody = Mover { offset: zero_vector(), heading: zero_vector(), speed: 0i32 };
        let mut best = Pick { rank: NO_IMPACT, mover: nobody, girth: 0u32 };
        let mut kin = query.kin;
        while kin != 0u32 {
            let species = last_of_kin(kin);
            let bin_grid = bin_grid_of::<W>(w, species);
            let mut sweep = sweep_around(bin_grid, me.place, query.radius);
            while !is_swept(sweep) {
                let mut span = neighbours_of_sweep::<W>(w, bin_grid, sweep);
                while span.start < span.end {
                    let other = weigh_up::<W>(
                        w,
                        me,
                        query,
                        species,
                        W::neighbour(w, span.start),
                        by_impact,
                    );
                    if other.rank != NO_IMPACT && outranks(other, best) {
                        best = other;
                    }
                    span.start += 1u32;
                }
                sweep = swept_on(bin_grid, sweep);
            }
            kin = without(kin, 1u32 << species);
        }
        best
    }

    pub fn weigh_up<W: World>(
        w: W,
        me: Steerer,
        query: Query,
        species: u32,
        neighbour: Neighbour,
        by_impact: bool,
    ) -> Pick {
        #![inline(always)]
        let offset = way_between(W::grid(w), me.place, neighbour.place);
        let steps = in_steps(query.sight, offset);
        let mover = Mover { offset, heading: neighbour.heading, speed: neighbour.speed };
        let girth = W::setting(w, body_block(species) + BODY_RADIUS)
            + W::setting(w, body_block(me.species) + BODY_RADIUS);
        let is_self =
            species == me.species && is_zero(offset) && is_zero(neighbour.heading - me.heading);
        let mut rank = squared_steps(steps);
        if is_self || !sees(query.sight, me.heading, steps) {
            rank = NO_IMPACT;
        } else if by_impact {
            rank = gap_to_impact(course_relative_to(motion_at(me, 0i32), mover), offset, girth);
        }
        Pick { rank, mover, girth }
    }
}
