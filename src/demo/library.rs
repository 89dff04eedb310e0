//! The bookshop's resources and its prompt.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::data::GUIDE;
use super::exchange::{DemoExchange, INVALID_PARAMS, META_PREFIX, Stop, notify};

pub const BOOK_PAGES: &str = "bookshop://books/";
const STOCK: &str = "bookshop://stock";

pub fn read(exchange: &DemoExchange) -> Result<Value, Stop> {
    let uri = exchange.params()["uri"].as_str().unwrap_or_default();
    let shop = &mut exchange.state().shop;
    let (mime_type, text) = if uri == "bookshop://guide" {
        ("text/markdown", GUIDE.to_owned())
    } else if uri == STOCK {
        let counts = shop
            .books
            .iter()
            .map(|book| (book.title.clone(), json!(book.stock)));
        (
            "application/json",
            json!(Map::from_iter(counts)).to_string(),
        )
    } else if let Some(book) = uri
        .strip_prefix(BOOK_PAGES)
        .and_then(|isbn| shop.book(isbn))
    {
        let mut values = json!(book);
        values["price"] = json!(format!(
            "{}.{:02}",
            book.price_cents / 100,
            book.price_cents % 100
        ));
        (
            "text/markdown",
            exchange.data().filled("book-page", &values),
        )
    } else {
        let code = if exchange.is_modern() {
            INVALID_PARAMS
        } else {
            -32002
        };
        return Err(exchange.refusal(code, "no-resource"));
    };
    Ok(json!({"contents": [{"uri": uri, "mimeType": mime_type, "text": text}]}))
}

/// A legacy subscription. Only the stock ever changes.
pub fn follow(exchange: &DemoExchange, wanted: bool) -> Value {
    if exchange.params()["uri"] == STOCK {
        let followers = &mut exchange.state().followers;
        followers.retain(|follower| !follower.is_null());
        followers.extend(wanted.then_some(Value::Null));
    }
    json!({})
}

/// A modern subscription, which stays unanswered until it is cancelled.
pub fn listen(exchange: &DemoExchange) {
    let uris = exchange.params()["notifications"]["resourceSubscriptions"].as_array();
    let granted = uris.map_or(json!({}), |uris| json!({"resourceSubscriptions": uris}));
    let params = json!({"notifications": granted, "_meta": subscription(exchange.id())});
    notify("notifications/subscriptions/acknowledged", params);
    if uris.is_some_and(|uris| uris.contains(&json!(STOCK))) {
        exchange.state().followers.push(exchange.id().clone());
    }
}

pub fn announce_stock(followers: &[Value]) {
    for follower in followers {
        let mut params = json!({"uri": STOCK});
        if !follower.is_null() {
            params["_meta"] = subscription(follower);
        }
        notify("notifications/resources/updated", params);
    }
}

fn subscription(id: &Value) -> Value {
    json!({format!("{META_PREFIX}subscriptionId"): id})
}

pub fn prompt(exchange: &DemoExchange) -> Result<Value, Stop> {
    let (data, params) = (exchange.data(), exchange.params());
    if !is_prompt(exchange, &params["name"]) {
        return Err(exchange.refusal(INVALID_PARAMS, "no-prompt"));
    }
    let argument = |name: &str| params["arguments"][name].as_str().map(str::to_owned);
    let author = argument("author").ok_or_else(|| exchange.refusal(INVALID_PARAMS, "no-author"))?;
    let genre = argument("genre").unwrap_or_else(|| data.text("any-genre"));
    let text = data.filled("recommend", &json!({"author": author, "genre": genre}));
    Ok(json!({"messages": [{"role": "user", "content": {"type": "text", "text": text}}]}))
}

pub fn complete(exchange: &DemoExchange) -> Result<Value, Stop> {
    let (reference, argument) = (&exchange.params()["ref"], &exchange.params()["argument"]);
    let is_template = reference["uri"] == exchange.data().resource_templates[0]["uriTemplate"];
    if !is_template && !is_prompt(exchange, &reference["name"]) {
        return Err(exchange.refusal(INVALID_PARAMS, "no-prompt"));
    }
    let typed = argument["value"]
        .as_str()
        .unwrap_or_default()
        .to_lowercase();
    let state = exchange.state();
    let known = state
        .shop
        .books
        .iter()
        .filter_map(|book| match argument["name"].as_str()? {
            "author" => Some(&book.author),
            "genre" => Some(&book.genre),
            "isbn" => Some(&book.isbn),
            _ => None,
        });
    let values: BTreeSet<_> = known
        .filter(|value| value.to_lowercase().contains(&typed))
        .collect();
    Ok(json!({"completion": {"values": values, "total": values.len(), "hasMore": false}}))
}

fn is_prompt(exchange: &DemoExchange, name: &Value) -> bool {
    let mut prompts = exchange.data().prompts.iter();
    prompts.any(|prompt| prompt["name"] == *name)
}
