//! A text, and what a host needs to bind its resources.

use serde_json::{Value, json};

/// Where a host finds a resource in a translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its name in the text.
    pub name: String,
    /// Its slot as the language spells it, such as `buffer(0)` or `register(t1, space0)`.
    pub slot: String,
}

/// Something that a text takes from its host although the shader does not declare it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    /// Metal: a buffer with the bytes of each buffer that ends in an unsized array, as `uint`s. `.length()` reads it.
    BufferSizes,
    /// HLSL: a constant buffer of three `uint`s that the host sets to `sk_NumWorkgroups`.
    NumWorkgroups,
    /// GLSL: a `uniform uint` that is added to `gl_InstanceID`.
    FirstInstance,
}

impl Extra {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::BufferSizes => "buffer_sizes",
            Self::NumWorkgroups => "num_workgroups",
            Self::FirstInstance => "first_instance",
        }
    }
}

/// A text, and what the host must know about it.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub text: String,
    pub entry_point: String,
    pub resources: Vec<(String, Slot)>,
    pub extras: Vec<(Extra, Slot)>,
}

/// A shader in another language.
#[derive(Clone, Debug)]
pub struct Translation {
    pub(crate) written: Written,
    pub(crate) output: sksl::Output,
}

impl Translation {
    /// The shader's text.
    pub fn text(&self) -> &str {
        &self.written.text
    }

    /// The module that it was made from, with its reflection and warnings.
    pub fn output(&self) -> &sksl::Output {
        &self.output
    }

    /// The name of the entry point in the text.
    pub fn entry_point(&self) -> &str {
        &self.written.entry_point
    }

    /// The name and slot of the binding or push constant block that the reflection calls `name`, unless
    /// the text leaves it out.
    pub fn resource(&self, name: &str) -> Option<&Slot> {
        self.written.resources.iter().find(|(resource, _)| resource == name).map(|(_, slot)| slot)
    }

    /// What the text needs beyond the shader's own resources.
    pub fn extras(&self) -> &[(Extra, Slot)] {
        &self.written.extras
    }

    /// As [`sksl::Reflection::to_json`], with the names and slots of this text.
    pub fn reflection_json(&self) -> Option<String> {
        let mut json: Value = self.output.reflection().to_json()?.parse().ok()?;
        let add_target = |resource: &mut Value| {
            let target = resource["name"].as_str().and_then(|name| self.resource(name));
            if let Some(Slot { name, slot }) = target {
                resource["target"] = json!({"name": name, "slot": slot});
            }
        };
        json["bindings"].as_array_mut()?.iter_mut().for_each(add_target);
        add_target(&mut json["push_constants"]);
        json["entry_point"] = json!(self.written.entry_point);
        let extra = |(extra, Slot { name, slot }): &(Extra, Slot)| json!({"kind": extra.name(), "name": name, "slot": slot});
        json["extras"] = self.written.extras.iter().map(extra).collect();
        Some(format!("{json:#}"))
    }
}
