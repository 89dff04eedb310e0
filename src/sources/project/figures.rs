//! The test and coverage figures that a document quotes, each with the CI run named beside it.

use regex::Captures;

use crate::judge::rules::FileLine;
use crate::judge::rules::evidence::{CiRun, CiService, Prose, QuotedFigure};
use crate::pattern;

pub fn find(prose: &Prose) -> Vec<QuotedFigure> {
    let mut figures = Vec::new();
    for paragraph in paragraphs(&prose.text) {
        let run = paragraph.iter().find_map(|(_, line)| run_in(line));
        for (number, line) in paragraph {
            let found = [test_ratio(line), coverage(line)];
            figures.extend(
                found
                    .into_iter()
                    .flatten()
                    .map(|(text, coverage)| QuotedFigure {
                        at: FileLine::new(&prose.file, Some(number)),
                        text,
                        coverage,
                        run: run_in(line).or_else(|| run.clone()),
                    }),
            );
        }
    }
    figures
}

/// The paragraphs, as numbered lines. Code blocks are left out: they show a command's output, and claim nothing.
fn paragraphs(text: &str) -> Vec<Vec<(usize, &str)>> {
    let (mut done, mut current, mut in_code) = (Vec::new(), Vec::new(), false);
    for (index, line) in text.lines().enumerate() {
        let is_fence = ["```", "~~~"].iter().any(|it| line.trim().starts_with(it));
        in_code ^= is_fence;
        if line.trim().is_empty() {
            done.push(std::mem::take(&mut current));
        } else if !in_code && !is_fence {
            current.push((index + 1, line));
        }
    }
    done.push(current);
    done
}

fn test_ratio(line: &str) -> Option<(String, Option<u32>)> {
    let ratio = pattern!(
        r"(?ix) \b[0-9]+ \s* (?: / | \s(?:of|sur)\s ) \s* [0-9]+ \** \s+ (?:\w+\s+)? tests? \b
        | \b tests? \b (?:\s+\w+)? [\s:*(-]+ [0-9]+ \s* (?:/|%2F) \s* [0-9]+ \b"
    );
    Some((ratio.find(line)?.as_str().to_owned(), None))
}

fn coverage(line: &str) -> Option<(String, Option<u32>)> {
    let coverage = pattern!(
        r"(?ix) \b (?:coverage|couverture) \b [^0-9.\n]{0,24}?
            (?<after> [0-9]{1,3} (?:[.,][0-9]+)? ) \s* %
        | \b (?<before> [0-9]{1,3} (?:[.,][0-9]+)? ) \s* % \** \s+ (?:\w+\s+){0,2}
            (?:coverage|couverture) \b"
    );
    // "API coverage" and its like measure something other than tests.
    let other = pattern!(r"(?i)\b(?:API|endpoint|feature|spec)s? coverage|couverture de l.API");
    let found = coverage.captures(line).filter(|_| !other.is_match(line))?;
    let number = found.name("after").or_else(|| found.name("before"))?;
    let percent: f64 = number.as_str().replace(',', ".").parse().ok()?;
    Some((found[0].to_owned(), Some((percent * 10.0) as u32)))
}

fn run_in(line: &str) -> Option<CiRun> {
    let actions =
        pattern!(r"(?<repository>https?://[^/\s]+/[\w.-]+/[\w.-]+)/actions/runs/(?<id>[0-9]+)");
    let other = pattern!(r"://\S+/(?:pipelines|jobs|builds|runs)/(?<id>[0-9]+)");
    let bare = pattern!(r"(?i)\b(?:run|exécution)(?:[ _-]?id| CI)?[\s:#`n°]*(?<id>[0-9]{4,})");
    let run = |found: &Captures, service| CiRun {
        id: found["id"].to_owned(),
        service,
    };
    let linked = actions.captures(line);
    linked
        .map(|found| run(&found, CiService::Actions(found["repository"].to_owned())))
        .or_else(|| Some(run(&other.captures(line)?, CiService::Other)))
        .or_else(|| Some(run(&bare.captures(line)?, CiService::OwnRepository)))
}
