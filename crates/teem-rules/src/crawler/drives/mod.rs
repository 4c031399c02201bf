//! The crawler's drives. Each file has an `INFO`, and a module `rule` with a function named as
//! the file is.

pub mod deposit;
pub mod dig;
pub mod fall;
pub mod forage;
pub mod go_back;
pub mod wander;

use crate::catalog::DriveInfo;

macro_rules! drives {
    ($($kind:tt => $drive:ident,)*) => {


        pub const DRIVES: &[&DriveInfo] = &[$(&$drive::INFO),*];

        #[wgsl_rs::wgsl(skip_validation)]
        pub mod crawler_drives {
            use crate::crawler::decision::crawler_decision::*;
            use crate::crawler::record::crawler_record::*;
            use crate::drive::stacks::*;
            use crate::world::access::*;
            $(use crate::crawler::drives::$drive::rule::*;)*

            /// Asks the drive whose settings lie at `block`.
            pub fn crawler_drive<W: World>(w: W, ant: Crawler, block: u32) -> Decision {
                #![inline]
                let kind = W::setting(w, block + DRIVE_KIND);
                $(if kind == $kind {
                    return $drive::<W>(w, ant, block);
                })*
                intend(DO_NOTHING, 0u32)
            }
        }

        const _: () = {
            let mut position = 0;
            $(assert!($kind == position, "number the drives in order"); position += 1;)*
            assert!(position as usize == DRIVES.len());
        };
    };
}

drives! {
    0u32 => fall,
    1u32 => deposit,
    2u32 => go_back,
    3u32 => forage,
    4u32 => dig,
    5u32 => wander,
}
