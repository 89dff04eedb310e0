//! How the server is launched, and the client config that declares it.

#[derive(Clone, Debug, Default)]
pub struct Launch {}
