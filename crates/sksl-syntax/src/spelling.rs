//! Finds the word that a misspelt one was meant to be.

/// Longer words are not compared, since the cost is the product of two lengths.
const MAX_LENGTH: usize = 64;

/// The candidate nearest to `word`, if a slip of the fingers explains the difference: at most one edit in
/// three letters, where case and `_` cost nothing. Of several as near, the first wins.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_LENGTH {
        return None;
    }
    let plain = |text: &str| text.replace('_', "").to_ascii_lowercase();
    let (wanted, most) = (plain(word), word.len() / 3);
    let comparable =
        candidates.into_iter().filter(|other| *other != word && other.len().abs_diff(word.len()) <= most + 2);
    let ranked = comparable.map(|other| (strsim::osa_distance(&wanted, &plain(other)), other));
    let near = ranked.filter(|&(distance, _)| distance <= most);
    near.min_by_key(|&(distance, other)| (distance, strsim::osa_distance(word, other))).map(|(_, best)| best)
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn slips_are_matched_and_other_words_are_not() {
        let known = ["gain", "smoothstep", "uv", "lightDir", "x"];
        let slips = [("gian", "gain"), ("smoothStep", "smoothstep"), ("UV", "uv"), ("light_dir", "lightDir")];
        for (word, meant) in slips {
            assert_eq!(closest(word, known), Some(meant));
        }
        for word in ["y", "st", "glow", "gain"] {
            assert_eq!(closest(word, known), None, "{word}");
        }
    }
}
