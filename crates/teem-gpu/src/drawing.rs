//! Running the kernels of `teem-draw`.

use teem_sim::Result;
use teem_sim::backend::{Drawing, Drawn};
use wgpu::{Buffer, TextureUsages};

use crate::job::Job;
use crate::kernels::Kernel::*;
use crate::kernels::Task;
use crate::readings::looking_at;
use crate::schedule::Runner;

impl Runner<'_> {
    /// The rules' colours must be up to date. `None` if there is no room for the picture.
    pub fn draw(&self, drawing: &Drawing) -> Result<Option<Drawn>> {
        let Ok(easel) = self.buffers.scratch(self.device, drawing.room) else { return Ok(None) };
        let (size @ [width, height], written) =
            (drawing.size, size_of_val(&drawing.words[..]) as u64);
        let pixels = drawing.pitch as usize * height as usize;
        let first_pixel = drawing.room - pixels;
        self.device.queue.write_buffer(&easel, 0, bytemuck::cast_slice(&drawing.words));
        self.device.submit(|encoder| {
            encoder.clear_buffer(&easel, written, Some(4 * first_pixel as u64 - written))
        });
        self.run(&self.steps_to_draw(drawing), Some(&easel));
        Ok(Some(
            match drawing.stays && width.max(height) <= self.device.limits.max_texture_dimension_2d
            {
                true => Drawn::Texture(Box::new(self.texture_of(
                    &easel,
                    first_pixel,
                    drawing.pitch,
                    size,
                )?)),
                false => {
                    let all: Vec<[u8; 4]> = self.device.read(&easel, first_pixel, pixels)?;
                    let rows =
                        all.chunks(drawing.pitch as usize).flat_map(|row| &row[..width as usize]);
                    Drawn::Pixels(if drawing.pitch == width {
                        all
                    } else {
                        rows.copied().collect()
                    })
                }
            },
        ))
    }

    fn steps_to_draw(&self, drawing: &Drawing) -> Vec<(Task, Job)> {
        let start = |plane: Option<usize>| {
            plane.map_or(u32::MAX, |plane| self.buffers.rules.start_of(plane))
        };
        let job_for = |job: Job| Job {
            species: drawing.dotted,
            ..drawing.ground.map_or(job, |window| looking_at(window, job))
        };
        let (jobs, rules, mut steps) = (self.jobs(), &self.tables.rules, Vec::new());
        let ground = Job {
            colours_at: start(rules.cell_colours),
            argument: start(drawing.grass),
            ..job_for(jobs[0])
        };
        steps.extend(drawing.has_pools.then_some((DrawDepths.alone(), ground)));
        steps.extend(drawing.ground.map(|_| (DrawGround.alone(), ground)));
        for body in
            self.tables.bodies().filter(|body| self.tables.of(body).species & drawing.dotted != 0)
        {
            let coats = rules.creature_colours.iter().find(|(own, _)| *own == body.index());
            let (kernel, colours_at) = (
                if body.flies { DrawFliers } else { DrawSquares },
                start(coats.map(|&(_, plane)| plane)),
            );
            for page in self.buffers.pages(body.index()) {
                steps.push((Task(kernel, page), Job { colours_at, ..job_for(jobs[page]) }));
            }
        }
        steps.push((
            DrawPixels.alone(),
            Job { argument: drawing.size[0] * drawing.size[1], ..ground },
        ));
        steps
    }

    /// It returns once the picture is in it.
    fn texture_of(
        &self,
        easel: &Buffer,
        first: usize,
        pitch: u32,
        [width, height]: [u32; 2],
    ) -> Result<wgpu::Texture> {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let texture = self.device.raw.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 4 * first as u64,
            bytes_per_row: Some(4 * pitch),
            rows_per_image: None,
        };
        let copy = self.device.submit(|encoder| {
            encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: easel, layout },
                texture.as_image_copy(),
                size,
            )
        });
        self.device.wait(copy).map(|()| texture)
    }
}
