//! Loading: each module after those that it imports, and the library only as far as it is imported.

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Source, Span, recurse};

use super::entities::{Definition, ModuleId};
use super::scopes::{Import, Module, Space};
use super::{Compiler, Result};
use crate::library;
use crate::syntax::ast::{self, Ident};
use crate::syntax::{Needs, needs, parse_module};

/// One of the user's files, while the program is loaded.
struct File {
    name: Name,
    syntax: ast::Module,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Loading,
    Loaded(ModuleId),
}

fn name_of(module: &ast::Module) -> Name {
    module.name.map_or_else(|| Name::new("Main"), |it| it.name)
}

fn is_internal(module: Name) -> bool {
    module.starts_with("Forkwise.")
}

/// The imports of `module`, with the implicit one of `Prelude`.
fn imports_of(module: &ast::Module) -> Vec<ast::Import> {
    let (name, prelude) = (name_of(module), Name::new("Prelude"));
    let mut imports = module.imports.clone();
    let refuses = module.extensions.iter().any(|it| it.as_str() == "NoImplicitPrelude");
    let is_explicit = imports.iter().any(|it| it.module.name == prelude);
    if !(refuses || is_explicit || name == prelude || is_internal(name)) {
        let module = Ident { name: prelude, span: Span::default() };
        imports.push(ast::Import {
            module,
            qualified: false,
            alias: None,
            hiding: false,
            entities: None,
        });
    }
    imports
}

/// For each file that `source` imports or includes, the paths at which it may be. A module is sought
/// from the root of the hierarchy that the name of `source` implies, and then from its folder.
pub(crate) fn imported_files(source: &Source) -> Vec<Vec<String>> {
    let Needs { name, imports, includes } = needs(source);
    let root = "../".repeat(name.matches('.').count());
    let places = |module: &String| {
        let path = module.replace('.', "/");
        let kinds = |root| ["hs", "lhs"].map(|extension| format!("{root}{path}.{extension}"));
        [kinds(&*root), kinds("")].concat()
    };
    imports.iter().map(places).chain(includes.into_iter().map(|path| vec![path])).collect()
}

impl Compiler {
    /// Reads and checks a program. The first source holds the module that queries stand in.
    pub(crate) fn load(sources: &[Source]) -> Result<Compiler> {
        let parsed: Vec<_> = sources.iter().map(|source| parse_module(source, sources)).collect();
        let included: Vec<_> = parsed.iter().flatten().flat_map(|it| it.includes.clone()).collect();
        let modules = parsed.into_iter().enumerate().filter(|it| !included.contains(&it.0));
        let file = |syntax| File { name: name_of(&syntax), syntax };
        let files = modules.map(|it| it.1.map(file)).collect::<Result<Vec<_>>>()?;
        let mut compiler = Compiler::new()?;
        let mut progress = vec![Progress::Waiting; files.len()];
        for index in 0..files.len() {
            let module = compiler.load_file(&files, &mut progress, index)?;
            compiler.user_modules.push(module);
        }
        compiler.open_prompt()?;
        Ok(compiler)
    }

    fn load_file(
        &mut self,
        files: &[File],
        progress: &mut [Progress],
        index: usize,
    ) -> Result<ModuleId> {
        if let Progress::Loaded(module) = progress[index] {
            return Ok(module);
        }
        progress[index] = Progress::Loading;
        let File { name, syntax } = &files[index];
        let mut imports = Vec::new();
        for import in imports_of(syntax) {
            let Ident { name: wanted, span } = import.module;
            let found = match files.iter().position(|it| it.name == wanted) {
                Some(other) if progress[other] == Progress::Loading => {
                    let message =
                        format!("importing `{wanted}` into `{name}` makes a cycle of imports");
                    return Err(Diagnostic::at(span, message));
                }
                Some(other) => Some(recurse(|| self.load_file(files, progress, other))?),
                None => self.load_library(wanted)?,
            };
            imports.push(self.import(&import, found)?);
        }
        let module = self.add_module(*name, false, syntax.extensions.clone(), imports);
        let bodies = self.declare(module, syntax)?;
        self.check_module(module, syntax, bodies)?;
        progress[index] = Progress::Loaded(module);
        Ok(module)
    }

    /// The library's module of this name, if it has one.
    pub(super) fn load_library(&mut self, name: Name) -> Result<Option<ModuleId>> {
        if let Some(module) = self.library.get(&name) {
            return Ok(Some(*module));
        }
        let Some(syntax) = library::module(&name) else { return Ok(None) };
        let mut imports = Vec::new();
        for import in imports_of(syntax) {
            let found = self.load_library(import.module.name)?;
            imports.push(self.import(&import, found)?);
        }
        let module = self.add_module(name, true, syntax.extensions.clone(), imports);
        self.library.insert(name, module);
        for (id, body) in self.declare(module, syntax)? {
            self.values[id.0].definition = Definition::Unchecked(body);
        }
        self.check_module(module, syntax, Vec::new())?;
        Ok(Some(module))
    }

    fn import(&self, import: &ast::Import, module: Option<ModuleId>) -> Result<Import> {
        let (exports, is_complete) = match module.map(|it| &self.modules[it.0]) {
            Some(module) => (module.exports.clone(), !module.in_library),
            None => (Arc::new(Space::unknown(import.module.name)), false),
        };
        let (alias, qualified) = (import.alias.unwrap_or(import.module).name, import.qualified);
        Ok(Import { alias, qualified, space: self.select(import, exports, is_complete)? })
    }

    pub(super) fn add_module(
        &mut self,
        name: Name,
        in_library: bool,
        extensions: Vec<Name>,
        imports: Vec<Import>,
    ) -> ModuleId {
        let (own, exports) = Default::default();
        self.modules.push(Module {
            name,
            in_library,
            extensions,
            imports,
            own,
            exports,
            defaults: None,
        });
        ModuleId(self.modules.len() - 1)
    }

    /// Works out what `module` exports, once its types and classes are declared.
    pub(super) fn export(&mut self, module: ModuleId, syntax: &ast::Module) -> Result<()> {
        let mut exports = match &syntax.exports {
            Some(list) => Arc::new(self.exported(module, list)?),
            None => self.modules[module.0].own.clone(),
        };
        let Module { name, in_library, .. } = self.modules[module.0];
        let mut absent = library::absent(&name).filter(|_| in_library).map(Name::new).peekable();
        if absent.peek().is_some() {
            Arc::make_mut(&mut exports).lack(name, absent);
        }
        for id in exports.values.values().filter(|_| !is_internal(name)) {
            let value = &self.values[id.0];
            if let (Definition::Constructor(position), Some(parent)) =
                (&value.definition, value.parent)
                && (in_library || value.module == module)
                && let Some(data) = self.data_types.get_mut(&parent)
            {
                data.constructors[*position].exported = true;
            }
        }
        self.modules[module.0].exports = exports;
        Ok(())
    }

    /// Makes the scope of queries: all that the user's modules see, the first of them preferred.
    fn open_prompt(&mut self) -> Result<()> {
        let mut imports = Vec::new();
        for module in self.user_modules.iter().map(|it| &self.modules[it.0]) {
            imports.push(Import {
                alias: module.name,
                qualified: false,
                space: module.own.clone(),
            });
            imports.extend(module.imports.iter().cloned());
        }
        self.modules[self.prompt.0].imports = imports;
        self.modules[self.prompt.0].extensions = vec![Name::new("ScopedTypeVariables")];
        self.show_at_prompt(Name::new("Prelude"), false)
    }

    /// Lets queries use the library's module of this name, if it has one.
    pub(super) fn show_at_prompt(&mut self, name: Name, qualified: bool) -> Result<()> {
        if let Some(module) = self.load_library(name)? {
            let space = self.modules[module.0].exports.clone();
            let imports = &mut self.modules[self.prompt.0].imports;
            if !imports.iter().any(|it| it.alias == name && Arc::ptr_eq(&it.space, &space))
                || !qualified
            {
                imports.push(Import { alias: name, qualified, space });
            }
        }
        Ok(())
    }
}
