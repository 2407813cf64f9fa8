// Starts Pyodide, installs the wheel as a user would, and runs pytest. See run.py.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

// Node would print the line that threw, which is the whole of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [project, wheel, ...pytestArguments] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));

// With none of Pyodide's own packages listed, all come from the same index as pip's.
const lock = JSON.parse(readFileSync(`${here}node_modules/pyodide/pyodide-lock.json`));
const pyodide = await loadPyodide({
  lockFileContents: { ...lock, packages: {} },
  packageBaseUrl: here,
});
pyodide.mountNodeFS("/setup", here);
pyodide.mountNodeFS("/project", project);
pyodide.FS.chdir("/project");

const globals = pyodide.toPy({ wheel, arguments: pytestArguments });
const code = await pyodide.runPythonAsync(
  `
  import sys

  sys.path += ["/setup/micropip", "/project/tests/pyodide"]
  sys.dont_write_bytecode = True
  import micropip

  # It is compiled, and only marking and resuming use it. A browser gets Pyodide's own build.
  micropip.add_mock_package("pydantic", "2.10.0")
  await micropip.install([f"emfs:/setup/{wheel}", "anywidget", "hypothesis", "pytest"])
  import pytest

  plugins = ["-p", "lean", "-p", "what_cannot_run", "-p", "no:cacheprovider"]
  int(pytest.main(["-q", *plugins, *arguments]))
  `,
  { globals },
);
process.exit(code);
