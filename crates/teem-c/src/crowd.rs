//! Crowds.

use teem_crowd::{Crowd, State, Unit, UnitId};

use crate::boundary::{
    exclusive, hand_over, hand_over_array, items, output, outputs, shared, take_back,
    take_back_array,
};
use crate::level::tile_of;
use crate::maps::template_of;
use crate::status::{Result, guard};
use crate::{TeemLevel, TeemPoint, TeemStatus, TeemTemplate, TeemTile, TeemVector};

/// Round units on a level that is seen from above.
pub struct TeemCrowd(Crowd);

/// Names a unit. They count up from 0 in the order of adding, and none is used twice.
pub type TeemUnitId = u64;

/// What a unit did in the last update.
#[repr(C)]
pub enum TeemState {
    /// It has no target, and makes way for others.
    Idle = 0,
    /// It got nearer to its target.
    Moving = 1,
    /// Others are in its way.
    Waiting = 2,
    /// It rests at its target, or against others that have arrived.
    Arrived = 3,
    /// No route that it fits leads to its target.
    NoWay = 4,
}

/// A unit at one moment, in the level's units.
#[repr(C)]
#[allow(missing_docs)]
pub struct TeemUnit {
    pub id: TeemUnitId,
    pub position: TeemVector,
    pub velocity: TeemVector,
    /// Its own position while it is idle.
    pub target: TeemVector,
    pub radius: f32,
    pub speed: f32,
    pub state: TeemState,
}

fn unit_of(unit: Unit) -> TeemUnit {
    TeemUnit {
        id: unit.id.0,
        position: unit.position.into(),
        velocity: unit.velocity.into(),
        target: unit.target.unwrap_or(unit.position).into(),
        radius: unit.radius,
        speed: unit.speed,
        state: match unit.state {
            State::Idle => TeemState::Idle,
            State::Moving => TeemState::Moving,
            State::Waiting => TeemState::Waiting,
            State::Arrived => TeemState::Arrived,
            State::NoWay => TeemState::NoWay,
        },
    }
}

unsafe fn change(crowd: *mut TeemCrowd, body: impl FnOnce(&mut Crowd) -> Result<()>) -> TeemStatus {
    guard(|| body(&mut unsafe { exclusive(crowd, "crowd") }?.0))
}

/// An empty crowd, on a copy of a level. `how` may be null, or a walker whose costs it heeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_new(
    level: *const TeemLevel,
    how: *const TeemTemplate,
    crowd: *mut *mut TeemCrowd,
) -> TeemStatus {
    guard(|| {
        let (level, crowd) = unsafe { (shared(level, "level")?, output(crowd, "crowd")?) };
        hand_over(crowd, TeemCrowd(Crowd::with_template(&level.0, &unsafe { template_of(how) }?)?));
        Ok(())
    })
}

/// Frees a crowd, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_free(crowd: *mut TeemCrowd) {
    unsafe { take_back(crowd) }
}

/// Adds an idle unit, with a radius of 0.01 to 8 tiles. If it does not fit there, it goes to a free
/// place nearby.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_add(
    crowd: *mut TeemCrowd,
    position: TeemVector,
    radius: f32,
    speed: f32,
    id: *mut TeemUnitId,
) -> TeemStatus {
    guard(|| {
        let (crowd, id) = unsafe { (exclusive(crowd, "crowd")?, output(id, "id")?) };
        id.write(crowd.0.add(position, radius, speed)?.0);
        Ok(())
    })
}

/// Spreads `count` idle units over the rectangle between two opposite corners, and writes that many
/// ids. It adds none unless all fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_add_group(
    crowd: *mut TeemCrowd,
    count: usize,
    corner: TeemVector,
    opposite: TeemVector,
    radius: f32,
    speed: f32,
    ids: *mut TeemUnitId,
) -> TeemStatus {
    guard(|| {
        let (crowd, ids) = unsafe { (exclusive(crowd, "crowd")?, outputs(ids, count, "ids")?) };
        for (place, id) in
            ids.iter_mut().zip(crowd.0.add_group(count, [corner, opposite], radius, speed)?)
        {
            place.write(id.0);
        }
        Ok(())
    })
}

/// Takes a unit out of the crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_remove(crowd: *mut TeemCrowd, id: TeemUnitId) -> TeemStatus {
    unsafe { change(crowd, |crowd| Ok(crowd.remove(UnitId(id))?)) }
}

/// Sends a unit to a place on open ground. Units with the same target gather round it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_set_target(
    crowd: *mut TeemCrowd,
    id: TeemUnitId,
    target: TeemVector,
) -> TeemStatus {
    unsafe { change(crowd, |crowd| Ok(crowd.set_target(UnitId(id), target)?)) }
}

/// Takes a unit's target away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_stop(crowd: *mut TeemCrowd, id: TeemUnitId) -> TeemStatus {
    unsafe { change(crowd, |crowd| Ok(crowd.stop(UnitId(id))?)) }
}

/// Changes a unit's speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_set_speed(
    crowd: *mut TeemCrowd,
    id: TeemUnitId,
    speed: f32,
) -> TeemStatus {
    unsafe { change(crowd, |crowd| Ok(crowd.set_speed(UnitId(id), speed)?)) }
}

/// Opens or shuts a door in the crowd's level. Units that a new wall would cut are put on free
/// ground at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_set_tile(
    crowd: *mut TeemCrowd,
    at: TeemPoint,
    tile: TeemTile,
) -> TeemStatus {
    unsafe { change(crowd, |crowd| Ok(crowd.set_tile(at.into(), tile_of(tile)?)?)) }
}

/// Moves everybody on by `dt`, in the unit of time of their speeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_update(crowd: *mut TeemCrowd, dt: f32) -> TeemStatus {
    unsafe { change(crowd, |crowd| Ok(crowd.update(dt)?)) }
}

/// One unit, as the last update left it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_unit(
    crowd: *const TeemCrowd,
    id: TeemUnitId,
    unit: *mut TeemUnit,
) -> TeemStatus {
    guard(|| {
        let (crowd, unit) = unsafe { (shared(crowd, "crowd")?, output(unit, "unit")?) };
        unit.write(unit_of(crowd.0.unit(UnitId(id))?));
        Ok(())
    })
}

/// Writes the first `capacity` units in order of id, and in `count` how many the crowd has, which
/// may be more. With a capacity of 0, `units` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_units(
    crowd: *const TeemCrowd,
    units: *mut TeemUnit,
    capacity: usize,
    count: *mut usize,
) -> TeemStatus {
    guard(|| {
        let (crowd, count) = unsafe { (shared(crowd, "crowd")?, output(count, "count")?) };
        for (place, unit) in
            unsafe { outputs(units, capacity, "units") }?.iter_mut().zip(crowd.0.units())
        {
            place.write(unit_of(unit));
        }
        count.write(crowd.0.units().len());
        Ok(())
    })
}

/// Bytes to be given to `teem_bytes_free` as they are.
#[repr(C)]
#[allow(missing_docs)]
pub struct TeemBytes {
    pub data: *mut u8,
    pub count: usize,
}

/// The whole crowd with its level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_save(
    crowd: *const TeemCrowd,
    bytes: *mut TeemBytes,
) -> TeemStatus {
    guard(|| {
        let (crowd, bytes) = unsafe { (shared(crowd, "crowd")?, output(bytes, "bytes")?) };
        let saved = crowd.0.save()?;
        let count = saved.len();
        bytes.write(TeemBytes { data: hand_over_array(saved), count });
        Ok(())
    })
}

/// A crowd that goes on exactly as the saved one does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_crowd_restore(
    data: *const u8,
    count: usize,
    crowd: *mut *mut TeemCrowd,
) -> TeemStatus {
    guard(|| {
        let (data, crowd) = unsafe { (items(data, count, "data")?, output(crowd, "crowd")?) };
        hand_over(crowd, TeemCrowd(Crowd::restore(data)?));
        Ok(())
    })
}

/// Frees the bytes, and leaves none. `bytes` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_bytes_free(bytes: *mut TeemBytes) {
    if let Some(bytes) = unsafe { bytes.as_mut() } {
        unsafe { take_back_array(bytes.data, bytes.count) };
        *bytes = TeemBytes { data: std::ptr::null_mut(), count: 0 };
    }
}
