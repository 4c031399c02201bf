pub use crate::matter::heat::FLEE_FIRE as INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::crawler::intents::crawler_intents::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::intent::intents::*;
    use crate::matter::heat::heats::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;

    pub fn flee_fire<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(never)]
        if !feels_heat::<W>(w, block, column_of(ant), row_of(ant)) {
            return skip(Reason::Cool);
        }
        if !has_grip::<W>(w, ant) {
            return intend(ACT_FALL);
        }
        let way = cooler_way::<W>(w, block, column_of(ant), row_of(ant));
        walk(angle_of(way.x, way.y))
    }
}
