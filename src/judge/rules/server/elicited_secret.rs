use crate::judge::rules::evidence::Observed;
use crate::judge::rules::patterns::secret_fields::asks_for_secret;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::questions;
use crate::judge::rules::traffic_patterns::questions::AskedQuestion;
use crate::protocol::schema::pointer;

pub static RULE: Rule = Rule {
    id: "S-27",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[RulePart::error(&[Clause::traffic(check)])],
};

fn check(_: &Evidence, observed: &Observed) -> Outcome {
    let asked = questions::of(observed).into_iter();
    let forms = asked.filter(|question| question.elicitation_mode() == Some("form"));
    let outcome = observed.attribute(forms.map(|form| fields(observed, &form)).collect());
    outcome.or(|| observed.absent_from_call(|| msg!("rule-s-27-none")))
}

fn fields(observed: &Observed, form: &AskedQuestion) -> Outcome {
    let parent = format!("{}/requestedSchema/properties", form.pointer);
    let fields = form.params["requestedSchema"]["properties"]
        .as_object()
        .into_iter()
        .flatten();
    let secret = fields.filter(|(name, schema)| asks_for_secret(name, schema));
    Outcome::checked(secret.map(|(name, _)| {
        observed
            .finding(msg!("rule-s-27-field", field = name))
            .at(pointer::join(&parent, name))
    }))
}
