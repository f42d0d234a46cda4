//! A module's interface, checked against what the caller supplies.
//!
//! A driver does not diagnose a missing or mistyped descriptor: it crashes, and takes every other
//! test with it. So the mismatch is found here, by a reflector that shares no code with the compiler.

use anyhow::{Context, Result, bail, ensure};
use spirq::ReflectConfig;
use spirq::ty::{DescriptorType, ScalarType, Type};
use spirq::var::Variable;
use vk_graph::driver::ash::vk;
use vk_graph::driver::shader::{SamplerInfo, Shader, ShaderBuilder, SpecializationMap};

use super::job::to_bytes;
use super::resources::{Resource, Resources, Sampler, Slot};

pub(super) struct Interface<'a> {
    words: &'a [u32],
    variables: Vec<Variable>,
    resources: &'a Resources,
}

impl<'a> Interface<'a> {
    /// Reflects the entry point `main`, and checks that `resources` has all that it declares.
    pub fn check(words: &'a [u32], resources: &'a Resources) -> Result<Self> {
        let entry_points = ReflectConfig::new().ref_all_rscs(true).spv(words).reflect();
        let main = entry_points.context("reflecting the module")?.into_iter().find(|e| e.name == "main");
        let variables = main.context("the module has no entry point named `main`")?.vars;
        for variable in &variables {
            match variable {
                Variable::Descriptor { desc_bind, desc_ty, ty, .. } => {
                    let slot = Slot::from(desc_bind.into_inner());
                    check_descriptor(resources.slots.get(&slot).map(|it| &it.elements()[0]), desc_ty, ty)
                        .with_context(|| format!("the module declares a {desc_ty:?} at {slot}"))?;
                }
                Variable::PushConstant { ty, .. } => {
                    check_size(&resources.push_constants, ty)
                        .context("the module declares push constants")?;
                }
                _ => {}
            }
        }
        Ok(Self { words, variables, resources })
    }

    /// The slots of the declared descriptors.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.variables.iter().filter_map(|variable| match variable {
            Variable::Descriptor { desc_bind, .. } => Some(desc_bind.into_inner().into()),
            _ => None,
        })
    }

    pub fn has_outputs(&self) -> bool {
        self.variables.iter().any(|variable| matches!(variable, Variable::Output { .. }))
    }

    /// The location, format and size in bytes of each input of a vertex shader, or of its columns.
    pub fn vertex_inputs(&self) -> Result<Vec<(u32, vk::Format, u32)>> {
        let mut inputs = Vec::new();
        for variable in &self.variables {
            if let Variable::Input { location, ty, .. } = variable {
                let (scalar, count, columns) = match ty {
                    Type::Scalar(scalar) => (scalar, 1, 1),
                    Type::Vector(vector) => (&vector.scalar_ty, vector.nscalar, 1),
                    Type::Matrix(matrix) => {
                        (&matrix.vector_ty.scalar_ty, matrix.vector_ty.nscalar, matrix.nvector)
                    }
                    _ => bail!("the vertex input at location {} is an array or a struct", location.loc()),
                };
                let locations = (location.loc()..).take(columns as usize);
                inputs.extend(locations.map(|location| (location, vertex_format(scalar, count), 4 * count)));
            }
        }
        Ok(inputs)
    }

    /// The module as a pipeline stage, which also sets up the samplers at `sampler_slots`.
    pub fn stage(
        &self,
        stage: vk::ShaderStageFlags,
        sampler_slots: impl Iterator<Item = Slot>,
    ) -> ShaderBuilder {
        let mut shader = Shader::new(stage, self.words);
        let (ids, values): (Vec<u32>, Vec<u32>) = self.resources.constants.iter().copied().unzip();
        if !ids.is_empty() {
            let mut constants = SpecializationMap::new(to_bytes(&values));
            ids.into_iter().zip(0..).for_each(|(id, number)| constants.set_constant(id, 4 * number, 4));
            shader = shader.specialization(constants);
        }
        sampler_slots.fold(shader, |shader, slot| {
            let Sampler { filters, compares } =
                self.resources.samplers.get(&slot).copied().unwrap_or_default();
            let sampler = if filters { SamplerInfo::LINEAR } else { SamplerInfo::NEAREST }
                .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
                .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE)
                .compare_enable(compares)
                .compare_op(vk::CompareOp::LESS)
                .max_lod(vk::LOD_CLAMP_NONE);
            shader.image_sampler((slot.set, slot.binding), sampler.build())
        })
    }
}

fn check_descriptor(supplied: Option<&Resource>, descriptor: &DescriptorType, ty: &Type) -> Result<()> {
    match (supplied.context("nothing is supplied there")?, descriptor) {
        (Resource::UniformBuffer(words), DescriptorType::UniformBuffer())
        | (Resource::StorageBuffer(words), DescriptorType::StorageBuffer(_)) => check_size(words, ty),
        (Resource::CombinedSampler(_), DescriptorType::CombinedImageSampler())
        | (Resource::Texture(_), DescriptorType::SampledImage())
        | (Resource::Sampler, DescriptorType::Sampler())
        | (Resource::StorageImage(..), DescriptorType::StorageImage(_))
        | (Resource::SubpassInput, DescriptorType::InputAttachment(_)) => Ok(()),
        (Resource::Labelled(image), DescriptorType::StorageImage(_)) if image.is_storage => Ok(()),
        (
            Resource::Labelled(image),
            DescriptorType::CombinedImageSampler() | DescriptorType::SampledImage(),
        ) if !image.is_storage => Ok(()),
        _ => bail!("another type of resource is supplied there"),
    }
}

fn check_size(words: &[u32], block: &Type) -> Result<()> {
    let (supplied, needed) = (size_of_val(words), block.nbyte().unwrap_or(0));
    ensure!(supplied >= needed, "it takes {needed} bytes, but {supplied} are supplied");
    Ok(())
}

fn vertex_format(scalar: &ScalarType, count: u32) -> vk::Format {
    use vk::Format as F;
    let formats = match scalar {
        ScalarType::Integer { is_signed: true, .. } => {
            [F::R32_SINT, F::R32G32_SINT, F::R32G32B32_SINT, F::R32G32B32A32_SINT]
        }
        ScalarType::Integer { .. } => [F::R32_UINT, F::R32G32_UINT, F::R32G32B32_UINT, F::R32G32B32A32_UINT],
        _ => [F::R32_SFLOAT, F::R32G32_SFLOAT, F::R32G32B32_SFLOAT, F::R32G32B32A32_SFLOAT],
    };
    formats[count as usize - 1]
}
