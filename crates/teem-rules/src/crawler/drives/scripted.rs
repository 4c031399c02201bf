//! A drive from the scene's rules: the ant walks as nearly that way as the ground allows.

pub use crate::answer::INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::answer::answers::*;
    use crate::crawler::intents::crawler_intents::*;
    use crate::crawler::record::crawler_record::*;
    use crate::intent::intents::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::vectors::*;

    pub fn scripted<W: World>(w: W, _ant: Crawler, block: u32) -> Intent {
        #![inline]
        let answer = answer_at::<W>(w, block);
        if !answer.has_fired {
            return skip(Reason::Scripted);
        }
        if is_zero(answer.way) {
            return intend(ACT_WAIT);
        }
        walk(angle_of(answer.way.x, answer.way.y))
    }
}
