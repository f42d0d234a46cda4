//! The `main` that stands in for the place that the shader comes from.
//!
//! Invariant: the shader's own entry point stays a function, and `main` gives it what that place did.

use sksl_syntax::ast::{Item, Jump, StmtKind};
use sksl_syntax::{Flags, Span};

use super::uniforms::resolution;
use crate::glsl::dialect::Dialect;
use crate::glsl::model::{Program, Storage, Type};
use crate::glsl::rewriter::{INDENT, Rewriter};

pub(super) fn add_main<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let dialect = out.port.dialect;
    let entry = program.definition_of(dialect.entry());
    let Some(entry) = entry.filter(|it| dialect != Dialect::Shadertoy || it.parameters.len() == 2) else {
        return;
    };
    let setup = std::mem::take(&mut out.port.setup);
    if dialect.keeps_entry() {
        if let (Some((body, _)), false) = (entry.body, setup.is_empty()) {
            out.start_block_with(program.token_after(entry.header.end, "{"), body, &setup);
        }
        return;
    }
    let size = resolution(program, dialect);
    let [coords, color] = ["coords", "color"].map(|name| {
        let is_needed = program.variables.iter().any(|it| it.is_global() && it.name == name);
        if is_needed { out.port.unique_name(name) } else { name.to_owned() }
    });
    let mut position = match dialect {
        Dialect::Flutter => coords.clone(),
        _ => format!("float2({coords}.x, {size}.y - {coords}.y)"),
    };
    let mut main = Main { program, statements: Vec::new() };
    if let Some(name) = main.global_for(out, "gl_FragCoord", "pixelCoord", "float4 $;") {
        main.statements.push(format!("{name} = float4({position}, 0.5, 1.0);"));
        position = format!("{name}.xy");
    }
    main.set_inputs(out, &position, size);
    main.statements.extend(setup);
    let result = match dialect {
        Dialect::Shadertoy => {
            main.statements.push(format!("float4 {color} = float4(0.0);"));
            main.statements.push(format!("mainImage({color}, {position});"));
            // Shadertoy shows no alpha, and nothing outside 0 to 1.
            format!("half4(half3(clamp({color}.rgb, 0.0, 1.0)), 1.0)")
        }
        Dialect::Transition => format!("half4(saturate(transition({position} / {size}.xy)))"),
        Dialect::Flutter | Dialect::Canvas | Dialect::Vulkan | Dialect::Plain => {
            let name = out.port.unique_name("mainFragment");
            out.replace(entry.name.span, &name);
            main.statements.push(format!("{name}();"));
            let output = main.output(out).unwrap_or_else(|| "0.0".to_owned());
            if dialect == Dialect::Flutter {
                format!("half4({output})")
            } else {
                format!("half4(saturate({output}))")
            }
        }
    };
    if out.port.is_strict {
        main.port_discard(out);
    }
    // Turning y round changes the sign of a derivative.
    for &call in &program.exprs {
        if matches!(program.builtin_call(call), Some(("dFdy", _))) && !out.port.is_strict {
            out.wrap(call.span, "(-", ")");
        }
    }
    main.statements.push(format!("return {result};"));
    let body = String::from_iter(main.statements.iter().flat_map(|statement| [INDENT, statement, "\n"]));
    let end = Span::new(program.text.trim_end().len(), program.text.len());
    out.overwrite(end, format!("\n\nhalf4 main(float2 {coords}) {{\n{body}}}\n"));
}

struct Main<'a> {
    program: &'a Program<'a>,
    statements: Vec<String>,
}

impl Main<'_> {
    /// Declares a global in place of the `implied` variable, if that is used.
    fn global_for(
        &self,
        out: &mut Rewriter,
        implied: &str,
        wanted: &str,
        declaration: &str,
    ) -> Option<String> {
        let variable =
            self.program.variables.iter().find(|it| it.name == implied && it.storage == Storage::Implied)?;
        let first = variable.uses.first()?;
        if implied == wanted {
            out.insert_above(first.span, &format!("{declaration}\n\n"));
            return Some(wanted.to_owned());
        }
        let name = out.helper(first.span, wanted, declaration);
        variable.uses.iter().for_each(|used| out.replace(self.program.name_in(used), &name));
        Some(name)
    }

    /// Sets what else the dialect gives a pixel at `position`.
    fn set_inputs(&mut self, out: &mut Rewriter, position: &str, size: &str) {
        let program = self.program;
        if self.global_for(out, "ratio", "ratio", "float ratio;").is_some() {
            self.statements.push(format!("ratio = {size}.x / {size}.y;"));
        }
        let calls = program
            .exprs
            .iter()
            .filter(|it| matches!(program.builtin_call(it), Some(("FlutterFragCoord", _))));
        for (number, call) in calls.enumerate() {
            let name = out.helper(call.span, "fragCoord", "float2 $;");
            out.replace(call.span, &name);
            self.statements.extend((number == 0).then(|| format!("{name} = {position};")));
        }
        if let Some(name) = self.stage_variable(out, Flags::IN, |name, _| name == "v_texcoord") {
            self.statements.push(format!("{name} = {position} / {size}.xy;"));
        }
    }

    /// The global that has the colour afterwards.
    fn output(&self, out: &mut Rewriter) -> Option<String> {
        let own = self.stage_variable(out, Flags::OUT, |_, ty| ty.slots() == 4);
        own.or_else(|| self.global_for(out, "gl_FragColor", "fragColor", "float4 $ = float4(0.0);"))
    }

    /// Makes a plain global of the first input or output that `fits`.
    fn stage_variable(
        &self,
        out: &mut Rewriter,
        flag: Flags,
        fits: impl Fn(&str, Type) -> bool,
    ) -> Option<String> {
        self.program.ast.items.iter().find_map(|item| {
            let Item::Variables(all) = item else { return None };
            let [only] = all.declarators else { return None };
            let variable = &self.program.variables[self.program.declared_at(only.name.span)?];
            (variable.flags.contains(flag) && fits(variable.name, variable.ty)).then(|| {
                out.replace(Span { end: all.ty.name.span.start, ..all.modifiers.span }, "");
                if flag == Flags::OUT {
                    out.insert(only.name.span.end, format!(" = {}(0)", variable.ty));
                }
                variable.name.to_owned()
            })
        })
    }

    /// An effect cannot `discard`. It can finish the pixel, and then leave it transparent.
    fn port_discard(&mut self, out: &mut Rewriter) {
        let all = self.program.stmts.iter().filter(|stmt| matches!(stmt.kind, StmtKind::Jump(Jump::Discard)));
        for (number, stmt) in all.enumerate() {
            let name = out.helper(stmt.span, "isDiscarded", "bool $ = false;");
            out.replace(stmt.span, format!("{name} = true;"));
            self.statements.extend((number == 0).then(|| format!("if ({name}) return half4(0.0);")));
        }
    }
}
