use std::collections::BTreeSet;
use std::mem::offset_of;

use teem_rules::catalog::BODIES;
use teem_sim::backend::Census;
use wgpu::naga::{self, TypeInner, valid};

use crate::buffers::Tally;
use crate::job::Job;
use crate::kernels::{Kernel, Slot};
use crate::tables::Head;

fn parsed() -> naga::Module {
    let text = super::shader(false);
    naga::front::wgsl::parse_str(&text).unwrap_or_else(|e| panic!("{}", e.emit_to_string(&text)))
}

#[test]
fn the_shader_needs_no_optional_capability_and_each_kernel_is_given_its_buffers() {
    let module = parsed();
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    let uses = validator
        .validate(&module)
        .unwrap_or_else(|e| panic!("{}", e.emit_to_string(&super::shader(false))));
    let tasks: Vec<_> =
        BODIES.iter().flat_map(|body| Kernel::ALL.iter().map(|kernel| kernel.on(body))).collect();
    for (index, entry) in module.entry_points.iter().enumerate() {
        let task = tasks.iter().find(|task| task.entry_point() == entry.name).expect(&entry.name);
        let given: BTreeSet<_> = task.slots().into_iter().map(|slot| slot as u32).collect();
        assert!(given.contains(&(Slot::Job as u32)) && given.len() <= 1 + 8, "{}", entry.name);
        for (handle, global) in module.global_variables.iter() {
            let is_used = !uses.get_entry_point(index)[handle].is_empty();
            let binding = global.binding.as_ref().filter(|_| is_used);
            assert!(
                binding.is_none_or(|at| given.contains(&at.binding)),
                "{} uses {:?}",
                entry.name,
                global.name
            );
        }
    }
}

#[test]
fn shared_structs_have_the_same_layout_on_both_sides() {
    let module = parsed();
    let offsets = |name: &str| {
        let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
        let TypeInner::Struct { members, .. } = &found.unwrap().1.inner else { panic!("{name}") };
        members.iter().map(|member| member.offset as usize).collect::<Vec<_>>()
    };
    macro_rules! of {
        ($name:ident: $($field:ident),*) => { vec![$(offset_of!($name, $field)),*] };
    }
    assert_eq!(
        offsets("Tables"),
        [of!(Head: plans, materials, rates, emissions), vec![size_of::<Head>()]].concat()
    );
    assert_eq!(offsets("Job").last(), Some(&offset_of!(Job, grid)));
    assert_eq!(offsets("Census"), of!(Census: delivered, alive, on_drive));
    assert_eq!(offsets("Tally"), of!(Tally: census, nest_area, nest_depth, gathered));
}
