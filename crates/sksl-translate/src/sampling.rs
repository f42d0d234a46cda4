//! Gives back `centroid` and `sample`, which naga's reader drops from a value with perspective.
//!
//! Invariant: both stages get them, since WebGPU wants the two to agree.

use std::collections::BTreeMap;

use naga::{Binding, Module, Sampling, ShaderStage, TypeInner};

use crate::words::instructions;

const OP_DECORATE: u32 = 71;
const CENTROID: u32 = 16;
const SAMPLE: u32 = 17;
const LOCATION: u32 = 30;

pub(super) fn restore(module: &mut Module, words: &[u32]) {
    let by_location = by_location(words);
    let restore = |binding: &mut Option<Binding>| {
        if let Some(Binding::Location { location, sampling, .. }) = binding {
            *sampling = by_location.get(location).copied().or(*sampling);
        }
    };
    let main = &mut module.entry_points[0];
    match &main.function.result {
        _ if by_location.is_empty() => {}
        Some(outputs) if main.stage == ShaderStage::Vertex => {
            let mut restored = module.types[outputs.ty].clone();
            if let TypeInner::Struct { members, .. } = &mut restored.inner {
                members.iter_mut().for_each(|member| restore(&mut member.binding));
            }
            if restored != module.types[outputs.ty] {
                module.types.replace(outputs.ty, restored);
            }
        }
        _ => main.function.arguments.iter_mut().for_each(|input| restore(&mut input.binding)),
    }
}

fn by_location(words: &[u32]) -> BTreeMap<u32, Sampling> {
    let (mut locations, mut samplings) = (BTreeMap::new(), Vec::new());
    for instruction in instructions(words) {
        match instruction {
            (OP_DECORATE, &[variable, LOCATION, location]) => _ = locations.insert(variable, location),
            (OP_DECORATE, &[variable, CENTROID]) => samplings.push((variable, Sampling::Centroid)),
            (OP_DECORATE, &[variable, SAMPLE]) => samplings.push((variable, Sampling::Sample)),
            _ => {}
        }
    }
    samplings
        .into_iter()
        .filter_map(|(variable, sampling)| Some((*locations.get(&variable)?, sampling)))
        .collect()
}
