//! Has the host share its stack and its table of functions with the modules that the page loads.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // As much stack as a desktop's main thread has.
        let stack = "-zstack-size=8388608";
        for flag in ["--export-table", "--growable-table", "--export=__stack_pointer", stack] {
            println!("cargo::rustc-link-arg={flag}");
        }
    }
}
