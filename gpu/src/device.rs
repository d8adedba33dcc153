//! Runs a compute shader once, through wgpu.

use pollster::block_on;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, MapMode};

pub struct Device {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Device {
    pub fn new() -> Result<Self, String> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = block_on(instance.request_adapter(&Default::default())).map_err(|error| error.to_string())?;
        let required_features = adapter.features() & wgpu::Features::SHADER_F16;
        let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&wanted)).map_err(|error| error.to_string())?;
        Ok(Self { device, queue })
    }

    /// Runs one workgroup of the shader's only entry point, which must use a `read_write` storage buffer at
    /// `@group(0) @binding(0)` and no other binding. Returns what that holds afterwards, if it starts as `words`.
    pub fn run(&self, shader: &str, overrides: &[(&str, f64)], words: &[u32]) -> Result<Vec<u32>, String> {
        let (device, errors) = (&self.device, self.device.push_error_scope(wgpu::ErrorFilter::Validation));
        let source = wgpu::ShaderSource::Wgsl(shader.into());
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions { constants: overrides, ..Default::default() },
            cache: None,
        });
        block_on(errors.pop()).map_or(Ok(()), |error| Err(format!("{error:?}")))?;

        let contents: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let buffer =
            |usage| device.create_buffer_init(&BufferInitDescriptor { label: None, contents: &contents, usage });
        let storage = buffer(BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let readback = buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: storage.as_entire_binding() }],
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&storage, 0, &readback, 0, None);
        self.queue.submit([encoder.finish()]);

        // If this fails, so does reading it.
        readback.map_async(MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| error.to_string())?;
        let bytes = readback.get_mapped_range(..).map_err(|error| error.to_string())?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }
}
