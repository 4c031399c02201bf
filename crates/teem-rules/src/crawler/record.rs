//! A crawler's state, and the packed form in which backends keep it.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_record {
    use teem_fixed::builtins::*;

    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Crawler {
        pub id: u32,
        pub species: u32,
        /// 16.16 cells.
        pub x: u32,
        pub y: u32,
        /// The last move, in 4,096ths of a cell.
        pub vx: i32,
        pub vy: i32,
        pub heading: u32,
        pub age: u32,
        /// The material that it carries, or air.
        pub load: u32,
        /// The position in its stack of the drive that fired last.
        pub drive: u32,
        /// The cell where it last saw or touched home, as y × 65,536 + x.
        pub home: u32,
        /// The level of the scent that it lays.
        pub trail: u32,
        /// Ticks since it stood under open sky, and out of any pit if it cannot climb.
        pub covered: u32,
        /// Ticks since its load changed.
        pub idle: u32,
        /// Ticks for which it has carried its load over open ground.
        pub hauled: u32,
        /// Ticks for which it still ignores scent, having reached a peak with nothing there.
        pub lost: u32,
    }

    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct PackedCrawler {
        pub id: u32,
        pub x: u32,
        pub y: u32,
        pub age: u32,
        pub home: u32,
        pub trail: u32,
        pub vx_vy: u32,
        pub covered_idle: u32,
        pub heading_species_load: u32,
        pub drive_hauled_lost: u32,
    }

    /// Timers stop at the most that their bits hold.
    pub fn pack_crawler(ant: Crawler) -> PackedCrawler {
        #![inline(always)]
        PackedCrawler {
            id: ant.id,
            x: ant.x,
            y: ant.y,
            age: ant.age,
            home: ant.home,
            trail: ant.trail,
            vx_vy: ((ant.vx as u32) << 16u32) | ((ant.vy as u32) & 65535u32),
            covered_idle: (min(ant.covered, 65535u32) << 16u32) | min(ant.idle, 65535u32),
            heading_species_load: (ant.heading << 16u32) | (ant.species << 8u32) | ant.load,
            drive_hauled_lost: (ant.drive << 24u32)
                | (min(ant.hauled, 4095u32) << 12u32)
                | min(ant.lost, 4095u32),
        }
    }

    pub fn unpack_crawler(bits: PackedCrawler) -> Crawler {
        #![inline(always)]
        Crawler {
            id: bits.id,
            species: (bits.heading_species_load >> 8u32) & 255u32,
            x: bits.x,
            y: bits.y,
            vx: (bits.vx_vy as i32) >> 16u32,
            vy: ((bits.vx_vy << 16u32) as i32) >> 16u32,
            heading: bits.heading_species_load >> 16u32,
            age: bits.age,
            load: bits.heading_species_load & 255u32,
            drive: bits.drive_hauled_lost >> 24u32,
            home: bits.home,
            trail: bits.trail,
            covered: bits.covered_idle >> 16u32,
            idle: bits.covered_idle & 65535u32,
            hauled: (bits.drive_hauled_lost >> 12u32) & 4095u32,
            lost: bits.drive_hauled_lost & 4095u32,
        }
    }

    pub fn column_of(ant: Crawler) -> i32 {
        #![inline(always)]
        (ant.x >> 16u32) as i32
    }

    pub fn row_of(ant: Crawler) -> i32 {
        #![inline(always)]
        (ant.y >> 16u32) as i32
    }
}
