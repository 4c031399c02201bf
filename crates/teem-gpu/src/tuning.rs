//! What is particular to each body on a GPU. None of it shows in a result.

use teem_rules::catalog::{Body, BodyInfo, DriveInfo};
use teem_scene::tables::Tables;

/// How creatures that read the same memory come to share a workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Any,
    /// They take their turns in the order of the neighbour index, and their rows follow now and then.
    Index,
    /// Their rows are sorted by patch and load. Where rules need those in order of id, they are listed so in every tick.
    Patches,
    /// Their rows are sorted by tile and heading.
    Tiles,
}

impl Order {
    /// Ticks between sorts.
    pub fn interval(self) -> usize {
        match self {
            Self::Patches => 8,
            Self::Index => 16,
            Self::Any | Self::Tiles => 32,
        }
    }
}

/// Whether a body's rows move, so that neighbours in the world are neighbours in memory.
pub fn is_sorted(tables: &Tables, body: &BodyInfo) -> bool {
    tuning(body).order != Order::Any && !tables.program().touches(body.index())
}

pub fn is_listed(tables: &Tables, body: &BodyInfo) -> bool {
    tuning(body).order == Order::Patches && !is_sorted(tables, body)
}

/// Whether any rule could read a neighbour's z or speed. The tuned drives need neither in a flat world.
pub fn keeps_depths(tables: &Tables) -> bool {
    let mut looking = tables.bodies().filter(|body| body.looks);
    tables.grid.depth != 0 || looking.any(|body| Tier::needed(tables, body) != Tier::Tuned)
}

pub struct Tuning {
    pub order: Order,
    /// Tuned twins of its rules: `BODY_tuned_turn`, and for these drives `BODY_tuned_ask`.
    pub twins: Option<&'static str>,
    pub tuned_drives: &'static [&'static str],
    /// What a turn costs, in what one cell of one field does. On a CPU that is for tuned drives
    /// alone, and for any. The figures were fitted on an H100.
    pub gpu_work: u64,
    pub cpu_work: [u64; 2],
}

pub fn tuning(body: &BodyInfo) -> Tuning {
    let plain = Tuning {
        order: Order::Any,
        twins: None,
        tuned_drives: &[],
        gpu_work: 64,
        cpu_work: [16; 2],
    };
    match body.kind {
        Body::Crawler => {
            Tuning { order: Order::Patches, gpu_work: 32, cpu_work: [256; 2], ..plain }
        }
        Body::Microbe => Tuning {
            order: Order::Tiles,
            twins: Some(include_str!("shaders/tuned/microbe.wgsl")),
            gpu_work: 4,
            ..plain
        },
        Body::Steerer => Tuning {
            order: Order::Index,
            twins: Some(include_str!("shaders/tuned/steerer.wgsl")),
            tuned_drives: &["separate", "align", "cohere"],
            cpu_work: [128, 512],
            ..plain
        },
        Body::Pather | Body::Agent => plain,
    }
}

/// Which drives a kernel has, each tier with those before it. With fewer it needs fewer registers,
/// so more workgroups run at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Tuned,
    Plain,
    /// Also the drives that mind living matter, and those that rules answer for.
    Herds,
    /// The same, from the shader in which creatures have settings of their own.
    Genes,
}

impl Tier {
    pub fn of_drive(body: &BodyInfo, drive: &DriveInfo) -> Self {
        match tuning(body).tuned_drives.contains(&drive.name) {
            true => Self::Tuned,
            false
                if drive.walks || drive.reads_centre || drive.minds_matter || drive.is_scripted =>
            {
                Self::Herds
            }
            false => Self::Plain,
        }
    }

    /// The least that a scene needs for a body.
    pub fn needed(tables: &Tables, body: &BodyInfo) -> Self {
        let tiers = tables
            .of(body)
            .kinds
            .iter()
            .map(|&kind| Self::of_drive(body, body.drives[kind as usize]));
        match tables.of(body) {
            used if used.evolves => Self::Genes,
            used if used.walkers != 0 => Self::Herds,
            _ => tiers.max().unwrap_or(Self::Plain),
        }
    }
}
