// Runs bytecode.py under Pyodide, whose version of Python the bytecode must be for.
import { mkdirSync, readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [libraries, source, packs] = process.argv.slice(2);
mkdirSync(packs);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" } });
for (const [name, folder] of Object.entries({ libraries, source, packs })) python.mountNodeFS(`/${name}`, folder);
try {
  python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
} catch (error) {
  // Node would quote the whole of Pyodide, which is one line.
  console.error(error.message);
  process.exitCode = 1;
}
