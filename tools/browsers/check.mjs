// node check.mjs FILE... prints whatever the oldest supported browsers cannot do, and fails if there is any.

import { readFileSync } from "node:fs";
import { faultsInScript } from "./scripts.mjs";
import { faultsInStyles } from "./styles.mjs";

for (const path of process.argv.slice(2)) {
  const source = readFileSync(path, "utf8");
  const ours = !path.endsWith(".min.js");
  for (const [line, words] of path.endsWith(".css") ? faultsInStyles(source) : faultsInScript(source, { ours })) {
    console.log(`${path}:${line}: ${words}`);
    process.exitCode = 1;
  }
}
