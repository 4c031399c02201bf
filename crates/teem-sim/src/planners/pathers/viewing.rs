//! Maps of any flat world, for a viewer. They are no part of its state.

use std::cell::RefCell;
use std::sync::Arc;

use teem_nav::{Maps, Template};

use super::SMALL_WORLD;
use super::survey::{bake, check_room};
use super::walls::Walls;
use crate::backend::Backend;
use teem_scene::{Error, Result, Scene};

/// In a larger world than a small one, running ticks bring a new bake only so often.
const TICKS_BETWEEN_BAKES: u64 = 60;

/// The maps that were last asked for.
#[derive(Default)]
pub struct Viewed(RefCell<Option<Baked>>);

struct Baked {
    template: Template,
    walls: Walls,
    maps: Arc<Maps>,
    /// The tick at which the walls were last checked, unless a stroke has come since.
    checked: Option<u64>,
}

impl Viewed {
    pub fn painted(&mut self) {
        self.0.get_mut().iter_mut().for_each(|baked| baked.checked = None);
    }

    /// The maps that pathers of the template at this position among the scene's would have.
    pub fn maps(
        &self,
        scene: &Scene,
        backend: &dyn Backend,
        now: u64,
        template: usize,
    ) -> Result<Arc<Maps>> {
        let mut viewed = self.0.borrow_mut();
        if scene.depth().is_some() {
            return Err(Error::bad_input("only a flat world has maps"));
        }
        let template = scene.templates().into_iter().nth(template);
        let template =
            template.ok_or_else(|| Error::bad_input("this world has no such template"))?;
        // Refused before the cells of a vast world are read.
        if viewed.is_none() {
            check_room(scene, [&template].into_iter())?;
        }
        let last = viewed.take().filter(|last| last.template == template);
        let interval = if scene.tables().sites() > SMALL_WORLD { TICKS_BETWEEN_BAKES } else { 1 };
        let baked = match last {
            Some(last) if last.checked.is_some_and(|tick| now.abs_diff(tick) < interval) => last,
            last => {
                let walls = Walls::of(scene, backend)?;
                let maps = match last.filter(|last| last.walls == walls) {
                    Some(last) => last.maps,
                    None => {
                        check_room(scene, [&template].into_iter())?;
                        Arc::new(bake(&walls.level(scene)?, &template, true)?)
                    }
                };
                Baked { template, walls, maps, checked: Some(now) }
            }
        };
        Ok(viewed.insert(baked).maps.clone())
    }
}
