//! What each built-in scene comes to. A change that moves a hash here changes what users' scenes do.

use std::ops::RangeInclusive;

use teem_scene::BUILT_INS;
use teem_sim::{Cpu, Scene, World};

/// A scene, the ticks to run, its hash then, and a metric that shows it at work.
const PINNED: &[(&str, u64, u64, &str, RangeInclusive<f64>)] = &[
    ("anthill", 600, 0xe43c_9cda_7435_7287, "food_delivered", 30.0..=200.0),
    ("ant-farm", 3000, 0x9a85_f4d2_d8fc_83c9, "nest_area", 40.0..=150.0),
    ("colony", 3000, 0x81b0_1def_3ce9_ff17, "nest_area", 60.0..=200.0),
    ("ant-trails", 1500, 0x708d_a029_4a99_cb19, "food_delivered", 600.0..=1500.0),
    ("double-bridge", 1500, 0x01fe_704f_cd07_ae65, "food_delivered", 150.0..=450.0),
    ("rival-colonies", 1500, 0x8b31_5406_e492_bffc, "food_delivered", 15.0..=90.0),
    ("bacteria", 100, 0xac49_a55a_1ef8_cda3, "drive_sniff", 29000.0..=30000.0),
    ("slime", 100, 0x684d_e225_75f8_e0c6, "drive_sniff", 49000.0..=50000.0),
    ("gatherers", 500, 0xb8fa_96ec_911f_911d, "food_delivered", 400.0..=1000.0),
    ("bugs", 1000, 0x061f_d068_5fc2_eb57, "nearest_neighbour", 20.0..=100.0),
    ("flock", 300, 0x04da_1e2a_6153_7404, "nearest_neighbour", 5.0..=12.0),
    ("vicsek", 500, 0xb106_6deb_6abb_3ff1, "polarization", 0.4..=1.0),
    ("herd", 3000, 0x32b9_aea0_eebe_31f9, "destinations_reached", 3.0..=12.0),
    ("savanna", 3000, 0xaec7_4d75_d072_d842, "kills", 1.0..=10.0),
    ("burrow", 3000, 0xba89_ce3b_d02b_707b, "caught_prey", 1.0..=8.0),
    ("food-web", 2000, 0x76ea_9a86_001f_66ac, "eaten_ant", 10.0..=150.0),
    ("evolution", 1000, 0xce0e_db8b_f210_6572, "kills", 20.0..=150.0),
    ("ant-war", 1500, 0x9d49_4f14_0699_f571, "fallen_red", 10.0..=200.0),
    ("elements", 400, 0x52d0_b545_b137_1285, "cells_damp_dirt", 300.0..=1500.0),
    ("terrarium", 2000, 0xea04_2456_e208_334b, "cells_leaf", 50.0..=400.0),
    ("wolf-sheep", 100, 0x8c13_f907_9225_d32c, "grass", 130.0..=400.0),
    ("schelling", 20, 0x92e1_c3f8_b34e_cf68, "alike", 0.79..=0.85),
    ("boids", 300, 0x9c06_4cc4_80f2_9b38, "polarization", 0.3..=1.0),
    ("forest-fire", 100, 0xd360_623f_004d_0b78, "burnt", 0.05..=0.4),
    ("life", 100, 0x9817_4ec8_16f6_353a, "living", 1000.0..=3000.0),
    ("epidemic", 100, 0xaacf_c414_24a9_8e20, "recovered", 100.0..=1000.0),
    ("sugarscape", 100, 0x45cf_40bc_206b_529f, "gini", 0.4..=0.6),
];

#[test]
fn every_built_in_scene_has_its_hash_and_its_outcome() {
    let mut moved = Vec::new();
    for built_in in BUILT_INS {
        let (name, ticks, hash, metric, expected) =
            PINNED.iter().find(|(name, ..)| *name == built_in.name).expect(built_in.name);
        let mut world = World::new(&Scene::open(name).unwrap(), &Cpu::default()).unwrap();
        world.run(*ticks).unwrap();
        let (found, value) = (world.hash().unwrap(), world.metrics().unwrap().get(metric));
        if found != *hash || !value.is_some_and(|value| expected.contains(&value)) {
            moved.push(format!("{name}: {found:#018x}, {metric} {value:?}"));
        }
    }
    assert!(moved.is_empty(), "{moved:#?}");
}
