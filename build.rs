//! Embeds `i18n/` and `themes/`, so that a new language or theme needs no code.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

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
    Ok(())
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
