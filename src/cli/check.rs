//! `hulldown check`: every problem of some levels.

use crate::level::{self, Disk, Loaded, Printable, Problem};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// Tiled maps, TMX or JSON
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> ExitCode {
    let mut all_playable = true;
    let mut reports = Vec::new();
    // The exit status tells the result even if nobody is reading.
    let print = |text: String| drop(writeln!(io::stdout(), "{text}"));
    for path in &arguments.levels {
        let loaded = level::load(path, &Disk);
        all_playable &= loaded.is_playable();
        if arguments.json {
            reports.push(report(path, &loaded));
        } else {
            loaded.problems.iter().map(Problem::to_string).for_each(print);
            print(summary(path, &loaded));
        }
    }
    if arguments.json {
        print(Value::from(reports).to_string());
    }
    if all_playable { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn summary(path: &Path, loaded: &Loaded) -> String {
    let errors = loaded.errors().count();
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let verdict = if loaded.is_playable() { "playable" } else { "not playable" };
    let (errors, warnings) = (counted(errors, "error"), counted(loaded.problems.len() - errors, "warning"));
    format!("{}: {verdict}, {errors}, {warnings}", Printable(&path.to_string_lossy()))
}

fn report(path: &Path, loaded: &Loaded) -> Value {
    let problem = |problem: &Problem| {
        json!({
            "severity": problem.severity,
            "message": problem.to_string(),
            "file": problem.place.file.to_string_lossy(),
            "line": problem.place.line,
        })
    };
    json!({
        "file": path.to_string_lossy(),
        "things": loaded.things,
        "problems": loaded.problems.iter().map(problem).collect::<Value>(),
    })
}
