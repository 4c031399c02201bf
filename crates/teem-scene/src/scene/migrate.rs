//! A stored scene may have given a drive a name that has since become a key of its species.

use super::document::{Item, Node};
use super::resolve::tables_in;
use super::schema::{DRIVE_KIND, DRIVES, SPECIES, SPECIES_KEYS};
use super::species::body_of;

/// Adds `-drive` to each such name, and gives a notice for each.
pub fn rename_drives(document: &mut Node) -> Vec<String> {
    let mut notices = Vec::new();
    for species in tables_in(document.get_mut(SPECIES.name)) {
        let Ok(body) = body_of(species) else { continue };
        let keys = SPECIES_KEYS.iter().map(|key| key.name());
        for key in keys.chain(body.settings.iter().map(|setting| setting.name)) {
            if has_a_drive(species, key) {
                notices.extend(rename(species, key));
            }
        }
    }
    notices
}

/// No key's own table has a `kind` that is text.
fn has_a_drive(species: &Node, name: &str) -> bool {
    let kind = species.get(name).and_then(|table| table.get(DRIVE_KIND.name));
    kind.is_some_and(|kind| kind.text().is_ok())
}

fn rename(species: &mut Node, old: &str) -> Option<String> {
    let (mut table, mut new) = (species.remove(old)?, format!("{old}-drive"));
    while has_a_drive(species, &new) {
        new += "-drive";
    }
    let notice = format!("`{old}` is a key of the species, so this drive is called `{new}`");
    let notice = table.origin.say(notice);
    // An override may have used the new name already.
    species.remove(&new).into_iter().for_each(|over| table.merge(over));
    species.get_or_add(&new, table);
    species.get_mut(DRIVES.name).into_iter().for_each(|stack| rename_in(stack, old, &new));
    Some(notice)
}

fn rename_in(stack: &mut Node, old: &str, new: &str) {
    if let Item::List(members) = &mut stack.item {
        members.iter_mut().for_each(|member| rename_in(member, old, new));
    } else if stack.name().is_ok_and(|name| name == old) {
        stack.item = Item::Text(new.into());
    }
}
