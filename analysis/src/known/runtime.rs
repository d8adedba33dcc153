//! Operations as they run on a GPU. The evaluator gives each value. This adds what differs from a const-expression:
//! integers never fail, and floats are only as good as [`super::accuracy`] says.

use smallvec::SmallVec;

use super::data::{Data, part_count};
use super::interval::Interval;
use super::{Known, accuracy};
use crate::builtins::Builtin::{self, *};
use crate::hir::{BinaryOp, UnaryOp};
use crate::types::Scalar;
use crate::{Constant, Type, Value, eval};

#[derive(Clone)]
pub(super) struct Operand {
    pub ty: Type,
    pub data: Data,
}

/// An operand that is wholly known.
struct Given {
    ty: Type,
    known: Known,
}

impl Operand {
    fn part(&self, index: usize) -> Self {
        match self.ty {
            Type::Scalar(_) => self.clone(),
            _ => Self { ty: self.ty.part(index), data: self.data.part(index) },
        }
    }

    fn given(&self) -> Option<Given> {
        // Whether 64 bits were rounded cannot be told in 64 bits.
        Some(Given { ty: self.ty, known: self.data.known().filter(|_| self.ty.scalar() != Some(Scalar::F64))? })
    }
}

impl Given {
    fn constant(&self) -> Constant<'_> {
        Constant { ty: self.ty, value: &self.known.value }
    }

    fn is_float(&self) -> bool {
        self.ty.scalar().is_some_and(Scalar::is_float)
    }

    /// One for each number, column by column.
    fn intervals(&self) -> Vec<Interval> {
        let (scalar, error) = (self.ty.scalar().unwrap_or(Scalar::F32), self.known.error);
        numbers(&self.known.value).map(|x| Interval::around(scalar, [x - error, x + error])).collect()
    }

    fn interval(&self) -> Interval {
        self.intervals()[0]
    }
}

fn numbers(value: &Value) -> impl Iterator<Item = f64> {
    value.parts().iter().flat_map(Value::parts).map(Value::as_float)
}

/// A float, or several, that a GPU computes somewhere within `bounds`.
fn bounded(value: Value, bounds: &[Interval]) -> Data {
    fn without_negative_zero(value: &Value) -> Value {
        match value {
            Value::Composite(parts) => parts.iter().map(without_negative_zero).collect(),
            _ => Value::Float(value.as_float() + 0.0),
        }
    }
    let error = numbers(&value).zip(bounds).map(|(x, bound)| (x - bound.low).max(bound.high - x)).fold(0.0, f64::max);
    Data::approximate(without_negative_zero(&value), error)
}

/// Applies an operation on scalars to each component of a result of type `ty`.
fn each(ty: Type, operands: &[Operand], operation: &dyn Fn(Scalar, &[Operand]) -> Option<Data>) -> Data {
    match ty {
        Type::Scalar(scalar) => operation(scalar, operands).unwrap_or_default(),
        _ => Data::of_parts((0..part_count(ty).unwrap_or(0)).map(|index| {
            let parts: SmallVec<[_; 4]> = operands.iter().map(|operand| operand.part(index)).collect();
            each(ty.part(index), &parts, operation)
        })),
    }
}

pub(super) fn unary(operator: UnaryOp, operand: Operand) -> Data {
    each(operand.ty, &[operand], &|_, operands| {
        let given = operands[0].given()?;
        let value = eval::unary(operator, given.constant()).ok()?;
        Some(if given.is_float() { bounded(value, &[-given.interval()]) } else { Some(value).into() })
    })
}

pub(super) fn binary(operator: BinaryOp, operands: [Operand; 2], ty: Type) -> Data {
    let is_product = matches!(
        (operator, operands[0].ty, operands[1].ty),
        (BinaryOp::Multiply, Type::Matrix { .. }, Type::Vector(..) | Type::Matrix { .. })
            | (BinaryOp::Multiply, Type::Vector(..), Type::Matrix { .. })
    );
    if operands.iter().all(|operand| operand.data.is_unknown()) {
        Data::Unknown
    } else if is_product {
        product(&operands).unwrap_or_default()
    } else {
        each(ty, &operands, &|_, operands| scalar_binary(operator, &operands[0], &operands[1]))
    }
}

fn product([left, right]: &[Operand; 2]) -> Option<Data> {
    let (left, right) = (left.given()?, right.given()?);
    let (a, b) = (left.intervals(), right.intervals());
    let rows = if let Type::Matrix { rows, .. } = left.ty { rows.into() } else { 1 };
    let row = |row: usize| a.iter().copied().skip(row).step_by(rows).collect::<Vec<_>>();
    let bounds =
        b.chunks(a.len() / rows).flat_map(|column| (0..rows).map(move |index| accuracy::dot(&row(index), column)));
    let value = eval::binary(BinaryOp::Multiply, left.constant(), right.constant()).ok()?;
    Some(bounded(value, &bounds.collect::<Vec<_>>()))
}

fn scalar_binary(operator: BinaryOp, left: &Operand, right: &Operand) -> Option<Data> {
    let scalar = left.ty.scalar()?;
    if operator.is_comparison() {
        return compare(operator, extent(left)?, extent(right)?).map(Data::boolean);
    }
    let (left, right) = (left.given()?, right.given()?);
    let evaluate = |right| eval::binary(operator, left.constant(), right).ok();
    if scalar.is_float() {
        let bound = accuracy::arithmetic(operator, left.interval(), right.interval());
        return Some(bounded(evaluate(right.constant())?, &[bound]));
    }
    let amount = right.known.value.as_int() % i128::from(scalar.bits());
    let value = match operator {
        BinaryOp::ShiftLeft => Some(scalar.wrap(left.known.value.as_int() << amount)),
        BinaryOp::ShiftRight => evaluate(Constant { ty: right.ty, value: &Value::int(amount) }),
        // Where a constant fails, the divisor counts as 1.
        BinaryOp::Divide => evaluate(right.constant()).or(Some(left.known.value.clone())),
        BinaryOp::Remainder => evaluate(right.constant()).or(Some(Value::Int(0))),
        _ => evaluate(right.constant()),
    };
    Some(value.into())
}

/// The least and the most that a scalar can be. Even an unknown `u32` is not below zero.
fn extent(operand: &Operand) -> Option<[Value; 2]> {
    match (operand.given(), operand.ty.scalar()?) {
        (Some(given), _) if given.is_float() => Some([given.interval().low, given.interval().high].map(Value::Float)),
        (Some(given), _) => Some([given.known.value.clone(), given.known.value]),
        (None, scalar) => scalar.is_integer().then(|| [*scalar.range().start(), *scalar.range().end()].map(Value::int)),
    }
}

fn compare(operator: BinaryOp, [a_low, a_high]: [Value; 2], [b_low, b_high]: [Value; 2]) -> Option<bool> {
    // It is settled if the two pairs that are furthest apart agree, and no pair between them can be equal.
    let (least, most) = (eval::order(&a_low, &b_high), eval::order(&a_high, &b_low));
    let holds = |order: std::cmp::Ordering| {
        let (difference, zero) = (Value::Int(order as i64), Value::Int(0));
        let [difference, zero] = [&difference, &zero].map(|value| Constant { ty: Type::I32, value });
        eval::binary(operator, difference, zero).ok().map(|value| value.as_bool())
    };
    holds(least).filter(|&outcome| {
        holds(most) == Some(outcome) && (least == most || holds(std::cmp::Ordering::Equal) == Some(outcome))
    })
}

fn convert(operand: &Operand, to: Scalar) -> Option<Data> {
    let (given, ty) = (operand.given()?, Type::Scalar(to));
    let convert = |value: &Value| eval::convert(Constant { ty: given.ty, value }, ty).ok();
    let (value, [low, high]) = (convert(&given.known.value)?, extent(operand)?);
    match to {
        Scalar::F64 => None,
        _ if to.is_float() => {
            // 64 bits do not hold every integer.
            let is_huge = !given.is_float() && low.as_int().abs() >> f64::MANTISSA_DIGITS != 0;
            let bound = Interval::around(to, [low.as_float(), high.as_float()]);
            Some(bounded(value, &[if is_huge { bound.ulps(1.0) } else { bound }]))
        }
        Scalar::Bool if low.as_float() < 0.0 && high.as_float() > 0.0 => None,
        _ => (convert(&low) == convert(&high)).then(|| Some(value).into()),
    }
}

pub(super) fn construct(ty: Type, operands: &[Operand]) -> Data {
    let scalars = || {
        let count = |operand: &Operand| operand.ty.as_sized().map_or(1, |(size, _)| size.into());
        operands.iter().flat_map(move |operand| (0..count(operand)).map(|index| operand.data.part(index)))
    };
    match (ty, operands) {
        (Type::Array(_) | Type::Struct(_), _) => Data::of_parts(operands.iter().map(|operand| operand.data.clone())),
        (_, [_]) => each(ty, operands, &|scalar, operands| convert(&operands[0], scalar)),
        (Type::Matrix { rows, .. }, _) => Data::of_parts(
            scalars().collect::<Vec<_>>().chunks(rows.into()).map(|column| Data::of_parts(column.to_vec())),
        ),
        _ => Data::of_parts(scalars()),
    }
}

pub(super) fn call(builtin: Builtin, operands: &[Operand], ty: Type) -> Data {
    match builtin {
        Select => each(ty, operands, &|_, operands| {
            Some(match operands[2].data.decision() {
                Some(condition) => operands[usize::from(condition)].data.clone(),
                None => operands[0].data.join(&operands[1].data),
            })
        }),
        _ => {
            let given: Option<Vec<_>> = operands.iter().map(Operand::given).collect();
            given.and_then(|given| call_with(builtin, given, operands, ty)).unwrap_or_default()
        }
    }
}

fn call_with(builtin: Builtin, mut given: Vec<Given>, operands: &[Operand], ty: Type) -> Option<Data> {
    if let (ExtractBits | InsertBits, [.., offset, count]) = (builtin, &mut given[..]) {
        let bits = i128::from(ty.scalar()?.bits());
        offset.known.value = Value::int(offset.known.value.as_int().min(bits));
        count.known.value = Value::int(count.known.value.as_int().min(bits - offset.known.value.as_int()));
    }
    let constants: Vec<_> = given.iter().map(Given::constant).collect();
    let value = eval::call(builtin, &constants, ty).ok()?;
    let result = Given { ty, known: Known { value: value.clone(), error: 0.0 } };
    // A zero may lose its sign, and a subnormal may be flushed.
    let is_normal = |it: &Given| !it.is_float() || it.intervals().iter().all(|x| x.is_exact() && x.low != 0.0);
    let (first, last) = (&given[0], given.len() - 1);
    let is_certain = match builtin {
        Bitcast => is_normal(first) && is_normal(&result) && ty.scalar() != Some(Scalar::F64),
        Frexp | Modf => is_normal(first),
        Ldexp => {
            let limit = if ty.scalar()? == Scalar::F16 { 14.0 } else { 126.0 };
            is_normal(first) && is_normal(&result) && numbers(&given[1].known.value).all(|it| it.abs() < limit)
        }
        Pack2x16float => {
            first.intervals().iter().all(|x| x.low != 0.0 && Interval::around(Scalar::F16, [x.low, x.high]).is_exact())
        }
        Unpack2x16float => numbers(&value).all(|x| Interval::around(Scalar::F16, [x]).is_exact()),
        // A tie may go either way.
        Pack4x8snorm | Pack4x8unorm | Pack2x16snorm | Pack2x16unorm => [-1.0, 1.0].into_iter().all(|side| {
            let nudged =
                numbers(&first.known.value).map(|x| Value::Float(x + side * (first.known.error + 1e-6))).collect();
            eval::call(builtin, &[Constant { ty: first.ty, value: &nudged }], ty).as_ref() == Ok(&value)
        }),
        Unpack4x8snorm | Unpack4x8unorm | Unpack2x16snorm | Unpack2x16unorm => {
            return Some(bounded(value, &result.intervals().iter().map(|x| x.ulps(4.0)).collect::<Vec<_>>()));
        }
        Transpose => return Some(Data::approximate(value, first.known.error)),
        _ if !first.is_float() => true,
        _ => {
            let intervals = [0, 1, 2].map(|index| given[index.min(last)].intervals());
            if let Some(bounds) = accuracy::geometry(builtin, intervals.each_ref().map(Vec::as_slice)) {
                return Some(bounded(value, &bounds));
            }
            let component = |index: usize| {
                let argument = |position: usize| Some(operands[position.min(last)].part(index).given()?.interval());
                let bound = accuracy::component(builtin, [argument(0)?, argument(1)?, argument(2)?])?;
                Some(bounded(value.part(index).clone(), &[bound]))
            };
            return match ty {
                Type::Vector(size, _) => {
                    Some(Data::of_parts((0..size.into()).map(|it| component(it).unwrap_or_default())))
                }
                _ => component(0),
            };
        }
    };
    is_certain.then(|| Some(value).into())
}
