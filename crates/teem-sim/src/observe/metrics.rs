//! The numbers that describe a world at one tick. A new one is a function here, and its place in `MEASURES`.

use teem_fixed::{ONE, UNIT};
use teem_ir::Phase;
use teem_rules::catalog::BodyInfo;
use teem_rules::cell::cells::material_of;
use teem_rules::life::BREED;
use teem_scene::schema::MAX_CREATURES;
use teem_scene::tables::{MAX_MATERIALS, Region};
use teem_scene::{FLOAT_ONE, Result, SpeciesInfo};

use super::spacing::flock_of;
use crate::backend::{Census, Flock};
use crate::world::World;

/// Named numbers. A scene always gives the same names in the same order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metrics {
    values: Vec<(String, f64)>,
}

impl Metrics {
    /// Adds it last, in place of any of its name.
    fn replace(&mut self, name: &str, value: f64) {
        self.values.retain(|(own, _)| own != name);
        self.add(name, value);
    }

    /// The metric of that name, if the scene has one.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.values.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// Adds to the metric of that name, which starts at 0.
    fn add(&mut self, name: impl Into<String>, value: impl Into<f64>) {
        let (name, value) = (name.into(), value.into());
        match self.values.iter_mut().find(|(own, _)| *own == name) {
            Some((_, total)) => *total += value,
            None => self.values.push((name, value)),
        }
    }
}

/// What is read before any measure.
struct Readings {
    census: Census,
    /// `None` in a scene with no fliers.
    flock: Option<Flock>,
}

impl Readings {
    fn of(world: &World) -> Result<Self> {
        let tables = world.scene().tables();
        let fliers = tables.species_where(|body| body.flies);
        if fliers == 0 {
            return Ok(Self { census: world.census()?, flock: None });
        }
        let (census, flock) = world.backend.census_and_flock()?;
        let on_host = || world.backend.creatures(fliers).map(|all| flock_of(tables, &all));
        Ok(Self { census, flock: Some(flock.map_or_else(on_host, Ok)?) })
    }
}

type Measure = fn(&World, &Readings, &mut Metrics) -> Result<()>;

/// Each adds the metrics that a scene has use for. They are in the order of a table's columns.
const MEASURES: &[Measure] =
    &[totals, flocks, nest, drives, populations, genes, planners, tallies, matter, rules];

fn species(world: &World) -> impl Iterator<Item = (usize, &SpeciesInfo)> {
    world.scene().species().iter().enumerate()
}

fn totals(world: &World, Readings { census, .. }: &Readings, metrics: &mut Metrics) -> Result<()> {
    species(world).for_each(|(i, species)| metrics.add(species.body.plural, census.alive[i]));
    let gatherers = species(world).filter(|(_, species)| species.body.gathers);
    gatherers.for_each(|(i, _)| metrics.add("food_delivered", census.delivered[i]));
    Ok(())
}

/// The length of the fliers' mean heading, and the mean distance from each to its nearest.
fn flocks(world: &World, readings: &Readings, metrics: &mut Metrics) -> Result<()> {
    let Some(flock) = &readings.flock else { return Ok(()) };
    let count = world.headcount().sum(|body| body.flies.into()).max(1) as f64;
    let length = flock.headings.iter().map(|&sum| sum as f64 * sum as f64).sum::<f64>().sqrt();
    metrics.add("polarization", (length / f64::from(UNIT) / count).min(1.0));
    metrics.add("nearest_neighbour", flock.gaps as f64 / f64::from(ONE) / count);
    Ok(())
}

fn nest(world: &World, _: &Readings, metrics: &mut Metrics) -> Result<()> {
    if world.scene().has_any(|body| body.nests) {
        let nest = world.backend.nest(&world.ledger.horizon)?;
        metrics.add("nest_area", nest.area);
        metrics.add("nest_depth", nest.depth);
    }
    Ok(())
}

fn drives(world: &World, Readings { census, .. }: &Readings, metrics: &mut Metrics) -> Result<()> {
    for (i, species) in species(world) {
        for (drive, &count) in species.drives.iter().zip(&census.on_drive[i]) {
            metrics.add(format!("drive_{drive}"), count);
        }
    }
    Ok(())
}

/// For a lone species that gathers, the totals already say it all.
fn populations(
    world: &World,
    Readings { census, .. }: &Readings,
    metrics: &mut Metrics,
) -> Result<()> {
    if world.scene().species().len() > 1 || world.scene().has_any(|body: &BodyInfo| !body.gathers) {
        for (i, species) in species(world) {
            metrics.add(format!("population_{}", species.name), census.alive[i]);
            if species.body.gathers {
                metrics.add(format!("food_delivered_{}", species.name), census.delivered[i]);
            }
        }
    }
    Ok(())
}

/// The mean of each gene, or 0 for a species that has died out.
fn genes(world: &World, _: &Readings, metrics: &mut Metrics) -> Result<()> {
    let evolving = || species(world).filter(|(_, species)| !species.genes.is_empty());
    let (Some(_), mut words) = (evolving().next(), Vec::new()) else { return Ok(()) };
    let stored = world.backend.creatures(evolving().map(|(i, _)| 1 << i).sum())?;
    for (i, species) in evolving() {
        let table = stored.of(species.body);
        let rows = table.rows_by_id(i as u32);
        words.clear();
        rows.iter().for_each(|&row| table.copy_row(row as usize, &mut words));
        for (gene, var) in
            species.genes.iter().filter_map(|gene| Some((gene, species.var(&gene.var)?)))
        {
            let sum: i128 =
                words.chunks(table.row_words()).map(|row| i128::from(var.get(row).bits)).sum();
            metrics.add(
                format!("mean_{}_{}", species.name, gene.key),
                sum as f64 / FLOAT_ONE as f64 / rows.len().max(1) as f64,
            );
        }
    }
    Ok(())
}

/// A tally takes the place of a built-in metric of its name.
fn tallies(world: &World, _: &Readings, metrics: &mut Metrics) -> Result<()> {
    for (name, _) in &world.scene().tables().rules.tallies {
        metrics.replace(name, world.ledger.tally(name) as f64);
    }
    Ok(())
}

fn planners(world: &World, _: &Readings, metrics: &mut Metrics) -> Result<()> {
    metrics.values.extend(world.planners.metrics(world.scene()));
    Ok(())
}

/// Living matter changes its counts, so each material has one.
fn matter(world: &World, _: &Readings, metrics: &mut Metrics) -> Result<()> {
    let scene = world.scene();
    if scene.tables().grid.living == 0 {
        return Ok(());
    }
    let on_host = || {
        let mut counts = [0_u32; MAX_MATERIALS];
        for cell in world.backend.read_cells(Region::whole(scene.tables()))? {
            counts[material_of(cell.into()) as usize] += 1;
        }
        Result::Ok(counts)
    };
    let counts = world.backend.count_matter()?.map_or_else(on_host, Ok)?;
    for (material, count) in scene.materials().iter().zip(counts).skip(1) {
        metrics.add(format!("cells_{}", material.name), count);
    }
    Ok(())
}

/// A `@metric` takes the place of a built-in one of its name.
fn rules(world: &World, _: &Readings, metrics: &mut Metrics) -> Result<()> {
    let tables = world.scene().tables();
    let rules = &tables.rules;
    let may_be_refused = |(i, own): (usize, &SpeciesInfo)| {
        rules.hatched >> i & 1 != 0 && own.budget < MAX_CREATURES
            || own.setting(BREED.name, "interval").is_some()
    };
    if species(world).any(may_be_refused) {
        metrics.add("births_refused", world.ledger.refused as f64);
    }
    let globals = world.look(Phase::Metrics)?.globals;
    for metric in &rules.metrics {
        metrics.replace(&metric.name, metric.value(&globals));
    }
    Ok(())
}

impl World {
    /// The scene's metrics at this tick.
    pub fn metrics(&self) -> Result<Metrics> {
        let (readings, mut metrics) = (Readings::of(self)?, Metrics::default());
        MEASURES
            .iter()
            .try_for_each(|measure| measure(self, &readings, &mut metrics))
            .map(|()| metrics)
    }

    /// The name of every metric that it has from now to the tick `end`, in the order in which they
    /// appear. Only the edits of a shared run can add to those that it has now.
    pub fn metric_names_until(&self, end: u64) -> Result<Vec<String>> {
        self.names_until(end, |world| {
            Ok(world.metrics()?.values.into_iter().map(|(name, _)| name).collect())
        })
    }

    /// Each of the names that follow from its settings, as those are from now to the tick `end`.
    pub(super) fn names_until(
        &self,
        end: u64,
        names_of: impl Fn(&Self) -> Result<Vec<String>>,
    ) -> Result<Vec<String>> {
        let mut names: Vec<String> = Vec::new();
        let mut add_those_of = |world: &Self| {
            for name in names_of(world)? {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
            Ok(())
        };
        add_those_of(self)?;
        let ahead = self.commands_ahead().iter().take_while(|next| next.tick <= end);
        let mut changes = ahead.filter(|next| next.command.changes_settings()).peekable();
        if changes.peek().is_some() {
            // Names follow from settings alone, so a copy takes the changes without running.
            let mut copy = Self::unscripted(&self.as_scene()?, &*self.backend.engine())?;
            for change in changes {
                // The run itself will end there, with the reason.
                if copy.obey(&change.command).is_err() {
                    break;
                }
                add_those_of(&copy)?;
            }
        }
        Ok(names)
    }
}
