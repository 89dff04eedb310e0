//! Which rules and levels are judged.

use super::{Family, Level, RULES, Rule, SETUP_RULES, every_rule, find};
use crate::base::i18n::Message;

/// The rules and levels to judge. The default is every rule at every level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// Parts and findings below this level are left out.
    pub level: Level,
    left_out: Vec<&'static Rule>,
}

impl Selection {
    /// Each name is an id, a family's letter, or several of them with commas between. An empty
    /// `select` selects all, and `ignore` has the last word.
    pub fn new(
        level: Level,
        select: &[impl AsRef<str>],
        ignore: &[impl AsRef<str>],
    ) -> Result<Self, Message> {
        let (selected, ignored) = (named(select)?, named(ignore)?);
        let is_left_out = |rule: &&Rule| {
            ignored.contains(rule) || !(selected.is_empty() || selected.contains(rule))
        };
        let left_out = every_rule().filter(is_left_out).collect();
        Ok(Self { level, left_out })
    }

    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.among(RULES)
    }

    pub fn setup_rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.among(SETUP_RULES)
    }

    fn among(&self, rules: &'static [&'static Rule]) -> impl Iterator<Item = &'static Rule> {
        let rules = rules.iter().copied();
        rules.filter(|rule| rule.level() >= self.level && !self.left_out.contains(rule))
    }
}

fn named(names: &[impl AsRef<str>]) -> Result<Vec<&'static Rule>, Message> {
    let mut rules = Vec::new();
    for name in names.iter().flat_map(|names| names.as_ref().split(',')) {
        match Family::parse(name.trim()) {
            Some(family) => rules.extend(every_rule().filter(|rule| rule.family() == family)),
            None => rules.push(find(name)?),
        }
    }
    Ok(rules)
}
