//! `hulldown check`: every problem of some levels.

use super::faults::{fail, json_line, print};
use crate::level::{Loaded, Printable, Problem};
use crate::share::Pack;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// Tiled maps, or packs of them as folders or zips
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> ExitCode {
    let mut all_playable = true;
    let mut reports = Vec::new();
    let mut lines = Vec::new();
    let mut note = |path: &Path, loaded: Loaded| {
        all_playable &= loaded.is_playable();
        if arguments.json {
            reports.push(report(path, &loaded));
        } else {
            lines.extend(loaded.problems.iter().map(Problem::to_string));
            lines.push(summary(path, &loaded));
        }
    };
    for path in &arguments.levels {
        match Pack::open(path) {
            Ok(pack) => pack.maps.iter().enumerate().for_each(|(mission, map)| note(map, pack.load(mission))),
            Err(problem) => {
                note(&problem.place.file.clone(), Loaded { problems: vec![problem], ..Loaded::default() })
            }
        }
    }
    if arguments.json {
        lines.push(json_line(&reports.into()));
    }
    if let Err(message) = print(lines.join("\n")) {
        return fail(1, &message);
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
