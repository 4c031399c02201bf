//! An agent's tick: it goes where its drives say, if it has any. The scene's rules age it.

#[wgsl_rs::wgsl(skip_validation)]
pub mod agent_tick {
    use crate::agent::drives::agent_stack::*;
    use crate::agent::record::agent_record::*;
    use crate::index::neighbour_index::*;
    use crate::space::spaces::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    pub fn agent_turn<W: World>(w: W, before: Agent) -> Agent {
        #![inline]
        let choice = agent_choice::<W>(w, before);
        let mut me = before;
        me.drive = choice.position;
        if choice.voices == 0u32 {
            return me;
        }
        let last = far_corner(W::grid(w));
        let wish = at_most(choice.push, agent_speed::<W>(w, me));
        let way = vec3i(clamp(wish.x, -last.x, last.x), clamp(wish.y, -last.y, last.y), 0i32);
        let touch = touch_along::<W>(w, vec3i(me.x as i32, me.y as i32, 0i32), way);
        me.vx = touch.gone.x;
        me.vy = touch.gone.y;
        me.x = flown_along(me.x as i32, me.vx, last.x) as u32;
        me.y = flown_along(me.y as i32, me.vy, last.y) as u32;
        if !is_zero(way) {
            me.heading = angle_of(way.x, way.y) * STEPS_AN_ANGLE;
        }
        me
    }

    pub fn agent_neighbour<W: World>(_w: W, me: Agent) -> Neighbour {
        #![inline(always)]
        // A leap across the world counts as the greatest speed that a steerer has.
        let most = 4194304i32;
        let way = vec3i(clamp(me.vx, -most, most), clamp(me.vy, -most, most), 0i32);
        let speed = min(size_of_vector(way), most as u32);
        flat_neighbour(me.x, me.y, direction_at(me.heading / STEPS_AN_ANGLE), speed)
    }
}
