//! Gives QuickJS the modules that scripts import. It reads no file.

use std::cell::RefCell;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Error, Module, Result};

use crate::modules::Modules;

pub struct Imports(pub &'static RefCell<Modules>);

pub fn declare<'js>(ctx: &Ctx<'js>, modules: &RefCell<Modules>, name: &str) -> Result<Module<'js>> {
    let code = modules.borrow().es_module(name).ok_or_else(|| Error::new_loading(name))?;
    let module = Module::declare(ctx.clone(), name, code)?;
    module.meta()?.set("name", name)?;
    Ok(module)
}

impl Resolver for Imports {
    fn resolve<'js>(
        &mut self,
        _: &Ctx<'js>,
        importer: &str,
        specifier: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        let advice = "a script can import only what it names in plain quotes";
        let name = self.0.borrow().resolve(importer, specifier);
        name.ok_or_else(|| Error::new_resolving_message(importer, specifier, advice))
    }
}

impl Loader for Imports {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        declare(ctx, self.0, name)
    }
}
