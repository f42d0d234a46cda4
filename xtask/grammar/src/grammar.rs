//! A grammar over tokens, as pest has read it.

use std::collections::HashMap;

use pest_meta::ast::RuleType;
use pest_meta::optimizer::{OptimizedExpr as Expr, OptimizedRule};

pub struct Grammar {
    /// The name and byte of each token: the rules whose names are in capitals.
    pub tokens: Vec<(String, u8)>,
    /// The other rules.
    pub rules: Vec<OptimizedRule>,
    /// What each token or rule stands for.
    pub definitions: HashMap<String, Expr>,
}

impl Grammar {
    pub fn read(text: &str) -> Self {
        let (_, all) = pest_meta::parse_and_optimize(text).unwrap_or_else(|errors| panic!("{}", errors[0]));
        let mut grammar = Self { tokens: Vec::new(), rules: Vec::new(), definitions: HashMap::new() };
        for OptimizedRule { name, ty, expr } in all {
            let expr = expr.map_top_down(simplify);
            grammar.definitions.insert(name.clone(), expr.clone());
            match (name == name.to_uppercase(), ty, expr) {
                (true, RuleType::Silent, Expr::Str(byte)) if byte.len() == 1 => {
                    grammar.tokens.push((name, byte.as_bytes()[0]));
                }
                (false, RuleType::Silent | RuleType::Normal, expr) => {
                    grammar.rules.push(OptimizedRule { name, ty, expr });
                }
                _ => panic!("`{name}` must be a silent token of one byte, or a rule that is not atomic"),
            }
        }
        grammar
    }

    pub fn is_token(&self, name: &str) -> bool {
        self.tokens.iter().any(|(token, _)| token == name)
    }

    /// Whether `name` is a rule that gives no pair of its own.
    pub fn is_silent(&self, name: &str) -> bool {
        self.rules.iter().any(|rule| rule.name == name && rule.ty == RuleType::Silent)
    }
}

/// `e?` is the choice `e | ""`. And the stack needs no restoring of its own, since no failure changes it.
fn simplify(expr: Expr) -> Expr {
    match expr {
        Expr::Opt(inner) => Expr::Choice(inner, Box::new(Expr::Str(String::new()))),
        Expr::RestoreOnErr(inner) => simplify(*inner),
        other => other,
    }
}

/// The alternatives of a choice. Any other expression is its only alternative.
pub fn alternatives(expr: &Expr) -> Vec<&Expr> {
    if let Expr::Choice(first, rest) = expr {
        [alternatives(first), alternatives(rest)].concat()
    } else {
        vec![expr]
    }
}

/// The parts of a sequence. Any other expression is its only part.
pub fn parts(expr: &Expr) -> Vec<&Expr> {
    if let Expr::Seq(first, rest) = expr { [parts(first), parts(rest)].concat() } else { vec![expr] }
}
