"""Valid and invalid projects of any size. Each is a set of files, of which `main.wgsl` is the one to work on."""

from collections.abc import Callable
from pathlib import Path
from subprocess import check_output

from measure import TOOLS

Files = dict[str, str]
MEDIUM, MEDIUM_LINES = "vello_sparse*render.wgsl", 1157


def corpus() -> Path:
    return Path(check_output([TOOLS / "corpus"], text=True).strip())


def grown(lines: int, *patterns: str) -> str:
    """Renamed copies of published shaders, in one text."""
    parts = [path for pattern in patterns for path in sorted((corpus() / "plain").glob(pattern))]
    return check_output([TOOLS / "grow", str(lines), *parts], text=True)


def repeated(count: int, template: str, separator: str = "\n") -> str:
    """`$i` counts from 0, and `$j` from 1."""
    return separator.join(template.replace("$i", str(i)).replace("$j", str(i + 1)) for i in range(count)) + "\n"


def shader(above: str = "", body: str = "") -> Files:
    """`work` is the only function whose header is a line of its own, so that is where a benchmark types."""
    entry = "@fragment fn main(@location(0) x: f32) -> @location(0) vec4f { return vec4f(work(x)); }"
    return {"main.wgsl": f"{above}fn work(x: f32) -> f32 {{\nvar sum = x;\n{body}return sum;\n}}\n{entry}\n"}


DECLARATIONS = """struct Light$i { color: vec3f, power: f32 }
const GAIN$i = $j * 0.5;
fn shade$i(light: Light$i) -> vec3f { return light.color * work(light.power * GAIN$i); }"""
STATEMENTS = """let wave$i = sin(x * $j.0) + sum;
if wave$i > 0.5 { sum += wave$i; }
var step$i = vec2f(wave$i, 1.0);
for (var k = 0; k < 3; k++) { step$i.y *= x; }
sum = max(sum, step$i.y);"""
SPARE_BINDING = "@group(0) @binding(0) var spare: sampler;\n" + shader()["main.wgsl"]

GROWING: dict[str, Callable[[int], Files]] = {
    "copies of a real shader": lambda n: {"main.wgsl": grown(n * MEDIUM_LINES // 1000, MEDIUM)},
    "declarations": lambda n: shader(above=repeated(n // 3, DECLARATIONS)),
    "statements": lambda n: shader(body=repeated(n // 5, STATEMENTS)),
    "errors": lambda n: shader(
        above=repeated(n // 2, "const WRONG$i = missing$i;"), body=repeated(n // 2, "let wrong$i: u32 = x;")
    ),
    "line length": lambda n: shader(body=repeated(n, "sum += x * $j.0; /* é */", " ")),
    "files": lambda n: shader(
        above=repeated(n // 20, "import package::part$i::shade$i;"), body=repeated(n // 20, "sum += shade$i(x);")
    )
    | {f"part{i}.wesl": f"fn shade{i}(x: f32) -> f32 {{ return x * {i}.5; }}\n" for i in range(n // 20)},
    "includes": lambda n: shader(
        above=repeated(n // 20, '#include "part$i.wgsl"'), body=repeated(n // 20, "sum += shade$i(x) * GAIN$i;")
    )
    | {f"part{i}.wgsl": f"#define GAIN{i} 2\nfn shade{i}(x: f32) -> f32 {{ return x; }}\n" for i in range(n // 20)},
    "unrelated files": lambda n: shader() | {f"other{i}.wgsl": SPARE_BINDING for i in range(n // 20)},
    "flags": lambda n: shader(
        above=repeated(n // 20, "#ifdef F$i\nconst GAIN$i = $j.0;\n#endif"),
        body=repeated(n // 20, "#ifdef F$i\nsum *= GAIN$i;\n#endif"),
    ),
}


def written(files: Files, folder: Path) -> Path:
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, errors="surrogateescape")
    return folder / "main.wgsl"
