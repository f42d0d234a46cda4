//! What code is made for.

use std::str::FromStr;

use crate::UnknownName;

/// How much to optimise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptLevel {
    /// Plain code that loads and stores every variable, and calls every function.
    O0,
    /// SSA form, simplified and inlined. The default.
    O1,
}

/// The environment that a module is for, which decides its version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TargetEnv {
    /// SPIR-V 1.0, which every later Vulkan also takes. The default.
    Vulkan1_0,
    /// SPIR-V 1.3.
    Vulkan1_1,
    /// SPIR-V 1.5.
    Vulkan1_2,
    /// SPIR-V 1.6.
    Vulkan1_3,
    /// SPIR-V 1.0 that wgpu can read. Byte offsets stay, and each combined sampler is split in two.
    WebGpu,
}

/// Reads a name that `--target-env` takes, such as `vulkan1.2`.
impl FromStr for TargetEnv {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let all = [Self::Vulkan1_0, Self::Vulkan1_1, Self::Vulkan1_2, Self::Vulkan1_3, Self::WebGpu];
        let names = ["vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "webgpu"];
        UnknownName::look_up("target environment", name, names.into_iter().zip(all))
    }
}
