"""Has outside tools judge what `shaderd compile` writes. `spirv-val` and `glslangValidator` must be on the PATH.

usage: compile.py corpus SHADERD CORPUS TINT
       compile.py conformance SHADERD VALIDATION.jsonl.gz EVERY PERCENT
"""

import collections
import gzip
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

STAGES = {"vertex": "vert", "fragment": "frag", "compute": "comp"}
ENTRY_POINT = re.compile(r"@(vertex|fragment|compute)\b")
BEVY = """AVAILABLE_STORAGE_BUFFER_BINDINGS=8 MAX_DIRECTIONAL_LIGHTS=10 MAX_CASCADES_PER_LIGHT=4 MAX_RECT_LIGHTS=8
MATERIAL_BIND_GROUP=3 VERTEX_POSITIONS VERTEX_NORMALS VERTEX_UVS VERTEX_UVS_A VERTEX_TANGENTS MESH_PIPELINE
VERTEX_OUTPUT_INSTANCE_INDEX SHADOW_FILTER_METHOD_GAUSSIAN ENVIRONMENT_MAP TONEMAP_IN_SHADER TONEMAP_METHOD_TONY_MC_MAPFACE
TONEMAPPING_LUT_TEXTURE_BINDING_INDEX=26 TONEMAPPING_LUT_SAMPLER_BINDING_INDEX=27 SCREEN_SPACE_SPECULAR_TRANSMISSION_BLUR_TAPS=8"""
# What the hosts set. A pattern that matches nothing is an error.
FLAGS = {"bevy*/bevy_pbr*/src/render/pbr.w*": BEVY, "bevy*/bevy_pbr*/src/render/mesh.w*": BEVY, "vello/*/shader/fine.wgsl": "msaa msaa8"}

shaderd, problems = sys.argv[2], []


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=60)


def accepts(what, *command):
    result = run(*command)
    if result.returncode != 0:
        problems.append(f"{what}: {(result.stdout + result.stderr)[:400]}")
    return result.returncode == 0


def stand_ins(reflection):
    return [f"--override={it['name']}=1" for it in reflection["overrides"] if it["required"]]


def cause(result):
    return re.sub(r"`[^`]*`|'[^']*'|\[?\d+\]?", "_", result.stderr.split("\n")[0].split(": ", 2)[-1])[:110]


def validate(path, spirv):
    # naga lays out types that only workgroup or private memory holds, which Vulkan forbids.
    is_known = "VUID-StandaloneSpirv-None-10684" in run("spirv-val", "--target-env", "vulkan1.3", spirv).stderr
    return accepts(path, "spirv-val", "--target-env", "spv1.6" if is_known else "vulkan1.3", spirv)


def judge(path, flags, is_for_tint):
    """Returns what became of the shader."""
    options = [f"-D{flag}" for flag in flags.split()]
    with tempfile.TemporaryDirectory() as folder:
        linked, spirv = Path(folder, "linked.wgsl"), Path(folder, "out.spv")
        if not accepts(path, shaderd, "compile", path, "--to", "wgsl", "-o", linked, *options):
            return []
        outcomes = ["Tint accepts"] if is_for_tint and accepts(path, sys.argv[4], linked) else []
        reflection = json.loads(run(shaderd, "reflect", path, *options).stdout)
        options += stand_ins(reflection)
        if accepts(path, shaderd, "compile", path, "--to", "spirv", "-o", spirv, *options) and validate(path, spirv):
            outcomes.append("spirv-val accepts")
        for entry in reflection["entry_points"]:
            glsl = Path(folder, f"out.{STAGES[entry['stage']]}")
            result = run(shaderd, "compile", path, "--to", "glsl", "--entry", entry["name"], "-o", glsl, *options)
            if result.returncode != 0:
                outcomes.append(f"no GLSL: {cause(result)}")
            elif accepts(f"{path} {entry['name']}", "glslangValidator", glsl):
                outcomes.append("glslangValidator accepts")
        return outcomes


def corpus(root):
    flagged = {path: flags for pattern, flags in FLAGS.items() for path in list(root.glob(pattern)) or [root / pattern]}
    shaders = [path for name in ["plain", "vello", "rerun", "iced"] for path in sorted((root / name).rglob("*.wgsl"))]
    shaders = [path for path in shaders if ENTRY_POINT.search(path.read_text())] + list(flagged)
    with ThreadPoolExecutor(2) as pool:
        needs_tint = lambda path: not path.relative_to(root).parts[0].startswith(("plain", "bevy"))
        outcomes = pool.map(lambda path: judge(path, flagged.get(path, ""), needs_tint(path)), dict.fromkeys(shaders))
        for outcome, count in sorted(collections.Counter(sum(outcomes, [])).items()):
            print(f"{count:5} {outcome}")


def compile_case(path):
    options = stand_ins(json.loads(run(shaderd, "reflect", path).stdout or '{"overrides": []}')) if "override" in path.read_text() else []
    result = run(shaderd, "compile", path, "--to", "spirv", "-o", path.with_suffix(".spv"), *options)
    if result.returncode not in (0, 1):
        problems.append(f"status {result.returncode} for:\n{path.read_text()}")
    return cause(result) if result.returncode else None


def conformance(cases, every, percent):
    cases = map(json.loads, gzip.open(cases, "rt"))
    codes = [case["code"] for case in cases if case["valid"] and ENTRY_POINT.search(case["code"])][::every]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        paths = [Path(folder, f"{index}.wgsl") for index in range(len(codes))]
        for path, code in zip(paths, codes):
            path.write_text(code)
        causes = collections.Counter(filter(None, pool.map(compile_case, paths)))
        found = json.loads(run(shaderd, "check", folder, "--target", "spirv", "--format", "json").stdout)
    ours, alone = [100 - 100 * failed / len(codes) for failed in (causes.total(), len({it["path"] for it in found if it["code"] == "naga"}))]
    print(f"Of {len(codes)} cases, {ours:.1f}% compile to SPIR-V; through naga alone, {alone:.1f}%.")
    for reason, count in causes.most_common(20):
        print(f"{count:5} {reason}")
    if ours < percent:
        problems.append(f"fewer than {percent}% compile")


if sys.argv[1] == "corpus":
    corpus(Path(sys.argv[3]))
else:
    conformance(sys.argv[3], int(sys.argv[4]), float(sys.argv[5]))
sys.exit("\n".join(problems) or None)
