//! `copra-player`: the executable of a standalone game.

fn main() -> std::process::ExitCode {
    copra_player::standalone::main()
}
