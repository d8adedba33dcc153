//! What the fuzz targets share.

use shaderd_analysis::{Diagnostic, Link, Links, Options, Request, Source, Workspace};

/// Adds the texts that form feeds separate. Whatever one of them asks for is the next, and the last asks for the first.
pub fn ring(text: &str, options: &Options) -> (Workspace, Source) {
    let mut workspace = Workspace::default();
    let sources: Vec<_> = text.splitn(3, '\u{c}').map(|text| workspace.add(text.into(), options.clone())).collect();
    for (&source, &next) in sources.iter().zip(sources.iter().cycle().skip(1)) {
        let answer = |request: &Request| match request {
            Request::Module(path) if path.len() > 1 => Link::Missing,
            Request::Module(_) => Link::Module(vec![next]),
            Request::Include(_) => Link::Pasted(next),
        };
        let answers = workspace.requests(source).iter().map(|request| (request.clone(), answer(request))).collect();
        workspace.set_links(source, Links { answers, ..Links::default() });
    }
    (workspace, sources[0])
}

/// Panics unless each range is within its text, and on character boundaries.
pub fn assert_placed(workspace: &Workspace, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        for location in diagnostic.related.iter().map(|related| related.location).chain([diagnostic.location]) {
            let range = std::ops::Range::<usize>::from(location.range);
            assert!(workspace.text(location.source).get(range).is_some(), "{diagnostic:?}");
        }
        if let Some(fix) = &diagnostic.fix {
            fix.apply(workspace.text(diagnostic.location.source));
        }
    }
}
