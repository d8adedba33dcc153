//! The transformations. Each gives a `Fix` whose ranges are relative to the declaration, or nothing if meaning could change.

pub mod add_type;
pub mod constant_condition;
pub mod dead_code;
pub mod declarations;
pub mod eager;
mod early_returns;
pub mod extract_function;
pub mod extract_variable;
pub mod fold;
pub mod inline_function;
pub mod inline_variable;
pub mod invert_if;
pub mod loops;
pub mod swap_operands;
pub mod tidy;
pub mod tighten;
