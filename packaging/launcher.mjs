#!/usr/bin/env node
// @ts-check
// Runs the binary of this system's package, which npm installs as an optional dependency.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";

const system = `${process.platform}-${process.arch}`;
const file = process.platform === "win32" ? "mcp-inspect.exe" : "mcp-inspect";
/** @type {NodeJS.Signals[]} */
const PASSED_ON = ["SIGTERM", "SIGHUP"];

/** @param {unknown} cause */
function giveUp(cause) {
  const isFrench = Intl.DateTimeFormat().resolvedOptions().locale.startsWith("fr");
  const { en, fr } = createRequire(import.meta.url)("./messages.json");
  const detail = String(cause).split("\n")[0];
  console.error((isFrench ? fr : en).replace("{ $system }", system).replace("{ $cause }", detail));
  process.exit(2);
}

try {
  const binary = createRequire(import.meta.url).resolve(`mcp-inspect-${system}/${file}`);
  const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
  // A terminal sends Ctrl+C to the binary too, and a second one would hurry its exit.
  process.on("SIGINT", () => process.stdin.isTTY || child.kill("SIGINT"));
  PASSED_ON.forEach((signal) => process.on(signal, () => child.kill(signal)));
  child.on("error", giveUp);
  child.on("exit", (code, signal) => {
    if (signal === null) process.exit(code ?? 1);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
} catch (error) {
  giveUp(error);
}
