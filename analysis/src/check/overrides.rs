//! `override` declarations, and the attributes that size a compute shader.

use super::{Checker, Phase, Role, Signature, Typed};
use crate::eval::{Outcome, round_float};
use crate::hir::{Attribute, Binding};
use crate::types::Scalar;
use crate::vocabulary::AttributeKind;
use crate::{Rule, Type, Value};

impl Checker<'_> {
    pub(super) fn overridable(&mut self, binding: &Binding) -> Signature {
        let id = self.attribute_value(&binding.attributes, AttributeKind::Id, 0);
        if let (Some(65_536..), Some(attribute)) = (id, binding.attributes.get(AttributeKind::Id)) {
            self.report.add(Rule::InvalidArgument, attribute.range, "an `@id` can be at most 65535");
        }
        let (item, overrides) = (self.report.item, &self.report.item.source(self.db).options(self.db).overrides);
        let keys = [id.map(|id| id.to_string()), item.label(self.db).name.as_ref().map(|name| name.to_string())];
        let configured = keys.iter().flatten().find_map(|key| overrides.get(key));
        if configured.is_some() {
            self.evaluates = Some(Phase::Const);
        }
        let (mut ty, initializer) = self.typed_initializer(binding);
        self.evaluates = Some(Phase::Override);
        let mut value = match initializer {
            Some(it) if self.require_phase(it.id, Phase::Override, "the default of an `override`") => it.value,
            _ => None,
        };
        match (ty, configured) {
            (Type::Scalar(scalar), Some(&number)) => {
                value = self.evaluated(from_host(scalar, number), Rule::Pipeline, Phase::Override, binding.name_range);
            }
            (Type::Scalar(_) | Type::Unknown, _) => {}
            _ => {
                let message = format!("an `override` must be a scalar, not `{ty}`");
                self.report.add(Rule::InvalidDeclaration, self.type_range(binding), message);
                (ty, value) = (Type::Unknown, None);
            }
        }
        let typed = Typed { value, ..Typed::new(ty, Role::Value, Phase::Override) };
        Signature::Override { typed, id, is_configured: configured.is_some() }
    }

    /// Returns the size along x and its phase, if that is known.
    pub(super) fn workgroup_size(&mut self, attribute: &Attribute) -> Option<(u32, Phase)> {
        const WHAT: &str = "a workgroup's size";
        let arguments = self.attribute_arguments(attribute);
        let types: Vec<Type> = arguments.iter().map(|&argument| self.value(argument)).collect();
        let ty = types.iter().copied().find(|&ty| ty == Type::I32 || ty == Type::U32).unwrap_or(Type::I32);
        let mut sizes = Vec::new();
        for &argument in arguments {
            let operand = self.coerce(argument, ty, || WHAT.into());
            if matches!(self[argument].ty, Type::I32 | Type::U32) && self[argument].ty != ty {
                self.report.last().naga_accepts();
            }
            let size = self.require_phase(argument, Phase::Override, WHAT).then(|| self.positive(&operand, WHAT));
            sizes.push(size.flatten().map(|size| (size, operand.phase)));
        }
        let known = sizes.iter().flatten();
        let volume =
            |phase| known.clone().filter(|size| size.1 <= phase).map(|size| u128::from(size.0)).product::<u128>();
        if let Some(phase) = [Phase::Const, Phase::Override].into_iter().find(|&phase| volume(phase) > u32::MAX.into())
        {
            let problem = format!("a workgroup cannot have {} invocations", volume(phase));
            self.evaluated::<()>(Err(problem), Rule::Limit, phase, attribute.range);
        }
        *sizes.first()?
    }

    pub(super) fn subgroup_size(&mut self, attribute: &Attribute, width: Option<(u32, Phase)>) -> Option<()> {
        const WHAT: &str = "a subgroup's size";
        let id = *self.attribute_arguments(attribute).first()?;
        let operand = self.integer(id, WHAT);
        let size = self.require_phase(id, Phase::Override, WHAT).then(|| self.positive(&operand, WHAT))??;
        let (problem, phase) = match width {
            _ if !size.is_power_of_two() => {
                (format!("{WHAT} must be a power of two, but this is {size}"), operand.phase)
            }
            _ if !(4..=128).contains(&size) => {
                (format!("no device has subgroups of {size}; they have 4 to 128 invocations"), Phase::Override)
            }
            Some((width, _)) if width % size != 0 => (
                format!("the workgroup's size along x, {width}, is not a multiple of the subgroup's, {size}"),
                Phase::Override,
            ),
            _ => return None,
        };
        self.evaluated(Err(problem), Rule::InvalidArgument, phase, self.range(id))
    }
}

/// Converts a number as WebGPU converts the `constants` of a pipeline, but drops no fraction.
fn from_host(scalar: Scalar, number: f64) -> Outcome {
    let value = match scalar {
        Scalar::Bool => Some(Value::Bool(number != 0.0)),
        Scalar::F32 => round_float(scalar, (number as f32).into()).map(Value::Float),
        _ if scalar.is_float() => round_float(scalar, number).map(Value::Float),
        _ if number.fract() != 0.0 => {
            return Err(format!("the value given for this override, {number}, must be a whole number for `{scalar}`"));
        }
        _ => Some(number as i128).filter(|whole| number.is_finite() && scalar.range().contains(whole)).map(Value::int),
    };
    value.ok_or_else(|| format!("the value given for this override, {number}, does not fit in `{scalar}`"))
}
