//! Embeds `i18n/` and `themes/`, so that a new language or theme needs no code, lays out the
//! tokenizers' vocabularies, so that none is loaded at run time, and orders the binary's code.

#[path = "src/judge/cost/vocabulary/layout.rs"]
mod layout;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use tiktoken::{CoreBpe, encoding};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=i18n");
    println!("cargo::rerun-if-changed=themes");

    let mut locales = String::new();
    for folder in entries(Path::new("i18n"))?.iter().filter(|p| p.is_dir()) {
        write!(locales, "({:?}, &[", stem(folder))?;
        for file in files(folder, "ftl")? {
            write!(locales, "{},", embedding(&file))?;
        }
        writeln!(locales, "]),")?;
    }
    fs::write(out.join("locales.rs"), format!("&[{locales}]"))?;

    let mut themes = String::new();
    for file in files(Path::new("themes"), "toml")? {
        writeln!(themes, "({:?}, {}),", stem(&file), embedding(&file))?;
    }
    fs::write(out.join("themes.rs"), format!("&[{themes}]"))?;

    // The special tokens come after these ranks, and count as plain text.
    write_vocabulary(&out.join("o200k_base"), encoding::o200k_base, 199_998)?;
    write_vocabulary(&out.join("cl100k_base"), encoding::cl100k_base, 100_256)?;
    order_code(&out)
}

/// Linux loads code in large blocks, so a function that runs brings its neighbours into memory with it. The script puts
/// those that run side by side. Only the toolchain's own lld is given it: GNU ld had not finished it after eight minutes.
fn order_code(out: &Path) -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=link/hot-code.ld");
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS")?;
    let has_own_linker = env::var_os("RUSTC_LINKER").is_some() || flags.contains("link");
    let is_measured = env::var("TARGET")? == "x86_64-unknown-linux-gnu";
    if has_own_linker || !is_measured || env::var("PROFILE")? != "release" {
        return Ok(());
    }
    let mut rustc = Command::new(env::var("RUSTC")?);
    let libraries = String::from_utf8(rustc.args(["--print", "target-libdir"]).output()?.stdout)?;
    let linkers = Path::new(libraries.trim_end()).with_file_name("bin/gcc-ld");
    if linkers.join("ld.lld").exists() {
        // Cargo follows a path into `out` when the package moves, and no other.
        let script = out.join("hot-code.ld");
        fs::copy("link/hot-code.ld", &script)?;
        println!("cargo::rustc-link-arg-bins=-B{}", linkers.display());
        println!("cargo::rustc-link-arg-bins=-fuse-ld=lld");
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    }
    Ok(())
}

fn write_vocabulary(path: &Path, load: fn() -> CoreBpe, tokens: u32) -> io::Result<()> {
    // This script also runs for each changed sentence, and the tables only change with its code.
    let changed = |path: PathBuf| fs::metadata(path)?.modified();
    if changed(path.with_extension("slots")).ok() > Some(changed(env::current_exe()?)?) {
        return Ok(());
    }
    let vocabulary = load();
    let mut slots = vec![layout::EMPTY_SLOT; layout::slot_count(tokens as usize)];
    let (mut ends, mut bytes) = (vec![0], Vec::new());
    for rank in 0..tokens {
        let token = vocabulary.decode(&[rank]);
        let (mut index, mark) = layout::place(&token, slots.len());
        while slots[index] != layout::EMPTY_SLOT {
            index = (index + 1) % slots.len();
        }
        slots[index] = mark | (rank + 1);
        bytes.extend(token);
        ends.push(bytes.len() as u32);
    }
    let packed = |numbers: Vec<u32>| Vec::from_iter(numbers.into_iter().flat_map(u32::to_le_bytes));
    fs::write(path.with_extension("bytes"), bytes)?;
    fs::write(path.with_extension("ends"), packed(ends))?;
    fs::write(path.with_extension("slots"), packed(slots))
}

/// The package's folder is looked up when compiling: cargo keeps this script's output when it moves.
fn embedding(file: &Path) -> String {
    format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {file:?}))"#)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn files(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = entries(folder)?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    Ok(paths)
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
