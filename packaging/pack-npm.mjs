// @ts-check
// Packs this system's binary, and the launcher that finds it: node packaging/pack-npm.mjs BINARY FOLDER

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const SYSTEMS = ["linux", "darwin", "win32"].flatMap((os) => [`${os}-x64`, `${os}-arm64`]);
const root = fileURLToPath(new URL("..", import.meta.url));
const [binary, folder] = process.argv.slice(2);
if (!binary || !folder) throw new Error("usage: pack-npm.mjs BINARY FOLDER");

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: root });
/** @type {{name: string, version: string, description: string, license: string}} */
const { name, version, description, license } = JSON.parse(metadata.toString()).packages[0];

/**
 * @param {Record<string, unknown>} manifest
 * @param {string[]} files
 * @param {Record<string, unknown>} documents by file name
 */
function pack(manifest, files, documents = {}) {
  const draft = mkdtempSync(join(folder, "draft-"));
  const licences = ["LICENSE-MIT", "LICENSE-APACHE"].map((file) => join(root, file));
  for (const file of [...files, ...licences]) copyFileSync(file, join(draft, basename(file)));
  const all = { "package.json": { version, description, license, ...manifest }, ...documents };
  for (const [file, value] of Object.entries(all)) writeFileSync(join(draft, file), JSON.stringify(value, null, 2));
  const archive = execSync("npm pack --silent", { cwd: draft }).toString().trim();
  renameSync(join(draft, archive), join(folder, archive));
  rmSync(draft, { recursive: true });
}

/** @param {string} language */
function failure(language) {
  const bundle = readFileSync(join(root, "i18n", language, "launcher.ftl"), "utf8");
  const entries = bundle.split(/\r?\n/).map((line) => line.split(" = "));
  return entries.find(([id]) => id === "launcher-no-binary")?.[1];
}

mkdirSync(folder, { recursive: true });
pack({ name: `${name}-${process.platform}-${process.arch}`, os: [process.platform], cpu: [process.arch] }, [binary]);
pack(
  {
    name,
    bin: { [name]: "launcher.mjs" },
    engines: { node: ">=18" },
    optionalDependencies: Object.fromEntries(SYSTEMS.map((system) => [`${name}-${system}`, version])),
  },
  [join(root, "packaging", "launcher.mjs"), join(root, "README.md")],
  { "messages.json": { en: failure("en"), fr: failure("fr") } },
);
