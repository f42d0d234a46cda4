//! The Vulkan device of the process, with and without the validation layers.
//!
//! Hardware is preferred to a software driver. The loader's `VK_ICD_FILENAMES` narrows the choice.

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use vk_graph::driver::ash::vk::PhysicalDeviceType;
use vk_graph::driver::device::Device;
use vk_graph::driver::instance::{Instance, InstanceInfo};

use crate::SETUP_HINT;

static DEVICE: LazyLock<Result<Device>> = LazyLock::new(|| open(false));
static VALIDATED_DEVICE: LazyLock<Result<Device>> = LazyLock::new(|| open(true));

fn open(is_validated: bool) -> Result<Device> {
    let instance = Instance::create(InstanceInfo::default().into_builder().debug(is_validated))?;
    let physical = Instance::physical_devices(&instance)?
        .into_iter()
        .min_by_key(|physical| match physical.properties_v1_0.device_type {
            PhysicalDeviceType::DISCRETE_GPU => 0,
            PhysicalDeviceType::CPU => 2,
            _ => 1,
        })
        .context("the loader lists none")?;
    Ok(Device::try_from_physical_device(physical)?)
}

pub(super) fn device(is_validated: bool) -> Result<&'static Device> {
    let (device, layers) = if is_validated { (&VALIDATED_DEVICE, " with validation") } else { (&DEVICE, "") };
    device
        .as_ref()
        .map_err(|error| anyhow!("cannot open a Vulkan 1.3 device{layers} ({error}); {SETUP_HINT}"))
}

/// The name of the device that runs the shaders.
pub fn device_name() -> Result<&'static str> {
    Ok(&device(false)?.physical.properties_v1_0.device_name)
}
