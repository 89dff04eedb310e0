//! What the masker leaves as it was, and what must keep working around a mask.

use std::path::Path;
use std::sync::Arc;

use mcp_inspect::base::text::MASK;
use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::protocol::wire::{Direction, Frame, Masker};
use mcp_inspect::system::config::Settings;
use mcp_inspect::system::config::recent::Recent;
use mcp_inspect::system::history::{Call, HistoryRecorder, StoredCall};
use mcp_inspect::system::storage::Home;
use mcp_inspect::system::target::{Command, Endpoint, Target};
use proptest::prelude::*;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::binary::Sandbox;
use crate::support::mock::Mock;
use crate::support::rules::Case;
use crate::support::seeded;

fn told(target: &Target) -> Masker {
    let masker = Masker::default();
    target.tell(&masker);
    masker
}

fn with_variables(variables: &[(&str, &str)]) -> Masker {
    let env = variables
        .iter()
        .map(|&(name, value)| (name.into(), value.into()));
    told(&Target::Stdio(Command {
        env: env.collect(),
        ..Command::new(["serve"])
    }))
}

fn stored_call(tool: &str) -> Call {
    let line: Value = serde_json::from_str(include_str!("../samples/history-1.jsonl")).unwrap();
    Call {
        tool: tool.into(),
        arguments: json!({}),
        ..serde_json::from_value::<StoredCall>(line["call"].clone())
            .unwrap()
            .into()
    }
}

#[test]
fn a_masked_frame_keeps_every_other_byte() {
    let served = r##"{ "jsonrpc":"2.0", "id":1, "result":{"structuredContent":{"n":1E5,"n":2.50,
        "cvv":123,"password":"#","say":"caf\u00e9 \ud83d\ude00 # \/"},
        "content":[{"type":"text","text":"{\"api_keys\": [\"#\"], \"n\": 1E5}"}]}}"##;
    let frame = Frame::message(
        Direction::Received,
        served.replace('#', r"ab\u00e9cd1").into(),
    );
    let masked = Masker::default().frame(&Arc::new(frame));
    let quoted = served.replace("123", "\"#\"");
    assert_eq!(masked.text(), quoted.replace('#', MASK));
}

#[test]
fn an_echo_is_masked_in_each_spelling() {
    let masker = with_variables(&[("PASSWORD", "p@ss wörd/1&\"x")]);
    let echoes = [
        "p%40ss%20w%C3%B6rd%2F1%26%22x",
        "p%40ss+w%c3%b6rd/1%26%22x",
        "p%2540ss%2520w%25C3%25B6rd%252F1%2526%2522x",
        r#"p@ss w\u00F6rd\/1\u0026\"x"#,
        r#"p@ss w\\u00f6rd/1&\\\"x"#,
        r#"p@ss w\xc3\xb6rd/1&"x"#,
        "p@ss w&#246;rd/1&amp;&quot;x",
        "cEBzcyB3w7ZyZC8xJiJ4",
    ];
    for echo in echoes {
        assert_eq!(
            masker.text(&format!("<{echo}>")),
            format!("<{MASK}>"),
            "{echo}"
        );
    }
}

#[test]
fn a_credential_need_not_look_random() {
    let cases = [
        ("DB_PASSWORD", "#", "sekretpw"),
        ("AUTHENTICATION", "#", "correct-horse"),
        ("API_KEYS", "first-key1,#", "second-key2"),
        ("NOTIFY", "https://chat.example/webhook/#", "correct-horse"),
        ("DSN", "root:#@tcp(db:3306)/shop", "sekretpw"),
        ("OPTIONS", "--key # -v", "correct-horse"),
        ("OPTIONS", "-u admin:#", "sekretpw"),
    ];
    for (name, around, secret) in cases {
        let masker = with_variables(&[(name, &around.replace('#', secret))]);
        assert_eq!(masker.credentials(secret), MASK, "{name}={around}");
    }
    let options = "--auth server.js --auth client_credentials -u 100000:100000 -u worker:worker";
    assert_eq!(
        with_variables(&[("OPTIONS", options)]).text(options),
        options
    );
}

#[test]
fn harmless_values_stay_in_results() {
    let address =
        "https://a.example/v1/mcp?format=markdown&project=my-shop&view=summary&readonly=true";
    let headers = [
        ("Accept-Language", "french"),
        ("X-Region", "eu-west-1"),
        ("X-Api-Version", "2025-01-31"),
        ("X-Tenant", "acme-corp"),
    ];
    let masker = with_variables(&[
        ("NODE_ENV", "production"),
        ("DATA_DIR", "/srv/data2025"),
        ("TOKEN_URL", "https://login.example/token"),
        ("GIT_COMMIT", "3f786850e387550fdab836ed7e6dc881de23001b"),
        (
            "DATABASE_URL",
            "postgres://reader:s3cret-pw@db.example/invoices?sslmode=require",
        ),
    ]);
    let endpoint = Endpoint {
        headers: headers
            .map(|(name, value)| (name.into(), value.into()))
            .into(),
        ..Endpoint::new(address.parse().unwrap())
    };
    Target::from(endpoint).tell(&masker);
    let mut result = json!({"structuredContent": {
        "text": "markdown summary of my-shop for acme-corp in french, eu-west-1, 2025-01-31: true",
        "setup": "production /srv/data2025 https://login.example/token reader invoices require",
        "links": [
            "https://git.example/acme-corp/commit/3f786850e387550fdab836ed7e6dc881de23001b",
            "https://a.example/search?q=rust&sort_key=created&page_token=abc123def456",
            "https://docs.example/webhooks/about-webhooks",
            "ssh://git@git.example/r.git",
        ],
        "usage": {"tokens": 12, "max_tokens": 4096, "keys": ["a"], "issue_key": "SHOP-1234"},
        "rows": [{"name": "colour", "value": "teal-2025"}, {"email": "zoe@example.org"}],
        "required": ["password", "user_name_2025"],
        "auth": "none",
        "order": "FR7630006000011234567890188",
    }});
    let served = result.clone();
    result = masker.result(&result.into(), None).to_value();
    assert_eq!(result, served);
    assert_eq!(
        masker.text("to FR76 3000 6000 0112 3456 7890 189."),
        format!("to {MASK}.")
    );
}

#[test]
fn a_quotation_cut_within_a_credential_keeps_none_of_it() {
    let mut message = mcp_inspect::base::i18n::Message::verbatim("refused Zq7canary4Xk…");
    with_variables(&[("API_KEY", "Zq7canary4Xk9Lm2")]).variables(&mut message);
    assert_eq!(
        crate::support::english().say(&message),
        format!("refused {MASK}…")
    );
}

#[test]
fn h13_tells_a_credential_from_a_stock_password() {
    let given = |password: &str, description: &str| {
        let masker = with_variables(&[("DB_PASSWORD", password)]);
        Case::tool(json!({"description": description})).with(|it| it.masker = Some(masker))
    };
    given("s3cret-pw", "Uses s3cret-pw")
        .fails("H-13")
        .at(&["/description"]);
    given("s3cret-pw", "Uses DB_PASSWORD, shown as ••••••").passes("H-13");
    given("postgres", "Queries postgres").is("H-13", RuleState::Absent);
}

#[test]
fn t13_knows_an_iban_and_its_kin() {
    let kin = "iban payeeIBAN iban_payee card_number bank_account_number ssn passport_no \
        date_of_birth tax_id numéro_de_sécurité_sociale";
    for name in kin.split(' ') {
        Case::arguments(json!({name: {"type": "string"}})).fails("T-13");
        Case::arguments(json!({name: {"type": "string", "pii": true}})).passes("T-13");
        let withheld = Masker::default().value(&mut json!({name: "1234"}), None);
        assert_eq!(withheld, [format!("/{name}")]);
    }
    Case::arguments(json!({"ssn": {"type": "integer"}})).fails("T-13");
    for name in [
        "iban_country",
        "card_id",
        "account_id",
        "invoice_number",
        "tax_rate",
        "adobe",
    ] {
        Case::arguments(json!({name: {"type": "string"}})).passes("T-13");
    }
}

#[test]
fn a_recent_server_asks_for_its_secrets_and_opens_as_it_was() {
    let address = "https://a.example/mcp?auth=ab12&format=json&tenant=acme";
    let cases = [
        (Target::url(address.parse().unwrap()), vec!["ab12", "acme"]),
        (
            Target::url("https://hunter2@a.example/".parse().unwrap()),
            vec!["hunter2"],
        ),
        (
            Target::Stdio(Command {
                cwd: Some("/srv".into()),
                ..Command::new(["x", "--token", "a/b c", "--port", "80"])
            }),
            vec!["a/b c"],
        ),
    ];
    for (target, secrets) in cases {
        let recent = Recent::of("it", &target, Path::new("/srv"), &told(&target)).unwrap();
        let stored = serde_json::to_string(&recent).unwrap();
        assert!(secrets.iter().all(|it| !stored.contains(it)), "{stored}");
        let ids = recent.inputs().into_iter().map(|input| input.id);
        let answers = ids.zip(secrets.into_iter().map(String::from)).collect();
        assert_eq!(recent.target(&answers), Ok(target));
        assert!(recent.target(&Default::default()).is_err());
    }
}

#[test]
fn a_history_stays_in_the_folder_that_the_first_release_gave_it() {
    let sandbox = Sandbox::new();
    let digest = Sha256::digest("https://a.example/mcp?tenant=acme&key=••••••");
    let folder = format!("home/history/a-example-{:.16}", format!("{digest:x}"));
    sandbox.write(
        &format!("{folder}/calls.jsonl"),
        include_str!("../samples/history-1.jsonl"),
    );
    let target = Target::url("https://a.example/mcp?tenant=acme&key=k2".parse().unwrap());
    let home = Home::at(sandbox.home());
    let recorder = HistoryRecorder::new(&target, &Settings::default(), Some(&home), told(&target));
    assert_eq!(recorder.remembered().calls.len(), 1);
}

#[test]
fn a_copied_command_runs_when_its_values_start_with_a_dash() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("--json").tool("-e"));
    sandbox.write("-here/file", "");
    let served = mock.http();
    let command = Target::Stdio(Command {
        env: vec![("-X".into(), "1".into())],
        cwd: Some("-here".into()),
        ..Command::new(mock.command())
    });
    let endpoint = Endpoint {
        headers: vec![("-Version".into(), "2".into())],
        ..Endpoint::new(served.url.parse().unwrap())
    };
    for (tool, target) in [("--json", command), ("-e", endpoint.into())] {
        let recorder = HistoryRecorder::new(&target, &Settings::default(), None, told(&target));
        let words = shell_words::split(&recorder.command_line(&stored_call(tool))).unwrap();
        sandbox.run(&words[1..]).exited(0);
        assert_eq!(
            mock.requests("tools/call").pop().unwrap()["params"]["name"],
            tool
        );
    }
    assert!(sandbox.run(["call"]).exited(2).stderr.contains("TOOL"));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn masked_json_is_still_json_and_holds_no_secret(
        around in r#"(://|[@:/?=&%\\"{}\[\],é😀 a1]|%4|\\u00|&#|auth|hooks){0,12}"#,
    ) {
        let masker = with_variables(&[("API_KEY", "Zq7canary4"), ("OTHER", &around)]);
        masker.remember_command(&[around.clone(), around.clone()]);
        masker.given_address(&around);
        let text = format!("{around} Zq7canary4 {around}");
        let served = json!({"data": {"text": text, "inner": json!([text]).to_string()}});
        let masked = masker.result(&served.into(), None).to_string();
        prop_assert!(serde_json::from_str::<Value>(&masked).is_ok_and(|it| it.is_object()), "{masked}");
        prop_assert!(!masked.contains("canary"), "{masked}");
    }
}
