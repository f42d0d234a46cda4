//! The functions that run a shader in the evaluator.

use std::path::Path;

use serde_json::{Value, json};
use sksl::Reflection;
use sksl_driver::Settings;
use sksl_eval::{DEFAULT_BUDGET, Mode, Precision};
use sksl_render::cpu::{self, Stage, out_of_budget};
use sksl_render::{DEFAULT_FPS, Error, Image, Inputs, Scene, decode, encode};
use sksl_sanitize::{Report, Witness};

use crate::reply::{Answer, Refusal, Reply, diagnostics};
use crate::request::{self, Call};

impl Call<'_> {
    /// An image goes by the name of its child, in place of a path.
    fn inputs(&self) -> Result<Inputs, Error> {
        let request = &self.request;
        if request.size.is_some_and(|size| size.contains(&0)) {
            return Err(Error::Request("`size` takes a width and a height of at least 1".into()));
        }
        Ok(Inputs {
            size: request.size,
            uniforms: request.uniforms.clone(),
            images: request.images.iter().map(|(name, _)| (name.clone(), name.into())).collect(),
            children: request.children.iter().map(|(name, _)| name.clone()).collect(),
            is_timed: request.time.is_some(),
        })
    }

    fn image(&self, name: &Path) -> Result<Image, String> {
        let named = self.request.images.iter().find(|(known, _)| Path::new(known) == name);
        let bytes = named.and_then(|(_, range)| self.files.get(range.clone())).unwrap_or_default();
        decode::image(bytes).map_err(|error| error.to_string())?
    }

    pub fn scene<'r>(&self, reflection: &'r Reflection) -> Result<Scene<'r>, Error> {
        Scene::new(reflection, &self.inputs()?, |name| self.image(name))
    }

    pub fn time(&self) -> f64 {
        self.request.time.unwrap_or(0.0)
    }

    pub fn budget(&self) -> u64 {
        self.request.budget.unwrap_or(DEFAULT_BUDGET)
    }

    fn precision(&self) -> Precision {
        match self.request.precision {
            request::Precision::Full => Precision::Full,
            request::Precision::Half => Precision::Half,
        }
    }
}

pub fn render(call: &Call) -> Answer {
    let reflection = sksl::reflect(call.source, &call.options)?;
    let mut scene = call.scene(&reflection)?;
    let shader = cpu::compile(call.source, &call.options, Mode::Draw, call.precision())?;
    let stage = Stage::new(&mut scene, call.budget())?;
    let png = encode::file(scene.size(), None, DEFAULT_FPS, |_, row| {
        let drawn = stage.draw(&shader.value, scene.memory_at(call.time(), DEFAULT_FPS), 1, row);
        drawn.map_err(|endless| Refusal::from(out_of_budget(&shader.map, &endless)))
    })?;
    let value =
        json!({"size": scene.size(), "notes": scene.notes(), "warnings": diagnostics(&shader.warnings)});
    Ok(Reply::new(value, png))
}

pub fn probe(call: &Call) -> Answer {
    let reflection = sksl::reflect(call.source, &call.options)?;
    let mut scene = call.scene(&reflection)?;
    let shader = cpu::compile(call.source, &call.options, Mode::Trace, call.precision())?;
    let stage = Stage::new(&mut scene, call.budget())?;
    let memory = scene.memory_at(call.time(), DEFAULT_FPS);
    let (text, error) = sksl_render::probe::trace(&stage, &shader, memory, call.request.point);
    let errors = error.as_ref().map_or(&[][..], sksl::Error::diagnostics);
    Ok(json!({"text": text, "diagnostics": diagnostics(errors)}).into())
}

pub fn sanitize(call: &Call) -> Answer {
    let name = &Settings::of(&call.options).file_name;
    let mut command = ["skslc", "render", name].map(str::to_owned).to_vec();
    if let Some([width, height]) = call.request.size {
        command.extend(["--size".to_owned(), format!("{width}x{height}")]);
    }
    command.extend(call.request.time.iter().flat_map(|time| ["--time".to_owned(), time.to_string()]));
    let uniforms = call.request.uniforms.iter();
    command.extend(uniforms.flat_map(|(name, values)| ["--uniform".to_owned(), format!("{name}={values}")]));
    let request = sksl_sanitize::Request {
        inputs: &call.inputs()?,
        time: call.time(),
        fps: DEFAULT_FPS,
        budget: call.budget(),
        command,
        read: &|name| call.image(name),
    };
    let reports = sksl_sanitize::sanitize(call.source, &call.options, &request)?;
    Ok(Value::from_iter(reports.into_iter().map(finding)).into())
}

fn finding(Report { diagnostic, witness }: Report) -> Value {
    let mut json = sksl_driver::json_of(&diagnostic);
    json["witness"] = Value::from(witness.map(|Witness { point, uniforms, precision }| {
        let precision = if precision == Precision::Half { "half" } else { "full" };
        json!({"point": point, "uniforms": Value::from_iter(uniforms), "precision": precision})
    }));
    json
}
