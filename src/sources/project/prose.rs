//! The outline of a README or a changelog.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::tree::LineNumbers;
use crate::judge::rules::evidence::{Broken, Code, MarkdownSection, Prose};

/// Any text is Markdown, so this never fails.
pub fn parse(file: &str, text: &str) -> Result<Prose, Broken> {
    let lines = LineNumbers::of(text);
    let mut outline = ProseOutline::default();
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        outline.follow(event, lines.at(range.start));
    }
    Ok(Prose {
        file: file.to_owned(),
        text: text.to_owned(),
        sections: outline.sections,
        code: outline.code,
    })
}

#[derive(Default)]
struct ProseOutline {
    sections: Vec<MarkdownSection>,
    code: Vec<Code>,
    within: Within,
    list_depth: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    Heading,
    CodeBlock,
    ParagraphStart,
    #[default]
    Other,
}

impl ProseOutline {
    fn follow(&mut self, event: Event, line: usize) {
        let opens_paragraph = self.within == Within::ParagraphStart;
        if opens_paragraph {
            self.within = Within::Other;
        }
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                self.within = Within::Heading;
                self.sections.push(MarkdownSection {
                    depth: level as usize,
                    title: String::new(),
                    line,
                    entries: 0,
                });
            }
            Event::Start(Tag::CodeBlock(_)) => {
                self.within = Within::CodeBlock;
                self.add_code("", true);
            }
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock) => self.within = Within::Other,
            Event::Start(Tag::Paragraph) if self.list_depth == 0 => {
                self.within = Within::ParagraphStart;
            }
            Event::Start(Tag::List(_)) => self.list_depth += 1,
            Event::End(TagEnd::List(_)) => self.list_depth = self.list_depth.saturating_sub(1),
            Event::Start(Tag::Item) if self.list_depth == 1 => self.add_entry(),
            Event::Start(Tag::Strong) if opens_paragraph => self.add_entry(),
            Event::Start(Tag::TableRow) => self.add_entry(),
            Event::Html(html) if html.contains("<summary") => self.add_entry(),
            Event::Code(text) if self.within != Within::Heading => self.add_code(&text, false),
            Event::Text(text) | Event::Code(text) => self.add_text(&text),
            _ => {}
        }
    }

    fn add_entry(&mut self) {
        if let Some(section) = self.sections.last_mut() {
            section.entries += 1;
        }
    }

    fn add_code(&mut self, text: &str, is_block: bool) {
        let text = text.to_owned();
        self.code.push(Code { text, is_block });
    }

    fn add_text(&mut self, text: &str) {
        match (self.within, self.sections.last_mut(), self.code.last_mut()) {
            (Within::Heading, Some(section), _) => section.title.push_str(text),
            (Within::CodeBlock, _, Some(code)) => code.text.push_str(text),
            _ => {}
        }
    }
}
