//! The diff as a comment on a pull request.

use crate::base::i18n::Message;
use crate::base::text::markdown_literal;
use crate::cli::Context;
use crate::judge::cost::CostComparison;
use crate::judge::diff::{self, PieceKind, WordRun};
use crate::msg;

pub(super) fn page(title: &Message, comparison: &CostComparison, context: &Context) -> String {
    let say = |message: &Message| markdown_literal(&context.locale.say(message));
    let tokenizer = context.settings.tokenizer.name();
    let total = msg!(
        "diff-total",
        moved = comparison.total.message(),
        tokenizer = tokenizer
    );
    let mut blocks = vec![
        format!("## {}", say(title)),
        format!("**{}** · {}", say(&comparison.headline()), say(&total)),
    ];
    blocks.extend(
        comparison
            .diff
            .caveats()
            .map(|it| format!("> {}", say(&it))),
    );
    for (subject, changes) in comparison.diff.by_subject() {
        blocks.push(format!("### {}", say(&subject.label())));
        blocks.extend(comparison.movement(subject).map(|it| say(&it.message())));
        let mut lines = Vec::new();
        for change in changes {
            let said = say(&change.sentence());
            lines.push(if change.breaking {
                format!("- ✗ **{said}**")
            } else {
                format!("- {said}")
            });
            if let Some(rewording) = &change.rewording {
                let pieces = diff::abridged(&rewording.before, &rewording.after);
                lines.push(format!(
                    "  > {}",
                    pieces.iter().map(marked).collect::<String>()
                ));
            }
        }
        blocks.push(lines.join("\n"));
    }
    blocks.join("\n\n")
}

/// Marks a change with HTML tags, because `~~` and `**` stop working beside spaces and punctuation.
fn marked(piece: &WordRun) -> String {
    let text = markdown_literal(&piece.text);
    match piece.kind {
        PieceKind::Kept => text,
        PieceKind::Removed => format!("<del>{text}</del>"),
        PieceKind::Added => format!("<ins>{text}</ins>"),
    }
}
