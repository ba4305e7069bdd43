//! `mudlark fetch`, against servers on loopback. Every run gives `--url`, so none reaches GitHub.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Output, Sandbox, shared};

const PROXY_VARIABLES: [&str; 4] = ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"];

/// Gives each response to a connection of its own. Returns its address, and then the requests.
fn serve(responses: Vec<Vec<u8>>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let answer = move |response: Vec<u8>| {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let mut head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        stream.write_all(&response).unwrap();
        head.swap_remove(0)
    };
    (address, thread::spawn(|| responses.into_iter().map(answer).collect()))
}

fn response(status_and_headers: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status_and_headers}\r\nConnection: close\r\n\r\n").as_bytes(), body]
        .concat()
}

fn zip(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(format!("MUD1-8d2ce6e/{name}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(&contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn impostor() -> Vec<u8> {
    zip([("MUD.TXT".to_owned(), b"*name jetty".to_vec())])
}

fn files_in(folder: impl AsRef<std::path::Path>) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect();
    files.sort();
    files
}

fn fetch(sandbox: &Sandbox, url: &str, proxy_settings: &[(&str, &str)]) -> Output {
    let mut command = sandbox.command(&["fetch", "mud1", "--url", url]);
    for variable in PROXY_VARIABLES {
        command.env_remove(variable).env_remove(variable.to_lowercase());
    }
    command.envs(proxy_settings.iter().copied()).output().unwrap().into()
}

#[track_caller]
fn check_refused(url: &str, proxy_settings: &[(&str, &str)], complaint: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("impostor.zip", impostor());
    let output = fetch(&sandbox, url, proxy_settings);
    assert!(output.failure().contains(complaint), "{output:#?}");
    assert!(output.stdout.contains("non-profit use only"), "{output:#?}");
    assert!(!sandbox.path("data").exists());
}

#[test]
fn redirects_are_followed_and_what_arrives_is_checked() {
    let (mirror, requests) = serve(vec![response("200 OK", &impostor())]);
    let (front, _) =
        serve(vec![response(&format!("302 Found\r\nLocation: http://{mirror}/b"), b"")]);
    check_refused(&format!("http://{front}/a"), &[], "MUD.TXT has been changed");
    assert_eq!(requests.join().unwrap(), ["GET /b HTTP/1.1"]);
}

#[test]
fn each_failure_of_a_server_is_named() {
    for (responses, complaint) in [
        (vec![response("404 Not Found", b"")], "status 404"),
        (vec![response("200 OK", b"<html>Please sign in</html>")], "not a whole ZIP"),
        (vec![response("200 OK\r\nContent-Length: 900", b"PK")], "cut short"),
        (vec![response("302 Found\r\nLocation: /again", b""); 11], "too many redirects"),
    ] {
        check_refused(&format!("http://{}/", serve(responses).0), &[], complaint);
    }
}

#[test]
fn a_local_zip_is_checked_too() {
    check_refused("impostor.zip", &[], "MUD.TXT has been changed");
    check_refused("file://impostor.zip", &[], "MUD.TXT has been changed");
    check_refused("missing.zip", &[], "cannot read missing.zip");
    check_refused("gopher://127.0.0.1/", &[], "http or https");
}

#[test]
fn a_folder_or_an_escaped_file_address_is_checked_too() {
    let sandbox = Sandbox::new();
    sandbox.write("my files/a.zip", impostor()).write("my files/MUD1/MUD.TXT", "*name jetty");
    let address = format!("file://{}", sandbox.path("my%20files").display());
    let zip = format!("{address}/a.zip");
    for url in ["my files", "my files/MUD1", &address, &zip, &zip.replacen("//", "", 1)] {
        assert!(fetch(&sandbox, url, &[]).failure().contains("MUD.TXT has been changed"), "{url}");
    }
}

#[test]
fn a_proxy_is_chosen_as_curl_does_and_named_when_it_fails() {
    let (origin, _) = serve(vec![response("404 Not Found", b""); 2]);
    let (proxy, requests) = serve(vec![response("403 Forbidden", b""); 3]);
    let (http, https) = (format!("http://{origin}/"), format!("https://{origin}/"));
    let (good, bad) = (&*format!("http://ada:secret@{proxy}"), "gopher://127.0.0.1");
    let through = |variable| format!("through the proxy {proxy} (from {variable}): ");
    check_refused(&https, &[("https_proxy", good), ("ALL_PROXY", bad)], &through("https_proxy"));
    check_refused(&https, &[("http_proxy", bad), ("all_proxy", good)], &through("all_proxy"));
    check_refused(&http, &[("http_proxy", good), ("https_proxy", bad)], &through("http_proxy"));
    assert_eq!(requests.join().unwrap(), vec![format!("CONNECT {origin} HTTP/1.1"); 3]);

    check_refused(&http, &[("http_proxy", good), ("no_proxy", "a.example, 127.0.0.1 ")], "404");
    check_refused(&http, &[("http_proxy", "")], "404");
    for bad in [bad, "http://127.0.0.1:port", "http://127.0.0.1:99999", "http://", "127.0.0.1 80"] {
        check_refused(&https, &[("https_proxy", bad)], &format!("https_proxy names `{bad}`"));
    }
}

#[test]
fn an_unknown_world_is_bad_usage() {
    let output = Sandbox::new().run(&["fetch", "mud2", "--url", "missing.zip"]);
    assert_eq!(output.status, Some(2));
    assert!(output.stderr.contains("mud1"), "{output:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn mud1_is_installed_byte_for_byte() {
    let world = files_in(shared("worlds/mud1"));
    let engine = ("DUNGEN.GET".to_owned(), b"not part of the world".to_vec());
    let zip = zip(world.iter().cloned().chain([engine]));
    let (mirror, _) = serve(vec![response("200 OK", &zip)]);

    for url in [&format!("http://{mirror}/mud1.zip"), "mud1.zip", &shared("worlds/mud1")] {
        let sandbox = Sandbox::new();
        sandbox.write("mud1.zip", &zip);
        assert!(fetch(&sandbox, url, &[]).success().ends_with("To play: mudlark play mud1\n"));
        assert!(files_in(sandbox.path("data/worlds/mud1")) == world);
        assert!(fetch(&sandbox, url, &[]).success().contains("already installed"));
    }
}
