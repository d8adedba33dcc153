//! Calls that are still being typed.

use super::pattern::{Overload, Pattern};
use super::resolve::{Bindings, Call};
use crate::Type;

/// The first arguments of a call. One of unknown type fits any parameter.
#[derive(Clone, Copy)]
pub struct PartialCall<'a> {
    pub arguments: &'a [Type],
    /// The type that is constructed, or named in the template list.
    pub explicit: Option<Type>,
}

impl PartialCall<'_> {
    /// Whether more arguments could make this a call of `overload`.
    pub fn fits(self, overload: &Overload) -> bool {
        self.bindings(overload).is_some()
    }

    /// The types of an overload's parameters and of its result, as far as the arguments have decided them.
    pub fn spell(self, overload: &Overload) -> (Vec<String>, Option<String>) {
        let bindings = self.bindings(overload);
        let given = |index| self.arguments.get(index).filter(|ty: &&Type| bindings.is_some() && !ty.is_unknown());
        let bindings = bindings.unwrap_or_else(|| Bindings::new(overload));
        let parameters =
            overload.parameters.iter().enumerate().map(|(index, parameter)| match (parameter.pattern, given(index)) {
                (Pattern::Sized(..) | Pattern::Matrix(..), _) | (_, None) => bindings.spell(parameter.pattern),
                (_, Some(ty)) => ty.to_string(),
            });
        (parameters.collect(), overload.result.map(|result| bindings.spell(result)))
    }

    fn bindings(self, overload: &Overload) -> Option<Bindings> {
        let mut bindings =
            Call { arguments: self.arguments, explicit: self.explicit, all_const: true }.start(overload)?;
        let mut pairs = overload.parameters.iter().zip(self.arguments);
        let fits = pairs.all(|(parameter, &ty)| ty.is_unknown() || bindings.fit(parameter.pattern, ty));
        (fits && self.arguments.len() <= overload.parameters.len()).then_some(bindings)
    }
}
