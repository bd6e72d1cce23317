// Runs the `main` of a bare WebAssembly program, and exits with its status.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(`${process.argv[2]} returned ${process.exitCode}`);
