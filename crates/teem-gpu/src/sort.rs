//! Putting creatures that are close in the world close in memory, now and then.

use teem_sim::backend::Pass;
use teem_sim::tables::Tables;
use wgpu::CommandEncoder;

use crate::buffers::Buffers;
use crate::card::Card;
use crate::kernels::Kernel;
use crate::microbes::COLUMNS;
use crate::schedule::{Job, bind, kernels_of, workgroups, write_jobs};
use crate::steerers::{RECORD_BYTES, SHUFFLE_WORDS};

/// Sorts the microbes by place. Their columns change buffers, so bind groups go stale.
pub fn sort_microbes(card: &Card, tables: &Tables, buffers: &mut Buffers) {
    let job = Job::new(tables, buffers);
    write_jobs(card, buffers, [job].into_iter());
    let bins = buffers.microbes.bins.clone();
    let clear = |encoder: &mut CommandEncoder| encoder.clear_buffer(&bins, 0, None);
    card.compute(clear, |compute| {
        let mut run = |kernel, buffers: &Buffers| {
            let bound = bind(card, kernel, tables, buffers, None);
            bound.dispatch(compute, 0, workgroups(kernel, tables, &job));
        };
        [Kernel::SortCount, Kernel::SortAllot, Kernel::SortPlace]
            .into_iter()
            .for_each(|kernel| run(kernel, buffers));
        // Each column takes its turn as the first, and trades places with its sorted copy.
        for _ in 0..COLUMNS {
            run(Kernel::SortMove, buffers);
            let microbes = &mut buffers.microbes;
            std::mem::swap(&mut microbes.columns[0], &mut microbes.spare);
            microbes.columns.rotate_left(1);
        }
    });
}

/// Moves the steerers into the order of their bins, which leaves the index stale. They go through
/// the buffer of mates a few words at a time, since a second copy would take too much memory.
pub fn sort_steerers(card: &Card, tables: &Tables, buffers: &Buffers) {
    let job = Job::new(tables, buffers);
    let rounds = (0..RECORD_BYTES as u32 / 4).step_by(SHUFFLE_WORDS as usize);
    write_jobs(card, buffers, rounds.clone().map(|left| Job { left, ..job }));
    card.compute(
        |_| (),
        |compute| {
            let mut run = |kernel, round| {
                let bound = bind(card, kernel, tables, buffers, None);
                bound.dispatch(compute, round, workgroups(kernel, tables, &job));
            };
            kernels_of(Pass::Neighbours, tables).iter().for_each(|&kernel| run(kernel, 0));
            for round in 0..rounds.len() {
                run(Kernel::ShuffleOut, round);
                run(Kernel::ShuffleIn, round);
            }
        },
    );
}
