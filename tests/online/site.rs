//! `hulldown serve` as a web server.

use crate::support::{Player, Relay, hulldown};
use std::fs;
use std::os::unix::fs::symlink;
use tempfile::TempDir;

/// A site in `site/`, with a secret beside it.
fn site() -> (TempDir, Relay) {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir_all(at("site/my levels")).unwrap();
    fs::create_dir_all(at("site/release-1")).unwrap();
    fs::create_dir_all(at("site-2")).unwrap();
    let files =
        "index.html main.js style.css hulldown.wasm hulldown.wasm.br hulldown.wasm.gz app.webmanifest";
    for name in files.split(' ').chain(["my levels/index.html", "release-1/main.js"]) {
        fs::write(at("site").join(name), name).unwrap();
    }
    for name in ["secret", "site-2/secret", "site/.hidden"] {
        fs::write(at(name), "the secret").unwrap();
    }
    symlink("main.js", at("site/alias.js")).unwrap();
    for (to, name) in
        [("../secret", "out"), ("../site-2", "beside"), ("..", "up"), ("../secret", "main.js.gz")]
    {
        symlink(to, at("site").join(name)).unwrap();
    }
    let relay = Relay::start(&["--site", at("site").to_str().unwrap()]);
    (folder, relay)
}

#[test]
fn files_come_with_their_types_and_compressed_where_there_is_a_copy() {
    let (_folder, relay) = site();
    for (path, encodings, kind, file) in [
        ("/", "", "text/html", "index.html"),
        ("/?level=a.tmx", "", "text/html", "index.html"),
        ("/my%20levels/", "", "text/html", "my levels/index.html"),
        ("/alias.js", "", "text/javascript", "main.js"),
        ("/style.css", "gzip, br", "text/css", "style.css"),
        ("/app.webmanifest", "", "application/manifest+json", "app.webmanifest"),
        ("/hulldown.wasm", "identity", "application/wasm", "hulldown.wasm"),
        ("/hulldown.wasm", "gzip, deflate", "application/wasm\r\ncontent-encoding: gzip", "hulldown.wasm.gz"),
        ("/hulldown.wasm", "gzip, br", "application/wasm\r\ncontent-encoding: br", "hulldown.wasm.br"),
    ] {
        let (head, body) = relay.get(path, &format!("accept-encoding: {encodings}\r\n"));
        assert_eq!(body, file);
        let wanted = format!("200 OK\ncontent-type: {kind}\ncache-control: no-cache\nvary: accept-encoding");
        assert!(wanted.lines().all(|line| head.contains(line)), "{path}: {head}");
    }
    assert!(relay.get("/release-1/main.js", "").0.contains("immutable"));
    let (head, _) = relay.get("/main.js", "");
    let date = head.lines().find_map(|line| line.strip_prefix("last-modified: ")).unwrap();
    assert!(relay.get("/main.js", &format!("if-modified-since: {date}\r\n")).0.contains("304"));
}

#[test]
fn nothing_outside_the_folder_is_served() {
    let (folder, relay) = site();
    let absolute = format!("/{}/secret", folder.path().display());
    let paths = "/../secret /%2e%2e/secret /..%2fsecret /my%20levels/../../secret /..%5csecret /../site-2/secret \
        /out /beside/secret /up/secret /main.js.gz /.hidden /main.js%00 /%ff /my%20levels /missing";
    for path in paths.split(' ').chain([&*absolute]) {
        let (head, body) = relay.get(path, "");
        assert!(head.starts_with("HTTP/1.1 404") && !body.contains("secret"), "{path}: {head}");
    }
    // Its compressed copy is a link to the secret.
    assert_eq!(relay.get("/main.js", "accept-encoding: gzip\r\n").1, "main.js");
}

#[test]
fn with_no_site_there_is_only_health_and_rooms() {
    let relay = Relay::start(&[]);
    assert!(relay.get("/health", "").0.starts_with("HTTP/1.1 200"));
    assert!(relay.get("/Cargo.toml", "").1.contains("it has no page"));
    assert!(relay.get("/rooms/x", "").1.contains("not a room's code"));
}

#[test]
fn a_taken_port_and_a_folder_with_no_page_are_plain_errors() {
    let relay = Relay::start(&[]);
    let complaint =
        |arguments| Player::start(hulldown(&["serve", "--listen"]).args::<&[&str], _>(arguments)).complaint();
    let taken = [&*relay.host];
    assert!(complaint(&taken).contains(&format!("{} is taken", relay.host)));
    assert!(complaint(&["127.0.0.1:0", "--site", "src"]).contains("src: error: there is no index.html"));
}
