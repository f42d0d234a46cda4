//! The libraries through which apps load a shader and give it values, one file each.
//!
//! Invariant: this only notes what the app does. Whether that fits the shader is for `uniforms` to say.

mod android;
mod react_native;
mod skia_sharp;
mod skiko;

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_driver::Kind;

pub use react_native::{element, is_element};
pub use skia_sharp::set_element;

use crate::Host;
use crate::number::NumberType;
use crate::run::value::{Entry, Site, Value, key};
use crate::run::{Call, Machine, When, number_type};
use crate::text::plain;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Toolkit {
    Android,
    Skiko,
    /// Also CanvasKit, whose functions it shares.
    ReactNative,
    SkiaSharp,
    /// Skia for Python and for Rust, whose setters are not checked.
    Other,
}

/// What an object of a toolkit takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Takes {
    /// It is only the compiled shader.
    Nothing,
    Uniforms,
    Children,
    Both,
}

/// A compiled shader, or an object that holds values for one.
#[derive(Clone, Copy)]
pub struct Handle<'a> {
    pub toolkit: Toolkit,
    pub text: Entry<'a>,
    pub kind: Kind,
    pub takes: Takes,
    /// Where it was made.
    pub site: Site<'a>,
}

/// The value of a setter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Given {
    Child,
    Color,
    Numbers(Option<NumberType>, Count),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    Exactly(usize),
    AtLeast(usize),
}

/// What some code takes for granted about a shader.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    /// That it has this uniform or child, of this type.
    Has(String, Given),
    /// That it needs no uniforms, or no children, but these.
    NeedsOnly(Takes, Vec<String>),
    /// That its uniforms have this many numbers in all.
    Holds(Count),
}

pub struct Use<'a> {
    /// One of the handles, unless it is unknown.
    pub receiver: Value<'a>,
    pub claim: Claim,
    pub site: Site<'a>,
    pub when: When<'a>,
}

/// What a run has seen of the toolkits. Handles go by [`Handle::key`].
#[derive(Default)]
pub struct Log<'a> {
    /// Each text that was compiled.
    pub loads: Vec<(&'a Handle<'a>, When<'a>)>,
    /// Each object that has to be given all its values.
    pub holders: Vec<(&'a Handle<'a>, When<'a>)>,
    pub uses: Vec<Use<'a>>,
    /// Those that were set or drawn with, and the names that each was given.
    pub given: FxHashMap<u64, FxHashSet<String>>,
    /// The names that were set on objects which are not known.
    pub given_to_others: FxHashSet<String>,
    /// Those that code which is out of sight can reach.
    pub exposed: FxHashSet<u64>,
    /// Those that lie in a field, and whether all the methods that can reach that have run.
    pub in_fields: FxHashMap<u64, bool>,
}

impl<'a> Handle<'a> {
    /// The same for all that one expression makes of one text, as in each instance of a class.
    pub fn key(&self) -> u64 {
        key((
            self.site.key(),
            self.text.value.traits().filter(|traits| !traits.varies).map(|_| self.text.value.key()),
        ))
    }

    pub fn property(&'a self, machine: &mut Machine<'a>, name: &str) -> Option<Value<'a>> {
        let takes = match name {
            // That of a `Lazy`, or of one of React's references.
            "Value" | "value" | "current" => self.takes,
            "Uniforms" if self.takes == Takes::Both => Takes::Uniforms,
            "Children" if self.takes == Takes::Both => Takes::Children,
            _ => {
                machine.expose(Value::Handle(self));
                return None;
            }
        };
        Some(Value::Handle(machine.arena.alloc(Self { takes, ..*self })))
    }
}

/// A function that the app does not declare; `path` is how it was imported, if the call has no qualifier.
pub fn function<'a>(machine: &mut Machine<'a>, path: &[&str], call: &Call<'a>) -> Option<Value<'a>> {
    match call.site.module.source.host {
        Host::Kotlin | Host::Java => {
            android::function(machine, path, call).or_else(|| skiko::function(machine, call))
        }
        Host::JavaScript => react_native::function(machine, call),
        Host::CSharp => skia_sharp::function(machine, call),
        Host::Python | Host::Rust => {
            let kind = made_for(call.name).filter(|_| call.qualifier == "RuntimeEffect")?;
            load(machine, Toolkit::Other, kind, Takes::Nothing, call)
        }
    }
}

pub fn method<'a>(machine: &mut Machine<'a>, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
    match call.site.module.source.host {
        Host::Kotlin | Host::Java => {
            android::method(machine, receiver, call).or_else(|| skiko::method(machine, receiver, call))
        }
        Host::JavaScript => react_native::method(machine, receiver, call),
        Host::CSharp => skia_sharp::method(machine, receiver, call),
        Host::Python | Host::Rust => None,
    }
}

/// Whether Kotlin may call a setter of this name without its receiver.
pub fn is_setter(name: &str) -> bool {
    android::is_setter(name) || matches!(name, "uniform" | "child" | "makeShader")
}

/// An assignment to a property of an object that is not known.
pub fn set_property<'a>(machine: &mut Machine<'a>, name: &str, value: Value<'a>) {
    if name == "shader" && machine.module().source.host == Host::Kotlin {
        draw(machine, value)
    } else {
        machine.expose(value)
    }
}

/// The kind that a name such as `makeForColorFilter` compiles, however its language spells it.
fn made_for(name: &str) -> Option<Kind> {
    kind_named(name.replace('_', "").to_ascii_lowercase().strip_prefix("makefor")?)
}

fn kind_named(name: &str) -> Option<Kind> {
    let kinds = [("shader", Kind::Shader), ("colorfilter", Kind::ColorFilter), ("blender", Kind::Blender)];
    kinds.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, kind)| kind)
}

/// A call that compiles its first argument.
fn load<'a>(
    machine: &mut Machine<'a>,
    toolkit: Toolkit,
    kind: Kind,
    takes: Takes,
    call: &Call<'a>,
) -> Option<Value<'a>> {
    let first = call.arguments.first()?;
    let text = Entry { value: machine.contents(first.value), ..*first };
    machine.wait_for(text.value);
    for source in text.value.alternatives().unwrap_or_default().into_iter().flat_map(Value::sources) {
        source.flag(|traits| &traits.is_reworked);
    }
    machine.forget_outs(call);
    let (handle, when) =
        (&*machine.arena.alloc(Handle { toolkit, text, kind, takes, site: call.site }), machine.when());
    machine.log.toolkits.loads.push((handle, when));
    machine.log.toolkits.holders.extend((takes != Takes::Nothing).then_some((handle, when)));
    Some(Value::Handle(handle))
}

/// A call that makes an object to hold the values of its first argument, an effect.
fn holder<'a>(machine: &mut Machine<'a>, takes: Takes, call: &Call<'a>) -> Option<Value<'a>> {
    let effect = call.value(0)?;
    machine.wait_for(effect);
    Some(machine.map(effect, &mut |machine, effect| match effect {
        Value::Handle(effect) => {
            let (handle, when) =
                (&*machine.arena.alloc(Handle { takes, site: call.site, ..*effect }), machine.when());
            machine.log.toolkits.holders.push((handle, when));
            Value::Handle(handle)
        }
        Value::Null => Value::Never,
        _ => machine.unknown(),
    }))
}

pub fn handles(value: Value<'_>) -> Vec<&Handle<'_>> {
    let all = value.alternatives().unwrap_or_default().into_iter();
    all.filter_map(|value| if let Value::Handle(handle) = value { Some(handle) } else { None }).collect()
}

/// Notes that a shader is drawn with, by a call that sets nothing.
fn draw<'a>(machine: &mut Machine<'a>, value: Value<'a>) {
    for handle in handles(value) {
        machine.log.toolkits.given.entry(handle.key()).or_default();
    }
}

fn claim<'a>(machine: &mut Machine<'a>, receiver: Value<'a>, claim: Claim, site: Site<'a>) {
    let when = machine.when();
    machine.log.toolkits.uses.push(Use { receiver, claim, site, when });
}

/// Notes a setter. `None` if the receiver is none of the handles of `toolkit`.
fn set<'a>(
    machine: &mut Machine<'a>,
    toolkit: Toolkit,
    receiver: Value<'a>,
    name: Entry<'a>,
    given: Given,
) -> Option<Value<'a>> {
    let mut own = handles(receiver);
    own.retain(|handle| handle.toolkit == toolkit && handle.takes != Takes::Nothing);
    machine.wait_for(receiver);
    machine.wait_for(name.value);
    let (text, log) = (plain(name.value), &mut machine.log.toolkits);
    if own.is_empty() {
        log.given_to_others.extend(text.clone());
    }
    for handle in &own {
        match &text {
            Some(text) => _ = log.given.entry(handle.key()).or_default().insert(text.clone()),
            None => _ = log.exposed.insert(handle.key()),
        }
    }
    if let Some(text) = text.filter(|_| !own.is_empty() || matches!(receiver, Value::Unknown(_))) {
        claim(machine, receiver, Claim::Has(text, given), name.site);
    }
    (!own.is_empty()).then_some(Value::Null)
}

/// What is known of the values of a setter in a typed language: several numbers, or one number or array.
fn numbers<'a>(machine: &Machine<'a>, values: &[Entry<'a>]) -> (Option<NumberType>, Count) {
    let (items, count) = match values {
        [only] => match machine.contents(only.value) {
            // An empty array waits for other code to replace it.
            Value::List(items @ [_, ..])
                if items.iter().all(|&item| !matches!(item, Value::Container(_))) =>
            {
                (items.to_vec(), Count::Exactly(items.len()))
            }
            value if number_type(value).is_some() => (vec![value], Count::Exactly(1)),
            _ => (Vec::new(), Count::AtLeast(0)),
        },
        _ => (values.iter().map(|value| value.value).collect(), Count::Exactly(values.len())),
    };
    // One float among them makes them all floats.
    let types = Vec::from_iter(items.into_iter().map(|item| number_type(item).flatten()));
    let widest = types.iter().copied().max().flatten();
    (widest.filter(|&ty| ty != NumberType::Int || types.iter().all(Option::is_some)), count)
}
