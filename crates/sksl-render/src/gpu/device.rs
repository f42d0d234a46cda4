//! Chooses an adapter, and holds its device.
//!
//! Invariant: the device has all of its adapter's limits. The first error that it reports is kept, since
//! the later ones follow from that.

use std::error::Error as _;
use std::sync::{Arc, Mutex, PoisonError};

use wgpu::{DeviceType, Features, TextureFormat, TextureUsages};

use super::failure;
use crate::{Error, Size};

/// A graphics device. Opening one is slow, so keep it for as long as there is drawing to do.
pub struct Renderer {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The widest float formats that can be drawn into, and filtered.
    pub(super) target_format: TextureFormat,
    pub(super) image_format: TextureFormat,
    name: String,
    errors: Errors,
}

#[derive(Clone, Default)]
struct Errors(Arc<Mutex<Option<Error>>>);

impl Errors {
    fn note(&self, error: Error) {
        let mut first = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        first.get_or_insert(error);
    }

    fn take(&self) -> Option<Error> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Renderer {
    /// Opens a GPU, or else a software driver. `WGPU_BACKEND` narrows the choice.
    pub fn new() -> Result<Self, Error> {
        Self::open_best(true)
    }

    /// Opens a GPU, and never a software driver.
    pub fn hardware() -> Result<Self, Error> {
        Self::open_best(false)
    }

    fn open_best(takes_software: bool) -> Result<Self, Error> {
        failure::guarded(|| {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
                flags: wgpu::InstanceFlags::empty(),
                ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
            });
            let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            adapters.retain(|adapter| takes_software || adapter.get_info().device_type != DeviceType::Cpu);
            adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
                DeviceType::DiscreteGpu => 0,
                DeviceType::IntegratedGpu => 1,
                DeviceType::VirtualGpu | DeviceType::Other => 2,
                DeviceType::Cpu => 3,
            });
            let mut opened = Err(Error::NoAdapter);
            for adapter in &adapters {
                opened = opened.or_else(|_| Self::open(adapter));
            }
            opened
        })
    }

    fn open(adapter: &wgpu::Adapter) -> Result<Self, Error> {
        let wanted = Features::FLOAT32_FILTERABLE
            | Features::IMMEDIATES
            | Features::DUAL_SOURCE_BLENDING
            | Features::PRIMITIVE_INDEX;
        let features = adapter.features() & wanted;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: adapter.limits(),
            ..Default::default()
        }))
        .map_err(|error| Error::Device(failure::causes(&error)))?;

        let errors = Errors::default();
        let (refusals, losses) = (errors.clone(), errors.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            // The outermost cause only names the function of wgpu's that was called.
            let reason =
                error.source().and_then(|cause| cause.source()).map_or(error.to_string(), failure::causes);
            refusals.note(match error {
                wgpu::Error::OutOfMemory { .. } => Error::Device("it is out of memory".into()),
                _ => Error::Shader(reason),
            });
        }));
        device.set_device_lost_callback(move |_, message| losses.note(Error::Device(message)));

        let float = |is_full| if is_full { TextureFormat::Rgba32Float } else { TextureFormat::Rgba16Float };
        let usages = adapter.get_texture_format_features(TextureFormat::Rgba32Float).allowed_usages;
        Ok(Self {
            device,
            queue,
            target_format: float(usages.contains(TextureUsages::RENDER_ATTACHMENT)),
            image_format: float(features.contains(Features::FLOAT32_FILTERABLE)),
            name: adapter.get_info().name,
            errors,
        })
    }

    /// The name of its adapter.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Refuses a size that no texture on this device can have. `what` has that size.
    pub(super) fn check_size(&self, what: &str, [width, height]: Size) -> Result<(), Error> {
        let limit = self.device.limits().max_texture_dimension_2d;
        if [width, height].iter().all(|side| (1..=limit).contains(side)) {
            return Ok(());
        }
        let name = &self.name;
        Err(Error::Request(format!("{what} is {width}x{height}, and the limit of {name} is {limit}x{limit}")))
    }

    pub(super) fn texture(
        &self,
        [width, height]: Size,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Result<wgpu::Texture, Error> {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let too_large = |_| Error::Device(format!("it has no room for {width}x{height} pixels"));
        self.check().map(|()| texture).map_err(too_large)
    }

    /// Submits `commands`, and waits for all that has been submitted.
    pub(super) fn finish(&self, commands: Option<wgpu::CommandBuffer>) -> Result<(), Error> {
        self.check()?;
        self.queue.submit(commands);
        let polled = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check().and(polled.map(drop).map_err(|error| Error::Device(failure::causes(&error))))
    }

    /// Does `work`, and fails if the device complains meanwhile.
    pub(super) fn run<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let (result, complaint) = (failure::guarded(work), self.check());
        result.and_then(|value| complaint.map(|()| value))
    }

    /// Fails if the device has complained since the last call.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.errors.take().map_or(Ok(()), Err)
    }
}
