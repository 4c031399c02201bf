//! The whole text of a shader of the rules, and its pipeline.

use std::collections::BTreeMap;

use teem_ir::{Extent, Kernel, Program, Stmt, WORK_LIMIT, global};
use teem_rules::catalog::BODIES;
use teem_scene::tables::Tables;
use wgpu::BufferBindingType;

use super::buffers::FAULT_WORDS;
use super::memory::{Access, Binding, Memory};
use super::wgsl::function_of;
use crate::device::Device;
use crate::kernels::{Compiled, layout_entry};
use crate::link::{constant, wide_numbers};

pub const GROUP_SIZE: u32 = 256;
/// The entries that one thread clears, or scans at a time.
pub const SHARE: u32 = 8;

/// Nothing in it is the scene's own text: it is made of numbers and of our names.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shader {
    pub text: String,
    entry_point: &'static str,
    /// Beside the job.
    pub buffers: BTreeMap<Binding, Access>,
}

fn frame() -> String {
    let constants = [
        ("GROUP_SIZE", GROUP_SIZE),
        ("SHARE", SHARE),
        ("FAULT_WORDS", FAULT_WORDS as u32),
        ("BODIES", BODIES.len() as u32),
        ("ROWS", global::ROWS),
    ];
    constants.map(|(name, value)| constant(name, value)).concat()
        + include_str!("../shaders/rules/frame.wgsl")
}

fn has_loops(kernel: &Kernel) -> bool {
    let mut found = false;
    kernel.walk(|stmt| found |= matches!(stmt, Stmt::Each(_) | Stmt::Block { repeats: true, .. }));
    found
}

impl Shader {
    /// One of the entry points in `stages.wgsl`.
    pub fn of_stage(entry_point: &'static str) -> Self {
        let buffers =
            [Binding::Globals, Binding::Planes].map(|binding| (binding, Access::Write)).into();
        Self { text: frame() + include_str!("../shaders/rules/stages.wgsl"), entry_point, buffers }
    }

    pub fn of_kernel(tables: &Tables, kernel: &Kernel, device: &Device) -> Self {
        let (memory, &Program { shape, .. }) = (Memory::of(tables, kernel), tables.program());
        let subjects = match kernel.extent {
            Extent::Fixed(size) => format!("{size}u"),
            Extent::Rows { body, per } => format!("entries_for({body}u, {per}u)"),
        };
        let sizes = [
            ("WIDTH", shape.width),
            ("HEIGHT", shape.height),
            ("STRIDE", shape.stride),
            ("WORK_LIMIT", WORK_LIMIT as i32),
        ];
        let parts: [&str; _] = [
            &frame(),
            &sizes.map(|(name, value)| constant(name, value as u32)).concat(),
            &format!(
                "const WRAPS = {};\nconst MAY_CUT_LOOPS = {};\n",
                shape.wraps,
                device.is_software() && has_loops(kernel)
            ),
            &format!("fn subjects() -> u32 {{ return {subjects}; }}\n"),
            &memory.declarations(),
            wide_numbers(device.uses_int64),
            include_str!("../shaders/rules/arithmetic.wgsl"),
            include_str!("../shaders/rules/geometry.wgsl"),
            &function_of(kernel, &memory),
            include_str!("../shaders/rules/kernel.wgsl"),
        ];
        Self { text: parts.concat(), entry_point: "main", buffers: memory.buffers }
    }

    pub fn compile(&self, device: &wgpu::Device, module: &wgpu::ShaderModule) -> Compiled {
        let stored = self.buffers.iter().map(|(binding, &access)| {
            layout_entry(
                binding.number(),
                BufferBindingType::Storage { read_only: access == Access::Read },
            )
        });
        let entries: Vec<_> = stored.chain([layout_entry(0, BufferBindingType::Uniform)]).collect();
        Compiled::new(device, module, self.entry_point, &entries)
    }
}
