//! The shader's entry points, and the buffers that each uses.

use teem_rules::catalog::{BODIES, BodyInfo};
use wgpu::{BindGroupLayout, BindingType, BufferBindingType, ComputePipeline, ShaderModule};

use crate::table::PAGED;
use crate::tuning::{Order, tuning};

macro_rules! slots {
    ($($slot:ident $name:ident: $access:ident $type:literal,)*) => {
        /// A binding. Its position here is its number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Slot { Job, $($slot),* }

        const DECLARED: &[(Slot, &str, &str, &str)] = &[$((Slot::$slot, stringify!($name), stringify!($access), $type)),*];
    };
}

slots! {
    Tables tables: read "Tables",
    CellsIn cells_in: read "array<u32>",
    CellsOut cells_out: read_write "array<u32>",
    CellsEdit cells_edit: read_write "array<atomic<u32>>",
    LevelsIn levels_in: read "array<vec4<u32>>",
    LevelsOut levels_out: read_write "array<vec4<u32>>",
    LevelsEdit levels_edit: read_write "array<atomic<u32>>",
    LevelsEarlier levels_earlier: read "array<u32>",
    SkylineIn skyline_in: read "array<i32>",
    SkylineEdit skyline_edit: read_write "array<atomic<i32>>",
    Claims claims: read_write "array<atomic<u32>>",
    Tally tally: read_write "Tally",
    Scratch scratch: read_write "array<u32>",
    Planes planes: read "array<u32>",
    Easel easel: read_write "Easel",
    SharedEasel shared_easel: read_write "SharedEasel",
    Chains chains: read_write "array<atomic<u32>>",
    Chained chained: read "array<vec4<u32>>",
    Rows rows: read_write "array<u32>",
    FirstPairs first_pairs: read_write "array<vec2<u32>>",
    SecondPairs second_pairs: read_write "array<vec2<u32>>",
    Order order: read_write "array<u32>",
    SortBins sort_bins: read_write "array<atomic<u32>>",
    Spare spare: read_write "array<vec2<u32>>",
    BinCounts bin_counts: read_write "array<atomic<u32>>",
    BinBlocks bin_blocks: read_write "array<vec2<u32>>",
    BinStarts bin_starts: read "array<vec2<u32>>",
    BinStartsOut bin_starts_out: read_write "array<vec2<u32>>",
    Neighbours neighbours: read "array<vec4<u32>>",
    NeighboursOut neighbours_out: read_write "array<vec4<u32>>",
    NeighbourDepths neighbour_depths: read "array<vec2<i32>>",
    NeighbourDepthsOut neighbour_depths_out: read_write "array<vec2<i32>>",
}

/// The shader's declarations of them all.
pub fn bindings_in_wgsl() -> String {
    let stored = DECLARED.iter().map(|&(slot, name, access, kind)| {
        format!("@group(0) @binding({}) var<storage, {access}> {name}: {kind};\n", slot as u32)
    });
    "@group(0) @binding(0) var<uniform> job: Job;\n".to_string() + &stored.collect::<String>()
}

macro_rules! kernels {
    ($($kernel:ident $name:literal [$($slot:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Kernel { $($kernel),* }

        impl Kernel {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$kernel),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$kernel => $name),* }
            }

            /// `Rows` stands for all the buffers of a body's table.
            fn slots(self) -> &'static [Slot] {
                match self { $(Self::$kernel => &[Slot::Job, $(Slot::$slot),*]),* }
            }
        }
    };
}

kernels! {
    Sand "sand_pass" [Tables, CellsIn, CellsOut];
    WetSand "wet_sand_pass" [Tables, CellsIn, CellsOut];
    Flow "flow_pass" [Tables, CellsIn, CellsOut];
    Pressure "pressure_pass" [Tables, CellsIn, CellsOut];
    React "react_pass" [Tables, CellsIn, CellsOut];
    SkylineReset "skyline_reset" [SkylineEdit];
    Skyline "skyline_pass" [Tables, CellsIn, SkylineEdit];
    Fields "fields_pass" [Tables, CellsIn, LevelsIn, LevelsOut];
    Nest "measure_nest" [CellsIn, Tally, Scratch];
    SampleGrids "sample_grids" [Tables, CellsIn, LevelsIn, Scratch];
    CountMatter "count_matter" [CellsIn, Tally];
    DrawDepths "draw_depths" [CellsIn, Easel];
    DrawGround "draw_ground" [CellsIn, LevelsIn, Planes, Easel];
    DrawPixels "draw_pixels" [Easel];
    IndexTotals "index_totals" [Tables, BinCounts, BinBlocks];
    IndexBlocks "index_blocks" [BinBlocks];
    IndexStarts "index_starts" [Tables, BinCounts, BinBlocks, BinStartsOut];
    // These find a body's columns by the job.
    SortClear "sort_clear" [SortBins];
    SortCount "sort_count" [Rows, Order, SortBins];
    SortAllot "sort_allot" [SortBins];
    SortList "sort_list" [Rows, Order, SortBins];
    SortRank "sort_rank" [Rows, Order, SortBins];
    RankByIndex "rank_by_index" [Order, BinStarts];
    ShuffleOut "shuffle_out" [Rows, Order, Spare];
    ShuffleIn "shuffle_in" [Rows, Spare];
    FindRows "find_rows" [Rows, Scratch];
    MoveRows "move_rows" [Rows, Scratch];
    Census "take_census" [Rows, Tally];
    Gather "gather_rows" [Rows, Tally, Scratch];
    ChainFliers "chain_fliers" [Rows, Chains];
    MeasureFlock "measure_flock" [Rows, Chained, Tally];
    DrawSquares "draw_squares" [Rows, Planes, SharedEasel];
    DrawFliers "draw_fliers" [Rows, Planes, SharedEasel];
    // From here on each body has its own, from `shaders/body/`.
    IndexCount "index_count" [Tables, Rows, Order, BinCounts];
    IndexPlace "index_place" [Tables, Rows, Order, BinStarts, NeighboursOut, NeighbourDepthsOut];
    IndexCrowds "index_crowds" [Tables, Rows, Order, BinStarts, NeighboursOut, NeighbourDepthsOut];
    IndexCentres "index_centres" [Tables, Rows, Order, BinStartsOut];
    DecideTuned "decide_tuned" [Tables, CellsIn, Rows];
    Decide "decide" [Tables, CellsIn, Rows];
    DecideHerds "decide_herds" [Tables, CellsIn, Rows];
    DecideGenes "decide_herds" [Tables, CellsIn, Rows];
    Resolve "resolve_pass" [Tables, CellsEdit, LevelsEdit, Rows, Claims, Tally];
    Commit "commit_pass" [Tables, CellsIn, Rows];
}

/// A kernel, and the position of the table that it works on, if it has any use for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Task(pub Kernel, pub usize);

#[derive(Clone)]
pub struct Compiled {
    pub layout: BindGroupLayout,
    pub pipeline: ComputePipeline,
}

impl Kernel {
    pub fn on(self, body: &BodyInfo) -> Task {
        Task(self, body.index())
    }

    pub fn alone(self) -> Task {
        Task(self, 0)
    }

    /// It writes the other buffer of cells, which then holds the present ones.
    pub fn replaces_cells(self) -> bool {
        self.slots().contains(&Slot::CellsOut)
    }

    pub fn is_for_a_table(self) -> bool {
        self >= Self::SortClear
    }

    pub fn is_per_body(self) -> bool {
        self >= Self::IndexCount
    }

    pub fn fills_the_index(self) -> bool {
        (Self::IndexCount..=Self::IndexCentres).contains(&self)
    }

    pub fn decides(self) -> bool {
        (Self::DecideTuned..=Self::DecideGenes).contains(&self)
    }
}

impl Task {
    pub fn body(self) -> &'static BodyInfo {
        BODIES.get(self.1).unwrap_or(&PAGED)
    }

    pub fn entry_point(self) -> String {
        match self.0.is_per_body() {
            true => format!("{}_{}", self.body().name, self.0.name()),
            false => self.0.name().into(),
        }
    }

    /// The web allows eight beside the job.
    pub fn slots(self) -> Vec<Slot> {
        let (Self(kernel, _), body) = (self, self.body());
        let mut slots = kernel.slots().to_vec();
        if slots.contains(&Slot::Rows) {
            let pairs = if kernel.is_per_body() { body.hot_pairs } else { 2 };
            slots.extend(&[Slot::FirstPairs, Slot::SecondPairs][..pairs]);
        }
        let for_drives: [(bool, &[Slot]); 6] = [
            (body.lays_trail, &[Slot::LevelsEarlier, Slot::LevelsEdit]),
            (!body.lays_trail, &[Slot::LevelsIn]),
            (body.nests, &[Slot::SkylineIn]),
            (body.gathers, &[Slot::Claims]),
            (body.looks, &[Slot::BinStarts, Slot::Neighbours, Slot::NeighbourDepths]),
            (matches!(tuning(body).order, Order::Index | Order::Patches), &[Slot::Order]),
        ];
        slots.extend(
            for_drives
                .iter()
                .filter(|(is_used, _)| *is_used && kernel.decides())
                .flat_map(|(_, more)| *more),
        );
        slots
    }

    pub fn compile(self, device: &wgpu::Device, module: &ShaderModule) -> Compiled {
        let entries: Vec<_> = self.slots().into_iter().map(Slot::layout).collect();
        Compiled::new(device, module, &self.entry_point(), &entries)
    }
}

impl Compiled {
    pub fn new(
        device: &wgpu::Device,
        module: &ShaderModule,
        entry_point: &str,
        entries: &[wgpu::BindGroupLayoutEntry],
    ) -> Self {
        let label = Some(entry_point);
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let groups = wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&layout)],
            immediate_size: 0,
        };
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&groups)),
            module,
            entry_point: label,
            compilation_options: Default::default(),
            cache: None,
        });
        Self { layout, pipeline }
    }
}

impl Slot {
    fn layout(self) -> wgpu::BindGroupLayoutEntry {
        let ty = match DECLARED.iter().find(|(slot, ..)| *slot == self) {
            Some(&(_, _, access, _)) => BufferBindingType::Storage { read_only: access == "read" },
            None => BufferBindingType::Uniform,
        };
        layout_entry(self as u32, ty)
    }
}

/// Binding 0 is the job, of which each dispatch has its own.
pub fn layout_entry(binding: u32, ty: BufferBindingType) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: BindingType::Buffer { ty, has_dynamic_offset: binding == 0, min_binding_size: None },
        count: None,
    }
}

/// Of a small shader that has one kernel and no job.
pub fn lone_pipeline(device: &wgpu::Device, label: &str, text: &str) -> ComputePipeline {
    let source = wgpu::ShaderSource::Wgsl(text.into());
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(label),
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}

/// The buffers of such a kernel, from binding 0 on.
pub fn whole_buffers(
    device: &wgpu::Device,
    pipeline: &ComputePipeline,
    buffers: &[&wgpu::Buffer],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(buffers.iter().copied())
        .map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        })
        .collect();
    let layout = &pipeline.get_bind_group_layout(0);
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
