//! Brings the operator's Fluent files up to date with a server. Nothing that a person wrote is lost.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::blocks;
use super::blocks::{Block, is_blank};
use super::{ListedTranslations, OwnLanguage, Text, TextOwner, served};
use crate::base::i18n::FluentFiles;
use crate::base::text::visible;
use crate::pattern;
use crate::protocol::catalog::{Catalog, List};

pub struct Skeleton<'a> {
    pub catalog: &'a Catalog,
    pub listed: &'a ListedTranslations,
    /// The text at the top of a new file.
    pub header: &'a str,
    /// Takes credentials out of the server's words, since the files are made to be committed.
    pub mask: &'a dyn Fn(&str) -> String,
}

/// How far the translation of a server's texts has got. The lists hold message ids.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct TranslationProgress {
    /// How many texts the server itself gives in the language.
    pub served: usize,
    pub translated: usize,
    pub missing: Vec<String>,
    /// Messages translated from an original that has changed since.
    pub changed: Vec<String>,
    /// Messages that are in the files, but whose text is no longer on the server.
    pub removed: Vec<String>,
    /// Messages that name a variable or a message that does not exist.
    pub broken: Vec<String>,
}

/// A block, by its file and its position there.
type BlockPlace = (usize, usize);

/// The files while they are being changed.
struct DraftFiles {
    files: Vec<Vec<Block>>,
    places: HashMap<String, BlockPlace>,
    /// New blocks, by the block that they follow.
    added: HashMap<BlockPlace, Vec<Block>>,
    dropped: HashSet<BlockPlace>,
}

impl Skeleton<'_> {
    /// Returns the new text of each file. A subject that no file has yet goes at the end of the last file.
    pub fn update(&self, files: &FluentFiles) -> (Vec<String>, TranslationProgress) {
        let sources: Vec<_> = files.files.iter().map(|(_, it)| it.as_str()).collect();
        let own = OwnLanguage::new(files);
        let mut draft = DraftFiles::new(&sources, self.header);
        let (mut progress, mut taken) = (TranslationProgress::default(), HashSet::new());
        let subjects: Vec<_> = TextOwner::all_in(self.catalog)
            .map(TextOwner::texts)
            .collect();
        let mut ids = self.choose_ids(&subjects, &draft).into_iter();
        for texts in &subjects {
            let named = texts.iter().zip(ids.by_ref());
            let named = named.filter_map(|(text, id)| Some((text, id?)));
            let named: Vec<_> = named.filter(|(_, id)| taken.insert(id.clone())).collect();
            self.update_subject(&named, &own, files.language(), &mut draft, &mut progress);
        }
        // A text that is missing from an unfinished list may still be on the server.
        if List::ALL.into_iter().all(|it| self.catalog.is_whole(it)) {
            let mentions = sources
                .iter()
                .flat_map(|it| pattern!(r"\{\s*([a-zA-Z][\w-]*)").captures_iter(it));
            taken.extend(mentions.map(|found| found[1].to_owned()));
            progress.removed = draft.retire_all_but(&taken);
        }
        (draft.written(&sources), progress)
    }

    /// Picks an id for each text, in order. Where several texts would share an id, it goes to the one that the files
    /// quote under it, or else to the first.
    fn choose_ids(&self, subjects: &[Vec<Text>], draft: &DraftFiles) -> Vec<Option<String>> {
        let texts: Vec<_> = subjects.iter().flatten().collect();
        let candidates: Vec<_> = texts
            .iter()
            .map(|it| it.id().zip(it.distinct_id()))
            .collect();
        let mut owners: HashMap<&str, (usize, bool)> = HashMap::new();
        for (position, (text, ids)) in texts.iter().zip(&candidates).enumerate() {
            let Some((id, _)) = ids
                .as_ref()
                .filter(|(_, it)| !draft.places.contains_key(it))
            else {
                continue;
            };
            let is_quoted = draft.block(id).is_some_and(|it| it.quotes(text.original));
            let owner = owners.entry(id).or_insert((position, is_quoted));
            if is_quoted && !owner.1 {
                *owner = (position, true);
            }
        }
        let chosen = candidates.iter().enumerate().map(|(position, ids)| {
            let (id, distinct) = ids.as_ref()?;
            let is_owner = owners.get(id.as_str()).is_some_and(|it| it.0 == position);
            // A name or an address may hold a credential too.
            let key = texts[position].subject.key()?;
            ((self.mask)(key) == key).then(|| if is_owner { id } else { distinct }.clone())
        });
        chosen.collect()
    }

    fn update_subject(
        &self,
        texts: &[(&Text, String)],
        own: &OwnLanguage,
        language: &str,
        draft: &mut DraftFiles,
        progress: &mut TranslationProgress,
    ) {
        let mut anchor = texts
            .iter()
            .find_map(|(_, id)| draft.places.get(id).copied());
        for (text, id) in texts {
            let is_served = served(text, language, self.listed).is_some();
            let original = (self.mask)(text.original);
            progress.served += usize::from(is_served);
            let Some(place) = draft.places.get(id).copied() else {
                if !is_served {
                    let after = *anchor.get_or_insert_with(|| draft.open_section(text.subject));
                    draft.add(after, Block::blank_message(id, &original));
                    progress.missing.push(id.clone());
                }
                continue;
            };
            anchor = Some(place);
            let said = own.said(id);
            let block = &mut draft.files[place.0][place.1];
            block.follow(&original, !said.as_deref().is_some_and(is_blank));
            match said {
                _ if is_served && block.is_untouched() => drop(draft.dropped.insert(place)),
                _ if is_served => {}
                None => progress.broken.push(id.clone()),
                Some(said) if is_blank(&said) => progress.missing.push(id.clone()),
                Some(_) if block.is_flagged() => progress.changed.push(id.clone()),
                Some(_) => progress.translated += 1,
            }
        }
    }
}

impl DraftFiles {
    fn new(sources: &[&str], header: &str) -> Self {
        let header: String = header.lines().map(|line| format!("### {line}\n")).collect();
        let parse = |source: &&str| {
            blocks::parse(if source.trim().is_empty() {
                &header
            } else {
                source
            })
        };
        let files: Vec<_> = sources.iter().map(parse).collect();
        let mut places = HashMap::new();
        for (file, blocks) in files.iter().enumerate() {
            let ids = blocks.iter().enumerate();
            places.extend(ids.filter_map(|(at, block)| Some((block.id.clone()?, (file, at)))));
        }
        Self {
            files,
            places,
            added: HashMap::new(),
            dropped: HashSet::new(),
        }
    }

    fn block(&self, id: &str) -> Option<&Block> {
        let (file, at) = self.places.get(id)?;
        self.files[*file].get(*at)
    }

    fn add(&mut self, after: BlockPlace, block: Block) {
        let gap = Block::lines([String::new()]);
        self.added.entry(after).or_default().extend([gap, block]);
    }

    /// Writes the subject's name at the end of the last file.
    fn open_section(&mut self, subject: TextOwner) -> BlockPlace {
        let last = self.files.len().saturating_sub(1);
        let end = (last, self.files.last().map_or(0, |it| it.len() - 1));
        let name = visible(subject.key().unwrap_or_default());
        self.add(end, Block::lines([format!("## {name}")]));
        end
    }

    /// Flags the messages that are not in `kept`, and returns their ids. Those that nobody has touched are dropped.
    fn retire_all_but(&mut self, kept: &HashSet<String>) -> Vec<String> {
        let mut others: Vec<_> = self
            .places
            .iter()
            .filter(|(id, _)| !kept.contains(*id))
            .collect();
        others.sort_by_key(|(_, place)| **place);
        let mut flagged = Vec::new();
        for (id, place) in others {
            let block = &mut self.files[place.0][place.1];
            if block.is_untouched() {
                self.dropped.insert(*place);
            } else {
                block.flag_removed();
                flagged.push(id.clone());
            }
        }
        flagged
    }

    /// The text of each file, with the kind of line end that it had.
    fn written(&self, sources: &[&str]) -> Vec<String> {
        let write = |(file, blocks): (usize, &Vec<Block>)| {
            let mut lines: Vec<&str> = Vec::new();
            for (at, block) in blocks.iter().enumerate() {
                if self.dropped.contains(&(file, at)) {
                    lines.pop_if(|line| line.is_empty());
                } else {
                    lines.extend(block.written());
                }
                let added = self.added.get(&(file, at)).into_iter().flatten();
                lines.extend(added.flat_map(Block::written));
            }
            let end = if sources[file].contains("\r\n") {
                "\r\n"
            } else {
                "\n"
            };
            lines.into_iter().flat_map(|line| [line, end]).collect()
        };
        self.files.iter().enumerate().map(write).collect()
    }
}
