//! Names in messages.
//!
//! Invariant: a list stays short, however much a shader declares.

const MAX_LISTED: usize = 12;

/// "`a`, `b` and `c`"
pub fn list(names: &[impl AsRef<str>]) -> String {
    let mut items = Vec::from_iter(names.iter().take(MAX_LISTED).map(|name| format!("`{}`", name.as_ref())));
    items.extend((names.len() > MAX_LISTED).then(|| format!("{} more", names.len() - MAX_LISTED)));
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The end of a message about the unknown `name`: the one that was likely meant, or else all there are.
pub fn hint(name: &str, known: &[impl AsRef<str>]) -> String {
    let lower = name.to_lowercase();
    let distances = known
        .iter()
        .map(AsRef::as_ref)
        .map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known));
    match distances.filter(|(far, known)| *far <= known.len().max(3) / 3).min_by_key(|&(far, _)| far) {
        Some((_, meant)) => format!("; did you mean `{meant}`?"),
        None if known.is_empty() => "; it has none".to_owned(),
        None => format!("; it has {}", list(known)),
    }
}
