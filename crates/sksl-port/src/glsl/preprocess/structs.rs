//! The structs that SkSL's parser cannot read: those without a name, and those inside a function.
//!
//! Invariant: a local struct moves above its function under a name of its own, so it can collide with nothing.

use typed_arena::Arena;

use super::tokens::{Kind, Token};
use crate::glsl::port::Port;

pub(super) fn lift<'a>(tokens: Vec<Token<'a>>, texts: &'a Arena<String>, port: &mut Port) -> Vec<Token<'a>> {
    let text = |text: &'a str| Token { kind: Kind::Verbatim, text, at: 0 };
    let next_code = |from: usize| (from..tokens.len()).find(|&at| tokens[at].is_code());
    // What is done, and the top-level declaration that is being read.
    let (mut done, mut item) = (Vec::with_capacity(tokens.len()), Vec::<Token>::new());
    // The old and the new name of each local struct in scope, and the depth of its block.
    let mut renamed: Vec<(&str, &'a str, u32)> = Vec::new();
    let with_new_name = |token: Token<'a>, renamed: &[(&str, &'a str, u32)]| {
        renamed.iter().rfind(|it| it.0 == token.text).map_or(token, |&(_, text, _)| Token { text, ..token })
    };
    let (mut at, mut depth) = (0, 0);
    while let Some(&token) = tokens.get(at) {
        at += 1;
        let after = (token.kind == Kind::Word && token.text == "struct").then(|| next_code(at)).flatten();
        let is_anonymous = after.is_some_and(|after| tokens[after].text == "{");
        if let Some(after) = after.filter(|_| depth > 0) {
            let end = (after..tokens.len())
                .find(|&end| tokens[end].text == "}")
                .map_or(tokens.len(), |end| end + 1);
            let name = texts.alloc(
                port.unique_name(&format!("{}_", if is_anonymous { "Record" } else { tokens[after].text })),
            );
            done.extend([text("struct "), text(name), text(if is_anonymous { " " } else { "" })]);
            // The marks stay behind, so a macro that was used in the fields stays expanded.
            let (fields, marks): (Vec<Token>, Vec<_>) =
                tokens[after + usize::from(!is_anonymous)..end].iter().partition(|it| !it.text.is_empty());
            done.extend(
                fields.into_iter().map(|field| with_new_name(field, &renamed)).chain([text(";\n\n")]),
            );
            item.extend(tokens[at..after].iter().filter(|it| it.text.is_empty()).chain(&marks));
            renamed.extend((!is_anonymous).then_some((tokens[after].text, &**name, depth)));
            let is_alone = next_code(end).is_some_and(|next| tokens[next].text == ";");
            item.extend((!is_alone).then(|| Token { text: name, ..token }));
            at = end + usize::from(tokens.get(end).is_some_and(|next| next.text == ";"));
            continue;
        }
        depth = (depth + u32::from(token.text == "{")).saturating_sub(u32::from(token.text == "}"));
        while renamed.pop_if(|&mut (_, _, block)| block > depth).is_some() {}
        if item.is_empty() && !token.is_code() {
            done.push(token);
            continue;
        }
        item.push(with_new_name(token, &renamed));
        if is_anonymous {
            item.extend([text(" "), text(texts.alloc(port.unique_name("Record")))]);
        }
        if depth == 0 && matches!(token.text, ";" | "}") {
            done.append(&mut item);
        }
    }
    done.append(&mut item);
    done
}
