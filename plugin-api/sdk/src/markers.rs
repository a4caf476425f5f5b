//! Leaves a marker in the library for each thing that it uses, from which `copra bundle` works out
//! the plugins to ship. A marker is a constant whose address the using code takes, so the linker
//! keeps it exactly as long as it keeps that code.

use copra_reflect::Marker;

/// Keeps a marker, which must be a constant, in the library.
#[inline(always)]
pub fn leave(marker: &'static Marker) {
    std::hint::black_box(marker);
}

/// For a function that takes the name of any type from its caller.
#[inline(always)]
pub fn types_by_name() {
    leave(&Marker::TYPES_BY_NAME);
}

/// For a function through which a gamepad's input may come.
#[inline(always)]
pub fn gamepad() {
    leave(&Marker::GAMEPAD);
}

/// Leaves the marker of the type or kind of asset that one of the ABI's tables provides by `$name`.
#[doc(hidden)]
#[macro_export]
macro_rules! mark {
    ($module:ident::$table:ident, $name:expr) => {
        $crate::private::leave(
            const {
                let id =
                    <$crate::private::abi::$module::$table as $crate::private::abi::Interface>::ID;
                &$crate::private::Marker::new(id, $name)
            },
        )
    };
}
