//! Renders the rules as WGSL, so that a program carries their text and not their much larger syntax trees.
//!
//! wgsl-rs's own linker loses nested generic calls, so this one works on its IR.

#[path = "src/link/names.rs"]
mod names;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::{env, fs, io};

use names::{WORLD, drive_name, instance_name, symbol_name, symbols};
use teem_rules::catalog::{BODIES, BodyInfo, DriveInfo};
use teem_rules::sources;
use wgsl_rs::{Source, ir};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(folder.join("rules.wgsl"), rules())
}

fn rules() -> String {
    let (mut seen, mut modules, mut drives) = (BTreeSet::new(), Vec::new(), HashMap::new());
    for body in BODIES {
        for ((drive, &function), source) in
            body.drives.iter().zip(body.rules).zip(sources::drives(body))
        {
            drives.insert(
                source.id,
                (function, drive_name(body, function), renamed_symbols(body, drive)),
            );
        }
        let roots = sources::drives(body).iter().copied().chain([sources::tick(body)]);
        roots
            .chain(sources::SHARED.iter().copied())
            .for_each(|root| imports_first(root, &mut seen, &mut modules));
    }
    let mut module = ir::Module { items: Vec::new(), ..(modules[0].ir_constructor)() };
    let world = ir::Type::Struct { name: WORLD.into(), type_args: Vec::new() };
    let arguments = HashMap::from([("W".into(), world)]);
    let mut generic: BTreeSet<_> = BODIES.iter().map(|body| format!("{}_ask", body.name)).collect();
    for source in &modules {
        let (first, drive) = (module.items.len(), drives.get(&source.id));
        module.items.extend((source.ir_constructor)().items);
        for template in source.templates {
            let mut items = (template.ir_constructor)();
            ir::substitute_items(&mut items, &arguments);
            if let [ir::Item::Fn(function)] = items.as_mut_slice() {
                let own = drive.filter(|(function, ..)| *function == template.name);
                function.name =
                    instance_name(own.map_or(template.name, |(_, name, _)| name)).into();
            }
            module.items.extend(items);
            generic.insert(template.name.into());
        }
        for (symbol, name) in drive.iter().flat_map(|(.., symbols)| symbols) {
            ir::rename_items(&mut module.items[first..], symbol, name);
        }
    }
    // Some calls to a generic rule come with the underscores in its name escaped.
    for name in generic {
        ir::rename_items(&mut module.items, &ir::mangle(&[&name, WORLD]), &instance_name(&name));
    }
    ir::deshadow_module(&mut module);
    ir::suffix_module(&mut module);
    ir::render_module(&module)
}

fn renamed_symbols(body: &BodyInfo, drive: &DriveInfo) -> Vec<(&'static str, String)> {
    let named = symbols(drive).map(|(symbol, _)| (symbol, symbol_name(body, drive, symbol)));
    named.filter(|(symbol, name)| symbol != name).collect()
}

fn imports_first(
    source: &'static Source,
    seen: &mut BTreeSet<u64>,
    order: &mut Vec<&'static Source>,
) {
    if seen.insert(source.id) {
        source.imports.iter().for_each(|import| imports_first(import, seen, order));
        order.push(source);
    }
}
