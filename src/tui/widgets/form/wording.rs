//! A form's descriptions and titles in the operator's language.

use std::cell::RefCell;
use std::sync::Arc;

use serde_json::Value;

use super::FormEditor;
use crate::protocol::catalog::translation::{
    Glossary, ListedTranslations, OwnTranslations, ShownText, SubjectKind, TextOwner, TextPart,
};
use crate::protocol::form::Field;
use crate::tui::State;

#[derive(Debug, Default)]
pub(super) struct FormWording {
    /// The owner of the form's texts. With none, the texts are our own and are shown as they are.
    subject: Option<(SubjectKind, Value)>,
    made_for: RefCell<Option<GlossarySources>>,
    glossary: RefCell<Arc<Glossary>>,
}

/// What a glossary was made from.
#[derive(Debug)]
struct GlossarySources {
    language: String,
    listed: Arc<ListedTranslations>,
    own: Arc<OwnTranslations>,
}

impl GlossarySources {
    fn of(state: &State) -> Self {
        Self {
            language: state.locale.language().to_owned(),
            listed: Arc::clone(&state.inspection.evidence.listed),
            own: Arc::clone(&state.inspection.own_translations),
        }
    }

    fn are_current(&self, state: &State) -> bool {
        self.language == state.locale.language()
            && Arc::ptr_eq(&self.listed, &state.inspection.evidence.listed)
            && Arc::ptr_eq(&self.own, &state.inspection.own_translations)
    }
}

impl FormEditor {
    /// Names the tool, the prompt or the question whose arguments these are.
    pub fn belong_to(&mut self, subject: TextOwner) {
        self.wording = FormWording {
            subject: Some((subject.kind, subject.definition.clone())),
            ..FormWording::default()
        };
    }

    pub(super) fn glossary(&self, state: &State) -> Arc<Glossary> {
        let mut made_for = self.wording.made_for.borrow_mut();
        let is_current = made_for.as_ref().is_some_and(|it| it.are_current(state));
        if let Some((kind, definition)) = self.wording.subject.as_ref().filter(|_| !is_current) {
            let subject = TextOwner {
                kind: *kind,
                definition,
            };
            let glossary = state
                .translator(&state.locale)
                .glossary(subject, TextPart::Argument);
            self.wording.glossary.replace(Arc::new(glossary));
            *made_for = Some(GlossarySources::of(state));
        }
        self.glossary_on_screen()
    }

    /// The glossary that the form was last drawn with.
    pub(super) fn glossary_on_screen(&self) -> Arc<Glossary> {
        Arc::clone(&self.wording.glossary.borrow())
    }

    pub(super) fn description(&self, field: &Field, state: &State) -> Option<ShownText> {
        let original = field.about.description.as_deref();
        self.glossary(state).shown(&field.pointer, original)
    }
}
