//! What a shader compiles to: a request for the text, and lenses and code actions that show it.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::{Value, json};
use shaderd_analysis::{Diagnostic, Item, Source};
use shaderd_compile::{Build, BuildError, Compiler, Format, Module, Output, Target, without_errors};
use shaderd_syntax::format::Options;
use shaderd_syntax::{TextRange, ast};
use shaderd_transform::{Style, optimize};
use tower_lsp_server::jsonrpc::{Error, Result};

use super::diagnostics;
use crate::context::Context;
use crate::editor::{path_of, uri_of};
use crate::imports::Wait;
use crate::lsp::{self, Uri};
use crate::schedule::on_thread;
use crate::server::Server;
use crate::transport::failed;

pub(super) const COMMAND: &str = "shaderd.showCompiled";
pub(super) const ACTION: &str = "source.showCompiled";

/// Each with the extension of its files.
const FORMATS: [(Format, &str); 5] = [
    (Format::Spvasm, "spvasm"),
    (Format::Of(Target::Msl), "metal"),
    (Format::Of(Target::Hlsl), "hlsl"),
    (Format::Of(Target::Glsl), "glsl"),
    (Format::Wgsl, "wgsl"),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CompileParams {
    text_document: lsp::TextDocumentIdentifier,
    target: String,
    entry: Option<String>,
    /// Which of the strings of a host file, from 0.
    shader: Option<usize>,
}

/// The shaders of a host file, in order. Any other document has none.
struct Strings(Vec<Source>);

impl Strings {
    fn index(&self, cx: &Context) -> Option<usize> {
        self.0.iter().position(|&shader| shader == cx.analysis.source())
    }
}

impl Server {
    pub(super) async fn compiled(&self, params: CompileParams) -> Result<Value> {
        let text =
            self.build(&params.text_document.uri, format(&params.target)?.0, params.entry, params.shader).await?;
        Ok(json!({ "text": text }))
    }

    pub(super) async fn lenses(&self, params: lsp::CodeLensParams) -> Result<Option<Vec<lsp::CodeLens>>> {
        let (uri, strings) = (&params.text_document.uri, self.strings(&params.text_document.uri));
        self.request_each(Wait::Briefly, uri, None, move |cx| {
            let shader = strings.index(cx);
            let lenses = headers(cx, cx.analysis.entry_points()).into_iter().flat_map(|(name, header)| {
                let range = cx.range(TextRange::empty(header.start()));
                FORMATS.map(|(format, _)| lsp::CodeLens {
                    range,
                    command: Some(command(cx, format.to_string(), format, name, shader)),
                    data: None,
                })
            });
            Some(lenses.collect())
        })
        .await
    }

    /// For the entry points whose headers touch a range.
    pub(super) async fn views(&self, uri: &Uri, range: lsp::Range) -> Result<Option<Vec<lsp::CodeAction>>> {
        let strings = self.strings(uri);
        let actions = move |cx: &Context| Some(actions(cx, cx.text_range(range), strings.index(cx)));
        self.request_each(Wait::Briefly, uri, Some(range), actions).await
    }

    fn strings(&self, uri: &Uri) -> Strings {
        let state = self.state();
        let host = state.documents.get(uri).map(|it| it.source).filter(|&source| state.project.is_host(source));
        Strings(host.map(|host| state.project.shaders_of(host)).unwrap_or_default())
    }

    /// For editors that leave the command to us.
    pub(super) async fn show_compiled(&self, params: lsp::ExecuteCommandParams) -> Result<Value> {
        let arguments = params.arguments.unwrap_or_default();
        let argument = |index: usize| arguments.get(index).and_then(Value::as_str);
        let (COMMAND, Some(uri), Some(target)) = (&*params.command, argument(0), argument(1)) else {
            return Err(Error::invalid_params(format!(
                "the only command is `{COMMAND}`, with a URI, a target and an entry point"
            )));
        };
        let (format, extension) = format(target)?;
        let shader = arguments.get(3).and_then(Value::as_u64).map(|index| index as usize);
        let text = self.build(&Uri(uri.into()), format, argument(2).map(String::from), shader).await?;
        let stem = path_of(uri).and_then(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        let name: Vec<_> = [stem.as_deref(), argument(2), Some(extension)].into_iter().flatten().collect();
        let path = save(&name.join("."), &text).map_err(|cause| failed(format!("cannot write the result: {cause}")))?;
        let uri = uri_of(&path).filter(|_| self.state().editor.supports("/window/showDocument/support"));
        self.spawn(|server| async move {
            let Some(uri) = uri else {
                return server.client.show_message(lsp::MessageType::Info, format!("Wrote {}", path.display())).await;
            };
            let params = lsp::ShowDocumentParams { uri, external: None, take_focus: Some(true), selection: None };
            _ = server.client.show_document(params).await;
        });
        Ok(Value::Null)
    }

    async fn build(&self, uri: &Uri, format: Format, entry: Option<String>, shader: Option<usize>) -> Result<String> {
        let Strings(strings) = self.strings(uri);
        let chosen = match (shader, &strings[..]) {
            (_, []) | (None, [_]) => None,
            _ => Some(*shader.and_then(|index| strings.get(index)).ok_or_else(|| {
                failed(format!("this file holds {} shaders; choose one by the lens on its entry point", strings.len()))
            })?),
        };
        let is_chosen = move |cx: &Context| chosen.is_none_or(|chosen| chosen == cx.analysis.source());
        let build = self.request_each(Wait::Fully, uri, None, move |cx| {
            if !is_chosen(cx) {
                return None;
            }
            let module = without_errors(cx.analysis).and_then(Module::likeliest);
            let output = Output::new(format, entry.clone());
            let build = module.map_err(BuildError::Shader).and_then(|module| Build::new(&module, output));
            // No answer makes the server look for the names that are lacking.
            (build.is_ok()
                || cx.has_sought_contexts
                || !cx.hosting.calls_for_context(cx.analysis.text(), &diagnostics::all(cx)))
            .then(|| vec![(build, cx.analysis.options().clone(), cx.config.format_options(Options::default().indent))])
        });
        let build = build.await?.filter(|builds| builds.len() == 1).and_then(|mut builds| builds.pop());
        let (build, options, layout) = build.ok_or_else(|| failed("this document is not an open shader".into()))?;
        let run = move || {
            let text = String::from_utf8_lossy(&build?.run(&mut Compiler::default())?).into_owned();
            match format {
                Format::Wgsl => {
                    optimize(&text, &options, Style::Readable(layout)).map_err(|why| BuildError::Usage(why.into()))
                }
                _ => Ok(text),
            }
        };
        match on_thread(run).await {
            Ok(text) => Ok(text),
            Err(BuildError::Usage(message)) => Err(failed(message)),
            Err(BuildError::Process(cause)) => Err(failed(format!("cannot start naga: {cause}"))),
            Err(BuildError::Shader(errors)) => {
                let message = errors.first().map(|error| error.message.clone()).unwrap_or_default();
                let explained = self.request_each(Wait::Briefly, uri, None, move |cx| {
                    errors.first().filter(|_| is_chosen(cx)).map(|error| vec![explain(cx, error)])
                });
                Err(failed(explained.await?.and_then(|mut all| all.pop()).unwrap_or(message)))
            }
        }
    }
}

fn actions(cx: &Context, range: TextRange, shader: Option<usize>) -> Vec<lsp::CodeAction> {
    let entry_points = cx.analysis.items_touching(range).filter(|&item| cx.analysis.stage_of(item).is_some());
    let touched = headers(cx, entry_points).into_iter().filter(|(_, header)| header.intersect(range).is_some());
    let action = |name, format| {
        let title = format!("Show `{name}` as {format}");
        let command = Some(command(cx, title.clone(), format, name, shader));
        lsp::CodeAction { title, kind: Some(lsp::CodeActionKind::new(ACTION)), command, ..Default::default() }
    };
    touched.flat_map(|(name, _)| FORMATS.map(|(format, _)| action(name, format))).collect()
}

/// One for each declaration, however many configurations it has.
fn headers<'a>(cx: &Context<'a>, entry_points: impl Iterator<Item = Item>) -> Vec<(&'a str, TextRange)> {
    let mut items: Vec<_> = entry_points.collect();
    items.dedup_by_key(|item| cx.analysis.decl_of(*item));
    let header =
        |item| Some((cx.analysis.label(item).name.as_deref()?, ast::head_of(cx.analysis.syntax_of(item).0).range()));
    items.into_iter().filter_map(header).collect()
}

fn command(cx: &Context, title: String, format: Format, entry: &str, shader: Option<usize>) -> lsp::Command {
    let arguments = Some(
        [json!(cx.uri()), json!(format.name()), json!(entry)].into_iter().chain(shader.map(Value::from)).collect(),
    );
    lsp::Command { title, command: COMMAND.into(), arguments, ..Default::default() }
}

fn format(name: &str) -> Result<(Format, &'static str)> {
    let names = FORMATS.map(|(format, _)| format.name()).join(", ");
    let found = FORMATS.into_iter().find(|(format, _)| format.name() == name);
    found.ok_or_else(|| Error::invalid_params(format!("there is no target `{name}`; choose from {names}")))
}

fn explain(cx: &Context, error: &Diagnostic) -> String {
    let start = error.location.range.start().min(shaderd_syntax::TextSize::of(&**cx.analysis.text()));
    let start = cx.analysis.text().floor_char_boundary(start.into()) as u32;
    format!("line {}: {}", cx.position(start.into()).line + 1, error.message)
}

/// In a folder of this process's own, which is left for the editor to read.
fn save(name: &str, text: &str) -> io::Result<PathBuf> {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    if FOLDER.get().is_none() {
        _ = FOLDER.set(tempfile::TempDir::with_prefix("shaderd-")?.keep());
    }
    let path = FOLDER.wait().join(name);
    std::fs::write(&path, text).map(|()| path)
}
