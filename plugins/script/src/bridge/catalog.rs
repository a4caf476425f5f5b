//! What the plugins provide, a piece at a time, and calls to their interfaces.
//!
//! The runtime asks only for what a game uses, since each object that it holds makes a collection longer.

use copra::reflect::{
    Buffer, Catalog, Encoder, Field, InterfaceInfo, Method, Schema, Variant, Wire, unknown,
};
use copra::{AnyComponent, Context, Interface, Properties, Property, Result, bail};
use copra_editor::EditorExtensions;
use copra_script::{Compiler, Scripts};

use super::state::{Bridge, Encoded};

/// The declarations of the runtime's `api` folder.
const API: &str = include_str!(concat!(env!("OUT_DIR"), "/api.d.ts"));
/// What `copra test` drives games through. Waiting for one is no endless loop.
const TESTING: &str = "copra.testing/1";

#[derive(Default, Properties)]
struct Names {
    /// Those that the runtime itself exports, types too.
    taken: Vec<String>,
    components: Vec<String>,
    actions: Vec<String>,
    interfaces: Vec<String>,
    events: Vec<String>,
}

#[derive(Default, Properties)]
struct ComponentType {
    doc: String,
    fields: Vec<Field>,
    methods: Vec<MethodOfComponent>,
}

/// A method of an interface, whose first argument is the component.
#[derive(Default, Properties)]
struct MethodOfComponent {
    id: String,
    method: Method,
}

fn offered(catalog: &Catalog) -> impl Iterator<Item = &InterfaceInfo> {
    let hidden = [Compiler::ID, Scripts::ID, EditorExtensions::ID];
    catalog.interfaces.iter().filter(move |it| !hidden.contains(&&*it.id))
}

fn names(catalog: &Catalog) -> Names {
    let exported = API.lines().filter_map(|line| {
        let name =
            line.strip_prefix("export ")?.trim_start_matches("abstract ").split(' ').nth(1)?;
        name.split(|letter: char| !letter.is_alphanumeric()).next().map(str::to_owned)
    });
    let of = |types: &[Variant]| types.iter().map(|it| it.name.clone()).collect();
    Names {
        taken: exported.collect(),
        components: of(&catalog.components),
        actions: of(&catalog.actions),
        interfaces: offered(catalog).map(|it| it.id.clone()).collect(),
        events: catalog.events.iter().map(|it| it.name.clone()).collect(),
    }
}

fn fields_of(types: &[Variant], what: &str, name: &str) -> Result<Vec<Field>> {
    let found = types.iter().find(|it| it.name == name).map(|it| it.fields.clone());
    found.ok_or_else(|| unknown(what, name, types.iter().map(|it| &it.name)))
}

fn component_type(catalog: &Catalog, name: &str) -> Result<ComponentType> {
    let mut methods = Vec::new();
    for InterfaceInfo { id, methods: all, .. } in offered(catalog) {
        // An interface that is named after a type may take it as a handle of any kind.
        let is_namesake = id.split('/').next().and_then(|it| it.rsplit('.').next()) == Some(name);
        let takes_it = |method: &&Method| match method.arguments.first() {
            Some(Schema::Component { of }) => of == name,
            first => is_namesake && first == Some(&Schema::Handle),
        };
        let entry = |method: &Method| MethodOfComponent { id: id.clone(), method: method.clone() };
        methods.extend(all.iter().filter(takes_it).map(entry));
    }
    Ok(ComponentType {
        doc: catalog.component_docs.get(name).cloned().unwrap_or_default(),
        fields: fields_of(&catalog.components, "component type", name)?,
        methods,
    })
}

impl Bridge {
    /// Looks again if it fails, since a reload or another plugin may have added a type.
    fn look_up<T>(&self, find: impl Fn(&Catalog) -> Result<T>) -> Result<T> {
        let found = find(&self.catalog.borrow());
        found.or_else(|_| {
            self.catalog.replace(self.cx.catalog()?);
            find(&self.catalog.borrow())
        })
    }

    /// The interface's number for `callInterface`, and its methods.
    fn connect(&self, id: String, provider: &str) -> Result<Connected> {
        if !offered(&self.catalog.borrow()).any(|it| it.id == id) {
            bail!(
                "{}; see that its plugin is installed",
                unknown("interface", &id, offered(&self.catalog.borrow()).map(|it| &it.id))
            );
        }
        let (found, mut all) =
            (self.cx.interface_by_id(&id, provider)?, self.interfaces.borrow_mut());
        all.push((id, found));
        Ok(Connected { number: all.len() - 1, methods: found.methods()? })
    }

    fn call(
        &self,
        caller: AnyComponent,
        number: usize,
        method: u32,
        list: Wire<'_>,
    ) -> Result<Encoded> {
        let found = self.interfaces.borrow().get(number).map(|(id, it)| (id == TESTING, *it));
        let ((is_testing, interface), arguments) =
            (found.context("there is no such interface")?, list.list()?);
        let send = |out: &mut Encoder<'_>| arguments.for_each(|argument| out.wire(argument));
        let answer = interface.call(&self.cx.acting_for(caller), method, send, |reply| {
            let mut all = Buffer::new();
            Encoder::new(&mut all).list(|out| reply.for_each(|value| out.wire(value)));
            Ok(Encoded(all))
        });
        if is_testing {
            #[cfg(not(target_family = "wasm"))]
            self.watchdog.restart();
        }
        answer
    }
}

#[derive(Default, Properties)]
struct Connected {
    number: usize,
    methods: Vec<Method>,
}

calls! {
    bridge, cx;
    names() => names(&bridge.catalog.borrow());
    apiDeclarations() => API.to_owned();
    componentType(name: String) => bridge.look_up(|catalog| component_type(catalog, &name))?;
    actionType(name: String) => bridge.look_up(|it| fields_of(&it.actions, "action type", &name))?;
    eventType(name: String) =>
        bridge.catalog.borrow().events.iter().find(|it| it.name == name).map(Property::to_value);
    methodsOf(id: String) =>
        offered(&bridge.catalog.borrow()).find(|it| it.id == id).map(|it| it.methods.clone());
    connect(id: String, provider: String) => bridge.connect(id, &provider)?;
    callInterface(caller: AnyComponent, number: usize, method: u32, arguments: Encoded) =>
        bridge.call(caller, number, method, Wire::new(&arguments.0))?;
}
