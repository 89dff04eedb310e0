//! Against the official SDKs' servers, which `.ci/run` installs.

use mcp_inspect::protocol::catalog::{Era, Transport};
use mcp_inspect::protocol::wire::Kind;
use mcp_inspect::sources::session::{Offers, Options, Protocol, Request};
use mcp_inspect::system::target::Target;
use serde_json::json;

use crate::harness::*;
use crate::questions::question;
use crate::support::servers::{self, Listening};

#[tokio::test]
#[ignore = "needs the outside servers"]
async fn everything_lists_thirteen_tools_and_runs_a_task() {
    let rig = Rig::to(Target::command(servers::everything()), attended());
    let session = rig.connect().await;
    let catalog = session.catalog().await.unwrap();
    assert_eq!(
        (catalog.server.era, catalog.tools.entries.len()),
        (Era::Legacy, 13)
    );
    assert!(!catalog.prompts.entries.is_empty() && !catalog.templates.entries.is_empty());
    let echoed = session
        .request(Request::call("echo", json!({"message": "été"})))
        .await;
    assert_eq!(text(&echoed), "Echo: été");

    let prompt = json!({"type": "ref/prompt", "name": "completable-prompt"});
    let completed = session
        .request(Request::complete(prompt, "department", "En", json!({})))
        .await;
    assert_eq!(
        completed.answer.result().unwrap().to_value()["completion"]["values"],
        json!(["Engineering"])
    );

    let research = Request::call("simulate-research-query", json!({"topic": "tides"}));
    assert!(text(&session.request(research).await).contains("tides"));
    assert!(rig.frames().iter().all(|frame| frame.flaws.is_empty()));
}

#[tokio::test]
#[ignore = "needs the outside servers"]
async fn everything_asks_once_it_is_offered_to() {
    let offers = Offers {
        elicitation: true,
        sampling: true,
        roots: true,
    };
    let mut rig = Rig::to(
        Target::command(servers::everything()),
        Options {
            offers,
            ..attended()
        },
    );
    let session = rig.ready().await;
    let sample = session.request(Request::call(
        "trigger-sampling-request",
        json!({"prompt": "Hi"}),
    ));
    let (outcome, ()) = tokio::join!(sample, async { question(&mut rig).await.say("Salut") });
    assert!(text(&outcome).contains("Salut"));
}

#[tokio::test]
#[ignore = "needs the outside servers"]
async fn stock_servers_are_reached_in_both_eras_over_every_transport() {
    let listening = [
        Listening::python(),
        Listening::python_sse(),
        Listening::typescript(),
    ];
    let targets = [
        (Target::command(servers::python()), Transport::Stdio),
        (Target::command(servers::typescript()), Transport::Stdio),
        (at(&listening[0].url), Transport::Http),
        (at(&listening[1].url), Transport::Sse),
        (at(&listening[2].url), Transport::Http),
    ];
    for (target, transport) in targets {
        for (protocol, era) in [
            (Protocol::Auto, Era::Modern),
            (Protocol::Legacy, Era::Legacy),
        ] {
            let rig = Rig::to(
                target.clone(),
                Options {
                    protocol,
                    ..attended()
                },
            );
            let session = rig.ready().await;
            let server = session.server();
            assert_eq!(
                (server.era, server.transport),
                (era, transport),
                "{target:?}"
            );
            let echoed = session
                .request(Request::call("echo", json!({"message": "été"})))
                .await;
            assert!(text(&echoed).contains("été"));
            session.close().await;
            assert!(
                rig.frames()
                    .iter()
                    .all(|it| it.flaws.is_empty() && it.kind != Kind::Stray)
            );
        }
    }
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs the outside servers"]
async fn stock_servers_that_start_slowly_stay_modern() {
    let reach = async |command: Vec<String>| {
        let slow = ["sh", "-c", "sleep 3; exec \"$@\"", "sh"].map(String::from);
        let rig = Rig::to(
            Target::command(slow.into_iter().chain(command)),
            Options::default(),
        );
        let session = rig.ready().await;
        assert_eq!(session.server().era, Era::Modern);
        assert!(session.server().name().is_some());
        let echoed = session
            .request(Request::call("echo", json!({"message": "late"})))
            .await;
        assert!(text(&echoed).contains("late"));
    };
    tokio::join!(reach(servers::python()), reach(servers::typescript()));
}

#[tokio::test]
#[ignore = "needs the outside servers"]
async fn python_asks_and_checks_headers_in_both_eras() {
    let listening = Listening::python_asking();
    let offers = Offers {
        elicitation: true,
        ..Offers::default()
    };
    for protocol in [Protocol::Modern, Protocol::Legacy] {
        let mut rig = Rig::to(
            at(&listening.url),
            Options {
                protocol,
                offers,
                ..attended()
            },
        );
        let session = rig.ready().await;
        let greet = session.request(Request::call("greet", json!({"region": "Île-de-France"})));
        let answer = async {
            question(&mut rig)
                .await
                .accept(Some(json!({"name": "Zoé"})))
        };
        assert_eq!(text(&tokio::join!(greet, answer).0), "Zoé of Île-de-France");
    }
}
