// Runs the `main` of a bare WebAssembly program, and exits with its status.
import { readFile } from "node:fs/promises";

const program = await WebAssembly.compile(await readFile(process.argv[2]));
// Bevy imports a browser's functions even where it does not call them.
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(program)) {
  (imports[module] ??= {})[name] = () => {
    throw new Error(`the program called ${name}, which needs a browser`);
  };
}
const instance = await WebAssembly.instantiate(program, imports);
process.exitCode = instance.exports.main(0, 0);
console.log(`${process.argv[2]} returned ${process.exitCode}`);
