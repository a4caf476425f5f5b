//! What only the runtime in a browser asks, since there it links modules and keeps handles itself.
//! `runtime/browser/host.ts` declares the same calls.

use copra::{AnyComponent, Context, Node, Properties};

use crate::stack::{Frame, url_of};

#[derive(Default, Properties)]
struct Source {
    body: String,
    url: String,
    padding: u32,
}

calls! {
    bridge, cx;
    // The stack was taken in the script with this address, and so shows whether the browser keeps addresses.
    noteStack(url: String, stack: String) => if !stack.contains(&url) {
        let frame = stack.lines().find_map(|line| Frame::readings(line).next());
        bridge.modules.borrow_mut().shared_url = frame.map(|it| it.file.to_owned());
    };
    resolve(importer: String, specifier: String) => bridge.modules.borrow().resolve(&importer, &specifier);
    source(name: String) => {
        let modules = bridge.modules.borrow();
        let (body, padding) = modules.function_body(&name).context("there is no such module")?;
        Source { body: body.to_owned(), url: url_of(&name), padding }
    };
    // A destroyed node can be read until the frame's frees.
    isReadable(node: Node) => node.parent(cx).is_ok();
    typeOf(it: AnyComponent) => it.type_name(cx).unwrap_or("").to_owned();
}
