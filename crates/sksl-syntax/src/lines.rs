//! Byte offsets to lines and columns.

use std::ops::Range;

/// Where each line of a source starts. Lines end at LF, as in Skia.
#[derive(Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    /// The characters before each block, so that a column far along a line is found at once.
    characters: Vec<u32>,
}

const BLOCK: usize = 1024;

fn count_characters(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u32
}

impl LineIndex {
    /// Indexes `text`. A byte-order mark belongs to no line, so it takes no column.
    pub fn new(text: &str) -> Self {
        let first = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let later = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let mut characters = vec![0];
        for block in text.as_bytes().chunks(BLOCK) {
            characters.push(characters[characters.len() - 1] + count_characters(block));
        }
        Self { starts: std::iter::once(first as u32).chain(later).collect(), characters }
    }

    /// The line that holds `offset`, from 0.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset).saturating_sub(1)
    }

    /// The bytes of a line with its line break, or `None` past the last line.
    pub fn range(&self, text: &str, line: usize) -> Option<Range<usize>> {
        let end = self.starts.get(line + 1).map_or(text.len(), |&next| next as usize);
        Some(*self.starts.get(line)? as usize..end)
    }

    /// The line and column of `offset`, from 1. Columns count characters.
    pub fn position(&self, text: &str, offset: usize) -> (usize, usize) {
        let line = self.line(offset);
        let before = |at: usize| {
            self.characters[at / BLOCK] + count_characters(&text.as_bytes()[at / BLOCK * BLOCK..at])
        };
        (line + 1, before(offset).saturating_sub(before(self.starts[line] as usize)) as usize + 1)
    }
}
