//! Crowds of 500 and 2,000 on 20 random levels, with and without a stream against them.
//!
//! ```sh
//! cargo test -p teem-crowd --test large -- --nocapture
//! ```

#![allow(dead_code, reason = "the helpers are those of the quick tests")]

#[path = "crowds/levels.rs"]
mod levels;
#[path = "crowds/watch.rs"]
mod watch;

fn cross_twenty_levels(count: usize, against: usize) {
    for seed in 0..20 {
        levels::cross_rooms(seed, count, against);
    }
}

#[test]
fn five_hundred_one_way() {
    cross_twenty_levels(500, 0);
}

#[test]
fn five_hundred_both_ways() {
    cross_twenty_levels(500, 167);
}

#[test]
fn two_thousand_one_way() {
    cross_twenty_levels(2000, 0);
}

#[test]
fn two_thousand_both_ways() {
    cross_twenty_levels(2000, 667);
}
