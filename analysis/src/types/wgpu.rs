//! The types that wgpu adds.

use std::fmt::{self, Display, Formatter};

use super::{ArrayType, Contents, Count, Member, Origin, Scalar, StructType, Type};
use crate::intern::Interned;
use crate::words::words;

/// The opaque types of ray tracing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tracing {
    /// An `acceleration_structure`.
    Scene {
        vertex_return: bool,
    },
    Query {
        vertex_return: bool,
    },
    HitObject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CooperativeMatrix {
    /// Of both its columns and its rows.
    pub size: u8,
    pub scalar: Scalar,
    pub role: CooperativeRole,
}

words! {
    CooperativeRole, "matrix role" {
        /// The left factor of `coopMultiplyAdd`.
        A = "A",
        /// The right factor of `coopMultiplyAdd`.
        B = "B",
        /// What `coopMultiplyAdd` adds to, and its result.
        C = "C",
    }
}

impl Type {
    pub(crate) const RAY_TRANSFORM: Self = Self::Matrix { columns: 4, rows: 3, scalar: Scalar::F32 };

    pub(crate) fn binding_array(element: Type, count: Count) -> Self {
        let contents = element.contents() | Contents::BINDINGS;
        Self::BindingArray(Interned::new(ArrayType { element, count, contents, layout: element.layout(), depth: 1 }))
    }

    /// What each resource of a variable of this type is.
    pub fn bound(self) -> Self {
        if let Self::BindingArray(array) = self { array.get().element } else { self }
    }

    pub(crate) fn ray_description() -> Self {
        let point = Self::Vector(3, Scalar::F32);
        predeclared(
            "RayDesc",
            &[
                ("flags", Self::U32),
                ("cull_mask", Self::U32),
                ("tmin", Self::F32),
                ("tmax", Self::F32),
                ("origin", point),
                ("dir", point),
            ],
        )
    }

    pub(crate) fn ray_intersection() -> Self {
        predeclared(
            "RayIntersection",
            &[
                ("kind", Self::U32),
                ("t", Self::F32),
                ("instance_custom_data", Self::U32),
                ("instance_index", Self::U32),
                ("sbt_record_offset", Self::U32),
                ("geometry_index", Self::U32),
                ("primitive_index", Self::U32),
                ("barycentrics", Self::Vector(2, Scalar::F32)),
                ("front_face", Self::BOOL),
                ("object_to_world", Self::RAY_TRANSFORM),
                ("world_to_object", Self::RAY_TRANSFORM),
            ],
        )
    }
}

/// The table of predeclared names holds it.
fn predeclared(name: &str, members: &[(&str, Type)]) -> Type {
    let members = members.iter().map(|&(name, ty)| Member::new(name, ty)).collect();
    Type::Struct(Interned::permanent(StructType::new(Origin::Predeclared, name.into(), members)))
}

impl Display for Tracing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (name, vertex_return) = match *self {
            Self::Scene { vertex_return } => ("acceleration_structure", vertex_return),
            Self::Query { vertex_return } => ("ray_query", vertex_return),
            Self::HitObject => ("hit_object", false),
        };
        write!(f, "{name}{}", if vertex_return { "<vertex_return>" } else { "" })
    }
}

impl Display for CooperativeMatrix {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "coop_mat{0}x{0}<{1}, {2}>", self.size, self.scalar, self.role)
    }
}
