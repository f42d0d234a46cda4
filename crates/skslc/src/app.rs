//! The inputs that are an app's source code, and the shaders in them.
//!
//! Invariant: the rest of an app is read only for the pieces and the users of what was named.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sksl::Options;
use sksl_host::{Embedded, Found, Host, Source, app_folder, files_of_app};
use sksl_project::files::{MAX_READ, decode, resolved};
use sksl_syntax::File;

use crate::failure::Failure;
use crate::files::Stream;
use crate::report::{Stop, counted};
use crate::settings::Settings;

/// The most lines that a message lists.
const MAX_LISTED: usize = 10;

/// What names a shader within a file.
#[derive(Clone, Copy)]
pub struct Line {
    pub number: usize,
    /// Of the forms that the app's choices give the shader, the one for a command that takes only one.
    form: NonZero<usize>,
}

/// The file and the line of an argument such as `Glow.kt:12` or `Glow.kt:12#2`.
pub fn file_and_line(argument: &Path) -> Option<(PathBuf, Line)> {
    let (file, line) = argument.to_str()?.rsplit_once(':')?;
    Host::from_path(Path::new(file))?;
    let (number, form) = line.split_once('#').unwrap_or((line, "1"));
    Some((file.into(), Line { number: number.parse().ok()?, form: form.parse().ok()? }))
}

/// What each host file among `inputs` holds. With each input comes whether it was found in a folder, where a file
/// that is no text is passed over: a video may end in `.ts` too.
pub fn search<'a>(
    settings: &Settings,
    inputs: impl Iterator<Item = (&'a Stream, bool)>,
) -> BTreeMap<PathBuf, Result<Found, Failure>> {
    let (mut results, mut sources, mut paths) = (BTreeMap::new(), Vec::new(), Vec::new());
    for (input, is_in_folder) in inputs {
        let Some((path, host)) = input.path().and_then(|path| Some((path, Host::from_path(path)?))) else {
            continue;
        };
        let text = input.read_bytes(settings.ledger()).and_then(|bytes| match text_of(&bytes) {
            Err(reason) if !is_in_folder => Err(input.unreadable(&reason)),
            text => Ok(text.unwrap_or_default()),
        });
        if results
            .insert(path.to_owned(), text.as_ref().map(|_| Found::default()).map_err(Failure::clone))
            .is_none()
        {
            sources.extend(text.map(|text| Source::new(host, File::new(input.name(""), text))));
            paths.resize(sources.len(), path);
        }
    }
    if sources.is_empty() {
        // Setting up a search costs as much as compiling a shader.
        return results;
    }
    for (path, mut found) in
        paths.into_iter().zip(sksl_host::search(&sources, || rest_of_app(settings, &sources)).found)
    {
        settings
            .lines
            .get(path)
            .into_iter()
            .for_each(|line| found.keep_line(&path.to_string_lossy(), line.number));
        results.insert(path.to_owned(), Ok(found));
    }
    results
}

/// The `FILE:LINE` of each shader that was `found` in the file called `file`: where it is completed, or else, if
/// one function there completes several, where its `main` is written. Each form but the first has its number.
pub fn names(found: &Found, file: &str) -> Vec<String> {
    let places = Vec::from_iter(found.shaders.iter().map(|shader| {
        let home = shader.map().shader();
        let home = format!("{}:{}", home.file.name, home.file.position(home.span.start).0);
        (
            shader.lines_in(file).first().map_or(home.clone(), |lines| format!("{file}:{}", lines.start())),
            home,
        )
    }));
    let mut homes = BTreeMap::<_, BTreeSet<_>>::new();
    places.iter().for_each(|(made, home)| _ = homes.entry(made).or_default().insert(home));
    let mut forms = BTreeMap::new();
    let numbered =
        |name: &String| match *forms.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name.clone(),
            form => format!("{name}#{form}"),
        };
    places.iter().map(|(made, home)| if homes[made].len() == 1 { made } else { home }).map(numbered).collect()
}

fn text_of(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() as u64 >= MAX_READ {
        Err(format!("it has {} MiB or more", MAX_READ >> 20))
    } else {
        decode(bytes)
    }
}

/// The other files that may declare or use what `sources` hold.
pub fn rest_of_app(settings: &Settings, sources: &[Source]) -> Vec<Source> {
    let current = resolved(Path::new("."));
    let named = settings.inputs.iter().filter_map(Stream::path).filter(|path| path.is_dir());
    let named = BTreeSet::from_iter(named.map(resolved));
    let app_of = |path: &PathBuf| {
        let checked = path.ancestors().find_map(|folder| named.get(folder));
        app_folder(path, &Vec::from_iter([&current].into_iter().chain(checked).cloned()))
    };
    let folders = BTreeMap::from_iter(sources.iter().map(|source| (source.path.parent(), &source.path)));
    let apps = BTreeSet::from_iter(folders.into_values().map(app_of));
    let (mut hosts, mut known) =
        (Vec::new(), BTreeSet::from_iter(sources.iter().map(|source| source.path.clone())));
    for source in sources {
        hosts.extend(Some(source.host).filter(|host| !hosts.contains(host)));
    }
    let read = |(host, path): (Host, PathBuf)| {
        let text = settings.ledger().read(&path).ok()?;
        Some(Source::new(
            host,
            File::new(path.strip_prefix(&current).unwrap_or(&path).to_string_lossy(), text),
        ))
    };
    apps.iter()
        .flat_map(|app| files_of_app(app, &hosts))
        .filter(|(_, path)| known.insert(path.clone()))
        .filter_map(read)
        .collect()
}

/// The one shader that an input stands for, and its options: the file's text, or a shader in an app's source.
pub fn shader(
    settings: &Settings,
    input: &Stream,
    options: impl FnOnce() -> Result<Options, Stop>,
) -> Result<(String, Options), Stop> {
    let Some((path, found)) = search(settings, [(input, false)].into_iter()).pop_first() else {
        return Ok((input.read(settings.ledger())?, options()?));
    };
    let (found, name) = (found?, input.name(""));
    let line_of = |shader: &Arc<Embedded>| shader.lines_in(&name).first().map(|lines| *lines.start());
    let mut lines = Vec::from_iter(found.shaders.iter().map(line_of));
    lines.dedup();
    let line = settings.lines.get(&path);
    let place = line.map_or(format!("in `{name}`"), |line| format!("at line {} of `{name}`", line.number));
    let message = match (&found.shaders[..], lines.len()) {
        (forms, 1) => match forms.get(line.map_or(0, |line| line.form.get() - 1)) {
            Some(form) => return Ok((form.text().to_owned(), form.options(options()?))),
            None => format!("the shader {place} has only {}", counted(forms.len(), "form", "forms")),
        },
        ([], _) if found.skipped.is_empty() => format!("there is no shader {place}"),
        ([], _) => {
            format!("there is no shader {place} whose text is known; `skslc check {name}` says what is not")
        }
        (_, count) => {
            let listed = Vec::from_iter(
                lines.iter().flatten().take(MAX_LISTED).map(|line| format!("`{name}:{line}`")),
            );
            format!(
                "there are {} {place}; name one of {}",
                counted(count, "shader", "shaders"),
                listed.join(", ")
            )
        }
    };
    Err(Failure::usage(message).into())
}
