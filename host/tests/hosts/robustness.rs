use shaderd_host::{Dialect, Reader};

use crate::Folder;

fn read_all(text: &str) {
    for name in ["a.ts", "a.rs", "a.html"] {
        let files = [(name, text), ("a.wgsl", "")];
        let folder = Folder(&files);
        for shader in folder.shaders() {
            Dialect::of(&shader.text);
        }
        Reader::new(&folder).joins(name.as_ref());
    }
}

#[test]
fn any_run_of_tokens_is_read() {
    let tokens = "` ' \" r#\" \"# ${ { } {{ }} ( ) [ ] \\ \\u \\x / /* */ /*wgsl*/ wgsl` é \n \r , ; : ? = => + += . | ! a a \
        1 const let fn function class import export default from as * return if format!( './a' './a.wgsl' .replace( \
        createShaderModule({code: ShaderSource::Wgsl( <script> </script> <script type=wgsl > @ #if";
    let tokens: Vec<_> = tokens.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let words =
            (0..random.usize(..40)).flat_map(|_| [tokens[random.usize(..tokens.len())], ["", " "][random.usize(..2)]]);
        read_all(&words.collect::<String>());
    }
}

#[test]
fn depth_cycles_and_doubling_end() {
    let chain = |step: fn(usize) -> String| (0..500).map(step).collect::<String>() + "createShaderModule({code: a0})";
    read_all(&chain(|i| format!("const a{i} = a{0} + a{0};", i + 1)));
    read_all(&chain(|i| format!("const a{i} = wgsl`${{a{0}}} ${{a{0}}} ${{a0}}`;", i + 1)));
    read_all(&chain(|i| format!("const a{i} = wgsl`f(${{a{}}}, ${{a{}}}, ${{b.c}})`; b.c = a{i};", i + 1, i + 2)));
    read_all(&chain(|i| format!("function a{i}() {{ return a{0}() + a{0}() }}", i + 1)));
    read_all("import { a } from './a'; export * from './a'; export { b } from './a'; wgsl`${a}`");
    for unit in ["(", "wgsl`${", "a ? ", "a + ", "/[", "a => "] {
        read_all(&format!("createShaderModule({{code: {}", unit.repeat(3000)));
    }
}
