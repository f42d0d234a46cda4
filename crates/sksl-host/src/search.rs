//! Which files of an app to read: those that hold shaders, those that declare their pieces, and those that use them.
//!
//! Invariant: parsing is slow, so a file is parsed only after its text has shown a word that matters.

use std::path::PathBuf;

use aho_corasick::AhoCorasick;
use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::gather::{Gathered, gather};
use crate::run::run;
use crate::source::Source;
use crate::syntax::parse;
use crate::syntax::tree::Module;
use crate::telling::is_telling;
use crate::{Found, Host};

/// How many times more files are read for what the earlier ones lack.
const MAX_ROUNDS: usize = 8;
/// A name that more files than this declare or use is too common to follow.
const MAX_FILES_PER_NAME: usize = 100;

/// The outcome of a search.
#[derive(Debug, Default)]
pub struct Search {
    /// For each file that was asked about.
    pub found: Vec<Found>,
    /// The other files that were parsed.
    pub read: Vec<PathBuf>,
}

/// Finds the shaders of `asked`. `others` gives the rest of the app's files, and is called only if they matter.
pub fn search(asked: &[Source], others: impl FnOnce() -> Vec<Source>) -> Search {
    let mut reading = Vec::from_iter(
        (0..asked.len())
            .filter(|&number| is_telling(&asked[number].file.text))
            .map(|number| Reading { number, seeks_users: true }),
    );
    let (mut modules, mut app, mut others) = (FxHashMap::default(), asked.to_vec(), Some(others));
    let mut tried = FxHashSet::default();
    for round in 0.. {
        // Those that were asked about come first.
        reading.sort_by_key(|file| file.number);
        let parsed = Vec::from_iter(reading.iter().map(|file| {
            modules.remove(&file.number).unwrap_or_else(|| Module {
                is_only_consulted: !file.seeks_users,
                ..parse(&app[file.number])
            })
        }));
        let arena = Bump::new();
        let log = run(&arena, &parsed);
        let Gathered { found, wants } =
            gather(&log, &parsed, reading.partition_point(|file| file.number < asked.len()));

        let seeks_users = |module| {
            parsed.iter().zip(&reading).any(|(own, file)| std::ptr::eq(own, module) && file.seeks_users)
        };
        let offers = log.offers.iter().filter(|(module, _)| seeks_users(*module));
        let uses = offers.map(|(module, words)| {
            Query::Uses(module.source.host, words.iter().map(|&word| word.to_owned()).collect())
        });
        let queries = Vec::from_iter(
            wants.into_iter().map(Query::Declares).chain(uses).filter(|query| tried.insert(query.clone())),
        );
        let relatives = Vec::from_iter(log.relatives.iter().map(|&name| Query::Declares(name.to_owned())));
        if let Some(others) = others.take_if(|_| !queries.is_empty() || !relatives.is_empty()) {
            let known = FxHashSet::from_iter(asked.iter().map(|source| &source.path));
            app.extend(others().into_iter().filter(|source| !known.contains(&source.path)));
        }
        let mut new = answers(&queries, &app);
        // Most bases have nothing to do with shaders.
        for file in answers(&relatives, &app[asked.len()..]) {
            let number = asked.len() + file.number;
            if is_telling(&app[number].file.text) && new.iter().all(|other| other.number != number) {
                new.push(Reading { number, ..file });
            }
        }
        new.retain(|file| reading.binary_search_by_key(&file.number, |old| old.number).is_err());
        if new.is_empty() || round == MAX_ROUNDS {
            let mut search = Search { found: vec![Found::default(); asked.len()], read: Vec::new() };
            reading.iter().zip(found).for_each(|(file, found)| search.found[file.number] = found);
            search.read.extend(
                reading
                    .iter()
                    .filter(|file| file.number >= asked.len())
                    .map(|file| app[file.number].path.clone()),
            );
            return search;
        }
        drop(log);
        modules.extend(reading.iter().map(|file| file.number).zip(parsed));
        reading.extend(new);
    }
    Search::default()
}

/// A file that is parsed, by its number in the app.
struct Reading {
    number: usize,
    /// Whether the files that use what it offers matter too. They do not if it only declares a piece.
    seeks_users: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Query {
    Declares(String),
    /// Mentions all these words, in a language that shares names with this one.
    Uses(Host, Vec<String>),
}

impl Query {
    fn word(&self) -> &str {
        match self {
            Self::Declares(name) => name,
            Self::Uses(_, words) => words.first().map_or("", String::as_str),
        }
    }

    /// Whether `source` is meant, which has the word at `start`.
    fn is_met(&self, source: &Source, start: usize) -> bool {
        let text = &*source.file.text;
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let (before, after) = (&text[..start], &text[start + self.word().len()..]);
        if before.ends_with(is_in_word) || after.starts_with(is_in_word) {
            return false;
        }
        match self {
            Self::Declares(_) => {
                let length: usize = before
                    .chars()
                    .rev()
                    .take(200)
                    .take_while(|&letter| letter != '\n')
                    .map(char::len_utf8)
                    .sum();
                is_declaration(source.host, &before[start - length..], after)
            }
            Self::Uses(host, words) => {
                host.shares_names_with(source.host) && words[1..].iter().all(|word| text.contains(word))
            }
        }
    }
}

/// Whether a name is declared for other files, by what stands before it on its line, and after it.
fn is_declaration(host: Host, before: &str, after: &str) -> bool {
    let has = |wanted: &[&str]| before.split([' ', '.']).any(|word| wanted.contains(&word));
    let follows =
        |wanted: &[&str]| before.split_whitespace().next_back().is_some_and(|word| wanted.contains(&word));
    let is_at_top = !before.starts_with([' ', '\t']) && !before.starts_with("import");
    match host {
        _ if follows(&["class", "object", "enum", "interface", "struct", "record"]) => true,
        Host::Java | Host::CSharp => {
            has(&["static", "const"]) && has(&["public", "internal"]) && after.starts_with(" =")
        }
        Host::Kotlin => {
            has(&["fun"]) && after.starts_with('(') && !before.contains('(')
                || is_at_top && follows(&["val", "var"])
        }
        Host::JavaScript => {
            is_at_top
                && (follows(&["const", "let", "var", "function", "namespace", "as"])
                    || before.ends_with("exports."))
        }
        Host::Python => before.is_empty() || before == "def ",
        Host::Rust => is_at_top && follows(&["const", "static", "fn", "mod"]),
    }
}

/// The files that some query means, each once.
fn answers(queries: &[Query], app: &[Source]) -> Vec<Reading> {
    let queries = Vec::from_iter(queries.iter().filter(|query| !query.word().is_empty()));
    let Some(words) =
        AhoCorasick::new(queries.iter().map(|query| query.word())).ok().filter(|_| !queries.is_empty())
    else {
        return Vec::new();
    };
    let by_word = FxHashMap::from_iter(
        queries
            .iter()
            .enumerate()
            .filter(|(_, query)| matches!(query, Query::Declares(_)))
            .map(|(at, query)| (query.word(), at)),
    );
    let mut files = vec![Vec::new(); queries.len()];
    for (number, source) in app.iter().enumerate() {
        // A file declares the module of its name.
        let own = source.path.file_stem().and_then(|stem| by_word.get(stem.to_str()?));
        own.into_iter().for_each(|&at| files[at].push(number));
        let (mut checked, end_of_imports) = (FxHashSet::default(), end_of_imports(source));
        for found in words.find_overlapping_iter(&*source.file.text) {
            let (at, query) = (found.pattern().as_usize(), queries[found.pattern().as_usize()]);
            let is_use = matches!(query, Query::Uses(..));
            let is_open = files[at].last() != Some(&number)
                && !(is_use && (found.start() > end_of_imports || checked.contains(&at)));
            if is_open && query.is_met(source, found.start()) {
                files[at].push(number);
            } else if let (true, Query::Uses(_, words)) = (is_open, query) {
                checked.extend(words[1..].iter().any(|word| !source.file.text.contains(word)).then_some(at));
            }
        }
    }
    let mut seeks_users = FxHashMap::default();
    for (query, numbers) in
        queries.iter().zip(files).filter(|(_, numbers)| numbers.len() <= MAX_FILES_PER_NAME)
    {
        numbers
            .into_iter()
            .for_each(|number| *seeks_users.entry(number).or_default() |= matches!(query, Query::Uses(..)));
    }
    seeks_users.into_iter().map(|(number, seeks_users)| Reading { number, seeks_users }).collect()
}

/// How far into a file a name of another file may first stand. JavaScript has to import it.
fn end_of_imports(source: &Source) -> usize {
    let text = &*source.file.text;
    let names_each = source.host == Host::JavaScript && !text.contains("require(") && !text.contains("* as ");
    let last_import = || {
        ["from \"", "from '"]
            .iter()
            .filter_map(|end| text.rfind(end))
            .max()
            .map_or(0, |at| at + text[at..].find('\n').unwrap_or(text.len() - at))
    };
    if names_each { last_import() } else { text.len() }
}
