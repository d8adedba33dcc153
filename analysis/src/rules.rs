//! The rules that diagnostics cite. Each is explained in `rules/`, in the file named after its code.

use crate::Severity;

macro_rules! rules {
    ($($variant:ident = $code:literal, $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($variant,)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn code(self) -> &'static str {
                [$($code),*][self as usize]
            }

            pub fn from_code(code: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|rule| rule.code() == code)
            }

            /// Unless settings or the circumstances say otherwise.
            pub fn severity(self) -> Severity {
                [$(Severity::$severity),*][self as usize]
            }

            /// Markdown, whose first line is a summary.
            pub fn explanation(self) -> &'static str {
                [$(include_str!(concat!("../rules/", $code, ".md"))),*][self as usize]
            }
        }
    };
}

rules! {
    Syntax = "syntax", Error,
    Encoding = "encoding", Error,
    Limit = "limit", Error,
    Settings = "settings", Error,
    Naga = "naga", Error,
    Portability = "portability", Warning,
    ReservedWord = "reserved-word", Error,
    InvalidLiteral = "invalid-literal", Error,
    MixedOperators = "mixed-operators", Error,
    Directive = "directive", Error,
    UnknownFilter = "unknown-filter", Warning,
    Extension = "extension", Error,
    UnresolvedName = "unresolved-name", Error,
    UnresolvedImport = "unresolved-import", Error,
    ConditionalName = "conditional-name", Hint,
    InactiveCode = "inactive-code", Hint,
    Dialect = "dialect", Information,
    DuplicateName = "duplicate-name", Error,
    Cycle = "cycle", Error,
    WrongKind = "wrong-kind", Error,
    InvalidType = "invalid-type", Error,
    InvalidDeclaration = "invalid-declaration", Error,
    TypeMismatch = "type-mismatch", Error,
    NoOverload = "no-overload", Error,
    ArgumentCount = "argument-count", Error,
    InvalidArgument = "invalid-argument", Error,
    UnknownMember = "unknown-member", Error,
    InvalidIndex = "invalid-index", Error,
    NotConstant = "not-constant", Error,
    ConstantError = "constant-error", Error,
    ConstAssert = "const-assert", Error,
    Pipeline = "pipeline", Error,

    Immutable = "immutable", Error,
    InvalidPointer = "invalid-pointer", Error,
    UnusedResult = "unused-result", Error,
    ControlFlow = "control-flow", Error,
    MissingReturn = "missing-return", Error,
    InvalidSwitch = "invalid-switch", Error,
    UnreachableCode = "unreachable-code", Warning,
    Attribute = "attribute", Error,
    AddressSpace = "address-space", Error,
    MemoryLayout = "memory-layout", Error,
    Binding = "binding", Error,
    EntryPoint = "entry-point", Error,
    Interface = "interface", Error,
    Stage = "stage", Error,
    Aliasing = "aliasing", Error,
    DerivativeUniformity = "derivative-uniformity", Error,
    BarrierUniformity = "barrier-uniformity", Error,
    SubgroupUniformity = "subgroup-uniformity", Error,
    UnusedVariable = "unused-variable", Hint,
    UnusedParameter = "unused-parameter", Hint,
    UnusedAssignment = "unused-assignment", Hint,
    UnusedDeclaration = "unused-declaration", Hint,
    UnusedBinding = "unused-binding", Information,
    UnusedImport = "unused-import", Hint,
    DeadBranch = "dead-branch", Hint,
    ConstantCondition = "constant-condition", Warning,
    LoopNeverRuns = "loop-never-runs", Warning,
    EndlessLoop = "endless-loop", Warning,
    IntegerDivision = "integer-division", Warning,
    UnmatchedInput = "unmatched-input", Warning,
    DefaultLimit = "default-limit", Warning,
}

impl Rule {
    /// Whether it is about valid code that is of no use, or is probably a mistake.
    pub fn is_lint(self) -> bool {
        self == Self::UnreachableCode || (Self::UnusedVariable..=Self::DefaultLimit).contains(&self)
    }

    /// Whether an editor dims the code that it is about.
    pub fn dims(self) -> bool {
        matches!(self, Self::InactiveCode | Self::UnreachableCode)
            || (Self::UnusedVariable..=Self::DeadBranch).contains(&self)
    }
}
