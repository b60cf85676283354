//! The page's files, and nothing outside their folder.

use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HeaderValue, VARY, X_CONTENT_TYPE_OPTIONS};
use hyper::{Request, Response, StatusCode};
use percent_encoding::percent_decode_str;
use std::io;
use std::path::{Path, PathBuf};
use tokio::task::spawn_blocking;
use tower_http::services::ServeFile;

/// `web/build` names this folder by its content, so its files never change. A browser must ask again for any other.
const VERSIONED: &str = "/release-";
const NO_PAGE: &str = "This is a Hull Down relay, and it has no page. Open your invitation in the game.";

pub type Reply = Response<UnsyncBoxBody<Bytes, io::Error>>;

pub fn text(status: StatusCode, words: &str) -> Reply {
    let mut reply = Reply::new(Full::from(format!("{words}\n")).map_err(io::Error::other).boxed_unsync());
    *reply.status_mut() = status;
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    reply
}

pub async fn answer(folder: Option<&Path>, request: Request<Incoming>) -> Reply {
    let Some(folder) = folder.map(Path::to_owned) else {
        return text(StatusCode::NOT_FOUND, NO_PAGE);
    };
    let path = request.uri().path().to_owned();
    let is_versioned = path.starts_with(VERSIONED);
    let Ok(Some(mut file)) = spawn_blocking(move || find(&folder, &path)).await else {
        return text(StatusCode::NOT_FOUND, "There is no such file.");
    };
    let Ok(mut reply) = file.try_call(request).await else {
        return text(StatusCode::INTERNAL_SERVER_ERROR, "The file cannot be read.");
    };
    let is_final = is_versioned && reply.status() == StatusCode::OK;
    let keeping = if is_final { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [(CACHE_CONTROL, keeping), (VARY, "accept-encoding"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    for (name, value) in headers {
        reply.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    reply.map(BodyExt::boxed_unsync)
}

/// The file that a URL's path names, with those of its compressed copies that are in the folder too.
fn find(folder: &Path, path: &str) -> Option<ServeFile> {
    // The folder is looked up each time, so that a link to it can be turned to another version.
    let folder = folder.canonicalize().ok()?;
    let file = folder.join(relative(path)?);
    let is_inside = |suffix: &str| {
        let mut name = file.clone().into_os_string();
        name.push(suffix);
        Path::new(&name).canonicalize().is_ok_and(|real| real.starts_with(&folder) && real.is_file())
    };
    let mut found = is_inside("").then(|| ServeFile::new(&file))?;
    if is_inside(".br") {
        found = found.precompressed_br();
    }
    if is_inside(".gz") {
        found = found.precompressed_gzip();
    }
    Some(found)
}

/// `None` for a hidden name, for `..`, and for what Windows would read as a drive, a share or a stream.
fn relative(path: &str) -> Option<PathBuf> {
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let names = path.split('/').chain(path.ends_with('/').then_some("index.html"));
    names.map(|name| (!name.starts_with('.') && !name.contains(['\\', ':'])).then_some(name)).collect()
}
