//! Address spaces, and what each can hold.

use shaderd_syntax::TextRange;

use super::Checker;
use crate::finding::Span;
use crate::hir::{Declaration, ExprId};
use crate::predeclared::{Enumerant, Generator, Meaning};
use crate::types::AddressSpace::{self, *};
use crate::types::{Access, Contents};
use crate::{Rule, Type, Word, lower};

impl Checker<'_> {
    pub(super) fn address_space(&mut self, id: ExprId) -> Option<AddressSpace> {
        self.enumerant(id, "an address space", |it| if let Enumerant::Space(space) = it { Some(space) } else { None })
    }

    pub(super) fn access_mode(&mut self, id: ExprId) -> Option<Access> {
        if self.meaning(id) == Some(Meaning::Generator(Generator::Atomic)) && self.code.operands(id).next().is_none() {
            self.require(Access::Atomic.gate(), Access::Atomic, self.range(id));
            return Some(Access::Atomic);
        }
        self.enumerant(id, "an access mode", |it| if let Enumerant::Access(access) = it { Some(access) } else { None })
    }

    /// The access mode of a variable or pointer in `space`, which is `written` or the default.
    pub(super) fn access_in(&mut self, space: AddressSpace, written: Option<ExprId>) -> Option<Access> {
        let Some(id) = written else { return Some(space.default_access()) };
        let problem = match self.access_mode(id)? {
            _ if space != Storage => {
                format!("only `storage` takes an access mode; `{space}` is always `{}`", space.default_access())
            }
            Access::Write => "a storage buffer is either `read` or `read_write`".into(),
            Access::Read => return Some(Access::Read),
            Access::ReadWrite | Access::Atomic => return Some(Access::ReadWrite),
        };
        self.error(Rule::AddressSpace, id, problem);
        None
    }

    /// A new array or structure, or the unknown type if it is too large or too deep.
    pub(super) fn within_limits(&mut self, ty: Type, range: TextRange) -> Type {
        const MAX_DEPTH: u16 = 255;
        let problem = if ty.layout().size > u32::MAX.into() && !ty.holds(Contents::OVERRIDE_SIZE) {
            format!("this type takes {} bytes, and none can take 4 GiB or more", ty.layout().size)
        } else if ty.depth() > MAX_DEPTH {
            format!("types cannot nest more than {MAX_DEPTH} levels deep")
        } else {
            return ty;
        };
        self.report.add(Rule::Limit, range, problem);
        Type::Unknown
    }

    /// For a type that is used outside a storage buffer.
    pub(super) fn check_length(&mut self, ty: Type, range: TextRange) {
        if ty.holds(Contents::LONG_ARRAY) {
            let limit = Type::LONG_ARRAY;
            let message = format!("outside a storage buffer, Chrome refuses an array of {limit} elements or more");
            self.report.add(Rule::Limit, range, message).naga_accepts();
        }
    }

    /// Checks that `space` can hold a `ty`, and returns whether it can.
    pub(super) fn check_storable(
        &mut self,
        ty: Type,
        space: AddressSpace,
        access: Access,
        is_pointer: bool,
        range: TextRange,
    ) -> bool {
        if let Some(problem) = unstorable(ty, space, is_pointer) {
            let member = ty.holds(Contents::BOOL).then(|| self.boolean_member(ty)).flatten();
            let finding = self.report.add(Rule::AddressSpace, range, problem);
            finding
                .related
                .extend(member.filter(|_| space.is_host_shared()).map(|span| (span, "the `bool` is here".into())));
            return false;
        }
        if ty.holds(Contents::ATOMIC) && access == Access::Read {
            let message = "a storage buffer that holds atomics must be `read_write`";
            self.report.add(Rule::AddressSpace, range, message).naga_accepts();
        } else if ty.holds(Contents::ARRAY) && space == Immediate {
            self.report.add(Rule::AddressSpace, range, "`immediate` cannot hold arrays").accepted_by("an older wgpu");
        } else if space != Storage {
            self.check_length(ty, range);
        }
        true
    }

    /// The innermost member through which a type holds a `bool`.
    fn boolean_member(&self, ty: Type) -> Option<Span> {
        let Some(structure) = ty.as_struct() else { return self.boolean_member(ty.elements()?.0) };
        let (item, index) = (ty.declaration()?, structure.members.iter().position(|it| it.ty.holds(Contents::BOOL))?);
        let Declaration::Struct(fields) = &lower::head(self.db, item).declaration else { return None };
        self.boolean_member(ty.part(index)).or(Some(Span { item, range: fields[index].name_range }))
    }
}

/// Why `space` cannot hold a `ty`. A pointer may also point into a view of a buffer.
fn unstorable(ty: Type, space: AddressSpace, is_pointer: bool) -> Option<String> {
    let holds_buffers = matches!(space, Storage | Uniform | Workgroup);
    Some(if ty.holds(Contents::POINTER) {
        "a pointer cannot be stored; name it with `let`".into()
    } else if ty.holds(Contents::HANDLE) && space != Handle {
        format!("`{ty}` has no address space: declare it at module scope with a plain `var`, and pass it as it is")
    } else if ty.holds(Contents::BINDINGS) && !space.is_resource() {
        format!("a `binding_array` of buffers is in `storage` or `uniform`, not in `{space}`")
    } else if ty.holds(Contents::VECTOR_ATOMIC) && space != Storage {
        "`atomic<vec2u>` can only be in `storage`".into()
    } else if ty.holds(Contents::ATOMIC) && !matches!(space, Storage | Workgroup | TaskPayload) {
        format!("atomics can only be in `storage` or `workgroup`, not in `{space}`")
    } else if ty.holds(Contents::RUNTIME_SIZE) && space != Storage && !(is_pointer && holds_buffers) {
        format!("`{ty}` takes its size from a buffer, so it can only be in `storage`, not in `{space}`")
    } else if ty.holds(Contents::OVERRIDE_SIZE) && !matches!(space, Workgroup | TaskPayload) {
        format!("an override can only give a size in `workgroup`, not in `{space}`")
    } else if ty.holds(Contents::BUFFER) && !holds_buffers {
        format!("a `buffer` cannot be in `{space}`")
    } else if ty.holds(Contents::BOOL) && space.is_host_shared() {
        format!("`bool` has no layout that the host could share, so it cannot be in `{space}`; use `u32`")
    } else {
        return None;
    })
}
