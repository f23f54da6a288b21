#!/usr/bin/env node
// Writes one npm tarball to FOLDER: the package with one system's BINARY, or else `skills-kit`, which launches it.
// Usage: node scripts/npm/pack.js FOLDER [TARGET BINARY]
"use strict";

const { execSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

// Each of Rust's targets, as Node names it.
const SYSTEMS = {
  "x86_64-unknown-linux-gnu": "linux-x64",
  "aarch64-unknown-linux-gnu": "linux-arm64",
  "x86_64-apple-darwin": "darwin-x64",
  "aarch64-apple-darwin": "darwin-arm64",
  "x86_64-pc-windows-msvc": "win32-x64",
};

const top = path.join(__dirname, "../..");
const cargoToml = fs.readFileSync(path.join(top, "Cargo.toml"), "utf8");
const field = (key) => cargoToml.match(new RegExp(`^${key} = "(.*)"`, "m"))[1];

function commonFields() {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  return {
    version: field("version"),
    description: field("description"),
    license: field("license"),
    // Trusted publishing takes only a package that names the repository which builds it.
    repository: repository && { type: "git", url: `git+${server}/${repository}.git` },
  };
}

function stageLauncher(stage) {
  fs.copyFileSync(path.join(__dirname, "launcher.js"), path.join(stage, "launcher.js"));
  fs.copyFileSync(path.join(top, "README.md"), path.join(stage, "README.md"));
  const binaries = Object.values(SYSTEMS).map((system) => [`skills-kit-${system}`, field("version")]);
  return {
    name: "skills-kit",
    bin: { skills: "launcher.js" },
    engines: { node: ">=18" },
    optionalDependencies: Object.fromEntries(binaries),
  };
}

function stageBinary(stage, target, binary) {
  const system = SYSTEMS[target];
  if (!system) {
    throw new Error(`there is no npm package for ${target}`);
  }
  const [platform, arch] = system.split("-");
  const staged = path.join(stage, platform === "win32" ? "skills.exe" : "skills");
  fs.copyFileSync(binary, staged);
  fs.chmodSync(staged, 0o755);
  return { name: `skills-kit-${system}`, os: [platform], cpu: [arch], preferUnplugged: true };
}

const [folder, target, binary] = process.argv.slice(2);
const stage = fs.mkdtempSync(path.join(os.tmpdir(), "skills-kit-"));
try {
  const ownFields = target ? stageBinary(stage, target, binary) : stageLauncher(stage);
  fs.writeFileSync(path.join(stage, "package.json"), JSON.stringify({ ...ownFields, ...commonFields() }, null, 2));
  fs.copyFileSync(path.join(top, "LICENSE"), path.join(stage, "LICENSE"));
  const tarball = execSync("npm pack --silent", { cwd: stage, encoding: "utf8" }).trim();
  fs.mkdirSync(folder, { recursive: true });
  fs.copyFileSync(path.join(stage, tarball), path.join(folder, tarball));
  console.log(path.join(folder, tarball));
} finally {
  fs.rmSync(stage, { recursive: true });
}
