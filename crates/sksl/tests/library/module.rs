//! Reads a compiled module back.
//!
//! Invariant: every `Module` has passed `spirv-val`. A missing validator is a failure.

use std::io::Write;
use std::process::{Command, Stdio};

use rspirv::dr::{self, Instruction, Operand};
use rspirv::spirv::{Decoration, Op};
use sksl::Options;

pub struct Module(pub dr::Module);

impl Module {
    #[track_caller]
    pub fn of(source: &str) -> Self {
        Self::with(source, Options::new())
    }

    #[track_caller]
    pub fn with(source: &str, options: Options) -> Self {
        Self::for_env(source, options, "vulkan1.0")
    }

    #[track_caller]
    pub fn for_env(source: &str, options: Options, env: &str) -> Self {
        let options = options.target_env(env.parse().unwrap());
        let output = sksl::compile(source, &options).unwrap();
        let mut validator = Command::new("spirv-val")
            .args(["--target-env", env, "-"])
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .expect("`spirv-val` is needed; `cargo xtask test` installs it");
        validator.stdin.take().unwrap().write_all(&output.to_bytes()).unwrap();
        let verdict = validator.wait_with_output().unwrap();
        assert!(verdict.status.success(), "{options:?}\n{}", String::from_utf8_lossy(&verdict.stderr));
        Self(dr::load_words(output.words()).unwrap())
    }

    pub fn count(&self, opcode: Op) -> usize {
        self.0.all_inst_iter().filter(|instruction| instruction.class.opcode == opcode).count()
    }

    /// What is called `name`: an id, or a struct's id and a member's index.
    pub fn find(&self, name: &str) -> Option<&[Operand]> {
        self.0.debug_names.iter().find_map(|named| {
            let (last, target) = named.operands.split_last()?;
            (last.unwrap_literal_string() == name).then_some(target)
        })
    }

    #[track_caller]
    fn target(&self, name: &str) -> &[Operand] {
        self.find(name).unwrap_or_else(|| panic!("nothing is named `{name}`"))
    }

    fn decoration(&self, target: &[Operand], decoration: Decoration) -> Option<&[Operand]> {
        let prefix = [target, &[Operand::Decoration(decoration)]].concat();
        self.0.annotations.iter().find_map(|annotation| annotation.operands.strip_prefix(&prefix[..]))
    }

    #[track_caller]
    pub fn has(&self, name: &str, decoration: Decoration) -> bool {
        self.decoration(self.target(name), decoration).is_some()
    }

    /// The number that a decoration gives a variable or a member.
    #[track_caller]
    pub fn number(&self, name: &str, decoration: Decoration) -> u32 {
        let operands = self.decoration(self.target(name), decoration);
        operands.unwrap_or_else(|| panic!("`{name}` has no {decoration:?}"))[0].unwrap_literal_bit32()
    }

    /// The set and binding of a resource, or of the block that has this member.
    #[track_caller]
    pub fn binding(&self, name: &str) -> (u32, u32) {
        let variable = match self.target(name) {
            [block, _] => self.user(Op::Variable, &self.user(Op::TypePointer, block)),
            target => target[0].clone(),
        };
        let number = |decoration| {
            self.decoration(std::slice::from_ref(&variable), decoration).unwrap()[0].unwrap_literal_bit32()
        };
        (number(Decoration::DescriptorSet), number(Decoration::Binding))
    }

    /// The first global with this opcode that has `id` as its type or as an operand.
    fn user(&self, opcode: Op, id: &Operand) -> Operand {
        let uses =
            |user: &Instruction| user.result_type == Some(id.unwrap_id_ref()) || user.operands.contains(id);
        let user = self.0.types_global_values.iter().find(|user| user.class.opcode == opcode && uses(user));
        Operand::IdRef(user.unwrap().result_id.unwrap())
    }
}
