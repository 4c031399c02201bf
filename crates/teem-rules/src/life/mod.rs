//! The drives that every body has: hunger, fear, hunts, births and deaths, and a player's will.
//!
//! They are written in the language of a scene's rules, in the files beside this one. This describes
//! their settings. Saves hold their variables by name, so a new name needs a migration.

pub mod tending;

use crate::answer::VARIABLES;
use crate::catalog::{Code, DRIVE, DriveInfo, Kin, Number, Setting, Unit, Value, code, placed};
use crate::steerer::keys::{kin, radius, view};
use crate::steerer::speed;

/// Their steps run in this order.
pub const DRIVES: &[&DriveInfo] =
    &[&GRAZE, &BOLT, &DEVOUR, &STALK, &CHARGE, &REST, &MIGRATE, &BREED, &PLAY];

/// A body's own drives, and then these.
pub const fn after<const N: usize>(own: &[&'static DriveInfo]) -> [&'static DriveInfo; N] {
    let (mut all, mut index) = ([DRIVES[0]; N], 0);
    while index < N {
        all[index] = if index < own.len() { own[index] } else { DRIVES[index - own.len()] };
        index += 1;
    }
    all
}

const COMMON: Code = code!("common.py");
const LIVING: DriveInfo = DriveInfo { variables: VARIABLES, walks: true, ..DriveInfo::PLAIN };

const fn ticks(name: &'static str, default: u32, about: &'static str) -> Setting {
    Setting::number(name, Number::whole("ticks", default, 1, 100_000_000), about)
}

const fn cells(name: &'static str, default: f64, about: &'static str) -> Setting {
    Setting::number(name, Number::cells(default, 0.0, 1024.0), about)
}

const fn fast(default: u32) -> Setting {
    ticks("fast", default, "How long a full belly lasts.")
}

const fn meal(default: u32) -> Setting {
    ticks("meal", default, "How long an empty one takes to fill.")
}

pub const GRAZE: DriveInfo = DriveInfo {
    name: "graze",
    about: "When hungry and not left behind, it ambles and eats the grass under it. With an empty belly it dies.",
    settings: &placed(
        DRIVE,
        [
            fast(6000),
            meal(800),
            Setting::number("speed", speed(0.1), "While it eats."),
            Setting::number(
                "appetite",
                Number::whole("cells", 120, 1, 100_000),
                "Of full grass, in a full belly.",
            ),
            ticks(
                "regrowth",
                12_000,
                "Until bare ground has all its grass again. The least of all species counts.",
            )
            .shared(),
        ],
    ),
    code: &[COMMON, code!("graze.py")],
    ..LIVING
};

pub const BOLT: DriveInfo = DriveInfo {
    name: "bolt",
    about: "Runs for open ground when a threat has only a short walk to it, or a neighbour bolts. It notices one that runs \
        from its full `radius`, one that stands from 0.3 of that, and one outside its `view` from half as far.",
    settings: &placed(
        DRIVE,
        [
            radius(50.0),
            view(),
            kin(Kin::Others, "Its threats."),
            Setting::number("speed", speed(1.0), "Of a fit adult."),
            cells("alarm", 14.0, "It takes fright from any animal this near that bolts."),
            ticks("calming", 90, "From the height of its fright until it stops."),
        ],
    ),
    code: &[COMMON, code!("bolt.py")],
    ..LIVING
};

pub const DEVOUR: DriveInfo = DriveInfo {
    name: "devour",
    about: "Walks to a carcass in sight and eats of it. With an empty belly it dies.",
    settings: &placed(
        DRIVE,
        [
            fast(12_000),
            meal(500),
            cells("radius", 100.0, "How far it sees a carcass."),
            Setting::number(
                "bellies",
                Number::new(Unit::Fixed("bellies"), 3.0, 0.1, 100.0),
                "How many a carcass of its own `size` fills. Others fill more or fewer, in proportion.",
            ),
        ],
    ),
    code: &[COMMON, code!("devour.py")],
    ..LIVING
};

pub const STALK: DriveInfo = DriveInfo {
    name: "stalk",
    about: "When hungry, it picks the straggler of a herd in sight and creeps up to cut it off.",
    settings: &placed(
        DRIVE,
        [
            radius(80.0),
            view(),
            kin(Kin::Others, "Its prey."),
            Setting::number("speed", speed(0.25), "Within half its `radius` of the quarry."),
            ticks("patience", 600, "Until it gives up."),
            Setting::number(
                "scarce",
                Number::share(0.0),
                "It spares a species that has less than this share of its `breed.capacity`.",
            ),
            Setting::number(
                "fewest",
                Number::whole("creatures", 0, 0, 1_000_000),
                "It spares a species of which fewer than this are within its `radius`.",
            ),
        ],
    ),
    code: &[COMMON, code!("stalk.py")],
    ..LIVING
};

pub const CHARGE: DriveInfo = DriveInfo {
    name: "charge",
    about: "Sprints to where the quarry that it stalked is going to be. It kills prey that it touches, or tires and gives up.",
    settings: &placed(
        DRIVE,
        [
            cells(
                "distance",
                20.0,
                "It charges from this near, or from half as far again if the quarry bolts.",
            ),
            Setting::number("speed", speed(1.2), "Of a fit adult."),
            ticks("stamina", 100, "The longest charge."),
            ticks("recovery", 400, "After one that failed, until it hunts again."),
        ],
    ),
    code: &[COMMON, code!("charge.py")],
    ..LIVING
};

pub const REST: DriveInfo = DriveInfo {
    name: "rest",
    about: "Lies down when winded by a hunt, or sated and not left behind.",
    code: &[COMMON, code!("rest.py")],
    ..LIVING
};

pub const MIGRATE: DriveInfo = DriveInfo {
    name: "migrate",
    about: "Goes the way of those of its kind in sight, keeps up with them, and turns from walls. When hungry it makes for \
        greener grass, or for prey. It needs no route, so a species can be many herds.",
    settings: &placed(
        DRIVE,
        [
            cells("radius", 40.0, "How far it sees its own kind."),
            cells(
                "spacing",
                6.0,
                "It is drawn to them until it is within the disc that they fill at this distance from one to the next.",
            ),
            Setting::number(
                "herd",
                Number::whole("creatures", 30, 1, 1_000_000),
                "Its `count` starts in herds of this many. With more than twice as many in sight it makes off.",
            ),
        ],
    ),
    code: &[COMMON, code!("migrate.py")],
    ..LIVING
};

pub const BREED: DriveInfo = DriveInfo {
    name: "breed",
    about: "A calm, well-fed adult near another bears young, and all die of age. It never steers.",
    settings: &placed(
        DRIVE,
        [
            ticks(
                "maturity",
                3000,
                "The age at which it is grown. Those of the start and the brush are.",
            ),
            ticks(
                "interval",
                4000,
                "The mean time from one birth to its next, while the species is few.",
            ),
            Setting::number(
                "lifespan",
                Number::whole("ticks", 30_000, 0, 100_000_000),
                "It dies at this age, give or take a quarter. At 0 it never does.",
            ),
            Setting::number(
                "capacity",
                Number::whole("creatures", 0, 0, 1 << 30),
                "Births grow rarer as the species nears this, unless it is 0. If it is left out, it is the `budget` as written; without one, 512 for a species that does not eat.",
            ),
            cells(
                "territory",
                0.0,
                "Unless this is 0, only those this near count toward the `capacity`.",
            ),
            cells(
                "courtship",
                40.0,
                "How near another adult must be, in sight. At 0 it needs no mate.",
            ),
            Setting::number(
                "cost",
                Number::share(0.0),
                "Of a full belly: what a birth takes from the parent. The young then start with that.",
            ),
        ],
    ),
    code: &[COMMON, code!("breed.py")],
    ..LIVING
};

pub const PLAY: DriveInfo = DriveInfo {
    name: "play",
    about: "Does what a player wants of a creature whose variable `played` is true. The window adds it when you take one over.",
    settings: &placed(
        DRIVE,
        [
            Setting::new("prey", Value::Pathers("none"), "Whom its bite kills."),
            cells(
                "throw",
                0.0,
                "While it digs on, its spoil lands on top of the ground this far behind it. With 0 it puts it down where it is.",
            ),
        ],
    ),
    code: &[code!("play.py")],
    walks: false,
    ..LIVING
};
