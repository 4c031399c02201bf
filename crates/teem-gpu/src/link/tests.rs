use std::collections::BTreeSet;
use std::mem::offset_of;

use teem_rules::catalog::BODIES;
use teem_sim::backend::Census;
use teem_sim::observe::verify::first_difference;
use teem_sim::{Cpu, Engine, Scene, Stroke, World};
use wgpu::naga::{self, TypeInner, valid};

use crate::Gpu;
use crate::buffers::Tally;
use crate::device::Device;
use crate::job::Job;
use crate::kernels::{Kernel, Slot};
use crate::tables::Head;

fn text() -> String {
    super::shader(&super::Fit::Any) + super::wide_numbers(false)
}

fn parsed() -> naga::Module {
    let text = text();
    naga::front::wgsl::parse_str(&text).unwrap_or_else(|e| panic!("{}", e.emit_to_string(&text)))
}

#[test]
fn the_shader_needs_no_optional_capability_and_each_kernel_is_given_its_buffers() {
    let module = parsed();
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    let uses =
        validator.validate(&module).unwrap_or_else(|e| panic!("{}", e.emit_to_string(&text())));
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
    assert_eq!(
        offsets("Tally"),
        of!(Tally: census, nest_area, nest_depth, gathered, flock, gave_up, materials)
    );
}

/// Lets `change` set up the device, and holds its first ticks of each scene equal to the CPU's.
fn assert_agree_after(change: impl Fn(&mut Device), scenes: &[(&str, &[&str])]) {
    let mut device = Gpu::open().unwrap().device.twin();
    change(&mut device);
    let gpu = Gpu::on(device.into());
    for (name, overrides) in scenes {
        let scene = Scene::open_with(name, overrides).unwrap();
        let difference = first_difference(&scene, &[&Cpu::default(), &gpu], 40, |_| true).unwrap();
        assert!(difference.is_none(), "{name}: {}", difference.unwrap());
    }
}

#[test]
fn a_tailored_shader_gives_the_same_bits() {
    let scenes: [(_, &[_]); _] = [
        ("ant-farm", &["world.size = [90, 50]", "species.ant.count = 300"]),
        ("gatherers", &["world.size = [90, 50]"]),
        ("slime", &["world.size = [64, 40]"]),
        ("slime", &["world = { size = [64, 32], edges = 'wrap' }"]),
        (
            "flock",
            &["world.size = [90, 50]", "species.boid = { count = 300, align.weight = 0.0012 }"],
        ),
        ("bugs", &[]),
    ];
    assert_agree_after(|device| device.tailors_from = 0, &scenes);
}

#[test]
fn rules_give_the_same_bits_with_64_bit_integers() {
    assert_agree_after(|device| device.uses_int64 = true, &[("boids", &[]), ("wolf-sheep", &[])]);
}

#[test]
fn a_flock_has_the_same_metrics_with_64_bit_integers() {
    let mut device = Gpu::open().unwrap().device.twin();
    device.uses_int64 = true;
    let scene = Scene::open("bugs").unwrap();
    let [gpu, host] = [&Gpu::on(device.into()) as &dyn Engine, &Cpu::default()]
        .map(|engine| World::new(&scene, engine).unwrap().metrics().unwrap());
    assert!(host.get("nearest_neighbour").unwrap() > 1.0);
    assert_eq!(gpu, host);
}

#[test]
fn microbes_in_several_pages_give_the_same_world_through_deaths_and_births() {
    let mut device = Gpu::open().unwrap().device.twin();
    device.limits.max_storage_buffer_binding_size = 256 << 10;
    let changes =
        ["world.size = [90, 50]", "species.gatherer = { count = 70000, budget = 200000 }"];
    let scene = Scene::open_with("gatherers", &changes).unwrap();
    let [gpu, host] = [&Gpu::on(device.into()) as &dyn Engine, &Cpu::default()].map(|engine| {
        let mut world = World::new(&scene, engine).unwrap();
        world.run(20).unwrap();
        world.paint(&Stroke::dab("remove", [30, 25], 35)).unwrap();
        assert!(
            world.metrics().unwrap().get("bacteria").unwrap() < 35_000.0,
            "a buffer holds 32,768 deaths"
        );
        world.paint(&Stroke::dab("gatherer", [60, 25], 20).with_count(50_000)).unwrap();
        world.run(20).unwrap();
        world
    });
    assert!(host.metrics().unwrap().get("bacteria").unwrap() > 50_000.0, "a page holds 10,922");
    assert_eq!(gpu.metrics().unwrap(), host.metrics().unwrap());
    assert_eq!(gpu.hash().unwrap(), host.hash().unwrap());
    let [a, b] =
        [&gpu, &host].map(|world| format!("{:?}", world.patch([0, 0], [90, 50], 1).unwrap()));
    assert!(a == b, "the pictures differ");
    assert_eq!(gpu.inspect(119_999).unwrap(), host.inspect(119_999).unwrap());
}
