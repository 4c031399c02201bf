//! Waiting for the GPU and reading from it in a browser, where a mapped buffer arrives only after
//! the page's code has returned.
//!
//! Reading a canvas does block until the GPU has drawn it. So bytes are drawn as colours on a
//! WebGPU canvas, which is copied to a 2D one, whose pixels are read.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use teem_sim::Result;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d};
use wgpu::{Buffer, BufferDescriptor, CurrentSurfaceTexture, SubmissionIndex};

use super::counter::COUNT_BYTES;
use super::{DROPPED, Device};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// A canvas costs by its area, so there is one for each power of two between these.
const SIDES: [usize; 2] = [32, 1024];
/// The buffer that is drawn holds the canvas's side, the count of submissions, and the bytes. A
/// picture from a lost GPU lacks the right count.
const COUNT_AT: u64 = 4;
const BYTES_AT: u64 = COUNT_AT + COUNT_BYTES as u64;

/// The most bytes in one copy.
pub const TRANSFER_BYTES: usize = 3 * SIDES[1] * SIDES[1] - COUNT_BYTES;

thread_local! {
    /// By their side. A page has one GPU, and these cannot be in it since it must be `Send`.
    static READBACKS: RefCell<BTreeMap<usize, Readback>> = const { RefCell::new(BTreeMap::new()) };
}

/// A full GPU shows only later, as a fault.
pub fn allocate(device: &wgpu::Device, wanted: &BufferDescriptor<'_>) -> Option<Buffer> {
    Some(device.create_buffer(wanted))
}

pub struct Waiter {
    pipeline: wgpu::RenderPipeline,
}

impl Waiter {
    pub fn new(device: &wgpu::Device) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("../shaders/canvas.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("bytes"),
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline }
    }

    /// Waits for all that has been submitted.
    pub fn wait(&self, device: &Device, _: SubmissionIndex) -> Result<()> {
        self.carry(device, None, &mut [])
    }

    /// The browser frees the memory of writes by itself.
    pub fn flush(&self, _: &Device) -> Result<()> {
        Ok(())
    }

    pub fn fetch(
        &self,
        device: &Device,
        from: &Buffer,
        offset: u64,
        bytes: &mut [u8],
    ) -> Result<()> {
        self.carry(device, Some((from, offset)), bytes)
    }

    fn carry(&self, device: &Device, from: Option<(&Buffer, u64)>, bytes: &mut [u8]) -> Result<()> {
        let pixels = (COUNT_BYTES + bytes.len()).div_ceil(3);
        let side = ((pixels - 1).isqrt() + 1).next_power_of_two().max(SIDES[0]);
        let (colours, expected) = READBACKS.with_borrow_mut(|readbacks| {
            let readback = match readbacks.entry(side) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(room) => {
                    room.insert(Readback::new(device, &self.pipeline, side as u32)?)
                }
            };
            let expected = readback.draw(device, &self.pipeline, from, bytes.len() as u64)?;
            let colours = readback.read(pixels.div_ceil(side));
            colours.map(|colours| (colours, expected)).map_err(|e| device.failed(in_words(e)))
        })?;
        let mut carried = Vec::with_capacity(3 * pixels);
        for &[red, green, blue, _] in colours.as_chunks().0.iter().take(pixels) {
            carried.extend_from_slice(&[red, green, blue]);
        }
        let rest = carried.strip_prefix(&expected);
        let rest = rest.and_then(|rest| rest.get(..bytes.len()));
        bytes.copy_from_slice(
            rest.ok_or_else(|| device.failed(format!("{DROPPED}, or its results cannot be read")))?,
        );
        Ok(())
    }
}

/// A canvas, the buffer that is drawn on it, and the canvas that it is read through.
struct Readback {
    canvas: OffscreenCanvas,
    surface: wgpu::Surface<'static>,
    parcel: Buffer,
    group: wgpu::BindGroup,
    copy: OffscreenCanvasRenderingContext2d,
}

impl Readback {
    fn new(device: &Device, pipeline: &wgpu::RenderPipeline, side: u32) -> Result<Self> {
        let canvas = OffscreenCanvas::new(side, side).map_err(|e| device.failed(in_words(e)))?;
        let surface = wgpu::Instance::default()
            .create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas.clone()))
            .map_err(|e| device.failed(e))?;
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: FORMAT,
            color_space: Default::default(),
            width: side,
            height: side,
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 1,
            alpha_mode: wgpu::CompositeAlphaMode::Opaque,
            view_formats: Vec::new(),
        };
        surface.configure(&device.raw, &configuration);
        let parcel = device.storage(BYTES_AT + u64::from(3 * side * side))?;
        device.queue.write_buffer(&parcel, 0, &side.to_le_bytes());
        let group = device.raw.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: parcel.as_entire_binding() }],
        });
        let copy = flat_canvas(side).map_err(|e| device.failed(in_words(e)))?;
        Ok(Self { canvas, surface, parcel, group, copy })
    }

    /// Gives the count that the picture must start with.
    fn draw(
        &self,
        device: &Device,
        pipeline: &wgpu::RenderPipeline,
        from: Option<(&Buffer, u64)>,
        size: u64,
    ) -> Result<[u8; COUNT_BYTES]> {
        let CurrentSurfaceTexture::Success(picture) = self.surface.get_current_texture() else {
            return Err(device.failed("it cannot draw on a canvas"));
        };
        let (_, expected) = device.submit_with_count(|encoder, count| {
            encoder.copy_buffer_to_buffer(count, 0, &self.parcel, COUNT_AT, COUNT_BYTES as u64);
            if let Some((buffer, offset)) = from {
                encoder.copy_buffer_to_buffer(buffer, offset, &self.parcel, BYTES_AT, size);
            }
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &picture.texture.create_view(&Default::default()),
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.group, &[]);
            pass.draw(0..3, 0..1);
        });
        Ok(expected)
    }

    /// The first rows, as RGBA.
    fn read(&self, rows: usize) -> std::result::Result<Vec<u8>, JsValue> {
        self.copy.draw_image_with_offscreen_canvas(&self.canvas, 0.0, 0.0)?;
        Ok(self.copy.get_image_data(0.0, 0.0, self.canvas.width().into(), rows as f64)?.data().0)
    }
}

fn flat_canvas(side: u32) -> std::result::Result<OffscreenCanvasRenderingContext2d, JsValue> {
    let options = js_sys::Object::new();
    js_sys::Reflect::set(&options, &"willReadFrequently".into(), &JsValue::TRUE)?;
    let context =
        OffscreenCanvas::new(side, side)?.get_context_with_context_options("2d", &options);
    Ok(context?.ok_or("there is no 2D canvas")?.unchecked_into())
}

fn in_words(thrown: JsValue) -> String {
    let message = thrown.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or(thrown.as_string()).unwrap_or_default()
}
