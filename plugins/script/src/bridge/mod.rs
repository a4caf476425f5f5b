//! All that the runtime can ask of the engine. It knows no script engine: each call takes a list of
//! encoded values and gives one. `runtime/native.ts` declares the same calls.

/// Declares a table of calls, each with typed arguments and a result that is a property.
macro_rules! calls {
    ($bridge:ident, $cx:ident; $($name:ident($($argument:ident: $type:ty),*) => $body:expr;)*) => {
        pub const CALLS: &[(&str, super::state::Call)] = &[$(
            (stringify!($name), |$bridge, _arguments, out| {
                #[allow(unused_variables)]
                let $cx = &$bridge.cx;
                $(let $argument: $type = _arguments.next().unwrap_or_default().decode()?;)*
                copra::Property::encode(&$body, out);
                Ok(())
            }),
        )*];
    };
}

mod assets;
#[cfg(target_family = "wasm")]
mod browser;
mod catalog;
mod drawing;
mod nodes;
mod run;
mod state;
#[cfg(not(target_family = "wasm"))]
mod watchdog;

pub use state::{Bridge, Call};
#[cfg(not(target_family = "wasm"))]
pub use watchdog::Watchdog;

pub fn calls() -> impl Iterator<Item = (&'static str, Call)> {
    let tables = [
        #[cfg(target_family = "wasm")]
        browser::CALLS,
        assets::CALLS,
        catalog::CALLS,
        drawing::CALLS,
        nodes::CALLS,
        run::CALLS,
    ];
    tables.into_iter().flatten().copied()
}
