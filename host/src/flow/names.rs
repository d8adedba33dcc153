//! Follows names to their values: through variables, imports, fields, results and arguments.

use super::{Piece, Reader, Site, Value};
use crate::bindings::{Definition, Meaning};
use crate::tokens::Kind;

/// A name with more callers or more fields than this is too common to follow.
const MAX_NAMESAKES: usize = 64;

/// Where a name leads, once imports are followed.
enum Target {
    /// In the file of this site.
    Definition(Site, Definition),
    /// As after `export default`.
    Expression(Site),
    Module(Site),
    Shader(Value),
}

impl Reader<'_> {
    pub(crate) fn name(&mut self, name: &str, at: Site) -> Value {
        let target = self.target(name, at);
        self.value_of(target)
    }

    fn value_of(&mut self, target: Option<Target>) -> Value {
        match target {
            Some(Target::Definition(site, definition)) => self.variable(site.to(definition.name), definition.meaning),
            Some(Target::Expression(start)) => self.value(start),
            Some(Target::Shader(value)) => value,
            Some(Target::Module(_)) | None => Value::unknown(),
        }
    }

    fn target(&mut self, name: &str, at: Site) -> Option<Target> {
        let file = self.file(at);
        let definition = file.bindings().find(&file, name, at.token)?;
        match definition.meaning {
            Meaning::Import { module, name } => self.imported(at.to(module), name.map_or("default", |it| file.at(it))),
            _ => Some(Target::Definition(at, definition.clone())),
        }
    }

    fn imported(&mut self, specifier: Site, name: &str) -> Option<Target> {
        if let Some(path) = self.shader_file(specifier) {
            return Some(Target::Shader(Piece::File(path.into()).into()));
        }
        let module = self.module(specifier)?;
        if name == "*" { Some(Target::Module(module)) } else { self.exported(module, name) }
    }

    fn exported(&mut self, module: Site, name: &str) -> Option<Target> {
        let file = self.file(module);
        let exports = &file.bindings().exports;
        let in_export = |reader: &mut Self, export: usize| match [1, 2, 3].map(|steps| file.at(export + steps)) {
            ["default", "function", function] if name == "default" => reader.target(function, module.to(export)),
            ["default", ..] if name == "default" => Some(Target::Expression(module.to(export + 2))),
            ["*", "from", _] => reader.imported(module.to(export + 3), name),
            ["{", ..] => {
                let alias = |item: usize| file.at(if file.at(item + 1) == "as" { item + 2 } else { item });
                let local = file.at(file.items(export + 1).find(|&item| alias(item) == name)?);
                match file.next(export + 1) {
                    from if file.at(from) == "from" => reader.imported(module.to(from + 1), local),
                    _ => reader.target(local, module.to(export)),
                }
            }
            _ => None,
        };
        self.nested(8 * exports.len(), |reader| {
            exports.iter().find_map(|&export| in_export(reader, export)).or_else(|| reader.target(name, module.to(1)))
        })?
    }

    fn variable(&mut self, name: Site, meaning: Meaning) -> Value {
        self.remembered(name, |reader| reader.follow_variable(name, meaning))
    }

    /// A value that leads back to itself is unknown there.
    fn remembered(&mut self, key: Site, compute: impl FnOnce(&mut Self) -> Value) -> Value {
        if let Some(size) = self.values.get(&key).map(Value::size) {
            return self.nested(size / 8, |reader| reader.values[&key].clone()).unwrap_or_else(Value::unknown);
        }
        self.values.insert(key, Value::unknown());
        let value = compute(self);
        self.values.insert(key, value.clone());
        value
    }

    fn follow_variable(&mut self, name: Site, meaning: Meaning) -> Value {
        let mut value = match meaning {
            Meaning::Variable(start) => start.map_or(Value::default(), |start| self.value(name.to(start))),
            Meaning::Parameter { function, index } => {
                Value { varies: true, ..self.arguments(name.to(function), index) }
            }
            _ => Value::unknown(),
        };
        let file = self.file(name);
        for &change in file.bindings().changes.get(&name.token).into_iter().flatten() {
            // So that `code = code.replace(…)` sees the value so far.
            self.values.insert(name, value.clone());
            let changed = self.nested(value.size(), |reader| reader.changed(value, name.to(change)));
            value = Value { varies: true, ..changed.unwrap_or_else(Value::unknown) };
        }
        if value.runs.is_empty() { Value::unknown() } else { value }
    }

    fn changed(&mut self, value: Value, name: Site) -> Value {
        let (file, at) = (self.file(name), name.token);
        let added = match file.at(at + 1) {
            "=" => {
                let assigned = self.value(name.to(at + 2));
                let grows = (at + 2..file.end_of_expression(at + 2)).any(|token| file.at(token) == file.at(at));
                return if grows { assigned } else { value.or(assigned) };
            }
            "+=" => self.value(name.to(at + 2)),
            "." => self.list(name.to(at + 3)),
            "," if file.before(file.parent(at), 1) == "!" => self.value(name.to(at + 2)),
            _ => Value::unknown(),
        };
        value.then(&added)
    }

    /// What the files read so far pass to a function.
    fn arguments(&mut self, function: Site, index: usize) -> Value {
        let own = self.file(function);
        let mut name = own.at(function.token);
        if name == "constructor" {
            let class = (1..8).find(|&steps| own.before(own.parent(function.token), steps + 1) == "class");
            name = class.map_or(name, |steps| own.before(own.parent(function.token), steps));
        }
        let is_function = |target| matches!(target, Some(Target::Definition(site, it)) if site.to(it.name) == function);
        let is_method = !is_function(self.target(name, function));
        let mut values = Vec::new();
        for (number, file) in self.files.clone().iter().enumerate() {
            let calls = file.bindings().calls.get(name).filter(|calls| calls.len() <= MAX_NAMESAKES);
            for call in calls.into_iter().flatten().map(|&token| Site { file: number, token }) {
                let Some(argument) = file.items(call.token).nth(index) else { continue };
                if is_method || file.is_rust() && number != function.file {
                    let value = self.value(call.to(argument));
                    values.push(self.guess(value));
                } else if is_function(self.target(name, call)) {
                    values.push(self.value(call.to(argument)));
                }
            }
        }
        values.into_iter().reduce(Value::or).unwrap_or_else(Value::unknown)
    }

    /// What a function returns.
    pub(super) fn call(&mut self, name: Site) -> Value {
        let file = self.file(name);
        let target = self.target(file.at(name.token), name);
        self.loaded(name.to(name.token + 1)).or_else(|| self.results(target?)).unwrap_or_else(Value::unknown)
    }

    fn results(&mut self, function: Target) -> Option<Value> {
        let start = match function {
            Target::Definition(site, definition) => match definition.meaning {
                Meaning::Function(start) | Meaning::Variable(Some(start)) => site.to(start),
                _ => return None,
            },
            Target::Expression(start) => start,
            _ => return None,
        };
        let file = self.file(start);
        let parameters = file.siblings(start.token).find(|&token| !matches!(file.at(token), "async" | "function"))?;
        let body = file.body(parameters)?;
        Some(self.remembered(start.to(file.partner(parameters).max(parameters + 1)), |reader| {
            reader.returned(start.to(body))
        }))
    }

    fn returned(&mut self, start: Site) -> Value {
        let (file, body) = (self.file(start), start.token);
        if file.at(body) != "{" {
            return self.value(start);
        }
        // The `return` of a callback is within the brackets of the call that takes it.
        let is_own = |mut token: usize| {
            (0..4).any(|_| {
                token = file.parent(token);
                token == body || file.at(token) != "{" || file.before(token, 1) == "=>"
            }) && token == body
        };
        let returns = (body..file.next(body)).filter(|&token| file.at(token) == "return" && is_own(token));
        let starts = returns.map(|token| token + 1).chain(file.is_rust().then(|| file.last_statement(body)));
        self.nested((file.next(body) - body) / 8, |reader| reader.any(starts.map(|token| start.to(token))))
            .unwrap_or_else(Value::unknown)
    }

    /// `a.b`, where `a` is a module or an object that is written out.
    pub(super) fn property(&mut self, object: Site) -> Option<Value> {
        let file = self.file(object);
        let key = file.at(object.token + 2);
        let start = match self.target(file.at(object.token), object)? {
            Target::Module(module) => {
                let target = self.exported(module, key);
                return Some(self.value_of(target));
            }
            Target::Definition(site, Definition { meaning: Meaning::Variable(Some(start)), .. }) => site.to(start),
            Target::Expression(start) => start,
            _ => return None,
        };
        let file = self.file(start);
        let mut value = self.entry(start, key)?;
        // Anything may assign to a property, but one that is written like a constant is taken for one.
        value.varies |= key.contains(char::is_lowercase) && file.at(file.next(start.token)) != "as";
        Some(value)
    }

    /// The value of a key of the object that opens here.
    pub(crate) fn entry(&mut self, open: Site, key: &str) -> Option<Value> {
        let file = self.file(open);
        let is_key = |&item: &usize| file.string(item).unwrap_or(file.at(item)) == key;
        if file.at(open.token) != "{" {
            return None;
        }
        let item = file.items(open.token).take(4 * MAX_NAMESAKES).find(is_key)?;
        let after = file.next(item);
        Some(self.value(open.to(if file.at(after) == ":" { after + 1 } else { item })))
    }

    /// The value of a key of the object that an expression names or writes out.
    pub(crate) fn entry_of(&mut self, mut object: Site, key: &str) -> Option<Value> {
        let file = self.file(object);
        if file.kind(object.token) == Kind::Word {
            let Target::Definition(site, definition) = self.target(file.at(object.token), object)? else { return None };
            let Meaning::Variable(Some(start)) = definition.meaning else { return None };
            object = site.to(start);
        }
        self.entry(object, key)
    }

    /// A guess: the text that any field of this name is given, here and in the files that this one imports.
    pub(super) fn field(&mut self, name: Site) -> Value {
        let (own, mut starts) = (self.file(name), Vec::new());
        let key = (name.file, Box::from(own.at(name.token)));
        if let Some(value) = self.fields.get(&key) {
            return value.clone();
        }
        self.fields.insert(key.clone(), Value::unknown());
        for module in [name].into_iter().chain(self.imports(name)) {
            let file = self.file(module);
            let fields = file.bindings().fields.get(own.at(name.token)).filter(|it| it.len() <= MAX_NAMESAKES);
            starts.extend(fields.into_iter().flatten().map(|&token| module.to(token)));
        }
        let value = self.any(starts.into_iter());
        let value = self.guess(value);
        self.fields.insert(key, value.clone());
        value
    }

    /// A match by name is worth following only if it leads to a shader.
    fn guess(&mut self, mut value: Value) -> Value {
        value.runs.retain(|run| self.holds_shader(run));
        value.runs.iter_mut().for_each(|run| run.is_guess = true);
        if value.runs.is_empty() { Value::unknown() } else { value }
    }

    /// The host files that one imports.
    pub(crate) fn imports(&mut self, site: Site) -> Vec<Site> {
        let file = self.file(site);
        let modules = &file.bindings().modules;
        let open = |reader: &mut Self| modules.iter().filter_map(|&module| reader.module(site.to(module))).collect();
        self.nested(modules.len(), open).unwrap_or_default()
    }
}
