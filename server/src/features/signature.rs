//! Signature help.

use shaderd_ide::signature::{Signature, signature_help};
use tower_lsp_server::jsonrpc::Result;

use crate::lsp::{self, ParameterInformationLabel};
use crate::server::Server;

const FORMATS: &str = "/textDocument/signatureHelp/signatureInformation/documentationFormat";
const OFFSETS: &str = "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport";

pub(super) fn capability() -> Option<lsp::SignatureHelpOptions> {
    let (trigger_characters, retrigger_characters) = (Some(vec!["(".into(), ",".into()]), Some(vec![")".into()]));
    Some(lsp::SignatureHelpOptions { trigger_characters, retrigger_characters, ..Default::default() })
}

impl Server {
    pub(super) async fn signatures(&self, at: lsp::TextDocumentPositionParams) -> Result<Option<lsp::SignatureHelp>> {
        self.request_at(at, |cx, offset| {
            let help = signature_help(cx.analysis, offset)?;
            let signatures = help.signatures.into_iter().map(|signature| lsp::SignatureInformation {
                parameters: Some(parameters(&signature, cx.editor.supports(OFFSETS))),
                label: signature.label,
                documentation: Some(cx.documentation(&help.documentation, FORMATS)),
                active_parameter: None,
            });
            Some(lsp::SignatureHelp {
                signatures: signatures.collect(),
                active_signature: Some(0),
                active_parameter: Some(lsp::ActiveParameter::Int(help.argument as u32)),
            })
        })
        .await
    }
}

/// Editors disagree on what offsets in a label count, so they are sent only where it makes no difference.
fn parameters(signature: &Signature, reads_offsets: bool) -> Vec<lsp::ParameterInformation> {
    let labels = signature.parameters.iter().map(|range| match reads_offsets && signature.label.is_ascii() {
        true => ParameterInformationLabel::Tuple((range.start as u32, range.end as u32)),
        false => ParameterInformationLabel::String(signature.label[range.clone()].into()),
    });
    labels.map(|label| lsp::ParameterInformation { label, documentation: None }).collect()
}
