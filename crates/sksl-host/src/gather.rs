//! From what a run has seen to the shaders of each file.
//!
//! Invariant: a text counts as a shader if Skia is given it, or if nothing larger is made of it. So a piece is
//! checked as a part of its users, never alone.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_driver::Kind;
use sksl_syntax::{Place, Span, Splicer, clipped};

use crate::embedded::{Embedded, Piece};
use crate::found::{Found, Skipped};
use crate::run::Log;
use crate::run::value::{Entry, Site, TextShape, Value, address, key};
use crate::shape::Shape;
use crate::syntax::tree::Module;
use crate::text::{MAX_SIZE, Spelling, Worlds, spell};
use crate::toolkit::{Claim, Handle, Toolkit, Use};
use crate::uniforms::Expectation;

/// The most forms of one shader that are checked, and the most worlds in which they are looked for.
const MAX_VARIANTS: usize = 64;
const MAX_WORLDS: usize = 1024;
/// If this many forms in a row have an unknown piece, no others are tried.
const MAX_UNKNOWN_FORMS: usize = 8;
/// The most bytes that are spelled for a byte of source, and beside those.
const BYTES_PER_BYTE: usize = 256;
const SPARE_BYTES: usize = 64 << 20;

pub struct Gathered {
    /// By the number of the module.
    pub found: Vec<Found>,
    /// The names whose declarations might make more known.
    pub wants: FxHashSet<String>,
}

/// What one form of a text is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    NoShader,
    Unchecked,
    Checked,
}

struct Gatherer<'a, 'l> {
    log: &'l Log<'a>,
    /// The number of each module that was asked about.
    asked: FxHashMap<usize, usize>,
    gathered: Gathered,
    /// By home, text and kind.
    shaders: FxHashMap<(u64, String, Kind), Arc<Embedded>>,
    /// The homes and texts that are loaded or checked, and the homes alone.
    known: FxHashSet<u64>,
    /// With the number of its file, and its home unless it stands whatever else is known.
    skipped: Vec<(usize, Option<u64>, Skipped)>,
    budget: usize,
}

/// The first `asked` of `modules` get results.
pub fn gather<'a>(log: &Log<'a>, modules: &'a [Module], asked: usize) -> Gathered {
    let mut gatherer = Gatherer {
        log,
        asked: modules[..asked]
            .iter()
            .enumerate()
            .map(|(number, module)| (address(module), number))
            .collect(),
        gathered: Gathered {
            found: vec![Found::default(); asked],
            wants: log.wants.iter().map(|&name| name.to_owned()).collect(),
        },
        shaders: FxHashMap::default(),
        known: FxHashSet::default(),
        skipped: Vec::new(),
        budget: SPARE_BYTES
            + BYTES_PER_BYTE * modules.iter().map(|module| module.source.file.text.len()).sum::<usize>(),
    };
    // A text that also goes elsewhere has to load on Android.
    let mut loads = Vec::from_iter(log.toolkits.loads.iter().filter(|(_, when)| !log.is_superseded(*when)));
    loads.sort_by_key(|(handle, _)| handle.toolkit != Toolkit::Android);
    let mut seen = FxHashSet::default();
    for &(handle, when) in loads {
        let varies = handle.text.value.traits().is_some_and(|traits| traits.varies);
        if varies || seen.insert((handle.text.value.key(), handle.text.site.key(), handle.kind)) {
            gatherer.consider(handle.text, if varies { when.path } else { Value::Bool(true) }, Some(handle));
        }
    }
    for &(value, site, when) in log.texts.iter().filter(|(.., when)| !log.is_superseded(*when)) {
        if value.traits().is_some_and(|traits| !traits.is_piece.get()) {
            gatherer.consider(Entry { name: None, value, site }, when.path, None);
        }
    }
    for module in &modules[..asked] {
        gatherer.note_unread(module);
    }
    gatherer.expect();
    gatherer.finish()
}

impl<'a> Gatherer<'a, '_> {
    /// Adds each form of a text that is a shader.
    fn consider(&mut self, text: Entry<'a>, path: Value<'a>, loader: Option<&Handle<'a>>) {
        let Some(traits) = text.value.traits() else { return };
        if traits.size > MAX_SIZE {
            return self.skip(
                &[text.site],
                None,
                text.site,
                format!("it would have more than {} MiB", MAX_SIZE >> 20),
            );
        }
        let (mut worlds, mut forms) = (Worlds::default(), Vec::<Spelling>::new());
        for round in 0.. {
            worlds.is_cut_short |= round == MAX_WORLDS || self.budget < traits.size;
            if worlds.is_cut_short {
                break;
            }
            self.budget -= traits.size;
            let is_new = |form: &Spelling| {
                forms.iter().all(|other| {
                    other.map.text() != form.map.text() || other.unknowns.len() != form.unknowns.len()
                })
            };
            if let Some(form) = spell(text, &mut worlds).filter(|form| is_new(form) && worlds.allows(path)) {
                worlds.is_cut_short |= forms.len() == MAX_VARIANTS;
                forms.extend((forms.len() < MAX_VARIANTS).then_some(form));
            }
            let is_hopeless =
                forms.len() == MAX_UNKNOWN_FORMS && forms.iter().all(|form| !form.unknowns.is_empty());
            if is_hopeless || !worlds.advance() {
                break;
            }
        }
        let best = forms.iter().map(|form| self.add(text, form, loader, forms.len() > 1)).max();
        if best.map_or(traits.may_be_code, |best| best > Verdict::NoShader) {
            self.gathered.wants.extend(worlds.wants.iter().map(|&name| name.to_owned()));
            if worlds.is_cut_short && best != Some(Verdict::Unchecked) {
                let reason = format!(
                    "the app's choices give it too many forms, of which {} were checked",
                    forms.len()
                );
                self.skip(&[text.site], None, text.site, reason);
            }
        } else if let Value::Text(whole) = text.value {
            // A message may quote a shader that nothing else uses.
            if let TextShape::Joined(parts) | TextShape::Literal(_, parts) = whole.shape {
                let quoted = parts.iter().filter(|part| {
                    part.value.traits().is_some_and(|part| part.may_be_shader && !part.varies)
                });
                quoted.filter(|part| matches!(part.value, Value::Text(text) if !matches!(text.shape, TextShape::Joined(_)))).for_each(|&part| self.consider(part, path, None));
            }
        }
    }

    fn add(
        &mut self,
        text: Entry<'a>,
        form: &Spelling<'a>,
        loader: Option<&Handle<'a>>,
        has_variants: bool,
    ) -> Verdict {
        let Some(home) = home_of(form) else { return Verdict::NoShader };
        let (written, marks) =
            (form.map.text(), Vec::from_iter(form.literals.iter().filter_map(|(_, literal)| literal.mark)));
        let (shape, is_whole) = (Shape::of(written), form.unknowns.is_empty());
        let is_marked =
            !marks.is_empty() && (form.literals.len() == 1 || shape.is_code) && written.contains([';', '{']);
        let is_on_one_line =
            matches!(form.literals[..], [(site, _)] if !site.place().text().contains(['\n', '\r']));
        let is_excerpt = is_on_one_line && !(shape.is_balanced && written.contains('}'));
        let is_shader = match loader {
            Some(_) => shape.is_code || shape.effect.is_some() || is_whole && !written.trim().is_empty(),
            None if is_marked => true,
            None if is_excerpt && is_whole => false,
            None if shape.effect.is_some() => shape.is_code || !is_whole && !written.contains(['"', '`']),
            None => shape.is_code && (shape.is_marked || shape.named.is_some()),
        };
        if !is_shader || marks.iter().any(|mark| mark.is_ignored) {
            return if is_shader { Verdict::Unchecked } else { Verdict::NoShader };
        }
        let made = if let Value::Text(whole) = text.value { whole.site } else { text.site };
        let sites = Vec::from_iter(
            [made, home].into_iter().chain(form.literals.iter().map(|&(site, _)| site)).chain([text.site]),
        );
        if let Some(unknown) = form.unknowns.first() {
            for piece in &form.unknowns {
                if let Value::Unknown(unknown) = piece.value {
                    self.gathered.wants.extend(unknown.wants.iter().map(|&name| name.to_owned()));
                }
            }
            let name = unknown.site.place().text().lines().next().unwrap_or_default();
            self.skip(
                &sites,
                Some(home),
                unknown.site,
                format!("the value of `{}` is not known", clipped(name)),
            );
        } else if loader.is_none() && (shape.is_template || marks.iter().any(|mark| mark.is_partial)) {
            self.skip(
                &sites,
                Some(home),
                home,
                "it is a template, and what fills it in is not known".to_owned(),
            );
        } else if loader.is_some() || !self.known.contains(&key((home.key(), written))) {
            let named = shape.named.or(marks.iter().find_map(|mark| mark.kind));
            let kind = loader.map(|loader| loader.kind).or(named).or(shape.effect).unwrap_or(Kind::Shader);
            let shader = Embedded {
                is_loaded: loader.is_some(),
                is_for_android: loader.is_some_and(|loader| loader.toolkit == Toolkit::Android),
                has_variants,
                ..embedded(form, home, made, kind)
            };
            self.known.extend([home.key(), key((home.key(), written))]);
            if let std::collections::hash_map::Entry::Vacant(vacant) =
                self.shaders.entry((home.key(), written.to_owned(), kind))
            {
                let shader = Arc::clone(vacant.insert(Arc::new(shader)));
                if let Some(owner) = self.owner(&sites) {
                    self.gathered.found[owner].shaders.push(shader);
                }
            }
        }
        if is_whole { Verdict::Checked } else { Verdict::Unchecked }
    }

    /// The first of the files at `sites` that was asked about.
    fn owner(&self, sites: &[Site]) -> Option<usize> {
        sites.iter().find_map(|site| self.asked.get(&address(site.module)).copied())
    }

    fn skip(&mut self, sites: &[Site], home: Option<Site>, at: Site, reason: String) {
        let skipped = Skipped { file: Arc::clone(at.file()), span: at.span, reason };
        self.skipped.extend(self.owner(sites).map(|owner| (owner, home.map(Site::key), skipped)));
    }

    fn note_unread(&mut self, module: &'a Module) {
        let mut sites = module.unread.iter().map(|&span| Site { module, span });
        if let Some(site) = sites.find(|site| site.place().text().contains(" main(")) {
            let at = Site { span: site.span.before(), ..site };
            self.skip(
                &[site],
                None,
                at,
                "the code around it nests too deeply, or has too many syntax errors".to_owned(),
            );
        }
    }

    /// Turns what was done with handles into what is expected of shaders.
    fn expect(&mut self) {
        let (log, toolkits) = (self.log, &self.log.toolkits);
        let never_given = toolkits
            .holders
            .iter()
            .filter(|(handle, _)| !toolkits.exposed.contains(&handle.key()))
            .filter_map(|&(handle, when)| {
                let mut names = Vec::from_iter(
                    toolkits.given.get(&handle.key())?.union(&toolkits.given_to_others).cloned(),
                );
                names.sort_unstable();
                // It is the call's name that is marked, and not a text in it.
                let name = handle.site.place().text().split('(').next()?;
                let site = Site {
                    span: Span { end: handle.site.span.start + name.len() as u32, ..handle.site.span },
                    ..handle.site
                };
                Some(Use {
                    receiver: Value::Handle(handle),
                    claim: Claim::NeedsOnly(handle.takes, names),
                    site,
                    when,
                })
            });
        let never_given = Vec::from_iter(never_given);
        // `None` once some receiver is not known.
        let (mut expectations, mut numbers) =
            (Vec::<(usize, Option<Expectation>)>::new(), FxHashMap::default());
        for used in toolkits.uses.iter().chain(&never_given).filter(|used| !log.is_superseded(used.when)) {
            let Some(owner) = self.owner(&[used.site]) else { continue };
            // An object that two shaders get must be complete for each.
            let own = matches!(used.claim, Claim::NeedsOnly(..)).then(|| used.receiver.key());
            let number =
                *numbers.entry((used.site.key(), format!("{:?}", used.claim), own)).or_insert_with(|| {
                    let (file, span, claim) =
                        (Arc::clone(used.site.file()), used.site.span, used.claim.clone());
                    expectations.push((owner, Some(Expectation { file, span, claim, shaders: Vec::new() })));
                    expectations.len() - 1
                });
            let expectation = &mut expectations[number].1;
            *expectation = expectation.take().and_then(|mut expectation| {
                self.add_receivers(used, &mut expectation.shaders)?;
                Some(expectation)
            });
        }
        for (owner, expectation) in expectations {
            self.gathered.found[owner]
                .expectations
                .extend(expectation.filter(|expectation| !expectation.shaders.is_empty()));
        }
    }

    /// Adds each shader that the receiver may be. `None` if it may be anything else.
    fn add_receivers(&mut self, used: &Use<'a>, shaders: &mut Vec<(Toolkit, Arc<Embedded>)>) -> Option<()> {
        let mut worlds = Worlds::default();
        for _ in 0..MAX_WORLDS {
            match worlds.resolve(used.receiver) {
                Value::Null | Value::Never => {}
                Value::Handle(handle) => {
                    let size = handle.text.value.traits().map_or(0, |traits| traits.size);
                    self.budget = self.budget.checked_sub(size).filter(|_| size <= MAX_SIZE)?;
                    if let Some(form) =
                        spell(handle.text, &mut worlds).filter(|_| worlds.allows(used.when.path))
                    {
                        let home = home_of(&form).filter(|_| form.unknowns.is_empty())?;
                        let shader =
                            self.shaders.get(&(home.key(), form.map.text().to_owned(), handle.kind))?;
                        if shaders.iter().all(|(_, other)| !Arc::ptr_eq(other, shader)) {
                            shaders.push((handle.toolkit, Arc::clone(shader)));
                        }
                    }
                }
                _ if worlds.allows(used.when.path) => return None,
                _ => {}
            }
            if !worlds.advance() {
                return (!worlds.is_cut_short).then_some(());
            }
        }
        None
    }

    fn finish(mut self) -> Gathered {
        let mut told = FxHashSet::default();
        for (owner, home, skipped) in self.skipped {
            // A literal that is checked in some form is not called skipped for another.
            let is_known = home.is_some_and(|home| self.known.contains(&home));
            if !is_known && told.insert(home.unwrap_or_else(|| key((&skipped.file.name, skipped.span.start))))
            {
                self.gathered.found[owner].skipped.push(skipped);
            }
        }
        for found in &mut self.gathered.found {
            found.shaders.sort_by(|one, other| {
                (&one.made.0.name, one.made.1.start).cmp(&(&other.made.0.name, other.made.1.start))
            });
        }
        self.gathered
    }
}

/// The literal that defines `main`, or else the first.
fn home_of<'a>(form: &Spelling<'a>) -> Option<Site<'a>> {
    let has_main = |text: &str| {
        text.match_indices("main").any(|(at, word)| text[at + word.len()..].trim_start().starts_with('('))
    };
    form.literals
        .iter()
        .rfind(|(_, literal)| has_main(literal.map.text()))
        .or(form.literals.first())
        .map(|&(site, _)| site)
}

fn embedded(form: &Spelling, home: Site, made: Site, kind: Kind) -> Embedded {
    let mut literals = form.literals.clone();
    literals.sort_by_key(|(site, _)| (site.key() != home.key(), site.key()));
    literals.dedup_by_key(|(site, _)| site.key());
    let piece = |(site, literal): (Site, &crate::syntax::tree::Literal)| Piece {
        file: Arc::clone(site.file()),
        body: literal.body,
        form: literal.form,
    };
    let pieces = Vec::from_iter(literals.into_iter().map(piece));
    let mut splicer =
        Splicer::new(Place { file: home.file(), span: pieces.first().map_or(home.span, |home| home.body) });
    splicer.append(&form.map, Span::new(0, form.map.text().len()));
    Embedded {
        map: Arc::new(splicer.finish()),
        kind,
        pieces,
        made: (Arc::clone(made.file()), made.span),
        is_loaded: false,
        is_for_android: false,
        is_kept: form.is_kept,
        has_variants: false,
    }
}
