//! The outcomes of tests, and how they are printed.

use copra::Result;
use copra_player::logging::print;

pub struct Outcome {
    /// Empty for a failure of the file as a whole.
    pub name: String,
    pub failure: Option<String>,
}

impl Outcome {
    /// Tells the process that prints the report.
    pub fn send(&self) -> Result {
        print(&serde_json::to_string(&(&self.name, &self.failure))?)
    }

    pub fn from_line(line: &str) -> Result<Self> {
        let (name, failure) = serde_json::from_str(line)?;
        Ok(Self { name, failure })
    }
}

#[derive(Default)]
pub struct Report {
    passed: usize,
    failed: usize,
    /// The file whose name was printed last.
    file: String,
}

impl Report {
    /// Counts an outcome, and prints it.
    pub fn add(&mut self, file: &str, Outcome { name, failure }: &Outcome) -> Result {
        if self.file != file {
            self.file = file.to_owned();
            print(file)?;
        }
        let Some(failure) = failure else {
            self.passed += 1;
            return print(&format!("  ok      {name}"));
        };
        self.failed += 1;
        let lines: String = failure.lines().map(|line| format!("\n          {line}")).collect();
        print(&format!(
            "  FAILED  {}{lines}",
            if name.is_empty() { "the file itself" } else { name }
        ))
    }

    pub fn is_empty(&self) -> bool {
        self.passed + self.failed == 0
    }

    pub fn has_passed(&self) -> bool {
        self.failed == 0
    }

    pub fn summary(&self) -> String {
        format!("\n{} passed, {} failed", self.passed, self.failed)
    }
}
