//! `relayc open`: its address, and the guards of its server. `tests/page` has the page itself.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::fs::symlink;
use std::process::{Child, Stdio};

use relayc_tests::{GIVE_UP, Sandbox};
use serde_json::{Value, json};

use crate::sandbox;

const NOT: &str = "stage not\n\nboard\n         (a)\n          |\n      1---!>--(out)\nend\n";

/// A running `relayc open`.
struct Served {
    child: Child,
    port: u16,
    secret: String,
    route: String,
}

impl Served {
    /// Serves the sandbox's folder `here`.
    fn new(sandbox: &Sandbox, args: &[&str]) -> Self {
        sandbox.write("here/not.rg", NOT);
        let mut command = sandbox.command(&[&["open", "--no-browser"], args].concat());
        command.current_dir(sandbox.path("here")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts = Vec::from_iter(line.strip_prefix("http://127.0.0.1:").unwrap().splitn(3, '/'));
        Self {
            child,
            port: parts[0].parse().unwrap(),
            secret: parts[1].into(),
            route: parts[2].into(),
        }
    }

    /// The head of a request as the page would send it.
    fn head(&self, method: &str, path: &str, length: usize) -> String {
        let Self { port, secret, .. } = self;
        format!(
            "{method} /{secret}/{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n\
             Content-Type: application/json\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        )
    }

    /// Sends some bytes, and gives the status and the body of the response.
    fn send(&self, request: &str) -> (u16, String) {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(GIVE_UP)).unwrap();
        // A server that refuses early may close before all is sent or read.
        let mut response = String::new();
        _ = stream.write_all(request.as_bytes());
        _ = stream.read_to_string(&mut response);
        let (head, body) = response.split_once("\r\n\r\n").expect("a response");
        (head[9..12].parse().unwrap(), body.to_owned())
    }

    fn posting(&self, request: Value) -> String {
        let body = json!({ "tab": "test", "request": request }).to_string();
        self.head("POST", "api", body.len()) + &body
    }

    fn ask(&self, request: Value) -> Value {
        serde_json::from_str(&self.send(&self.posting(request)).1).unwrap()
    }

    fn open(&self, path: &str) -> Value {
        self.ask(json!({ "type": "board", "path": path, "action": { "type": "open" } }))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn the_first_line_is_an_address_that_serves_the_page_and_names_what_was_asked_for() {
    let sandbox = sandbox();
    sandbox.write("here/a b/é.rg", NOT);
    let routes =
        [(&[][..], ""), (&["xor"], "#/stage/xor"), (&["a b/é.rg"], "#/board/a%20b%2F%C3%A9%2Erg")];
    let mut secrets = Vec::new();
    for (args, route) in routes {
        let served = Served::new(&sandbox, args);
        assert_eq!(served.route, route);
        assert!(served.send(&served.head("GET", "", 0)).1.contains("main.js"));
        assert_eq!(served.send(&served.head("GET", "board/view.js", 0)).0, 200);
        assert!(served.secret.len() == 32 && !secrets.contains(&served.secret));
        secrets.push(served.secret.clone());
    }
}

#[test]
fn what_cannot_be_opened_is_an_error() {
    let (sandbox, taken) = (sandbox(), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    sandbox.run(&["open", "--no-browser", "--port", &port]).exits(2).says("cannot listen");
    sandbox.run(&["open", "--no-browser", "missing.rg"]).exits(2).says("missing.rg");
    sandbox.run(&["open", "--no-browser", "xro"]).exits(2).says("xro");
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_the_loopback_address_alone() {
    let sandbox = sandbox();
    let served = Served::new(&sandbox, &[]);
    let (table, port) =
        (std::fs::read_to_string("/proc/net/tcp").unwrap(), format!(":{:04X}", served.port));
    let sockets =
        table.lines().filter_map(|line| line.split_whitespace().nth(1)?.strip_suffix(&port));
    let loopback = format!("{:08X}", u32::from_ne_bytes(Ipv4Addr::LOCALHOST.octets()));
    let addresses = std::collections::BTreeSet::from_iter(sockets);
    assert_eq!(Vec::from_iter(addresses), [loopback]);
}

#[test]
fn a_request_needs_the_secret_the_host_and_the_origin() {
    let sandbox = sandbox();
    let served = Served::new(&sandbox, &[]);
    let good = served.posting(json!({ "type": "start", "stage": "xor" }));
    let (secret, origin) =
        (&served.secret, format!("Origin: http://127.0.0.1:{}\r\n", served.port));
    let refused = [
        (good.replace(&format!("/{secret}"), ""), 403),
        (good.replace(secret, &secret[..31]), 403),
        (good.replace(secret, &"0".repeat(32)), 403),
        (good.replace("127.0.0.1", "rebound.example"), 403),
        (good.replace(&format!(":{}", served.port), ":1"), 403),
        (good.replace(&origin, "Origin: http://other.example\r\n"), 403),
        (good.replace(&origin, "Origin: null\r\n"), 403),
        (good.replace(&origin, ""), 403),
        (good.replace("application/json", "text/plain"), 415),
        (good.replace("POST", "PUT"), 405),
        (served.head("GET", "", 0).replace(secret, "guess"), 403),
        (served.head("GET", "changes", 0).replace("Host: 127.0.0.1", "Host: rebound.example"), 403),
    ];
    for (request, status) in refused {
        assert_eq!(served.send(&request).0, status, "{request}");
    }
    assert!(!sandbox.path("here/xor.rg").exists());
    assert_eq!(served.send(&good).0, 200);
    assert!(sandbox.path("here/xor.rg").exists());
}

#[test]
fn a_request_that_is_too_large_or_malformed_is_refused_and_the_server_goes_on() {
    let sandbox = sandbox();
    let served = Served::new(&sandbox, &[]);
    assert_eq!(served.send(&served.head("POST", "api", 17 << 20)).0, 413);
    let chunked =
        served.head("POST", "api", 0).replace("Content-Length: 0", "Transfer-Encoding: chunked");
    let length = (16 << 20) + 1;
    assert_eq!(served.send(&format!("{chunked}{length:x}\r\n{}", " ".repeat(length))).0, 413);
    assert!(matches!(served.send(&served.head("GET", &"a".repeat(20_000), 0)).0, 414 | 431));
    for body in [
        "{".to_owned(),
        "[".repeat(100_000),
        r#"{"tab":"a","request":{"type":"shell"}}"#.to_owned(),
    ] {
        assert!(
            served
                .send(&(served.head("POST", "api", body.len()) + &body))
                .1
                .starts_with("{\"error\"")
        );
    }
    assert_eq!(served.open("not.rg")["ok"]["scene"]["text"], NOT);
}

#[test]
fn only_relaycs_files_within_the_folder_can_be_read() {
    let (sandbox, private) = (sandbox(), NOT.replace("stage not", "// private\nstage not"));
    for name in ["outside/a.rg", "here/.git/a.rg", "here/notes.txt"] {
        sandbox.write(name, &private);
    }
    symlink("../outside", sandbox.path("here/linked")).unwrap();
    symlink("../outside/a.rg", sandbox.path("here/link.rg")).unwrap();
    symlink("notes.txt", sandbox.path("here/notes.rg")).unwrap();
    let served = Served::new(&sandbox, &[]);
    let absolute = sandbox.path("outside/a.rg");
    for path in [
        "../outside/a.rg",
        absolute.to_str().unwrap(),
        ".git/a.rg",
        "notes.txt",
        "linked/a.rg",
        "link.rg",
        "notes.rg",
    ] {
        assert!(served.open(path)["error"].is_string(), "{path}");
        assert_eq!(served.send(&served.head("GET", path, 0)).0, 404, "{path}");
        sandbox.write(
            "here/user.rg",
            format!("part P = \"{path}\"\n\nboard\n  (a)--[P]--(out)\nend\n"),
        );
        let shared = served.ask(json!({ "type": "share", "path": "user.rg" }));
        assert_eq!(shared["ok"]["files"].as_object().unwrap().len(), 1, "{shared}");
    }
    assert_eq!(
        served.ask(json!({ "type": "catalog" }))["ok"]["boards"].as_array().unwrap().len(),
        2
    );
}

#[test]
fn only_relaycs_files_within_the_folder_can_be_written() {
    let sandbox = sandbox();
    sandbox.write("outside/kept.txt", "").write("here/relayc.toml", "format = 1\n");
    for link in ["linked", "parts"] {
        symlink("../outside", sandbox.path("here").join(link)).unwrap();
    }
    symlink("../outside/new.rg", sandbox.path("here/dangling.rg")).unwrap();
    let served = Served::new(&sandbox, &[]);
    for path in ["../outside/b.rg", "linked/b.rg", "dangling.rg", ".git/b.toml", "run.sh"] {
        let reply = served.ask(json!({ "type": "merge", "files": { path: NOT } }));
        assert!(reply["error"].is_string(), "{path}: {reply}");
    }
    assert!(served.ask(json!({ "type": "register", "path": "not.rg" }))["error"].is_string());
    assert_eq!(sandbox.path("outside").read_dir().unwrap().count(), 1);
    assert!(!sandbox.path("here/.git").exists() && !sandbox.path("here/run.sh").exists());
}

#[test]
fn a_save_is_counted_with_or_without_events() {
    for args in [&[][..], &["--poll"]] {
        let sandbox = sandbox();
        let served = Served::new(&sandbox, args);
        let before = served.send(&served.head("GET", "changes", 0)).1;
        sandbox.write("here/not.rg", "");
        assert_ne!(
            served.send(&served.head("GET", &format!("changes?since={before}"), 0)).1,
            before
        );
    }
}
