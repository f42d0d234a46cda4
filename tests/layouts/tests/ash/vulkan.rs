//! The chores of Vulkan. Nothing here knows which compiler made the modules.
//!
//! Invariant: nothing is destroyed before the process ends, so every handle stays valid, and each submission is
//! waited for. The validation layer stops a call that it complains of before that reaches the driver.

use std::cell::RefCell;
use std::ffi::c_void;

use ash::prelude::VkResult;
use ash::vk;

pub const FORMAT: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;

thread_local! {
    /// The layer calls back on the thread that has made the mistake, and each test has its own.
    static COMPLAINTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

unsafe extern "system" fn complain(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    let message = unsafe { (*data).message_as_c_str() }.unwrap_or_default();
    COMPLAINTS.with_borrow_mut(|all| all.push(message.to_string_lossy().into_owned()));
    vk::TRUE
}

pub struct Vulkan {
    pub device: ash::Device,
    family: u32,
    memory: vk::PhysicalDeviceMemoryProperties,
}

impl Vulkan {
    pub fn open() -> VkResult<Self> {
        let entry = Box::leak(Box::new(unsafe { ash::Entry::load() }.expect("Vulkan's loader is installed")));
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let (layers, extensions) =
            ([c"VK_LAYER_KHRONOS_validation".as_ptr()], [ash::ext::debug_utils::NAME.as_ptr()]);
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_layer_names(&layers)
            .enabled_extension_names(&extensions);
        let instance = unsafe { entry.create_instance(&info, None) }
            .expect("`cargo xtask test` installs the validation layer");
        let messenger = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(
                vk::DebugUtilsMessageSeverityFlagsEXT::ERROR | vk::DebugUtilsMessageSeverityFlagsEXT::WARNING,
            )
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(complain));
        unsafe {
            ash::ext::debug_utils::Instance::new(entry, &instance)
                .create_debug_utils_messenger(&messenger, None)
        }?;

        let physical = unsafe { instance.enumerate_physical_devices() }?[0];
        let families = unsafe { instance.get_physical_device_queue_family_properties(physical) };
        let family =
            families.iter().position(|it| it.queue_flags.contains(vk::QueueFlags::GRAPHICS)).unwrap() as u32;
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
        let mut features = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features);
        let device = unsafe { instance.create_device(physical, &info, None) }?;
        Ok(Self {
            device,
            family,
            memory: unsafe { instance.get_physical_device_memory_properties(physical) },
        })
    }

    /// What the layer has said since the last call.
    pub fn complaints(&self) -> Vec<String> {
        COMPLAINTS.take()
    }

    pub fn stage<'a>(
        &self,
        stage: vk::ShaderStageFlags,
        words: &[u32],
    ) -> VkResult<vk::PipelineShaderStageCreateInfo<'a>> {
        let module = unsafe {
            self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)
        }?;
        Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
    }

    fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> VkResult<vk::DeviceMemory> {
        let fits = |&index: &u32| {
            needs.memory_type_bits >> index & 1 == 1
                && self.memory.memory_types[index as usize].property_flags.contains(flags)
        };
        let index = (0..self.memory.memory_type_count).find(fits).unwrap();
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        unsafe { self.device.allocate_memory(&info, None) }
    }

    /// A buffer with these bytes, and where it is mapped.
    pub fn buffer(&self, bytes: &[u8]) -> VkResult<(vk::Buffer, *const c_void)> {
        let usage = vk::BufferUsageFlags::VERTEX_BUFFER
            | vk::BufferUsageFlags::UNIFORM_BUFFER
            | vk::BufferUsageFlags::TRANSFER_DST;
        let visible = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        unsafe {
            let buffer = self.device.create_buffer(
                &vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(usage),
                None,
            )?;
            let memory = self.allocate(self.device.get_buffer_memory_requirements(buffer), visible)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?;
            mapped.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len());
            Ok((buffer, mapped.cast_const()))
        }
    }

    /// An image of one colour, in the general layout.
    pub fn image(&self, size: vk::Extent2D, float32: [f32; 4]) -> VkResult<(vk::Image, vk::ImageView)> {
        use vk::ImageUsageFlags as Usage;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(FORMAT)
            .extent(size.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(Usage::SAMPLED | Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        let whole = vk::ImageSubresourceRange::default().aspect_mask(COLOR).level_count(1).layer_count(1);
        let (device, general, all) =
            (&self.device, vk::ImageLayout::GENERAL, vk::PipelineStageFlags::ALL_COMMANDS);
        unsafe {
            let image = device.create_image(&info, None)?;
            device.bind_image_memory(
                image,
                self.allocate(device.get_image_memory_requirements(image), Default::default())?,
                0,
            )?;
            let barrier = vk::ImageMemoryBarrier::default()
                .image(image)
                .subresource_range(whole)
                .new_layout(general)
                .dst_access_mask(vk::AccessFlags::MEMORY_WRITE);
            self.submit(|commands| {
                device.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &[barrier]);
                device.cmd_clear_color_image(
                    commands,
                    image,
                    general,
                    &vk::ClearColorValue { float32 },
                    &[whole],
                );
            })?;
            let view = vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D);
            Ok((image, device.create_image_view(&view.format(FORMAT).subresource_range(whole), None)?))
        }
    }

    /// Runs what `record` records, and makes all that it writes visible.
    fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> VkResult<()> {
        let (device, all) =
            (&self.device, vk::PipelineStageFlags::ALL_COMMANDS | vk::PipelineStageFlags::HOST);
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        unsafe {
            let pool = device.create_command_pool(
                &vk::CommandPoolCreateInfo::default().queue_family_index(self.family),
                None,
            )?;
            let buffers = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let buffers = device.allocate_command_buffers(&buffers)?;
            device.begin_command_buffer(buffers[0], &Default::default())?;
            record(buffers[0]);
            device.cmd_pipeline_barrier(buffers[0], all, all, Default::default(), &[barrier], &[], &[]);
            device.end_command_buffer(buffers[0])?;
            let queue = device.get_device_queue(self.family, 0);
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&buffers)],
                Default::default(),
            )?;
            device.queue_wait_idle(queue)
        }
    }

    /// The components of the pixels that `record` draws.
    pub fn draw(
        &self,
        size: vk::Extent2D,
        record: impl FnOnce(&ash::Device, vk::CommandBuffer),
    ) -> VkResult<Vec<f32>> {
        let (device, general, count) =
            (&self.device, vk::ImageLayout::GENERAL, 4 * (size.width * size.height) as usize);
        let ((image, view), (buffer, mapped)) =
            (self.image(size, [0.0; 4])?, self.buffer(&vec![0; 4 * count])?);
        let attachments = [vk::RenderingAttachmentInfo::default().image_view(view).image_layout(general)];
        let rendering = vk::RenderingInfo::default()
            .render_area(size.into())
            .layer_count(1)
            .color_attachments(&attachments);
        let layer = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(1);
        let region = vk::BufferImageCopy::default().image_subresource(layer).image_extent(size.into());
        unsafe {
            self.submit(|commands| {
                device.cmd_begin_rendering(commands, &rendering);
                record(device, commands);
                device.cmd_end_rendering(commands);
            })?;
            self.submit(|commands| {
                device.cmd_copy_image_to_buffer(commands, image, general, buffer, &[region])
            })?;
            Ok(std::slice::from_raw_parts(mapped.cast(), count).to_vec())
        }
    }
}
