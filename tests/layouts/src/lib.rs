//! The generated code, which must need nothing but `core` and the crate that it is for. Both files share one module.

#![no_std]

include!(concat!(env!("OUT_DIR"), "/vulkan.rs"));
include!(concat!(env!("OUT_DIR"), "/webgpu.rs"));
