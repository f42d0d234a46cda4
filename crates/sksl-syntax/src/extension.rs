//! The line that adds what GLSL has for Vulkan.
//!
//! Invariant: it holds for the whole text, wherever it stands, so that it also covers a prelude or an include
//! that comes before it.

use crate::{PieceKind, scan};

/// The line, as a fix writes it.
pub const VULKAN_LINE: &str = "#extension skslc_vulkan : enable";
pub(crate) const NAME: &str = "skslc_vulkan";

/// Whether `source` turns the extension on. Of several directives the last one counts.
pub fn has_vulkan_line(source: &str) -> bool {
    source.contains(NAME) && last_behaviour(source).is_some_and(|behaviour| behaviour != "disable")
}

fn last_behaviour(source: &str) -> Option<&str> {
    let (mut recent, mut found) = ([""; 4], None);
    for piece in scan(source, 0).filter(|piece| piece.kind != PieceKind::Comment) {
        if recent == ["#", "extension", NAME, ":"] {
            found = Some(piece.text);
        }
        recent = [recent[1], recent[2], recent[3], piece.text];
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_directive_in_force_counts() {
        assert!(has_vulkan_line("int a;\r\n#extension skslc_vulkan:require"));
        assert!(!has_vulkan_line("// #extension skslc_vulkan : enable\nint skslc_vulkan;"));
        assert!(!has_vulkan_line(&format!("{VULKAN_LINE}\n#extension skslc_vulkan : disable\n")));
    }
}
