#!/usr/bin/env node
// Runs the binary that npm installed for this system, and ends in the same way that it does.
"use strict";

const { spawn } = require("node:child_process");
const { signals } = require("node:os").constants;

const system = `${process.platform}-${process.arch}`;
const FORWARDED = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"];

function fail(problem, help) {
  console.error(`error: ${problem}\n  ${help}`);
  process.exit(2);
}

function findBinary() {
  const name = process.platform === "win32" ? "skills.exe" : "skills";
  try {
    return require.resolve(`skills-kit-${system}/${name}`);
  } catch {
    return fail(
      `npm installed no binary of skills for ${system}`,
      "install skills-kit again without `--omit=optional`, or build it with `cargo install --locked skills-kit`",
    );
  }
}

const binary = findBinary();
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
for (const signal of FORWARDED) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(`cannot run ${binary}`, error.message));
child.on("exit", (status, signal) => {
  // Node ignores some signals, such as SIGPIPE. Then this is the status that a shell would show.
  process.exitCode = status ?? 128 + signals[signal];
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
});
