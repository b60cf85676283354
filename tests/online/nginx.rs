//! The shipped configuration, in real nginx, over two relays.

use crate::support::{Player, Relay, hulldown, wait_until, yard};
use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command};

struct Nginx(Child);

impl Nginx {
    /// Returns its URL too. It changes only what an owner would: the ports and the certificate.
    fn start(folder: &Path, relays: &[Relay]) -> (Self, String) {
        let certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay -keyout key.pem \
            -out certificate.pem -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
        let made = Command::new("openssl").args(certify.split(' ')).current_dir(folder).output();
        assert!(made.expect("this test needs openssl").status.success());

        let host = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let mut shipped = include_str!("../../release/nginx.conf").to_owned();
        for (example, ours) in [
            ("server 127.0.0.1:8001", format!("server {}", relays[0].host)),
            ("server 127.0.0.1:8002", format!("server {}", relays[1].host)),
            ("listen 443", format!("listen {host}")),
            ("/etc/ssl/hulldown", folder.display().to_string()),
        ] {
            assert!(shipped.contains(example));
            shipped = shipped.replace(example, &ours);
        }
        let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path spool;"));
        let whole = format!(
            "daemon off; pid nginx.pid; worker_processes 2; events {{}} http {{ access_log off; {} {shipped} }}",
            spools.concat()
        );
        fs::write(folder.join("nginx.conf"), whole).unwrap();

        let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
        let mut command = Command::new("nginx");
        command.env("PATH", path).arg("-p").arg(folder).args(["-c", "nginx.conf", "-e", "errors.log"]);
        let mut nginx = Self(command.spawn().expect("this test needs nginx"));
        wait_until("nginx listens", || {
            assert_eq!(nginx.0.try_wait().unwrap(), None, "nginx has refused the configuration");
            TcpStream::connect(&host).is_ok()
        });
        (nginx, format!("https://{host}"))
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        // SIGKILL would leave its workers behind.
        // SAFETY: this signals only the child, and touches no memory.
        unsafe { libc::kill(self.0.id() as libc::pid_t, libc::SIGTERM) };
        let _ = self.0.wait();
    }
}

#[test]
fn killing_the_relay_that_holds_the_room_loses_no_match() {
    let folder = tempfile::tempdir().unwrap();
    let mut relays = Vec::from([(); 2].map(|()| Relay::start(&["--proxy", "127.0.0.1"])));
    let (_nginx, url) = Nginx::start(folder.path(), &relays);
    let level = yard(folder.path());
    let opening = [level.to_str().unwrap(), "--relay", &url, "--players", "3", "--ticks", "480"];
    let sim = |arguments: &[&str]| {
        let trusted = folder.path().join("certificate.pem");
        Player::start(hulldown(&["sim", "--bot", "--json"]).args(arguments).env("SSL_CERT_FILE", trusted))
    };

    let mut players = vec![sim(&opening)];
    let invitation = players[0].remark();
    players.extend([sim(&[&invitation]), sim(&[&invitation])]);
    for player in &mut players {
        while !player.remark().contains("has started") {}
    }
    std::thread::sleep(std::time::Duration::from_secs(2));
    relays.sort_by_key(Relay::health);
    assert_eq!([0, 1].map(|relay| relays[relay].health()), ["ok rooms=0 links=0", "ok rooms=1 links=3"]);

    drop(relays.pop());
    wait_until("all three reach the other relay", || relays[0].health() == "ok rooms=1 links=3");
    let results: Vec<_> = players.into_iter().map(Player::result).collect();
    let mut seats: Vec<_> = results.iter().map(|result| result["seat"].as_u64().unwrap()).collect();
    seats.sort();
    assert_eq!(seats, [1, 2, 3]);
    for result in &results {
        assert_eq!((&result["ticks"], &result["checksum"]), (&480.into(), &results[0]["checksum"]));
    }

    let distrustful = Player::start(hulldown(&["sim", "--bot"]).args(opening)).complaint();
    assert!(distrustful.contains("certificate"), "{distrustful}");
}
