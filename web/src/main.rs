//! The `carom-web` program, which `scripts/web` and `scripts/js` run.

use anyhow::{Context, Result, bail};
use carom_web::Server;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [command, wasm, folder] if command == "bind" => carom_web::bind(wasm.as_ref(), folder.as_ref()),
        [command, wasm, folder] if command == "bundle" => carom_web::bundle(wasm.as_ref(), folder.as_ref()),
        [command, folder, port] if command == "serve" => {
            let server = Server::new(folder.into(), port.parse().with_context(|| format!("{port:?} is not a port"))?)?;
            println!("The arcade is at {} until you press Ctrl+C.", server.url());
            server.run();
            Ok(())
        }
        _ => bail!("expected `bind WASM FOLDER`, `bundle WASM FOLDER` or `serve FOLDER PORT`"),
    }
}
