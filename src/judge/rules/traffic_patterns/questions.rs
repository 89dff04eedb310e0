//! What a server asks of its client: a request of its own, or a part of an `input_required` result.

use serde_json::Value;

use crate::judge::rules::evidence::Observed;
use crate::protocol::schema::pointer;
use crate::protocol::wire::Kind;

pub const ELICITATION: &str = "elicitation/create";

pub struct AskedQuestion<'a> {
    pub method: &'a str,
    pub params: &'a Value,
    /// Where `params` is in the frame.
    pub pointer: String,
}

pub fn of(observed: &Observed) -> Vec<AskedQuestion<'_>> {
    if let Some(method) = observed
        .announces()
        .filter(|_| observed.frame.kind == Kind::Request)
    {
        let (params, pointer) = (observed.params(), "/params".to_owned());
        return vec![AskedQuestion {
            method,
            params,
            pointer,
        }];
    }
    let result = observed.result().filter(|_| observed.is_ordinary());
    let requests = result.and_then(|it| it.get("inputRequests")?.as_object());
    let questions = requests.into_iter().flatten().filter_map(|(key, request)| {
        Some(AskedQuestion {
            method: request["method"].as_str()?,
            params: &request["params"],
            pointer: pointer::join("/result/inputRequests", key) + "/params",
        })
    });
    questions.collect()
}

impl AskedQuestion<'_> {
    /// An elicitation with no mode is a form.
    pub fn elicitation_mode(&self) -> Option<&str> {
        (self.method == ELICITATION).then(|| self.params["mode"].as_str().unwrap_or("form"))
    }
}
