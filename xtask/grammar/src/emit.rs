//! Writes a grammar as calls of pest's `ParserState`, leaving out what the optimiser finds needless.
//!
//! Invariant: the code for an expression takes `state`, and gives it back in `Ok` or, unchanged, in `Err`.

use pest_meta::ast::RuleType;
use pest_meta::optimizer::OptimizedExpr as Expr;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use crate::grammar::{Grammar, parts};
use crate::optimise::{Dispatch, END};

impl Grammar {
    /// The module of the parser: `class`, `Rule`, and a function for each rule.
    pub fn emit(&self) -> TokenStream {
        let constants = self.tokens.iter().map(|(name, byte)| {
            let (name, byte) = (format_ident!("{name}"), Literal::byte_character(*byte));
            quote! { pub const #name: u8 = #byte; }
        });
        let pairs = self
            .rules
            .iter()
            .filter(|rule| rule.ty == RuleType::Normal)
            .map(|rule| format_ident!("{}", rule.name));
        let functions = self.rules.iter().map(|rule| {
            let (name, mut body) = (format_ident!("{}", rule.name), self.expr(&rule.expr));
            if rule.ty == RuleType::Normal {
                body = quote! { state.rule(Rule::#name, |state| #body) };
            }
            quote! { pub fn #name(state: State<'_>) -> ParseResult<State<'_>> { #body } }
        });
        quote! {
            use pest::ParseResult;

            /// The bytes that stand for tokens.
            pub mod class {
                /// The end of the input.
                pub const END: u8 = #END;
                #(#constants)*
            }

            /// The rules that give pairs.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum Rule { #(#pairs),* }

            pub type State<'i> = Box<pest::ParserState<'i, Rule>>;

            /// The class of the token that lies `offset` tokens ahead.
            #[inline(always)]
            fn peek(state: &State<'_>, offset: usize) -> u8 {
                let here = state.position();
                let input = here.span(here).get_input().as_bytes();
                input.get(here.pos() + offset).copied().unwrap_or(class::END)
            }

            #(#functions)*
        }
    }

    fn expr(&self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Str(text) if text.is_empty() => quote! { Ok(state) },
            Expr::Ident(name) => self.call(name),
            Expr::Seq(..) => self.sequence(expr),
            Expr::Choice(..) => self.choice(expr),
            Expr::Rep(inner) => {
                let round = self.choice(inner);
                quote! { state.repeat(|state| #round) }
            }
            Expr::PosPred(inner) => self.lookahead(true, inner),
            Expr::NegPred(inner) => self.lookahead(false, inner),
            Expr::Push(inner) => {
                let inner = self.expr(inner);
                quote! { state.stack_push(|state| #inner) }
            }
            Expr::PeekSlice(start, Some(end)) => {
                quote! { state.stack_match_peek_slice(#start, Some(#end), pest::MatchDir::BottomToTop) }
            }
            other => panic!("`{other}` has no place in a rule; a token needs a name"),
        }
    }

    fn call(&self, name: &str) -> TokenStream {
        let ident = format_ident!("{name}");
        match name {
            "DROP" => quote! { state.stack_drop() },
            // With a closure of its own, pest's function is inlined, and costs a third of what `skip` does.
            "ANY" => quote! { state.match_char_by(|_| true) },
            _ if self.is_token(name) => {
                quote! { state.match_char_by(|next| next == char::from(class::#ident)) }
            }
            _ => quote! { #ident(state) },
        }
    }

    fn sequence(&self, sequence: &Expr) -> TokenStream {
        let each = parts(sequence).into_iter().map(|part| self.expr(part));
        let chain = each.reduce(|done, part| quote! { #done.and_then(|state| #part) }).unwrap_or_default();
        if self.can_fail_half_way(sequence) {
            quote! { state.sequence(|state| #chain) }
        } else {
            chain
        }
    }

    fn choice(&self, choice: &Expr) -> TokenStream {
        self.switch(&self.dispatch_choice(choice), 0, &|viable| {
            let each = viable.iter().map(|alternative| self.expr(alternative));
            let chain = each.reduce(|failed, next| quote! { #failed.or_else(|state| #next) });
            chain.unwrap_or_else(|| quote! { Err(state) })
        })
    }

    fn lookahead(&self, is_positive: bool, inner: &Expr) -> TokenStream {
        let attempt = self.expr(inner);
        self.switch(&self.dispatch_lookahead(inner), 0, &|&matches| match matches {
            Some(matches) if matches == is_positive => quote! { Ok(state) },
            Some(_) => quote! { Err(state) },
            None => quote! { state.lookahead(#is_positive, |state| #attempt) },
        })
    }

    /// A `match` on the token at `offset`, in which the arm of the most tokens becomes `_`.
    fn switch<T>(&self, tree: &Dispatch<T>, offset: usize, leaf: &impl Fn(&T) -> TokenStream) -> TokenStream {
        let mut arms = match tree {
            Dispatch::Leaf(answer) => return leaf(answer),
            Dispatch::Switch(arms) => Vec::from_iter(arms),
        };
        arms.sort_by_key(|(tokens, _)| tokens.len());
        let patterns = arms[..arms.len() - 1].iter().map(|(tokens, _)| {
            let classes = tokens.iter().map(|&token| self.class(token));
            quote! { #(#classes)|* }
        });
        let patterns = patterns.chain([quote! { _ }]);
        let bodies = arms.iter().map(|(_, subtree)| self.switch(subtree, offset + 1, leaf));
        let offset = Literal::usize_unsuffixed(offset);
        quote! { (match peek(&state, #offset) { #(#patterns => #bodies,)* }) }
    }

    fn class(&self, byte: u8) -> TokenStream {
        let token = self.tokens.iter().find(|&&(_, other)| other == byte);
        let name = format_ident!("{}", token.map_or("END", |(name, _)| name));
        quote! { class::#name }
    }
}
