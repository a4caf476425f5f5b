//! A full disk, a read-only home, a closed pipe and signals, for each command that writes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use copra_testing::{Picture, Value, copra_binary, example_library};
use tempfile::TempDir;

use super::Dice;
use crate::{assert_has, eventually, scene};

/// A working directory with a scene, and an empty `disk` folder.
struct Desk(TempDir);

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|it| it.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
fn assert_failed(run: &Output, fragments: &[&str]) {
    assert_eq!(run.status.code(), Some(1), "{}", text(&run.stderr));
    assert_has(&text(&run.stderr), fragments);
}

#[track_caller]
fn assert_quiet_success(run: &Output) {
    assert_eq!((run.status.code(), &*text(&run.stderr)), (Some(0), ""));
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        let label = "{ components = [{ type = 'label', text = 'Many pixels' }] }";
        let nodes = format!("{{ name = 'a' }},\n{}", [label; 200].join(",\n"));
        fs::write(desk.at("a.toml"), scene(&nodes)).unwrap();
        fs::create_dir(desk.at("disk")).unwrap();
        desk
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.0).env("XDG_DATA_HOME", self.at("data"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn copra(&self, arguments: &str) -> Command {
        let mut command = self.command(copra_binary());
        command.args(arguments.split(' '));
        command
    }

    /// Runs a script in which `disk` is a file system with these options, and `copra` is the
    /// engine. What it leaves there is copied to `kept`. Unlike a file's mode, this binds root too.
    fn with_disk(&self, options: &str, script: &str) -> Output {
        let script = format!(
            "mount -t tmpfs -o {options} none disk || exit 99\ncopra() {{ \"$0\" \"$@\"; }}\n\
             {script}\nstatus=$?; rm -rf kept; cp -r disk kept; exit $status"
        );
        let mut unshare = self.command("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", &script]).arg(copra_binary());
        unshare.output().unwrap()
    }

    /// Fails on a system that allows no user namespaces, where a test cannot mount a disk.
    fn with_disks() -> Self {
        let desk = Self::new();
        let trial = desk.with_disk("size=4k", "true");
        assert!(
            trial.status.success(),
            "this test cannot run: it needs user namespaces to mount a tmpfs (docs/testing.md): {}",
            text(&trial.stderr)
        );
        desk
    }

    /// Panics unless every line is whole.
    fn json_lines(&self, name: &str) -> Vec<Value> {
        let text = fs::read_to_string(self.at(name)).unwrap();
        assert!(text.ends_with('\n'), "{name} ends in the middle of a line");
        text.lines().map(|line| line.parse().unwrap()).collect()
    }

    /// How many bytes of sound a WAV file says that it has, which must be what it has.
    fn sound_length(&self, name: &str) -> usize {
        let wav = fs::read(self.at(name)).unwrap();
        let number = |at: usize| u32::from_le_bytes(wav[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((number(4), number(40)), (wav.len() - 8, wav.len() - 44));
        number(40)
    }
}

fn signal(child: &Child, name: &str) {
    let kill = ["-c", "kill -s \"$0\" \"$1\"", name, &child.id().to_string()];
    assert!(Command::new("sh").args(kill).status().unwrap().success());
}

const RUN: &str = "run a.toml --headless --set render.backend=noop";

#[test]
fn a_full_disk_ends_a_run_and_leaves_its_growing_files_whole() {
    let desk = Desk::with_disks();
    for flag in ["--dump", "--stats", "--record", "--audio-out"] {
        let run = desk.with_disk("size=16k", &format!("copra {RUN} --frames 2000 {flag} disk/out"));
        assert_failed(&run, &["cannot write", "disk/out", "No space left"]);
        assert_eq!(text(&run.stderr).lines().count(), 1, "{}", text(&run.stderr));
        match flag {
            "--audio-out" => assert!(desk.sound_length("kept/out") > 8000),
            _ => assert!(desk.json_lines("kept/out").len() > 10),
        }
    }
}

#[test]
fn a_full_disk_leaves_the_file_that_was_to_be_replaced() {
    let desk = Desk::with_disks();
    let save = r#"echo '{"type": "save", "node": "", "file": "disk/old.json"}'"#;
    for (name, script) in [
        ("old.png", "copra run a.toml --headless --frames 0 --screenshot disk/old.png".to_owned()),
        ("old.json", format!("copra {RUN} --frames 9 --trace disk/old.json")),
        ("old.json", format!("{save} | copra {RUN} --control | grep error >&2 && false")),
        ("old.copra", "copra bundle hello -o disk/old.copra".to_owned()),
    ] {
        let run = desk.with_disk("size=4k", &format!("echo old > disk/{name}; {script}"));
        assert_failed(&run, &[&format!("cannot write disk/{name}"), "space"]);
        assert_eq!(names(&desk.at("kept")), [name]);
        assert_eq!(fs::read(desk.at("kept").join(name)).unwrap(), b"old\n");
    }
}

#[test]
fn a_full_disk_leaves_no_half_of_a_folder() {
    let desk = Desk::with_disks();
    for script in ["copra new disk/game", "copra bundle hello --standalone -o disk/game"] {
        assert_failed(&desk.with_disk("size=300k", script), &["cannot write disk/game", "space"]);
        assert_eq!(names(&desk.at("kept")), [""; 0]);
    }
    let old = "mkdir -p disk/.copra/sdk; echo old > disk/.copra/sdk/old; touch disk/Cargo.toml";
    let run = desk.with_disk("size=300k", &format!("{old}; copra sdk disk"));
    assert_failed(&run, &["cannot replace disk/.copra", "space"]);
    assert_eq!(
        [names(&desk.at("kept/.copra")), names(&desk.at("kept/.copra/sdk"))],
        [["sdk"], ["old"]]
    );

    let run = desk.with_disk("size=4k", "copra schema > disk/schema.json");
    assert_failed(&run, &["cannot print", "No space left"]);
}

#[test]
fn a_full_temporary_folder_is_named_as_the_cause() {
    let desk = Desk::with_disks();
    let script = "TMPDIR=$PWD/disk copra run hello --headless --frames 1";
    assert_failed(&desk.with_disk("size=16k,mode=700", script), &["No space left", "TMPDIR"]);
    assert_eq!(names(&desk.at("kept")), [""; 0]);
}

#[test]
fn a_game_plays_where_the_temporary_folder_and_the_cache_allow_no_code() {
    let desk = Desk::with_disks();
    for cache in ["cache", "disk"] {
        let places = format!("TMPDIR=$PWD/disk XDG_CACHE_HOME=$PWD/{cache} XDG_RUNTIME_DIR=$PWD");
        let script = format!("{places} copra run hello --headless --frames 1");
        let run = desk.with_disk("noexec,mode=700", &script);
        assert_eq!(run.status.code(), Some(0), "{}", text(&run.stderr));
    }
}

#[test]
fn a_game_plays_in_a_read_only_home_and_what_cannot_be_written_there_is_named() {
    let desk = Desk::with_disks();
    let at_home = |script: &str| {
        let home = "export HOME=$PWD/disk; unset XDG_DATA_HOME XDG_CACHE_HOME XDG_CONFIG_HOME";
        desk.with_disk("ro", &format!("{home}; {script}"))
    };
    let played = at_home("copra run shooter --headless --frames 30 --screenshot title.png");
    assert_eq!(played.status.code(), Some(0), "{}", text(&played.stderr));
    assert!(desk.at("title.png").is_file());
    for flag in ["--dump", "--record", "--trace", "--audio-out"] {
        let run = at_home(&format!("copra {RUN} --frames 1 {flag} disk/out"));
        assert_failed(&run, &["cannot write", "disk/out", "ead-only"]);
    }
    assert_failed(&at_home("copra new disk/game"), &["cannot write disk/game", "ead-only"]);
    assert_failed(&at_home("copra bundle hello -o disk/a.copra"), &["disk/a.copra", "ead-only"]);
}

#[test]
fn a_reader_that_has_gone_is_no_failure_unless_it_was_to_get_a_runs_file() {
    let desk = Desk::new();
    let unread = |arguments: &str, both: bool| {
        let (writer, mut command) = (std::io::pipe().unwrap().1, desk.copra(arguments));
        if both {
            command.stderr(writer.try_clone().unwrap());
        }
        command.stdout(writer).output().unwrap()
    };
    for arguments in
        ["--help", "plugins", "components", "schema", "completions bash", "inspect a.toml"]
    {
        assert_quiet_success(&unread(arguments, false));
    }
    assert_eq!(unread("new game", true).status.code(), Some(0));
    assert_eq!(unread("run missing.toml --headless", true).status.code(), Some(1));
    let endless = unread(&format!("{RUN} --dump /dev/stdout"), false);
    assert_failed(&endless, &["cannot write /dev/stdout", "Broken pipe"]);
}

#[test]
fn a_signal_ends_a_run_as_closing_its_window_would_with_every_file_finished() {
    for name in ["INT", "TERM", "HUP"] {
        let desk = Desk::new();
        let files = "--dump dump --record tape --trace trace --audio-out sound --screenshot a.png";
        let run = desk.copra(&format!("run a.toml --headless {files}")).spawn().unwrap();
        eventually("some frames", || desk.at("dump").metadata().ok().filter(|it| it.len() > 9000));
        signal(&run, name);
        assert_quiet_success(&run.wait_with_output().unwrap());
        let last = desk.json_lines("dump").pop().unwrap()["frame"].take();
        assert_eq!(desk.json_lines("tape").pop().unwrap()["frame"], last);
        assert_eq!(desk.sound_length("sound") % (4 * last.as_u64().unwrap() as usize), 0);
        let trace: Value = fs::read_to_string(desk.at("trace")).unwrap().parse().unwrap();
        assert!(
            trace["traceEvents"]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["name"] == format!("frame {last}"))
        );
        assert_eq!(Picture::open(desk.at("a.png")).size(), [100, 100]);
    }
}

#[test]
fn a_run_that_is_killed_leaves_its_sound_playable() {
    let desk = Desk::new();
    let mut run = desk.copra(&format!("{RUN} --control --dump dump --audio-out sound"));
    let mut run = run.stdin(Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(
        run.stdin.as_mut().unwrap(),
        b"{\"type\": \"step\", \"frames\": 60}\n",
    )
    .unwrap();
    eventually("frame 60", || {
        fs::read_to_string(desk.at("dump")).ok().filter(|it| it.lines().count() == 61)
    });
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(desk.sound_length("sound") >= 4 * 44_100);
}

#[test]
fn an_interrupted_bundle_leaves_nothing() {
    let (desk, dice) = (Desk::new(), &mut Dice(0));
    let library = example_library("script");
    fs::copy(&library, desk.at("libscript.so")).unwrap();
    fs::create_dir_all(desk.at("script/assets")).unwrap();
    // Enough to compress for seconds.
    let noise: Vec<_> = (0..1 << 20).map(|_| 128 + dice.below(16) as u8).collect();
    fs::write(desk.at("noise"), noise).unwrap();
    for number in 0..100 {
        fs::hard_link(desk.at("noise"), desk.at(&format!("script/assets/{number}.bin"))).unwrap();
    }
    for output in ["-o disk/a.copra", "--standalone -o disk/a"] {
        let bundling = desk.copra(&format!("bundle libscript.so {output}")).spawn().unwrap();
        eventually("the writing to begin", || names(&desk.at("disk")).pop());
        signal(&bundling, "INT");
        assert_failed(&bundling.wait_with_output().unwrap(), &["interrupted"]);
        assert_eq!(names(&desk.at("disk")), [""; 0]);
    }
}

#[test]
fn an_interrupted_new_leaves_all_or_nothing() {
    let desk = Desk::new();
    let mut making = desk.copra("new disk/game").spawn().unwrap();
    while !desk.at("disk/game").exists() && making.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    if making.try_wait().unwrap().is_none() {
        signal(&making, "INT");
    }
    let made = making.wait_with_output().unwrap();
    if made.status.success() {
        assert!(desk.at("disk/game/tests/play.rs").is_file());
    } else {
        assert_failed(&made, &["interrupted"]);
        assert_eq!(names(&desk.at("disk")), [""; 0]);
    }
}
