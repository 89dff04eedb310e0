//! What each of the bookshop's tools does.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::exchange::{DemoExchange, INVALID_PARAMS, Stop};
use super::shop::Book;
use super::{cover, library};

type ToolReply = Result<Value, Stop>;

pub fn call(exchange: &DemoExchange) -> ToolReply {
    let started = Instant::now();
    let tool = definition(exchange).ok_or_else(|| exchange.refusal(INVALID_PARAMS, "no-tool"))?;
    let outcome = run(exchange, tool);
    let status = match &outcome {
        Ok(_) => "ok",
        Err(Stop::Asking(_)) => "input_required",
        Err(Stop::Cancelled) => "cancelled",
        Err(Stop::Failed(..) | Stop::Refused(_)) => "error",
    };
    exchange.log(json!({
        "level": "info",
        "tool": tool["name"],
        "status": status,
        "duration_ms": started.elapsed().as_millis() as u64,
        "request_id": exchange.id(),
    }));
    outcome
}

/// Every failure has one shape, and says which arguments the tool takes.
pub fn failure_result(exchange: &DemoExchange, kind: &str, message: &str) -> Value {
    let properties =
        definition(exchange).and_then(|tool| tool["inputSchema"]["properties"].as_object());
    let body = json!({
        "tool": exchange.params()["name"],
        "kind": kind,
        "message": message,
        "arguments": properties.into_iter().flat_map(|all| all.keys()).collect::<Vec<_>>(),
    });
    json!({"content": [text_block(body.to_string())], "isError": true})
}

fn definition(exchange: &DemoExchange) -> Option<&Value> {
    let mut tools = exchange.data().tools.iter();
    tools.find(|tool| tool["name"] == exchange.params()["name"])
}

fn run(exchange: &DemoExchange, tool: &Value) -> ToolReply {
    let name = tool["name"].as_str().unwrap_or_default();
    if let Some(limit) = tool["_meta"]["rateLimit"]["perMinute"].as_u64() {
        let mut state = exchange.state();
        let recent = state.recent_calls.entry(name.to_owned()).or_default();
        recent.retain(|call| call.elapsed() < Duration::from_secs(60));
        if recent.len() as u64 >= limit {
            return Err(exchange.failure("rate_limit", "too-fast", &json!({"limit": limit})));
        }
        recent.push(Instant::now());
    }
    match name {
        "search_books" => search_books(exchange, arguments(exchange, tool)?),
        "import_orders" => import_orders(exchange, arguments(exchange, tool)?),
        "get_book" => get_book(exchange, arguments(exchange, tool)?),
        "reserve_book" => reserve_book(exchange, arguments(exchange, tool)?),
        "draw_cover" => draw_cover(exchange, arguments(exchange, tool)?),
        "count_stock" => count_stock(exchange, arguments(exchange, tool)?),
        "listAuthors" => Ok(list_authors(exchange, arguments(exchange, tool)?)),
        "quote_shipping" => {
            // The schema that is served gives this bound as a string, which no validator takes.
            let mut mended = tool.clone();
            mended["inputSchema"]["properties"]["isbns"]["maxItems"] = 50.into();
            quote_shipping(exchange, arguments(exchange, &mended)?)
        }
        _ => Err(exchange.refusal(INVALID_PARAMS, "no-tool")),
    }
}

fn arguments<T: DeserializeOwned>(exchange: &DemoExchange, tool: &Value) -> Result<T, Stop> {
    let given = exchange
        .params()
        .get("arguments")
        .cloned()
        .unwrap_or(json!({}));
    let invalid = |pointer: &str, problem: String| {
        let values = json!({"pointer": pointer, "problem": problem});
        exchange.failure("validation", "bad-argument", &values)
    };
    jsonschema::validate(&tool["inputSchema"], &given)
        .map_err(|error| invalid(error.instance_path().as_str(), error.to_string()))?;
    serde_json::from_str(&given.to_string()).map_err(|error| invalid("", error.to_string()))
}

fn text_block(text: String) -> Value {
    json!({"type": "text", "text": text})
}

/// Structured content, repeated as text for the clients that read nothing else.
fn structured(content: Value, extra_block: Option<Value>) -> Value {
    let blocks = [text_block(content.to_string())]
        .into_iter()
        .chain(extra_block);
    json!({"content": blocks.collect::<Vec<_>>(), "structuredContent": content})
}

fn unknown_book(exchange: &DemoExchange, isbn: &str) -> Stop {
    exchange.failure("not_found", "no-book", &json!({"isbn": isbn}))
}

fn book(exchange: &DemoExchange, isbn: &str) -> Result<Book, Stop> {
    let found = exchange.state().shop.book(isbn).cloned();
    found.ok_or_else(|| unknown_book(exchange, isbn))
}

#[derive(Deserialize)]
struct SearchArguments {
    query: String,
    genre: Option<String>,
    #[serde(default)]
    in_stock: bool,
    limit: Option<usize>,
    cursor: Option<String>,
}

fn search_books(exchange: &DemoExchange, search: SearchArguments) -> ToolReply {
    let state = exchange.state();
    let found: Vec<&Book> = (state.shop.search(&search.query))
        .filter(|book| {
            search
                .genre
                .as_ref()
                .is_none_or(|genre| *genre == book.genre)
        })
        .filter(|book| book.stock > 0 || !search.in_stock)
        .collect();
    let start = match &search.cursor {
        None => Some(0),
        Some(cursor) => found
            .iter()
            .position(|book| *cursor == format!("at-{}", book.isbn)),
    };
    let start = start.ok_or_else(|| exchange.refusal(INVALID_PARAMS, "no-cursor"))?;
    let mut rest = found.iter().skip(start);
    let page = rest.by_ref().take(search.limit.unwrap_or(5)).map(|book| {
        json!({
            "isbn": book.isbn,
            "title": book.title,
            "author": book.author,
            "price_cents": book.price_cents,
            "stock": book.stock,
        })
    });
    let mut content = json!({"books": page.collect::<Vec<_>>(), "total": found.len()});
    if let Some(next) = rest.next() {
        content["next_cursor"] = json!(format!("at-{}", next.isbn));
    }
    Ok(structured(content, None))
}

#[derive(Deserialize)]
struct Delivery {
    supplier: String,
    mode: Option<String>,
    lines: Vec<OrderLine>,
}

#[derive(Deserialize)]
struct OrderLine {
    isbn: String,
    quantity: u64,
}

fn import_orders(exchange: &DemoExchange, delivery: Delivery) -> ToolReply {
    // Every book is looked up first, so that a delivery is taken whole or not at all.
    for line in &delivery.lines {
        book(exchange, &line.isbn)?;
    }
    let (data, mut state) = (exchange.data(), exchange.state());
    let values = json!({"lines": delivery.lines.len(), "supplier": delivery.supplier});
    let mut report = data.filled("imported", &values);
    for line in &delivery.lines {
        let Some(book) = state.shop.book(&line.isbn) else {
            continue;
        };
        let before = book.stock;
        let kept = if delivery.mode.as_deref() == Some("replace") {
            0
        } else {
            before
        };
        book.stock = kept + line.quantity;
        let values = json!({"title": book.title, "before": before, "after": book.stock});
        report.push_str(&data.filled("imported-row", &values));
    }
    library::announce_stock(&state.followers);
    Ok(json!({"content": [text_block(report)]}))
}

#[derive(Deserialize)]
struct LookupArguments {
    isbn: String,
}

fn get_book(exchange: &DemoExchange, lookup: LookupArguments) -> ToolReply {
    let book = book(exchange, &lookup.isbn)?;
    let link = json!({
        "type": "resource_link",
        "uri": format!("{}{}", library::BOOK_PAGES, book.isbn),
        "name": book.title,
        "mimeType": "text/markdown",
    });
    Ok(structured(json!(book), Some(link)))
}

#[derive(Deserialize)]
struct Reservation {
    isbn: String,
    copies: Option<u64>,
    shop: Option<String>,
}

fn reserve_book(exchange: &DemoExchange, reservation: Reservation) -> ToolReply {
    let title = book(exchange, &reservation.isbn)?.title;
    let shop = match reservation.shop {
        Some(shop) => shop,
        None => {
            let answer = exchange.elicit(&exchange.data().shop_question)?;
            let chosen = answer["content"]["shop"]
                .as_str()
                .filter(|_| answer["action"] == "accept");
            let missing = || exchange.failure("validation", "no-shop", &Value::Null);
            chosen.ok_or_else(missing)?.to_owned()
        }
    };
    let copies = reservation.copies.unwrap_or(1);
    let mut state = exchange.state();
    let book = state.shop.book(&reservation.isbn);
    let book = book.ok_or_else(|| unknown_book(exchange, &reservation.isbn))?;
    let stock = (book.stock.checked_sub(copies))
        .ok_or_else(|| exchange.failure("conflict", "sold-out", &json!({"stock": book.stock})))?;
    book.stock = stock;
    state.shop.reservations += 1;
    library::announce_stock(&state.followers);
    let content = json!({
        "reservation": state.shop.reservations,
        "title": title,
        "copies": copies,
        "shop": shop,
        "stock": stock,
    });
    Ok(structured(content, None))
}

#[derive(Deserialize)]
struct Cover {
    isbn: String,
    #[serde(default)]
    light: cover::Light,
}

fn draw_cover(exchange: &DemoExchange, wanted: Cover) -> ToolReply {
    let book = book(exchange, &wanted.isbn)?;
    let png = cover::png(&book.isbn, wanted.light)
        .map_err(|error| Stop::Failed("internal", error.to_string()))?;
    let image =
        json!({"type": "image", "mimeType": "image/png", "data": BASE64_STANDARD.encode(png)});
    let content = json!({"title": book.title, "width": cover::WIDTH, "height": cover::HEIGHT});
    Ok(structured(content, Some(image)))
}

#[derive(Deserialize)]
struct CountArguments {
    pause_ms: Option<u64>,
}

fn count_stock(exchange: &DemoExchange, count: CountArguments) -> ToolReply {
    let books = exchange.state().shop.books.clone();
    for (place, book) in books.iter().enumerate() {
        exchange.report_progress(place + 1, books.len(), &book.title);
        exchange.pause(Duration::from_millis(count.pause_ms.unwrap_or(250)))?;
    }
    let content = json!({
        "titles": books.len(),
        "copies": books.iter().map(|book| book.stock).sum::<u64>(),
        "value_cents": books.iter().map(|book| book.stock * book.price_cents).sum::<u64>(),
    });
    Ok(structured(content, None))
}

#[derive(Deserialize)]
struct Authors {
    order: Option<String>,
}

fn list_authors(exchange: &DemoExchange, wanted: Authors) -> Value {
    let (data, state) = (exchange.data(), exchange.state());
    let mut by_author = BTreeMap::<_, Vec<&Book>>::new();
    for book in &state.shop.books {
        by_author.entry(&book.author).or_default().push(book);
    }
    let mut authors: Vec<_> = by_author.into_iter().collect();
    if wanted.order.as_deref() == Some("books") {
        authors.sort_by_key(|(_, books)| Reverse(books.len()));
    }
    let mut table = data.text("authors-head");
    for (author, books) in authors {
        let earliest = books
            .iter()
            .min_by_key(|book| book.year)
            .map(|book| &book.title);
        let values = json!({"author": author, "books": books.len(), "title": earliest});
        table.push_str(&data.filled("authors-row", &values));
    }
    json!({"content": [text_block(table)]})
}

#[derive(Deserialize)]
struct Parcel {
    isbns: Vec<String>,
    destination: ParcelDestination,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum ParcelDestination {
    Shop {},
    Home {
        country: String,
        #[serde(default)]
        express: bool,
    },
}

/// Flawed on purpose: its JSON is indented, and one failure goes without `isError`.
fn quote_shipping(exchange: &DemoExchange, parcel: Parcel) -> ToolReply {
    let (cents_a_book, days) = match parcel.destination {
        ParcelDestination::Shop {} => (0, 3),
        ParcelDestination::Home { country, .. } if country == "AQ" => {
            let error = exchange
                .data()
                .filled("no-delivery", &json!({"country": country}));
            let body = json!({"success": false, "error": error});
            return Ok(json!({"content": [text_block(body.to_string())]}));
        }
        ParcelDestination::Home { express: true, .. } => (450, 2),
        ParcelDestination::Home { express: false, .. } => (150, 6),
    };
    let mut lines = Vec::new();
    for isbn in &parcel.isbns {
        let title = book(exchange, isbn)?.title;
        lines.push(json!({"isbn": isbn, "title": title, "shipping_cents": cents_a_book}));
    }
    let quote = json!({"lines": lines, "total_cents": cents_a_book * lines.len(), "days": days});
    Ok(json!({"content": [text_block(format!("{quote:#}"))]}))
}
