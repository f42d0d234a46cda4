//! The registry of error codes.
//!
//! Invariant: a code keeps its meaning for good, and is never reused.

macro_rules! registry {
    ($(#[$doc:meta])* $type:ident { $($variant:ident = $name:literal, $title:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type {
            $(#[doc = $title] $variant,)*
        }

        impl $type {
            /// Every entry, in the order of the documentation.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The stable name that users see.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What it means, in one line.
            pub fn title(self) -> &'static str {
                match self {
                    $(Self::$variant => $title,)*
                }
            }

            /// The entry with this stable name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|entry| entry.name() == name)
            }
        }
    };
}
pub(crate) use registry;

registry! {
    /// The kind of an error.
    Code {
        InvalidCharacter = "E0101", "A character that can stand only in a comment";
        InvalidNumber = "E0102", "A malformed or too large number";
        ReservedWord = "E0103", "A reserved word or `$` name";
        Syntax = "E0104", "A missing or unexpected token";
        Directive = "E0105", "A malformed, misplaced or unknown directive";
        TooDeep = "E0106", "Code nested or chained too deeply";
        SourceTooLong = "E0107", "A source that is too long, or has too many tokens";

        UnknownName = "E0201", "A name that is not declared";
        UnknownType = "E0202", "A name that is not a type, where one is needed";
        Redeclared = "E0203", "A name that is already taken";
        UnknownField = "E0204", "A field or method that the type does not have";
        NotAValue = "E0205", "A type or function used as a value";
        NotCallable = "E0206", "A call of something that cannot be called";

        Immutable = "E0301", "A write to a constant, uniform or input";
        NotAssignable = "E0302", "A write to something that is not a variable or a part of one";
        TypeMismatch = "E0303", "A value that does not convert to the type needed";
        InvalidOperands = "E0304", "An operator on types that it does not take";
        NoOverload = "E0305", "Arguments that fit no overload";
        InvalidConstructor = "E0306", "A constructor with the wrong arguments";
        InvalidSwizzle = "E0307", "An invalid swizzle";
        InvalidIndex = "E0308", "An index on the wrong type, or out of range";
        DivisionByZero = "E0309", "A division by a known zero";
        OutOfRange = "E0310", "A known value outside the range of its type, or a shift out of range";
        NotConstant = "E0311", "A value that must be constant and is not";

        InvalidModifier = "E0401", "A modifier that is repeated or not allowed here";
        InvalidLayout = "E0402", "A layout qualifier that is unknown, missing or not allowed here";
        InvalidType = "E0403", "A type that is not allowed in this declaration";
        InvalidArray = "E0404", "An invalid array size or element type";
        InvalidInitializer = "E0405", "An initializer that is missing or not allowed";
        EmptyStruct = "E0406", "A struct or block without fields";
        ConflictingFunction = "E0407", "A function that conflicts with an earlier or built-in one";
        InvalidMain = "E0408", "A `main` that does not fit the kind of program";
        WrongKind = "E0409", "A feature that this kind of program does not have";
        InvalidMesh = "E0410", "Attributes, varyings or uniforms that Skia's meshes cannot have";

        MisplacedJump = "E0501", "A `break` or `continue` with nothing to leave";
        InvalidReturn = "E0502", "A `return` that does not fit its function";
        MissingReturn = "E0503", "A function that can end without returning a value";
        InvalidCase = "E0504", "A repeated `case`, or a `default` that is not last";
        UnscopedDeclaration = "E0505", "A declaration as the unbraced body of a branch or loop";

        StrictFeature = "E0601", "A type, operator, statement or function that strict ES2 mode lacks";
        StrictLoop = "E0602", "A loop outside the form that strict ES2 mode allows";
        StrictIndex = "E0603", "An index that is not constant, in strict ES2 mode";
        OlderSkia = "E0650", "Code that the oldest Skia to support refuses";

        UndefinedFunction = "E0701", "A call of a function that has no body";
        UnwrittenOut = "E0702", "An `out` parameter that is never written";
        DuplicateBinding = "E0703", "Two blocks with one set and binding";
        LocalSize = "E0704", "A missing, repeated or zero workgroup size";
        Recursion = "E0705", "A function that calls itself";
        Limit = "E0706", "A type, function or call chain beyond the limits";
        TooLarge = "E0750", "An effect that is too large for the oldest Skia to support";

        MissingMain = "E0801", "No `main` to compile";
        Unsupported = "E0802", "Valid SkSL that SPIR-V for Vulkan cannot express";
        InvalidOffset = "E0803", "An explicit offset that is misaligned or overlaps";
        InvalidLocation = "E0804", "Inputs or outputs that share a location";
        ModuleTooLarge = "E0805", "A module beyond the limits of SPIR-V or of the compiler";
        Budget = "E0861", "A loop that does not end within the evaluator's budget";
        NotEvaluable = "E0862", "A program that the evaluator cannot run";

        Include = "E0901", "A file that cannot be included";
        Define = "E0902", "A define that fits no global constant";
        Config = "E0903", "A mistake in `skslc.toml`";
        Child = "E0961", "An effect that cannot be fused in as a child";
    }
}
