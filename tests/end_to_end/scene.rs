//! A project that an editor has open.

use serde_json::{Value, json};

use crate::client::{Client, pulling};
use crate::folder::Folder;

pub const MATH: &str = "const TAU = 6.0;\nfn wrap(x: f32) -> f32 { return x % TAU; }\n";
pub const OIL_MATH: &str =
    "#define_import_path engine::math\nconst TAU = 6.0;\nfn wrap(x: f32) -> f32 { return x % TAU; }\n";

/// A project whose first file is open, with the cursor at its `$0`.
pub struct Scene {
    pub folder: Folder,
    pub client: Client,
    pub files: Vec<(String, String)>,
    pub at: Value,
}

impl Scene {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let before = files[0].1.split("$0").next().unwrap();
        let position =
            json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().len() });
        let files: Vec<_> = files.iter().map(|(name, text)| (name.to_string(), text.replace("$0", ""))).collect();
        let folder = Folder::new(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
        let mut params = pulling();
        params["rootUri"] = folder.uri("").into();
        let (mut client, uri) = (Client::spawn().initialize(params), folder.uri(&files[0].0));
        client.open(&uri, &files[0].1);
        client.pull(&uri);
        Self { folder, client, files, at: json!({ "textDocument": { "uri": uri }, "position": position }) }
    }

    pub fn ask(&mut self, method: &str) -> Value {
        self.client.request(&format!("textDocument/{method}"), self.at.clone())
    }

    pub fn completions(&mut self) -> Vec<Value> {
        // The first request starts the search for modules, and diagnostics wait for its end.
        self.ask("completion");
        self.ask("diagnostic");
        self.ask("completion")["items"].as_array().cloned().unwrap_or_default()
    }

    pub fn labels(&mut self) -> Vec<String> {
        self.completions().iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
    }

    /// The text of each file after a workspace edit.
    fn after(&self, edit: &Value) -> Vec<String> {
        self.files.iter().map(|(name, text)| edited(text, &edit["changes"][self.folder.uri(name)])).collect()
    }

    pub fn rename(&mut self, name: &str) -> Vec<String> {
        self.at["newName"] = name.into();
        let edit = self.ask("rename");
        self.after(&edit)
    }

    pub fn refusal(&mut self, name: &str) -> String {
        self.at["newName"] = name.into();
        let id = self.client.ask("textDocument/rename", self.at.clone());
        let answer = self.client.answer(id);
        answer["error"]["message"].as_str().unwrap_or_else(|| panic!("{answer} in {:?}", self.files)).into()
    }

    pub fn moved(&mut self, from: &str, to: &str) -> Vec<String> {
        let files = json!({ "files": [{ "oldUri": self.folder.uri(from), "newUri": self.folder.uri(to) }] });
        let edit = self.client.request("workspace/willRenameFiles", files);
        self.after(&edit)
    }
}

pub fn edited(text: &str, edits: &Value) -> String {
    let offset = |at: &Value| {
        let lines = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + at["character"].as_u64().unwrap() as usize
    };
    let mut edits: Vec<_> = edits.as_array().into_iter().flatten().collect();
    edits.sort_by_key(|edit| std::cmp::Reverse(offset(&edit["range"]["start"])));
    edits.into_iter().fold(text.to_owned(), |mut result, edit| {
        let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        result.replace_range(range, edit["newText"].as_str().unwrap());
        result
    })
}
