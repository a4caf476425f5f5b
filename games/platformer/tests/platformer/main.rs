//! Plays the game through the engine. Each case runs once under each physics backend.

/// Makes two tests of each function that takes a backend's name.
macro_rules! under_both_backends {
    ($($case:ident),* $(,)?) => {$(
        mod $case {
            #[test]
            fn arcade() {
                super::$case("arcade");
            }

            #[test]
            fn rapier() {
                super::$case("rapier");
            }
        }
    )*};
}

mod moving;
mod rules;
mod script;
