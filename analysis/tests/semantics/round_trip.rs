//! A value that we print is WGSL for the same value, with the same type.

use fastrand::Rng;
use libtest_mimic::Failed;
use shaderd_analysis::check::{Signature, Typed};
use shaderd_analysis::{Options, Profile, Severity, Workspace};

const SCALARS: [&str; 10] = ["bool", "int", "float", "i32", "u32", "f32", "f16", "i64", "u64", "f64"];

pub fn run() -> Result<(), Failed> {
    let mut rng = Rng::with_seed(1);
    let written: Vec<String> = (0..3000).map(|_| expression(&mut rng)).collect();
    let values = evaluate(&written)?;
    let printed: Vec<String> = values.iter().map(print).collect();
    for (before, after) in values.iter().zip(evaluate(&printed)?) {
        // The texts also tell the two zeros apart.
        if (before.ty, &before.value, print(before)) != (after.ty, &after.value, print(&after)) {
            return Err(
                format!("`{}`, a `{}`, reads back as a `{}`: {after:?}", print(before), before.ty, after.ty).into()
            );
        }
    }
    Ok(())
}

fn print(typed: &Typed) -> String {
    typed.constant().expect("it is constant").to_string()
}

fn evaluate(expressions: &[String]) -> Result<Vec<Typed>, Failed> {
    let constants: String = expressions.iter().enumerate().map(|(at, it)| format!("const c{at} = {it};\n")).collect();
    let text = format!("enable f16;\n{constants}");
    let mut workspace = Workspace::default();
    let source = workspace.add(text.clone(), Options { profile: Profile::Wgpu, ..Options::default() });
    let analysis = workspace.analyze(source);
    if let Some(error) = analysis.diagnostics().iter().find(|it| it.severity == Severity::Error) {
        return Err(format!("`{}`: {}", &text[error.location.range], error.message).into());
    }
    let constant =
        |item| if let Signature::Const(typed) = &analysis.head(item).1.signature { Some(typed.clone()) } else { None };
    let values: Vec<Typed> = analysis.items().filter_map(constant).collect();
    assert_eq!(values.len(), expressions.len());
    Ok(values)
}

fn expression(rng: &mut Rng) -> String {
    let (ty, size) = (rng.choice(SCALARS).unwrap(), rng.usize(2..=4));
    let list = |count, part: &mut dyn FnMut() -> String| (0..count).map(|_| part()).collect::<Vec<_>>().join(", ");
    match rng.u8(0..6) {
        0 => format!("vec{size}({})", scalar(rng, ty)),
        1 => format!("vec{size}({})", list(size, &mut || scalar(rng, ty))),
        2 if ty.starts_with('f') => format!("mat{size}x2({})", list(size * 2, &mut || scalar(rng, ty))),
        3 => format!("array({})", list(size, &mut || format!("vec2({})", scalar(rng, ty)))),
        4 => {
            let ty = rng.choice(["float", "f32", "f16"]).unwrap();
            format!("modf({}).fract", scalar(rng, ty))
        }
        _ => scalar(rng, ty),
    }
}

/// Often one at the edge of its type.
fn scalar(rng: &mut Rng, ty: &str) -> String {
    let random = rng.u64(..);
    let bits = rng.choice([0, 1 << 63, u64::MAX, u64::MAX >> 1, random, random, random, random >> 20]).unwrap();
    let mut float = |fraction_bits: u32, max_exponent: i32, suffix| {
        let (sign, exponent) = (if rng.bool() { "-" } else { "" }, rng.i32(1 - max_exponent..=max_exponent));
        let exponent = rng.choice([1 - max_exponent, max_exponent, exponent, exponent % 12]).unwrap();
        let fraction = bits >> (64 - fraction_bits) << (52 - fraction_bits);
        format!("{sign}0x{}.{fraction:013x}p{exponent}{suffix}", rng.u8(0..=1))
    };
    let (high, low) = (bits >> 32, bits & 0xffff_ffff);
    match ty {
        "bool" => (bits & 1 == 1).to_string(),
        "int" => format!("(({} << 32) | {low})", high as i32),
        "i32" | "i64" => format!("{ty}({})", high as i32),
        "u32" => format!("{high}u"),
        "u64" => format!("{bits}lu"),
        "f16" => float(10, 15, "h"),
        "f32" => float(23, 127, "f"),
        "f64" => format!("f64({})", float(52, 1023, "")),
        _ => float(52, 1023, ""),
    }
}
