use crate::base::i18n::Message;
use crate::base::text::{self, Paint};
use crate::cli::Context;
use crate::judge::cost::CostComparison;
use crate::judge::diff::{self, Change, PieceKind, Rewording, WordRun};
use crate::t;

const INDENT: &str = "      ";

pub(super) fn page(title: &Message, comparison: &CostComparison, context: &Context) -> String {
    let (locale, paint) = (&context.locale, context.paint());
    let room = context.width().saturating_sub(INDENT.len());
    let mut lines = vec![paint.strong(locale.say(title)), String::new()];
    for (subject, changes) in comparison.diff.by_subject() {
        let label = paint.strong(locale.say(&subject.label()));
        lines.push(match comparison.movement(subject) {
            Some(movement) => format!("{label}  {}", paint.dim(locale.say(&movement.message()))),
            None => label,
        });
        for change in changes {
            let said = locale.say(&change.sentence());
            for (index, line) in text::wrap(&said, room).into_iter().enumerate() {
                let line = if change.breaking {
                    paint.removed(line)
                } else {
                    line.to_owned()
                };
                lines.push(match index {
                    0 => format!("  {} {line}", mark(change, paint)),
                    _ => format!("    {line}"),
                });
            }
            let reworded = change
                .rewording
                .iter()
                .flat_map(|it| rewording(it, paint, room));
            lines.extend(reworded);
        }
        lines.push(String::new());
    }
    let unfinished = comparison.diff.caveats();
    lines.extend(unfinished.map(|caveat| paint.warning(format!("? {}", locale.say(&caveat)))));
    let headline = locale.say(&comparison.headline());
    lines.push(match comparison.diff.breaking().next() {
        Some(_) => paint.error(format!("✗ {headline}")),
        None if comparison.diff.unfinished.is_empty() => paint.good(format!("✓ {headline}")),
        None => format!("  {headline}"),
    });
    let tokenizer = context.settings.tokenizer.name();
    let total = t!(
        locale,
        "diff-total",
        moved = comparison.total.message(),
        tokenizer = tokenizer
    );
    lines.push(format!("  {total}"));
    lines.join("\n")
}

fn mark(change: &Change, paint: Paint) -> String {
    if change.breaking {
        paint.error("✗")
    } else {
        paint.good(change.kind.sign())
    }
}

fn rewording(rewording: &Rewording, paint: Paint, room: usize) -> Vec<String> {
    let mut pieces = diff::abridged(&rewording.before, &rewording.after);
    pieces.iter_mut().for_each(WordRun::bracket);
    let styled = |piece: WordRun| match piece.kind {
        PieceKind::Kept => paint.dim(piece.text),
        PieceKind::Removed => paint.removed(piece.text),
        PieceKind::Added => paint.good(piece.text),
    };
    let line = |pieces: Vec<WordRun>| {
        INDENT.to_owned() + &pieces.into_iter().map(styled).collect::<String>()
    };
    diff::wrapped(&pieces, room).into_iter().map(line).collect()
}
