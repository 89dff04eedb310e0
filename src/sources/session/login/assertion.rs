//! The signed JWT with which a client proves who it is in place of a secret (RFC 7523).

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::error::Unspecified;
use ring::rand::{self, SystemRandom};
use ring::signature::{self, EcdsaKeyPair, RsaKeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use serde_json::json;

use crate::base::i18n::Message;
use crate::msg;
use crate::system::storage;

const LIFETIME_IN_SECONDS: i64 = 300;

pub(super) struct SigningKey {
    pair: SigningPair,
    path: PathBuf,
}

enum SigningPair {
    P256(EcdsaKeyPair),
    Rsa(RsaKeyPair),
}

impl SigningKey {
    pub fn read(path: &Path) -> Result<Self, Message> {
        let pem = storage::read_text(path)?;
        let pair = match PrivateKeyDer::from_pem_slice(pem.as_bytes()) {
            Ok(PrivateKeyDer::Pkcs1(key)) => RsaKeyPair::from_der(key.secret_pkcs1_der())
                .map(SigningPair::Rsa)
                .ok(),
            Ok(PrivateKeyDer::Pkcs8(key)) => {
                let (der, curve) = (
                    key.secret_pkcs8_der(),
                    &signature::ECDSA_P256_SHA256_FIXED_SIGNING,
                );
                let elliptic = EcdsaKeyPair::from_pkcs8(curve, der, &SystemRandom::new());
                let rsa = |_| RsaKeyPair::from_pkcs8(der).map(SigningPair::Rsa);
                elliptic.map(SigningPair::P256).or_else(rsa).ok()
            }
            _ => None,
        };
        Ok(Self {
            pair: pair.ok_or_else(|| msg!("login-bad-key", path = path))?,
            path: path.to_owned(),
        })
    }

    pub fn assertion(&self, client_id: &str, issuer: &str) -> Result<String, Message> {
        (self.sign(client_id, issuer)).map_err(|_| msg!("login-bad-key", path = &self.path))
    }

    fn sign(&self, client_id: &str, issuer: &str) -> Result<String, Unspecified> {
        let (random, now) = (SystemRandom::new(), chrono::Utc::now().timestamp());
        let algorithm = match self.pair {
            SigningPair::P256(_) => "ES256",
            SigningPair::Rsa(_) => "RS256",
        };
        let claims = json!({
            "iss": client_id,
            "sub": client_id,
            "aud": issuer,
            "iat": now,
            "exp": now + LIFETIME_IN_SECONDS,
            "jti": URL_SAFE_NO_PAD.encode(rand::generate::<[u8; 16]>(&random)?.expose()),
        });
        let parts = [json!({"alg": algorithm, "typ": "JWT"}), claims];
        let signed = parts
            .map(|part| URL_SAFE_NO_PAD.encode(part.to_string()))
            .join(".");
        let signature = match &self.pair {
            SigningPair::P256(pair) => pair.sign(&random, signed.as_bytes())?.as_ref().to_vec(),
            SigningPair::Rsa(pair) => {
                let mut bytes = vec![0; pair.public().modulus_len()];
                pair.sign(
                    &signature::RSA_PKCS1_SHA256,
                    &random,
                    signed.as_bytes(),
                    &mut bytes,
                )?;
                bytes
            }
        };
        Ok(format!("{signed}.{}", URL_SAFE_NO_PAD.encode(signature)))
    }
}
