//! Makes the arcade's wasm build into a static site, and serves that on this machine.

use anyhow::{Context, Result, anyhow};
use flate2::{Compression, write::GzEncoder};
use std::{
    fs::{self, File},
    io,
    net::Ipv4Addr,
    path::{Path, PathBuf},
};
use tiny_http::{Header, Request, Response};
use wasm_bindgen_cli_support::Bindgen;

/// Every file that the page asks for, and its type. The first is the front page.
const FILES: [(&str, &str); 5] = [
    ("index.html", "text/html; charset=utf-8"),
    ("start.js", "text/javascript"),
    ("arcade.js", "text/javascript"),
    ("arcade.wasm.gz", "application/gzip"),
    ("Quicksand-Bold.ttf", "font/ttf"),
];

/// Writes `engine.js`, its types and `engine_bg.wasm` into `folder`, for the JavaScript packages.
pub fn bind(wasm: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(true).remove_name_section(true);
    // The packages carry the module inside a script, so a bundler has no file to look for.
    bindgen.omit_default_module_path(true).remove_producers_section(true);
    bindgen.generate(folder).with_context(|| format!("cannot bind {}", wasm.display()))
}

/// Writes the site for the module `wasm` into `folder`.
pub fn bundle(wasm: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("arcade").web(true)?.typescript(false).remove_name_section(true);
    bindgen.generate(folder).with_context(|| format!("cannot bundle {}", wasm.display()))?;

    // The page unpacks it, so that it is small whatever the server.
    let module = folder.join("arcade_bg.wasm");
    let mut packer = GzEncoder::new(File::create(folder.join("arcade.wasm.gz"))?, Compression::default());
    let bytes = io::copy(&mut File::open(&module)?, &mut packer)?;
    packer.finish()?;
    fs::remove_file(module)?;

    let page = include_str!("../page/index.html").replace("MODULE_BYTES", &bytes.to_string());
    for (name, contents) in [
        ("start.js", &include_bytes!("../page/start.js")[..]),
        ("Quicksand-Bold.ttf", include_bytes!("../../crates/arcade/assets/Quicksand-Bold.ttf")),
        ("Quicksand-OFL.txt", include_bytes!("../../crates/arcade/assets/Quicksand-OFL.txt")),
        ("index.html", page.as_bytes()),
    ] {
        fs::write(folder.join(name), contents)?;
    }
    Ok(())
}

/// Serves a site's own files, and no others, to this machine alone.
pub struct Server {
    http: tiny_http::Server,
    folder: PathBuf,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn new(folder: PathBuf, port: u16) -> Result<Self> {
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        Ok(Self { http: http.map_err(|cause| anyhow!("cannot serve on port {port}: {cause}"))?, folder })
    }

    /// The address of the front page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.http.server_addr())
    }

    /// Answers until the process ends.
    pub fn run(&self) {
        for request in self.http.incoming_requests() {
            // A browser may hang up at any time.
            self.answer(request).ok();
        }
    }

    fn answer(&self, request: Request) -> io::Result<()> {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let known = FILES.iter().find(|file| name.is_empty() || file.0 == name);
        let Some((file, kind)) = known.and_then(|(name, kind)| Some((File::open(self.folder.join(name)).ok()?, *kind)))
        else {
            return request.respond(Response::from_string("not found").with_status_code(404));
        };
        let header = |name, value| Header::from_bytes(name, value).expect("the headers are ASCII");
        let response = Response::from_file(file).with_header(header("Content-Type", kind));
        request.respond(response.with_header(header("Cache-Control", "no-cache")))
    }
}
