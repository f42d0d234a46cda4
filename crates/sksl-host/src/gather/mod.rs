//! From what a run has seen to the shaders of each file.
//!
//! Invariant: a text counts as a shader if Skia is given it, or if nothing larger is made of it. So a piece is
//! checked as a part of its users, never alone.

mod setters;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_driver::Kind;
use sksl_syntax::{PieceKind, Place, Span, Splicer, clipped, scan};

use crate::embedded::{Embedded, Piece};
use crate::found::{Found, Skipped};
use crate::run::value::{Entry, Site, Text, TextShape, Value, address, key};
use crate::run::{Log, number_type};
use crate::shape::{Shape, outer_words};
use crate::syntax::WHY_UNREAD;
use crate::syntax::tree::{Literal, Module};
use crate::text::{MAX_SIZE, STAND_INS, Spelling, Worlds, spell};
use crate::toolkit::{Handle, Toolkit};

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

struct Gatherer<'a, 'l> {
    log: &'l Log<'a>,
    /// The number of each module that was asked about.
    asked: FxHashMap<usize, usize>,
    gathered: Gathered,
    /// By home, text and kind.
    shaders: FxHashMap<(u64, String, Kind), Arc<Embedded>>,
    /// The homes and texts that are loaded or checked, and the homes alone.
    known: FxHashSet<u64>,
    /// The expressions that have completed a shader.
    completing: FxHashSet<u64>,
    skipped: Vec<Skip>,
    /// See [`Found::framed`].
    framed: FxHashSet<String>,
    budget: usize,
}

struct Skip {
    /// The number of its file.
    owner: usize,
    /// `None` if it stands whatever else is known.
    home: Option<u64>,
    /// Of a frame, which is a text that waits for its `main`, the expression that adds that.
    frame: Option<u64>,
    skipped: Skipped,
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
        completing: FxHashSet::default(),
        skipped: Vec::new(),
        framed: FxHashSet::default(),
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
        // An `if` that adds to a text in each arm is a choice of pieces, though nothing is made of its value.
        let is_whole =
            |text: &Value| text.traits().is_some_and(|own| own.may_be_shader && !own.is_piece.get());
        if is_whole(&value) && value.alternatives().is_none_or(|all| all.iter().any(is_whole)) {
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
            let reason = format!("it would have more than {} MiB", MAX_SIZE >> 20);
            return self.skip(&[text.site], None, text.site, reason);
        }
        let mut worlds = Worlds::default();
        let mut forms = self.forms(text, traits.size, path, &mut worlds);
        let has_forms = !forms.is_empty();
        forms.retain(|form| is_shader(form, loader.is_some()));
        if forms.is_empty() && (has_forms || !traits.may_be_code) {
            // A message may quote a shader that nothing else uses.
            return quoted(text.value).for_each(|part| self.consider(part, path, None));
        }
        if forms.iter().any(|form| form.marks().any(|mark| mark.is_ignored)) {
            if let Some(owner) = self.owner(&[text.site]) {
                self.gathered.found[owner].has_ignored = true;
            }
            return;
        }
        let (whole, partial): (Vec<_>, Vec<_>) = forms.iter().partition(|form| form.unknowns.is_empty());
        whole.iter().for_each(|form| self.add(text, form, loader, forms.len() > 1));
        if let Some(form) = partial.first() {
            let Entry { site, .. } = form.unknowns[0];
            let name = clipped(site.place().text().lines().next().unwrap_or_default());
            // With other forms that are checked, it is this one that must be told of.
            let home = form.home().filter(|_| whole.is_empty());
            let (sites, written, told) = (sites(text, form), form.map.text(), self.skipped.len());
            self.skip(&sites, home, site, format!("the value of `{name}` is not known"));
            if Shape::of(written).effect.is_none() {
                self.skipped[told..].iter_mut().for_each(|skip| skip.frame = Some(sites[0].key()));
                self.framed.extend(outer_words(written).map(str::to_owned));
            } else if let Some(trials) = self.trials(text, path, form, loader)
                && let [skip] = &mut self.skipped[told..]
            {
                skip.skipped.trials = trials;
            }
        } else if worlds.is_cut_short {
            let reason =
                format!("the app's choices give it too many forms, of which {} were checked", whole.len());
            self.skip(&[text.site], None, text.site, reason);
        }
        let unknowns = partial.iter().flat_map(|form| &form.unknowns);
        let wants = unknowns
            .flat_map(|piece| if let Value::Unknown(unknown) = piece.value { unknown.wants } else { &[] });
        self.gathered.wants.extend(wants.chain(&worlds.wants).map(|&name| name.to_owned()));
    }

    /// `form` with each of the stand-ins, if only numbers are unknown in it and none is part of a name.
    fn trials(
        &mut self,
        text: Entry<'a>,
        path: Value<'a>,
        form: &Spelling<'a>,
        loader: Option<&Handle<'a>>,
    ) -> Option<Vec<Embedded>> {
        if form.unknowns.iter().any(|piece| number_type(piece.value).is_none()) {
            return None;
        }
        let size = text.value.traits()?.size;
        let trial = |number| {
            let form = self.forms(text, size, path, &mut Worlds::with_stand_in(number)).into_iter().next()?;
            let shape = Shape::of(form.map.text());
            let kind = loader.map(|loader| loader.kind).or(shape.named).or(shape.effect)?;
            let shader = embedded(&form, form.home()?, text.site, kind);
            let is_whole = form.unknowns.is_empty() && !shape.is_template;
            is_whole.then_some(Embedded { is_loaded: loader.is_some(), ..shader })
        };
        let trials = (0..STAND_INS.len()).map(trial).collect::<Option<Vec<_>>>()?;
        let have_same_names = trials.windows(2).all(|pair| names(&pair[0]).eq(names(&pair[1])));
        have_same_names.then_some(trials)
    }

    /// The different spellings that a text of this size has where `path` holds.
    fn forms(
        &mut self,
        text: Entry<'a>,
        size: usize,
        path: Value<'a>,
        worlds: &mut Worlds<'a>,
    ) -> Vec<Spelling<'a>> {
        let mut forms = Vec::<Spelling>::new();
        for _ in 0..MAX_WORLDS {
            let Some(left) = self.budget.checked_sub(size) else { break };
            self.budget = left;
            let is_new = |form: &Spelling| {
                forms.iter().all(|other| {
                    other.map.text() != form.map.text() || other.unknowns.len() != form.unknowns.len()
                })
            };
            match spell(text, worlds).filter(|form| is_new(form) && worlds.allows(path)) {
                Some(_) if forms.len() == MAX_VARIANTS => break,
                form => forms.extend(form),
            }
            let is_hopeless =
                forms.len() == MAX_UNKNOWN_FORMS && forms.iter().all(|form| !form.unknowns.is_empty());
            if is_hopeless || !worlds.advance() {
                return forms;
            }
        }
        worlds.is_cut_short = true;
        forms
    }

    /// Adds a form of which all is known.
    fn add(&mut self, text: Entry<'a>, form: &Spelling<'a>, loader: Option<&Handle<'a>>, has_variants: bool) {
        let Some(home) = form.home() else { return };
        let (written, sites) = (form.map.text(), sites(text, form));
        let shape = Shape::of(written);
        if loader.is_none() && (shape.is_template || form.marks().any(|mark| mark.is_partial)) {
            let reason = "it is a template, and what fills it in is not known";
            return self.skip(&sites, Some(home), home, reason.to_owned());
        }
        let named = shape.named.or(form.marks().find_map(|mark| mark.kind));
        let kind = loader.map(|loader| loader.kind).or(named).or(shape.effect).unwrap_or(Kind::Shader);
        let identity = (home.key(), written.to_owned(), kind);
        let is_new = self.known.insert(key((home.key(), written)));
        if is_new || loader.is_some() && !self.shaders.contains_key(&identity) {
            let shader = Arc::new(Embedded {
                is_loaded: loader.is_some(),
                is_for_android: loader.is_some_and(|loader| loader.toolkit == Toolkit::Android),
                has_variants,
                ..embedded(form, home, sites[0], kind)
            });
            self.known.insert(home.key());
            self.completing.insert(sites[0].key());
            self.shaders.insert(identity, Arc::clone(&shader));
            if let Some(owner) = self.owner(&sites) {
                self.gathered.found[owner].shaders.push(shader);
            }
        }
    }

    /// The first of the files at `sites` that was asked about.
    fn owner(&self, sites: &[Site]) -> Option<usize> {
        sites.iter().find_map(|site| self.asked.get(&address(site.module)).copied())
    }

    fn skip(&mut self, sites: &[Site], home: Option<Site>, at: Site, reason: String) {
        let skipped = Skipped { file: Arc::clone(at.file()), span: at.span, reason, trials: Vec::new() };
        let home = home.map(Site::key);
        self.skipped.extend(self.owner(sites).map(|owner| Skip { owner, home, frame: None, skipped }));
    }

    fn note_unread(&mut self, module: &'a Module) {
        let mut sites = module.unread.iter().map(|&span| Site { module, span });
        if let Some(site) = sites.find(|site| site.place().text().contains(" main(")) {
            let at = Site { span: site.span.before(), ..site };
            self.skip(&[site], None, at, WHY_UNREAD.to_owned());
        }
    }

    fn finish(mut self) -> Gathered {
        let mut told = FxHashSet::default();
        for Skip { owner, home, frame, skipped } in self.skipped {
            // A literal that is checked in some form is not called skipped for another.
            let is_known = home.is_some_and(|home| {
                self.known.contains(&home) || frame.is_some_and(|frame| self.completing.contains(&frame))
            });
            if !is_known && told.insert(home.unwrap_or_else(|| key((&skipped.file.name, skipped.span.start))))
            {
                self.gathered.found[owner].skipped.push(skipped);
            }
        }
        let framed = Arc::new(self.framed);
        for found in &mut self.gathered.found {
            found.framed = Arc::clone(&framed);
            found.shaders.sort_by(|one, other| {
                (&one.made.0.name, one.made.1.start).cmp(&(&other.made.0.name, other.made.1.start))
            });
        }
        self.gathered
    }
}

fn names(shader: &Embedded) -> impl Iterator<Item = &str> {
    scan(shader.text(), 0).filter(|piece| piece.kind == PieceKind::Word).map(|piece| piece.text)
}

/// Where a form is completed, and then where its literals are, its home first.
fn sites<'a>(text: Entry<'a>, form: &Spelling<'a>) -> Vec<Site<'a>> {
    let made = if let Value::Text(whole) = text.value { whole.site } else { text.site };
    let literals = form.literals.iter().map(|&(site, _)| site);
    [made].into_iter().chain(form.home()).chain(literals).chain([text.site]).collect()
}

fn is_shader(form: &Spelling, is_loaded: bool) -> bool {
    let written = form.map.text();
    let (shape, is_whole) = (Shape::of(written), form.unknowns.is_empty());
    if is_loaded {
        return shape.is_code || shape.effect.is_some() || is_whole && !written.trim().is_empty();
    }
    // What follows a mark may also be the name of a file.
    if form.marks().next().is_some()
        && (form.literals.len() == 1 || shape.is_code)
        && written.contains([';', '{'])
    {
        return true;
    }
    let is_on_one_line =
        matches!(form.literals[..], [(site, _)] if !site.place().text().contains(['\n', '\r']));
    let is_excerpt = is_whole && is_on_one_line && !(shape.is_balanced && written.contains('}'));
    match shape.effect {
        _ if is_excerpt => false,
        Some(_) => shape.is_code || !is_whole && !written.contains(['"', '`']),
        None => shape.is_code && (shape.is_marked || shape.named.is_some()),
    }
}

/// The parts of a text that may be whole shaders by themselves.
fn quoted(text: Value<'_>) -> impl Iterator<Item = Entry<'_>> {
    let parts = match text {
        Value::Text(Text { shape: TextShape::Joined(parts) | TextShape::Literal(_, parts), .. }) => *parts,
        _ => &[],
    };
    parts.iter().copied().filter(|part| match part.value {
        Value::Text(Text { shape, traits, .. }) => {
            traits.may_be_shader && !traits.varies && !matches!(shape, TextShape::Joined(_))
        }
        _ => false,
    })
}

fn embedded(form: &Spelling, home: Site, made: Site, kind: Kind) -> Embedded {
    let mut literals = form.literals.clone();
    literals.sort_by_key(|(site, _)| (site.key() != home.key(), site.key()));
    literals.dedup_by_key(|(site, _)| site.key());
    let piece = |(site, literal): (Site, &Literal)| Piece {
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
        is_reworked: form.is_reworked,
        has_variants: false,
    }
}
