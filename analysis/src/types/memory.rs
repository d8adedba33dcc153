//! Where values live, and how much room they take.

use super::{Count, Type};
use crate::intern::Interned;
use crate::vocabulary::{Extension, Gate};
use crate::words::words;

words! {
    AddressSpace, "address space" {
        /// Local to one call of a function.
        Function = "function",
        /// Module-scope memory of which each invocation has its own copy.
        Private = "private",
        /// Memory that the invocations of one compute workgroup share.
        Workgroup = "workgroup",
        /// A small read-only buffer bound by the host.
        Uniform = "uniform",
        /// A buffer bound by the host, which may be large, runtime-sized and writable.
        Storage = "storage",
        /// A few read-only bytes that the host sets on the command encoder, without a buffer.
        Immediate = "immediate",
        /// Where textures and samplers live. It is never written in source.
        Handle = "handle",
        /// What a task shader writes and its mesh shaders read.
        TaskPayload = "task_payload" if Extension::MeshShader,
        /// The data that travels with a ray that this shader traces.
        RayPayload = "ray_payload" if Extension::RayTracingPipeline,
        /// The data of the ray that this shader was called for.
        IncomingRayPayload = "incoming_ray_payload" if Extension::RayTracingPipeline,
    }
}

words! {
    Access, "access mode" {
        /// The shader can only read.
        Read = "read",
        /// The shader can only write. Only storage textures have this mode.
        Write = "write",
        /// The shader can read and write.
        ReadWrite = "read_write",
        /// The shader can read and write a storage texture, and use the `textureAtomic` functions on it.
        Atomic = "atomic" if Gate::Wgpu,
    }
}

impl AddressSpace {
    pub fn default_access(self) -> Access {
        match self {
            Self::Uniform | Self::Storage | Self::Immediate | Self::Handle => Access::Read,
            _ => Access::ReadWrite,
        }
    }

    /// Whether its variables are bound with `@group` and `@binding`.
    pub fn is_resource(self) -> bool {
        matches!(self, Self::Uniform | Self::Storage | Self::Handle)
    }

    /// Whether the host sees its bytes.
    pub fn is_host_shared(self) -> bool {
        matches!(self, Self::Uniform | Self::Storage | Self::Immediate)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PointerType {
    pub space: AddressSpace,
    pub pointee: Type,
    pub access: Access,
}

/// In bytes. A runtime-sized array counts as one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub size: u64,
    pub align: u64,
}

impl Layout {
    /// The distance between neighbours in an array.
    pub fn stride(self) -> u64 {
        self.size.next_multiple_of(self.align)
    }
}

impl Type {
    pub fn pointer(space: AddressSpace, pointee: Type, access: Access) -> Self {
        Self::Pointer(Interned::new(PointerType { space, pointee, access }))
    }

    /// The distance between the elements of an array, or the columns of a matrix.
    pub fn stride(self) -> Option<u64> {
        match self {
            Self::Array(array) => Some(array.get().element.layout().stride()),
            Self::Matrix { rows, scalar, .. } => Some(Self::Vector(rows, scalar).layout().stride()),
            _ => None,
        }
    }

    pub fn layout(self) -> Layout {
        match self {
            Self::Scalar(scalar) => Self::Vector(1, scalar).layout(),
            Self::Vector(size, scalar) | Self::Atomic(size, scalar) => {
                let size = u64::from(size) * u64::from(scalar.concrete().bits() / 8);
                Layout { size, align: size.next_power_of_two() }
            }
            Self::Matrix { columns, rows, scalar } => {
                let column = Self::Vector(rows, scalar).layout();
                Layout { size: u64::from(columns) * column.stride(), align: column.align }
            }
            Self::Array(array) => array.get().layout,
            Self::Struct(structure) => structure.get().layout,
            Self::Buffer(Count::Fixed(size)) => Layout { size: size.into(), align: 1 },
            _ => Layout { size: 0, align: 1 },
        }
    }
}
