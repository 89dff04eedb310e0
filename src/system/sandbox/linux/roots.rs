//! What a server reads with no flag: the system, its runtime and its code.
//!
//! The command may come from a file of the working folder, and a link there may lead anywhere. So a
//! folder is opened only around a real program or script, and no file's contents name one.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const SYSTEM: [&str; 20] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/proc",
    "/sys",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/home/linuxbrew/.linuxbrew",
    "/var/lib/ca-certificates",
    // These are listed by themselves because they are often links into `/run`.
    "/etc/resolv.conf",
    "/etc/localtime",
    "/etc/machine-id",
    "/dev/random",
    "/dev/urandom",
];
const SCRIPTS: [&str; 14] = [
    "js", "mjs", "cjs", "ts", "mts", "py", "pyz", "jar", "dll", "rb", "php", "pl", "lua", "sh",
];
const PACKAGE_FILES: [&str; 5] = [
    "package.json",
    "pyproject.toml",
    "setup.py",
    "deno.json",
    "Gemfile",
];

pub fn of_the_system() -> Vec<PathBuf> {
    SYSTEM.map(PathBuf::from).into()
}

/// The paths that the server's runtime and code need.
pub fn of_the_code(program: &Path, scripts: &[PathBuf], homes: &[PathBuf]) -> Vec<PathBuf> {
    let search = env::var_os("PATH").unwrap_or_default();
    let search: Vec<_> = env::split_paths(&search)
        .filter(|it| it.is_absolute())
        .collect();
    // A script finds its interpreter on `PATH`.
    let interpreters = ["node", "python3"].map(|name| {
        search
            .iter()
            .map(|it| it.join(name))
            .find(|it| it.is_file())
    });
    // A virtual environment's interpreter is beside its scripts.
    let beside = program
        .canonicalize()
        .ok()
        .map(|it| it.with_file_name("python"));
    let programs = interpreters
        .into_iter()
        .chain([beside, Some(program.to_owned())])
        .flatten();
    let mut roots = search.clone();
    for program in programs.filter(|it| is_program(it)) {
        // A linked program, as in a conda environment, also takes libraries from where the link is.
        let real = program.canonicalize().ok();
        let link = in_real_folder(&program).filter(|it| Some(it) != real.as_ref());
        roots.extend((real.iter().chain(&link)).flat_map(|it| installation(it, homes)));
    }
    for script in scripts {
        roots.extend(package(script, homes));
    }
    roots
}

/// Python lists a script's folder to find the modules beside it.
pub fn searched_by_python(scripts: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let in_python = scripts.iter().filter(|script| is_python(script));
    in_python.filter_map(|script| script.parent().map(Path::to_owned))
}

/// The scripts that the command names, with links followed. `folder` is where the server starts.
pub fn scripts(program: &Path, arguments: &[OsString], folder: &Path) -> Vec<PathBuf> {
    let words = arguments.iter().map(Path::new).chain([program]);
    let files = words.filter_map(|word| folder.join(word).canonicalize().ok());
    files.filter(|it| is_script(it)).collect()
}

fn is_python(script: &Path) -> bool {
    script.extension().is_some_and(|it| it == "py")
}

/// Finds the program as `execvp` would, if it ran in `folder`.
pub fn find_program(program: &OsStr, search: &OsStr, folder: &Path) -> io::Result<PathBuf> {
    let candidates: Vec<_> = match program.as_encoded_bytes().contains(&b'/') {
        true => vec![folder.join(program)],
        false => env::split_paths(search)
            .map(|it| folder.join(it).join(program))
            .collect(),
    };
    match candidates.iter().find(|it| is_program(it)) {
        Some(found) => Ok(found.components().collect()),
        None if candidates.iter().any(|it| it.exists()) => {
            Err(io::ErrorKind::PermissionDenied.into())
        }
        None => Err(io::ErrorKind::NotFound.into()),
    }
}

fn is_program(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
}

fn is_script(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|end| SCRIPTS.iter().any(|it| end == *it))
}

/// The path with every link followed but the last.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

fn virtual_environment(program: &Path) -> Option<PathBuf> {
    let root = program.parent()?.parent()?;
    root.join("pyvenv.cfg").is_file().then(|| root.to_owned())
}

/// A program, and the libraries that were installed with it. Its folder has its links followed.
fn installation(program: &Path, homes: &[PathBuf]) -> Vec<PathBuf> {
    let prefix = program
        .parent()
        .filter(|it| it.ends_with("bin"))
        .and_then(Path::parent);
    let prefix = prefix.filter(|it| !is_home_or_above(it, homes));
    let parts = ["bin", "lib", "lib64", "libexec", "conf", "ssl", "release"];
    let parts = prefix
        .into_iter()
        .flat_map(|prefix| parts.map(|it| prefix.join(it)));
    let mut roots: Vec<_> = parts.filter(|it| !it.is_symlink()).collect();
    roots.extend(virtual_environment(program));
    roots.push(program.to_owned());
    roots
}

/// The package that a script belongs to, or else the scripts beside it, and the modules that Node would find from it.
fn package(script: &Path, homes: &[PathBuf]) -> Vec<PathBuf> {
    let folders = || script.ancestors().skip(1);
    let mut own = folders().take_while(|it| !is_home_or_above(it, homes));
    let root = own.find(|folder| PACKAGE_FILES.iter().any(|it| folder.join(it).is_file()));
    // A loose script's folder, such as Downloads, holds much that is not its code.
    let siblings = script
        .parent()
        .filter(|_| root.is_none())
        .and_then(|it| fs::read_dir(it).ok());
    let siblings = siblings.into_iter().flatten().flatten().map(|it| it.path());
    let modules = folders().map(|folder| folder.join("node_modules"));
    let is_code = |it: &PathBuf| {
        it.extension() == script.extension()
            || (is_python(script) && it.join("__init__.py").is_file())
    };
    let found = siblings.filter(is_code).chain(modules);
    let found = found.filter(|it| !it.is_symlink());
    found
        .chain(root.map(Path::to_owned))
        .chain([script.to_owned()])
        .collect()
}

pub fn is_home_or_above(path: &Path, homes: &[PathBuf]) -> bool {
    path.parent().is_none() || homes.iter().any(|home| home.starts_with(path))
}
