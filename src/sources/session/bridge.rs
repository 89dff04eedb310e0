//! The two traits through which rmcp reaches us: its transport, and its handler.

use std::convert::Infallible;
use std::sync::Arc;

use rmcp::model::{
    ClientConfig, ClientNotification, ClientRequest, ClientResult, CustomResult, ErrorCode,
    ErrorData, JsonRpcMessage, ServerNotification, ServerRequest,
};
use rmcp::service::{NotificationContext, RequestContext, RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::{RoleClient, Service};
use serde_json::{Map, Value, json};
use tokio::sync::mpsc;

use super::link::Link;
use super::questions::Refusal;
use super::ticket::Ticket;
use super::{Connector, answering};
use crate::protocol::wire::Id;

/// rmcp's view of the link.
pub(super) struct Bridge {
    pub link: Arc<Link>,
    pub received: mpsc::UnboundedReceiver<RxJsonRpcMessage<RoleClient>>,
}

impl rmcp::transport::Transport<RoleClient> for Bridge {
    // Sending never fails here: a failure reaches the request as its answer.
    type Error = Infallible;

    fn send(
        &mut self,
        mut item: TxJsonRpcMessage<RoleClient>,
    ) -> impl Future<Output = Result<(), Infallible>> + Send + 'static {
        let (params, ticket) = match &mut item {
            JsonRpcMessage::Request(sent) => match &mut sent.request {
                ClientRequest::CustomRequest(it) => (it.params.take(), it.extensions.remove()),
                _ => (None, None),
            },
            JsonRpcMessage::Notification(sent) => match &mut sent.notification {
                ClientNotification::CustomNotification(it) => {
                    (it.params.take(), it.extensions.remove())
                }
                _ => (None, None),
            },
            _ => (None, None),
        };
        let ticket: Ticket = ticket.unwrap_or_default();
        let mut message = serde_json::to_value(&item).unwrap_or_default();
        // Our params bypass rmcp's serializer, which would respell numbers and reorder keys.
        if let (Some(Value::Object(mut params)), Value::Object(members)) = (params, &mut message) {
            let added = members.shift_remove("params").filter(|_| ticket.envelope);
            if let Some(Value::Object(meta)) = added.and_then(|it| it.get("_meta").cloned()) {
                add_meta(&mut params, meta);
            }
            members.extend((!params.is_empty()).then(|| ("params".to_owned(), params.into())));
        }
        let cancelled = message.pointer("/params/requestId").and_then(Id::of);
        let sent = match cancelled.filter(|_| message["method"] == "notifications/cancelled") {
            Some(id) => self.link.cancel(&id, message),
            None => self.link.send(message, ticket),
        };
        async {
            sent.await;
            Ok(())
        }
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleClient>> {
        self.received.recv().await
    }

    async fn close(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// Answers the requests that a legacy server sends.
pub(super) struct Responder(pub Connector);

impl Service<RoleClient> for Responder {
    async fn handle_request(
        &self,
        request: ServerRequest,
        context: RequestContext<RoleClient>,
    ) -> Result<ClientResult, ErrorData> {
        let unknown = || ErrorData::new(ErrorCode::METHOD_NOT_FOUND, "Method not found", None);
        let ServerRequest::CustomRequest(request) = request else {
            return Err(unknown());
        };
        let params = request.params.unwrap_or_default();
        let answer = answering::answer(&self.0, &request.method, params, None, true);
        match context.ct.run_until_cancelled(answer).await {
            Some(Ok(result)) => Ok(ClientResult::CustomResult(CustomResult(result))),
            Some(Err(Refusal::UnknownMethod)) => Err(unknown()),
            Some(Err(Refusal::Declined)) | None => Err(ErrorData::new(
                ErrorCode(-1),
                "User rejected the request",
                None,
            )),
        }
    }

    /// Does nothing: the link has already acted on each notification, in the order of arrival.
    async fn handle_notification(
        &self,
        _: ServerNotification,
        _: NotificationContext<RoleClient>,
    ) -> Result<(), ErrorData> {
        Ok(())
    }

    /// Unused: the handshake is ours, since rmcp's cannot wait on both eras at once.
    fn get_info(&self) -> ClientConfig {
        ClientConfig::default()
    }
}

/// Adds `more` to `_meta`, without replacing a key that is already there.
pub(super) fn add_meta(params: &mut Map<String, Value>, more: Map<String, Value>) {
    if let Value::Object(meta) = params.entry("_meta").or_insert_with(|| json!({})) {
        for (key, value) in more {
            meta.entry(key).or_insert(value);
        }
    }
}
