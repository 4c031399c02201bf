//! Saves kept in memory, so that going back does not mean starting over.

/// More would only make choosing among them slow.
const MOST_KEPT: usize = 1024;

/// A moment of a run: a tick, and the commands obeyed up to then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: u64,
    /// How many commands.
    pub done: usize,
    /// Of the last of them. No two commands share one, so it stands for all before it too.
    pub serial: u64,
}

impl Mark {
    /// Sorts the moments of one line of history.
    pub fn order(&self) -> (u64, usize) {
        (self.tick, self.done)
    }
}

#[derive(Default)]
pub struct Checkpoints {
    /// In order of their marks.
    kept: Vec<(Mark, Vec<u8>)>,
    bytes: usize,
}

impl Checkpoints {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The latest of those that pass the test.
    pub fn latest(&self, is_of_use: impl Fn(Mark) -> bool) -> Option<(Mark, &[u8])> {
        self.kept.iter().rfind(|(mark, _)| is_of_use(*mark)).map(|(mark, save)| (*mark, &save[..]))
    }

    pub fn add(&mut self, mark: Mark, mut save: Vec<u8>) {
        save.shrink_to_fit();
        self.bytes += save.len();
        let place = self.kept.partition_point(|(own, _)| own.order() <= mark.order());
        self.kept.insert(place, (mark, save));
    }

    /// Drops some until they fit the budget, but never the one at `now`. Those that lie off the
    /// present line of history go first. The rest are left the sparser the farther from `now`.
    pub fn thin_out(&mut self, budget: usize, now: Mark, is_on_line: impl Fn(Mark) -> bool) {
        while self.bytes > budget || self.kept.len() > MOST_KEPT {
            let tick_of = |index: usize| self.kept.get(index).map(|(mark, _)| mark.tick);
            let worth = |&index: &usize| {
                let mark = self.kept[index].0;
                let before = index.checked_sub(1).and_then(tick_of).unwrap_or(0);
                let gap = tick_of(index + 1).unwrap_or(mark.tick.max(now.tick)) - before;
                let distance = u128::from(mark.tick.abs_diff(now.tick)) + 1;
                (is_on_line(mark), (u128::from(gap) << 32) / distance)
            };
            let others = (0..self.kept.len()).filter(|&index| self.kept[index].0 != now);
            let Some(least) = others.min_by_key(worth) else { return };
            self.bytes -= self.kept.remove(least).1.len();
        }
    }
}

#[test]
fn checkpoints_fit_their_budget_and_are_densest_near_the_present() {
    let mut checkpoints = Checkpoints::default();
    for tick in 1..=1000 {
        let now = Mark { tick, done: 0, serial: 0 };
        checkpoints.add(now, vec![0; 100]);
        checkpoints.thin_out(2000, now, |_| true);
    }
    assert_eq!(checkpoints.bytes(), 2000);
    for back in [0, 5, 30, 200, 600] {
        let wanted = 1000 - back;
        let found = checkpoints.latest(|mark| mark.tick <= wanted).map_or(0, |(mark, _)| mark.tick);
        assert!(wanted - found <= back, "{found} for {wanted}");
    }
}
