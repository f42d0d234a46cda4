//! What the standard libraries do with strings and string builders.

use super::control::MAX_ROUNDS;
use super::operators::number_type;
use super::scope::VariableId;
use super::value::{Entry, Site, Value};
use super::{Call, Machine};
use crate::Host;
use crate::text::{Edit, plain};

impl<'a> Machine<'a> {
    pub(super) fn string_function(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let (first, site) = (call.value(0), call.site);
        Some(match (call.qualifier, call.name) {
            (_, "buildString") => {
                let builder = self.container(self.fixed("", site));
                self.apply(call.lambda()?, Some(builder), &[], site);
                self.contents(builder)
            }
            // A number is a capacity.
            (_, "StringBuilder" | "StringBuffer") => {
                match first.filter(|&first| number_type(first).is_none()) {
                    Some(_) => self.container(self.join(&call.arguments[..1], site)),
                    None => self.container(self.fixed("", site)),
                }
            }
            ("String", "new" | "with_capacity") => self.fixed("", site),
            ("", "String" | "str") | ("String", "from" | "valueOf") | (_, "concat!" | "Concat") => {
                self.join(call.arguments, site)
            }
            // A tag gets its template as one text.
            ("String", "raw") => self.join_items(first?, self.entry(self.fixed("", site), site), site)?,
            (_, "dedent") => self.edit(first?, Edit::Unindent { drops_blank_ends: false }, site),
            (_, "cleandoc" | "indoc!") => self.edit(first?, Edit::Unindent { drops_blank_ends: true }, site),
            ("String" | "string", "format" | "Format") | (_, "format!" | "formatdoc!" | "write!") => {
                self.format(call.arguments, site)?
            }
            (_, "writeln!") => {
                let line = self.format(call.arguments, site).unwrap_or_else(|| self.fixed("", site));
                self.join(&[self.entry(line, site), self.line_break(site)], site)
            }
            ("String" | "string", "join" | "Join") => {
                let (separator, rest) = call.arguments.split_first()?;
                let items = match rest {
                    [list] => list.value,
                    _ => self.list(&Vec::from_iter(rest.iter().map(|item| item.value))),
                };
                self.join_items(items, *separator, site)?
            }
            _ => return None,
        })
    }

    /// `arguments` are a template and its values, perhaps after a locale.
    fn format(&mut self, arguments: &[Entry<'a>], site: Site<'a>) -> Option<Value<'a>> {
        let start = arguments.iter().take(2).position(|argument| argument.value.traits().is_some())?;
        Some(self.fill(arguments[start].value, &arguments[start + 1..], site))
    }

    fn fill(&mut self, template: Value<'a>, values: &[Entry<'a>], site: Site<'a>) -> Value<'a> {
        let is_locale = |value: &Entry| value.site.place().text().starts_with("Locale.");
        let values = self.pieces(&values[usize::from(values.first().is_some_and(is_locale))..]);
        let uses_percent = matches!(site.module.source.host, Host::Kotlin | Host::Java);
        self.edit(template, if uses_percent { Edit::Percent(values) } else { Edit::Braces(values) }, site)
    }

    fn line_break(&self, site: Site<'a>) -> Entry<'a> {
        self.entry(self.fixed("\n", site), site)
    }

    pub(super) fn string_method(&mut self, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
        let (text, site) = (self.contents(receiver), call.site);
        let word = |at: usize| Some(&*self.arena.alloc_str(&plain(call.value(at)?)?));
        if text.traits().is_none() {
            let format = match (call.name, call.value(0)) {
                ("toString" | "to_string" | "ToString", None) => "",
                ("toFixed", Some(Value::Number(digits))) => {
                    self.arena.alloc_str(&format!(".{}f", digits.value))
                }
                ("ToString", Some(_)) => word(0).unwrap_or_default(),
                _ => return None,
            };
            let text = if call.name == "toFixed" { self.cast(text, "double") } else { text };
            return number_type(text).is_some().then(|| {
                self.map(text, &mut |machine, number| machine.edit(number, Edit::Print(format), site))
            });
        }
        if let Value::Container(builder) = receiver
            && let Some(result) = self.builder_method(builder, call)
        {
            return Some(result);
        }
        let edit = match (call.name, call.arguments.len()) {
            ("toString" | "ToString" | "to_string" | "to_owned" | "into" | "as_str" | "intern", 0) => {
                return Some(text);
            }
            ("plus" | "concat", _) => {
                return Some(self.join(&[&[self.entry(text, site)], call.arguments].concat(), site));
            }
            ("format" | "formatted", _) => return Some(self.fill(text, call.arguments, site)),
            ("join", 1) => return self.join_items(call.value(0)?, self.entry(text, site), site),
            ("repeat", 1) => {
                let Value::Number(count) = call.value(0)? else { return None };
                let count = count.whole().filter(|&count| count <= MAX_ROUNDS && self.has_fuel())?;
                self.steps += count;
                return Some(self.join(&vec![self.entry(text, site); count], site));
            }
            ("substringAfter", 1) => Edit::After(word(0)?),
            ("substringBefore", 1) => Edit::Before(word(0)?),
            ("trimIndent", 0) => Edit::Unindent { drops_blank_ends: true },
            ("stripIndent", 0) => Edit::Unindent { drops_blank_ends: false },
            ("trimMargin", 0) => Edit::TrimMargin("|"),
            ("trimMargin", 1) => Edit::TrimMargin(word(0)?),
            ("trim" | "Trim" | "strip", 0) => Edit::Trim { start: true, end: true },
            ("trimStart" | "TrimStart" | "lstrip" | "trim_start" | "stripLeading", 0) => {
                Edit::Trim { start: true, end: false }
            }
            ("trimEnd" | "TrimEnd" | "rstrip" | "trim_end" | "stripTrailing", 0) => {
                Edit::Trim { start: false, end: true }
            }
            ("replace" | "Replace" | "replaceAll" | "replaceFirst", 2) => {
                if let choice @ Value::Either(_) = call.value(0)?
                    && word(0).is_none()
                    && !matches!(receiver, Value::Container(_))
                {
                    return Some(self.map(choice, &mut |machine, value| {
                        let arguments =
                            machine.arena.alloc([Entry { value, ..call.arguments[0] }, call.arguments[1]]);
                        let replaced = machine.string_method(text, &Call { arguments, ..*call });
                        replaced.unwrap_or_else(|| machine.spoil(text, value, site))
                    }));
                }
                let (old, host) = (word(0).filter(|old| !old.is_empty())?, site.module.source.host);
                let is_pattern = host == Host::Java && call.name != "replace";
                if is_pattern
                    && !old.chars().all(|letter| letter.is_alphanumeric() || "_@#%".contains(letter))
                {
                    return None;
                }
                let is_once =
                    call.name == "replaceFirst" || host == Host::JavaScript && call.name == "replace";
                Edit::Replace { old, new: self.pieces(&call.arguments[1..]), is_once }
            }
            _ => return None,
        };
        let edited = self.edit(text, edit, site);
        Some(match receiver {
            Value::Container(builder) if call.name == "Replace" => {
                self.write(builder, edited, site);
                receiver
            }
            _ => edited,
        })
    }

    fn builder_method(&mut self, builder: VariableId, call: &Call<'a>) -> Option<Value<'a>> {
        let site = call.site;
        let added = match (call.name, call.arguments) {
            ("append" | "Append", [_]) => call.arguments.to_vec(),
            ("appendLine" | "AppendLine" | "appendln", [] | [_]) => {
                [call.arguments, &[self.line_break(site)]].concat()
            }
            ("AppendFormat", _) => {
                let text = self.format(call.arguments, site)?;
                vec![self.entry(text, site)]
            }
            _ => return None,
        };
        let old = self.stored(builder);
        let new = self.join(&[&[self.entry(old, site)], &added[..]].concat(), site);
        self.write(builder, new, site);
        Some(Value::Container(builder))
    }

    /// The items of a list with `separator` between them; `None` if they are not known.
    pub(super) fn join_items(
        &mut self,
        list: Value<'a>,
        separator: Entry<'a>,
        site: Site<'a>,
    ) -> Option<Value<'a>> {
        let is_list = |value: &Value<'a>| matches!(self.contents(*value), Value::List(_));
        let list = self.contents(list);
        list.alternatives().filter(|all| all.iter().all(is_list))?;
        Some(self.map(list, &mut |machine, list| {
            let Value::List(items) = machine.contents(list) else { return Value::Never };
            let printed =
                items.iter().map(|&item| if let Value::Null = item { machine.fixed("", site) } else { item });
            let parts =
                Vec::from_iter(printed.flat_map(|item| [separator, machine.entry(item, site)]).skip(1));
            machine.steps += parts.len();
            machine.join(&parts, site)
        }))
    }
}
