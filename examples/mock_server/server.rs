//! What all connections share: the lists, who listens, what is running, and the log.

use std::collections::{HashMap, HashSet};
use std::fs::OpenOptions;
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde_json::{Value, json};

use crate::channel::Channel;
use crate::script::{List, Received, Record, Rule, Script};

pub struct Server {
    pub script: Script,
    /// `http://host:port`, once listening.
    pub origin: OnceLock<String>,
    lists: Mutex<[Vec<Value>; 4]>,
    matches: Vec<AtomicUsize>,
    serial: AtomicUsize,
    pub listeners: Mutex<Vec<Listener>>,
    /// The resources that legacy clients subscribed to.
    pub subscribed: Mutex<HashSet<String>>,
    pub sessions: Mutex<HashSet<String>>,
    /// The cancellation flag of the latest request with each id.
    pub running: Mutex<HashMap<String, Arc<AtomicBool>>>,
    /// Our own requests that wait for the client, by id.
    pub questions: Mutex<HashMap<String, Sender<Value>>>,
}

pub struct Listener {
    pub channel: Arc<Channel>,
    /// The id and the filter of a modern `subscriptions/listen`.
    pub subscription: Option<(Value, Value)>,
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Server {
    pub fn new(script: Script) -> Self {
        let mut tools = script.tools.clone();
        tools.extend((0..script.generated_tools).map(generated_tool));
        Self {
            origin: OnceLock::new(),
            lists: Mutex::new([
                tools,
                script.resources.clone(),
                script.resource_templates.clone(),
                script.prompts.clone(),
            ]),
            matches: script.rules.iter().map(|_| AtomicUsize::new(0)).collect(),
            serial: AtomicUsize::new(1),
            listeners: Mutex::default(),
            subscribed: Mutex::default(),
            sessions: Mutex::default(),
            running: Mutex::default(),
            questions: Mutex::default(),
            script,
        }
    }

    pub fn origin(&self) -> &str {
        self.origin.get().map_or("", String::as_str)
    }

    pub fn next_serial(&self) -> usize {
        self.serial.fetch_add(1, Ordering::Relaxed)
    }

    pub fn with_list<T>(&self, list: List, read: impl FnOnce(&mut Vec<Value>) -> T) -> T {
        read(&mut locked(&self.lists)[list as usize])
    }

    /// The index of the first rule that applies. Every rule that matches counts the occurrence.
    pub fn rule_for(&self, method: &str, message: &Value, received: &Received) -> Option<usize> {
        let mut first = None;
        for (index, rule) in self.script.rules.iter().enumerate() {
            if rule.matches(method, message, received) {
                let occurrence = self.matches[index].fetch_add(1, Ordering::Relaxed) + 1;
                if rule.nth.is_none_or(|nth| nth == occurrence) {
                    first.get_or_insert(index);
                }
            }
        }
        first
    }

    /// Notifies the listeners whose filter is `wanted`; a legacy listener has no filter.
    pub fn announce(&self, method: &str, params: &Value, wanted: impl Fn(Option<&Value>) -> bool) {
        for listener in locked(&self.listeners).iter() {
            let subscription = listener.subscription.as_ref();
            if !wanted(subscription.map(|(_, filter)| filter)) {
                continue;
            }
            let mut params = params.clone();
            if let Some((id, _)) = subscription {
                params["_meta"] = json!({"io.modelcontextprotocol/subscriptionId": id});
            }
            listener.channel.send(&notification(method, params));
        }
    }

    pub fn log(&self, record: &Record) {
        let Some(path) = &self.script.log else { return };
        // One write a line, so that several processes can share the file.
        let line = format!("{}\n", json!(record));
        let file = OpenOptions::new().create(true).append(true).open(path);
        file.and_then(|mut file| file.write_all(line.as_bytes()))
            .ok();
    }
}

impl Rule {
    fn matches(&self, method: &str, message: &Value, received: &Received) -> bool {
        let params = &message["params"];
        let named = |name: &String| params["name"] == *name || params["uri"] == *name;
        let has_header =
            |(name, value): &(String, Option<String>)| received.header(name) == value.as_deref();
        (self.method == method || (self.method == "*" && message.get("id").is_some()))
            && self.name.as_ref().is_none_or(named)
            && self.params.as_ref().is_none_or(|part| holds(params, part))
            && self.header.as_ref().is_none_or(has_header)
    }
}

fn holds(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(members) => members.iter().all(|(key, part)| holds(&whole[key], part)),
        _ => whole == part,
    }
}

pub fn notification(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string()
}

fn generated_tool(index: usize) -> Value {
    json!({
        "name": format!("tool_{index:05}"),
        "description": format!("Finds the entries of ledger {index:05} that match some words."),
        "inputSchema": {
            "type": "object",
            "properties": {
                "query": {"type": "string", "description": "The words to look for"},
                "limit": {"type": "integer", "minimum": 1, "maximum": 50, "default": 20},
                "order": {"type": "string", "enum": ["newest", "oldest"]},
            },
            "required": ["query"],
        },
    })
}
