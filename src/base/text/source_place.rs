//! The `file:line` places that tracebacks and compilers print.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::pattern;

const LONGEST_PATH: usize = 4_096;
const LIBRARY_FOLDERS: [&str; 7] = [
    "site-packages",
    "dist-packages",
    "node_modules",
    "/lib/python",
    "/.cargo/",
    "/rustc/",
    "/go/pkg/",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourcePlace {
    pub path: String,
    /// Counted from 1.
    pub line: usize,
    /// The bytes of the text that name this place.
    pub range: Range<usize>,
    /// Python lists the innermost call last. Node, Rust, Go and Java list it first.
    pub is_python: bool,
}

impl SourcePlace {
    /// The first place that a line of text names.
    pub fn find(text: &str) -> Option<Self> {
        let spellings = [
            pattern!(r#"File "([^"<][^"]*)", line (\d+)"#),
            pattern!(r"\bat .*\(((?:/|[A-Za-z]:\\)[^()]+\.[a-z]+):(\d+):\d+\)"),
            pattern!(
                r#"(?x)(?:^|[\s(\[│])
                ( (?:file://|[A-Za-z]:\\)? [^\s():\[│"']+
                  \.(?:py|[cm]?[jt]sx?|rs|go|rb|java|kt|cs|php|swift|exs?)
                ):(\d+)"#
            ),
        ];
        let groups = spellings.iter().find_map(|it| it.captures(text))?;
        let (path, line) = (groups.get(1)?, groups.get(2)?);
        Some(Self {
            path: match path.as_str().strip_prefix("file://") {
                Some(encoded) => percent_decode_str(encoded).decode_utf8_lossy().into(),
                None => path.as_str().to_owned(),
            },
            line: line.as_str().parse().ok()?,
            range: path.start()..line.end(),
            is_python: path.as_str().ends_with(".py"),
        })
    }

    pub fn file_name(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().unwrap_or(&self.path)
    }

    /// Given a log's places with their rows, the row of the place most likely to be the author's own fault.
    pub fn likeliest<'a>(places: impl Iterator<Item = (usize, &'a Self)>) -> Option<usize> {
        let rank = |(row, place): &(usize, &Self)| {
            let is_own = !LIBRARY_FOLDERS.iter().any(|it| place.path.contains(it));
            // A logger may print the bare name of the library file that called it.
            let has_folder = place.file_name() != place.path;
            let depth = if place.is_python { *row } else { !*row };
            (is_own, has_folder, depth)
        };
        places.max_by_key(rank).map(|(row, _)| row)
    }
}

/// Reads a log line by line. Python's `rich` draws a traceback in a box, and breaks long paths at its edge.
#[derive(Debug, Default)]
pub struct PlaceReader {
    broken_path: String,
}

impl PlaceReader {
    pub fn read(&mut self, line: &str) -> Option<SourcePlace> {
        let start = std::mem::take(&mut self.broken_path);
        let boxed = line.trim_start().strip_prefix("│ ");
        let Some(inside) = boxed.and_then(|it| it.strip_suffix(" │")) else {
            return SourcePlace::find(line);
        };
        if !inside.contains(' ') && start.len() < LONGEST_PATH {
            self.broken_path = start + inside;
            return None;
        }
        if start.is_empty() {
            return SourcePlace::find(line);
        }
        let end = inside.split(' ').next().unwrap_or_default();
        let offset = line.len() - " │".len() - inside.len();
        Some(SourcePlace {
            range: offset..offset + end.len(),
            ..SourcePlace::find(&(start + end))?
        })
    }
}
