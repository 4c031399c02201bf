//! The `[materials]` and `[fields]` tables.

use teem_fixed::{ONE, cosine, sine};
use teem_rules::catalog::Number;
use teem_rules::cell::cells::loosened;
use teem_rules::field::fields::WALL;
use teem_rules::world::access::{FieldRates, Material, Rate};

use super::document::Node;
use super::edits::RESERVED_NAMES;
use super::map::{AIR_LETTER, ANT_LETTER};
use super::schema::*;
use super::section::{Section, named_tables};
use super::{FieldInfo, MaterialInfo, Palette};
use crate::Result;
use crate::tables::{MAX_FIELDS, MAX_MATERIALS, Tables};

/// Okabe and Ito's colours, which colour-blind eyes can tell apart.
pub const SPARE_COLOURS: [[u8; 3]; 6] =
    [[230, 159, 0], [204, 121, 167], [0, 158, 115], [86, 180, 233], [240, 228, 66], [213, 94, 0]];
/// The colour that stands for air in a PNG map.
const AIR_COLOUR: [u8; 3] = [255, 255, 255];

pub fn read_materials(parent: Option<&Node>, tables: &mut Tables) -> Result<Vec<MaterialInfo>> {
    let entries = named_tables(parent, MAX_MATERIALS - 1)?;
    let letters = letters(entries)?;
    let mut materials = vec![MaterialInfo {
        name: "air".into(),
        letter: AIR_LETTER,
        colour: AIR_COLOUR,
        regrow: 0,
    }];
    for ((name, node), letter) in entries.iter().zip(letters) {
        if RESERVED_NAMES.contains(&name.as_str()) {
            return Err(node.origin.error("this name is reserved"));
        }
        let section = Section::new(Some(node), MATERIAL_KEYS)?;
        let index = materials.len();
        tables.materials[index] = read_row(section, index as u32)?;
        let colour = section.colour(&COLOUR, SPARE_COLOURS[index % SPARE_COLOURS.len()])?;
        let regrow = (section.real(&REGROW)? * 2_f64.powi(32)).ceil() as u64;
        materials.push(MaterialInfo { name: name.clone(), letter, colour, regrow });
    }
    Ok(materials)
}

fn read_row(section: Section<'_>, index: u32) -> Result<Material> {
    let repose = section.number(&REPOSE)?;
    let (rise, run) = (sine(repose) as u32, cosine(repose) as u32);
    Ok(Material {
        fresh: if section.choice(&KIND)? == "powder" { loosened(index) } else { index },
        hardness: section.number(&HARDNESS)?,
        run: (run * ONE / rise).max(ONE),
        fall: (rise * ONE / run).max(ONE),
        span: section.number(&SPAN)? as i32,
        ..Material::default()
    })
}

/// Each material's letter: the one given, or else a free one.
fn letters(entries: &[(String, Node)]) -> Result<Vec<char>> {
    let mut taken = vec![AIR_LETTER, ANT_LETTER];
    let mut given = vec![None; entries.len()];
    let written =
        entries.iter().enumerate().filter_map(|(i, (_, m))| Some((i, m.get(LETTER.name)?)));
    let mut written: Vec<_> = written.collect();
    // Of two that clash, the later layer's is at fault.
    written.sort_by_key(|(_, node)| node.origin.rank());
    for (i, node) in written {
        given[i] = Some(read_letter(node, &taken)?);
        taken.extend(given[i]);
    }
    let pick = |((name, _), given): (&(String, Node), Option<char>)| {
        let mut spare = name
            .chars()
            .filter(|c| c.is_alphabetic())
            .chain('b'..='z')
            .chain('α'..='ω')
            .chain('а'..='я');
        let letter = given.or_else(|| spare.find(|letter| !taken.contains(letter))).unwrap_or('?');
        taken.push(letter);
        letter
    };
    Ok(entries.iter().zip(given).map(pick).collect())
}

fn read_letter(node: &Node, taken: &[char]) -> Result<char> {
    match node.text()?.chars().collect::<Vec<_>>()[..] {
        [letter] if taken.contains(&letter) => {
            Err(node.origin.error(format!("`{letter}` is already taken")))
        }
        [letter] if !letter.is_whitespace() && !letter.is_control() => Ok(letter),
        _ => Err(node.expected("one visible character")),
    }
}

pub fn read_fields(parent: Option<&Node>, tables: &mut Tables) -> Result<Vec<FieldInfo>> {
    let mut fields = Vec::new();
    for (index, (name, node)) in named_tables(parent, MAX_FIELDS)?.iter().enumerate() {
        let section = Section::new(Some(node), FIELD_KEYS)?;
        tables.rates[index] =
            FieldRates { spread: rate(section.real(&SPREAD)?), fade: rate(section.real(&FADE)?) };
        let colour = section.colour(&GLOW, SPARE_COLOURS[index % SPARE_COLOURS.len()])?;
        let palette = section.get(&PALETTE).map(Palette::read).transpose()?;
        fields.push(FieldInfo {
            name: name.clone(),
            colour,
            palette,
            full: section.number(&FULL)?,
        });
    }
    tables.field_count = fields.len() as u32;
    Ok(fields)
}

fn rate(share: f64) -> Rate {
    let doubled = |shift: u32| share * f64::from(1 << shift);
    let shift = (0..16).find(|&shift| doubled(shift) > 0.5).unwrap_or(16);
    Rate { mantissa: (doubled(shift) * f64::from(ONE)).round() as u32, shift }
}

pub fn read_emissions(
    materials: Option<&Node>,
    fields: &[FieldInfo],
    tables: &mut Tables,
) -> Result<()> {
    tables.emissions = [[WALL; MAX_MATERIALS]; MAX_FIELDS];
    let names = fields.iter().map(|field| field.name.as_str());
    for (index, (_, material)) in (1..).zip(materials.map_or(&[][..], Node::entries)) {
        for (name, level) in material.get(EMITS.name).map_or(Ok(&[][..]), Node::table)? {
            let field = level.position_of(name, "field", names.clone())?;
            let level = level.number(Number::level(0.0))?;
            tables.emissions[field][index] = if level == 0 { WALL } else { level };
        }
    }
    Ok(())
}
