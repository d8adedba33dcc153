//! Expressions. Each holds a name that is not a constant's, so none is evaluated, or refused, by the compiler.

use super::{Generator, Kind, Local, Numbers, Ty};

impl Local {
    pub(super) fn reference(&self) -> String {
        if self.kind == Kind::Pointer { format!("(*{})", self.name) } else { self.name.clone() }
    }
}

/// The forms of each type's expressions. A capital after `$` stands for an operand, and `#` for a literal of the type.
fn forms(ty: Ty, numbers: Numbers) -> &'static str {
    match ty {
        // These stay whole, and within 512 of zero.
        Ty::Float if numbers == Numbers::Exact => {
            "(clamp($F + $F, -512.0, 512.0)); clamp($F - #, -512.0, 512.0); clamp($F * $F, -512.0, 512.0); floor($F * 0.5); \
             round($F * 0.25); (-($F)); abs($F); sign($F); min($F, $F); max($F, #); step($F, $F); f32($I % 100); \
             f32($U & 255u); f32($B); select($F, $F, $B); select(1.0, 2, $B); clamp(dot($W, $W), -512.0, 512.0)"
        }
        Ty::Floats if numbers == Numbers::Exact => {
            "vec3f($F, $F, $F); vec3f($F, 1, -2.0); vec3f($V % 100); $W.yyx; max($W, $W); trunc($W * 0.5); \
             clamp($W - $F, vec3(-512.0), vec3(512.0)); clamp($M * $W, vec3(-512.0), vec3(512.0)); \
             clamp($W * $M, vec3(-512.0), vec3(512.0))"
        }
        Ty::Matrix if numbers == Numbers::Exact => "mat3x3f($W, $W, $W); ($M * -1.0); transpose($M)",
        Ty::Int => {
            "($I + $I); ($I - #); ($I * $I); ($I * #); ($I / $I); ($I % $I); ($I << $U); ($I >> $U); ($I & $I); ($I ^ #); (-($I)); \
             (~$I); abs($I); min($I, #); max($I, $I); clamp($I, $I, $I); sign($I); select($I, $I, $B); i32($U); i32($B); \
             dot($V, $V); firstLeadingBit($I); extractBits($I, $U & 63u, $U); countOneBits($I); ($I + FIXED); ($I * TUNED); \
             ($I + i32(data.inputs.x)); i32($F); bitcast<i32>($F); frexp($F).exp"
        }
        Ty::Uint => {
            "($U + $U); ($U - $U); ($U * #); ($U / $U); ($U % $U); ($U << $U); ($U >> $U); ($U | #); u32($I); min($U, $U); \
             reverseBits($U); countLeadingZeros($U); firstTrailingBit($U); insertBits($U, $U, $U, $U); select($U, #, $B); \
             data.inputs[$U % 4u]; pack4xI8(vec4i($V, $I)); u32($F); pack4x8unorm(vec4f($W, $F)); pack2x16snorm(vec2f($F, $F))"
        }
        Ty::Bool => {
            "($I < $I); ($I >= #); ($I == $I); ($U > $U); ($U != #); ($U >= 0u); ($B && $B); ($B || $B); ($B & $B); (!$B); \
             any($V > $V); all($V != $V); bool($I); (data.inputs.y > $U); (data.inputs.z < $U); ($F < $F); ($F >= #); ($F == $F); bool($F)"
        }
        Ty::Ints => {
            "vec3i($I, $I, $I); vec3i($I); vec3i($V.xy, $I); $V.zxy; ($V + $V); ($V * $I); ($V / $V); ($V << vec3u($U)); \
             select($V, $V, $V < $V); max($V, #); vec3i($W)"
        }
        Ty::Record => "Record($I, $V, $U)",
        Ty::List => "array($I, $I, $I, $I)",
        // Mesa 22 takes `step` for a subtraction from 1, and would move a later addition into that.
        Ty::Float => {
            "($F + $F); ($F - $F); ($F * $F); ($F / $F); ($F + #); ($F * #); ($F % $F); (-($F)); f32($I); f32($U); f32($B); abs($F); \
             floor($F); ceil($F); round($F); trunc($F); fract($F); sign($F); min($F, $F); max($F, #); clamp($F, -1.0, 2.5); \
             saturate($F); min(step($F, $F), 2.0); smoothstep($F, $F, $F); mix($F, $F, $F); fma($F, $F, $F); sqrt($F); inverseSqrt($F); \
             exp($F); exp2($F); log($F); log2($F); pow($F, $F); sin($F); cos($F); tan($F); asin($F); acos($F); atan($F); \
             atan2($F, $F); sinh($F); cosh($F); tanh($F); asinh($F); acosh($F); atanh($F); degrees($F); radians($F); dot($W, $W); \
             length($W); distance($W, $W); select($F, $F, $B); ldexp($F, $I); modf($F).fract; quantizeToF16($F); \
             unpack4x8snorm($U + u32($F)).y; bitcast<f32>($U)"
        }
        Ty::Floats => {
            "vec3f($F, $F, $F); vec3f($F); vec3f($V); $W.yyx; ($W + $W); ($W * $F); ($W / $W); cross($W, $W); normalize($W); \
             reflect($W, $W); refract($W, $W, $F); faceForward($W, $W, $W); mix($W, $W, $F); floor($W); ($M * $W); ($W * $M)"
        }
        Ty::Matrix => "mat3x3f($W, $W, $W); ($M * $M); ($M + $M); ($M * $F); transpose($M)",
    }
}

impl Generator {
    pub(super) fn literal(&mut self, ty: Ty) -> String {
        let mut list = |ty, count| (0..count).map(|_| self.literal(ty)).collect::<Vec<_>>().join(", ");
        match ty {
            Ty::Ints => format!("vec3i({})", list(Ty::Int, 3)),
            Ty::Floats => format!("vec3f({})", list(Ty::Float, 3)),
            Ty::Matrix => format!("mat3x3f({})", list(Ty::Floats, 3)),
            Ty::List => format!("array({})", list(Ty::Int, 4)),
            Ty::Record => format!("Record({}, {}, {})", list(Ty::Int, 1), list(Ty::Ints, 1), list(Ty::Uint, 1)),
            Ty::Bool => self.rng.bool().to_string(),
            Ty::Int => self
                .pick(&["0i", "1i", "-1i", "2i", "3i", "7i", "-5i", "100i", "2147483647i", "i32(-2147483648)"])
                .into(),
            Ty::Uint => {
                self.pick(&["0u", "1u", "2u", "3u", "8u", "31u", "33u", "1000u", "0x3f800000u", "4294967295u"]).into()
            }
            Ty::Float if self.numbers == Numbers::Exact => self.pick(&["0f", "1f", "-1f", "2f", "-7f", "100f"]).into(),
            Ty::Float => self
                .pick(&["0f", "1f", "-1f", "0.5f", "2f", "0.1f", "0.3f", "-0.7f", "2.5f", "3f", "10f", "1e-6f", "3e9f"])
                .into(),
        }
    }

    pub(super) fn expression(&mut self, ty: Ty, depth: usize) -> String {
        match self.rng.u32(..10) {
            _ if depth == 0 => {}
            0..3 => {}
            3 | 4 if let Some(call) = self.call(Some(ty), depth - 1) => return call,
            _ => return self.operation(ty, depth - 1),
        }
        self.access(ty, false, depth).expect("every type has a name")
    }

    pub(super) fn operation(&mut self, ty: Ty, depth: usize) -> String {
        let is_exact = |form: &&str| !["bitcast", "frexp", "norm"].iter().any(|inexact| form.contains(inexact));
        let forms = forms(ty, self.numbers).split("; ").filter(|it| self.numbers == Numbers::Rounded || is_exact(it));
        let form = self.pick(&forms.collect::<Vec<_>>());
        let mut pieces = form.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        let mut operand = ty;
        for piece in pieces {
            operand = Ty::ALL["IUBVRLFWM".find(&piece[..1]).expect("a form names types by their letters")];
            text += &(self.expression(operand, depth) + &piece[1..]);
        }
        let literal = self.literal(if ty == Ty::Bool { operand } else { ty });
        text.replace('#', &literal)
    }

    pub(super) fn visible(&self) -> Vec<Local> {
        let is_visible =
            |&(index, local): &(usize, &Local)| self.scope[index + 1..].iter().all(|later| later.name != local.name);
        self.scope.iter().enumerate().filter(is_visible).map(|(_, local)| local.clone()).collect()
    }

    /// A name, or a part of what it names.
    pub(super) fn access(&mut self, ty: Ty, is_written: bool, depth: usize) -> Option<String> {
        let paths = |whole: Ty| match (whole, ty) {
            _ if whole == ty => &["", "", ""][..],
            (Ty::Ints, Ty::Int) | (Ty::Floats, Ty::Float) => &[".y", "[$ % 3u]"],
            (Ty::Record, Ty::Int) => &[".count", ".point.z"],
            (Ty::Record, Ty::Ints) => &[".point"],
            (Ty::Record, Ty::Uint) => &[".mask"],
            (Ty::List, Ty::Int) => &["[2]", "[$ % 4u]"],
            (Ty::Matrix, Ty::Floats) => &["[1]"],
            _ => &[],
        };
        let locals = self.visible().into_iter().filter(|it| !is_written || it.kind != Kind::Value);
        let choices: Vec<_> =
            locals.flat_map(|local| paths(local.ty).iter().map(move |path| local.reference() + path)).collect();
        let choice = self.rng.choice(choices)?;
        if !choice.contains('$') {
            return Some(choice);
        }
        let index = if depth == 0 {
            self.visible().into_iter().find(|it| it.ty == Ty::Uint)?.reference()
        } else {
            self.expression(Ty::Uint, depth - 1)
        };
        Some(choice.replace('$', &index))
    }

    pub(super) fn pointer(&mut self, ty: Ty) -> Option<String> {
        let pointers = self.visible().into_iter().filter(|it| it.ty == ty).filter_map(|it| match it.kind {
            Kind::Variable => Some(format!("&{}", it.name)),
            Kind::Pointer => Some(it.name),
            Kind::Value | Kind::Private => None,
        });
        self.rng.choice(pointers.collect::<Vec<_>>())
    }

    pub(super) fn call(&mut self, result: Option<Ty>, depth: usize) -> Option<String> {
        const MAX_CALLS: usize = 4;
        let fitting =
            self.functions.iter().cloned().enumerate().filter(|(_, it)| result.is_none() || result == it.result);
        let (index, function) = self.rng.choice(fitting.collect::<Vec<_>>()).filter(|_| self.calls < MAX_CALLS)?;
        let mut arguments = match function.pointee {
            Some(ty) => vec![self.pointer(ty)?],
            None => Vec::new(),
        };
        self.calls += 1;
        arguments.extend(function.parameters.iter().map(|&ty| self.expression(ty, depth)));
        Some(format!("f{index}({})", arguments.join(", ")))
    }
}
