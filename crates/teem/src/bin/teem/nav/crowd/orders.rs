//! Groups and doors as they are typed.

use teem_nav::Point;

use crate::nav::points;

#[derive(Clone)]
pub struct Group {
    pub text: String,
    pub count: usize,
    pub corners: [[f32; 2]; 2],
    pub target: Point,
}

pub fn group(text: &str) -> Result<Group, &'static str> {
    let read = || {
        let [count, area, target] = text.split(':').collect::<Vec<_>>().try_into().ok()?;
        let area = area.split(',').map(|number| number.trim().parse::<i32>().ok());
        let area: [i32; 4] = area.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some((count.trim().parse::<usize>().ok()?, area, points::parse(target).ok()?))
    };
    let (count, area, target) =
        read().ok_or("it takes a count, a rectangle and a target, as in 50:1,1,8,6:30,4")?;
    let [x, y, width, height] = area.map(|number| number as f32);
    if count == 0 || width < 1.0 || height < 1.0 {
        return Err("the count, the width and the height must each be 1 or more");
    }
    Ok(Group { text: text.into(), count, corners: [[x, y], [x + width, y + height]], target })
}

#[derive(Clone, Copy)]
pub struct Door {
    pub tick: u64,
    pub at: Point,
}

pub fn door(text: &str) -> Result<Door, &'static str> {
    let read = || {
        let (tick, at) = text.split_once(':')?;
        Some(Door { tick: tick.trim().parse().ok()?, at: points::parse(at).ok()? })
    };
    read().ok_or("it takes a tick and a tile, as in 200:12,7")
}
