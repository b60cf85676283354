//! `hulldown link`: a whole level in a link.

use super::faults::{fault, finish, list_problems, print};
use crate::share::{Pack, link};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Tiled map that uses no images but the stock ones
    level: PathBuf,
    /// Where the game's page is published
    #[arg(long, value_name = "URL", default_value = "index.html")]
    page: String,
}

pub fn run(arguments: Arguments) -> ExitCode {
    finish(make(&arguments).and_then(print))
}

fn make(Arguments { level, page }: &Arguments) -> Result<String, String> {
    let pack = Pack::open(level).map_err(|problem| problem.to_string())?;
    if pack.maps.len() > 1 {
        return Err(fault(
            level,
            "a link holds one level. Name a map, or share them all with \"hulldown pack\".",
        ));
    }
    let loaded = pack.load(0);
    list_problems(&loaded);
    let source = match &loaded.level {
        Some(playable) if loaded.is_playable() => &playable.source,
        _ => return Err(fault(level, "the level is not playable")),
    };
    let page = page.split('#').next().unwrap_or_default();
    Ok(format!("{page}{}{}", link::MARK, link::write(source.parts()).map_err(|why| fault(level, why))?))
}
