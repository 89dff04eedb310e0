//! `cases.json`: a schema, what is typed at each pointer, and what is sent or refused.

use mcp_inspect::protocol::form::{Control, Form, typed_form};
use mcp_inspect::protocol::schema::pointer;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Case {
    pub id: String,
    pub input_schema: Value,
    pub typed: Vec<(String, String)>,
    pub sent: Option<Value>,
    pub refused: Option<String>,
}

pub fn cases() -> Vec<Case> {
    serde_json::from_str(include_str!("cases.json")).unwrap()
}

#[track_caller]
fn judge(case: &Case, form: &Form) {
    let refused: Vec<_> = form.problems().iter().map(|it| &it.pointer).collect();
    assert_eq!(refused, Vec::from_iter(&case.refused), "{}", case.id);
    if let Some(sent) = &case.sent {
        assert_eq!(form.arguments(), Some(sent), "{}", case.id);
    }
}

#[test]
fn every_case_passes_by_pointer() {
    for case in cases() {
        let mut form = Form::new(Some(&case.input_schema));
        for (path, text) in &case.typed {
            form.set(path, text).unwrap();
        }
        judge(&case, &form);
    }
}

#[test]
fn every_case_passes_through_the_rows_on_show() {
    for case in cases() {
        let mut form = Form::new(Some(&case.input_schema));
        for (path, text) in &case.typed {
            enter(&mut form, path, text);
        }
        judge(&case, &form);
    }
}

/// Does only what the screen can: it acts on a row that is shown, with that row's control.
fn enter(form: &mut Form, path: &str, text: &str) {
    for _ in 0..10 {
        let field = form.fields()[form.row_of(path).unwrap()].clone();
        let offered = |offers: &[mcp_inspect::protocol::form::Offer]| {
            offers.iter().position(|it| typed_form(&it.value) == text)
        };
        let next = pointer::segments(&path[field.pointer.len()..]).next();
        let is_map = |form: &Form| form.field(&format!("{}/~", field.pointer)).is_some();
        match (&field.control, next) {
            (Control::Choice(offers), None) => {
                return match offered(offers) {
                    Some(at) => form.choose(path, &offers[at].value),
                    None => form.type_text(path, text),
                };
            }
            (_, None) if text.is_empty() && field.text.is_empty() => {
                return assert!(form.set_empty(path));
            }
            (_, None) => {
                let ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
                ends.for_each(|end| form.type_text(path, &text[..end]));
                return form.settle(path);
            }
            (Control::Several(offers, _), _) => {
                return form.tick(&field.pointer, offered(offers).unwrap());
            }
            (Control::Object { unfolded: false }, _) => form.toggle_fold(&field.pointer),
            (Control::List { .. }, _) => drop(form.add_item(&field.pointer)),
            (_, Some(name)) if is_map(form) => drop(form.add_entry(&field.pointer, &name)),
            _ => form.pick(&field.pointer, Some(field.variants.unwrap().current + 1)),
        }
    }
    panic!("no row leads to {path}");
}
