//! Reads a certificate and its key, and says which of them is at fault if they cannot be used.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use mudlark_text::printable_path;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{Error, ServerConfig};

use crate::ServerError;

/// How PKCS #8 and OpenSSL's older format mark a key that has a passphrase.
const ENCRYPTION_MARKS: [&str; 2] = ["BEGIN ENCRYPTED PRIVATE KEY", "Proc-Type: 4,ENCRYPTED"];

const ENCRYPTED: &str = "the key is encrypted. `openssl pkey -in OLD -out NEW` makes a copy \
                         without the passphrase";
const UNSUPPORTED: &str = "the key is damaged, or of an unsupported kind. It must be RSA of 2048 \
                           to 4096 bits, ECDSA on P-256 or P-384, or Ed25519";

pub(crate) fn tls_config(certificate: &Path, key: &Path) -> Result<Arc<ServerConfig>, ServerError> {
    #[allow(
        deprecated,
        reason = "ring has no post-quantum keys, but builds with only a C compiler"
    )]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let chain = read_chain(certificate)?;
    let secret = read_key(key, &cryptography)?;
    ServerConfig::builder_with_provider(cryptography)
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret))
        .map(Arc::new)
        .map_err(|error| match error {
            Error::InconsistentKeys(_) => {
                unusable(key, format!("it is not the key of {}", printable_path(certificate)))
            }
            _ => unusable(certificate, error),
        })
}

fn read_chain(path: &Path) -> Result<Vec<CertificateDer<'static>>, ServerError> {
    match CertificateDer::pem_slice_iter(&read(path)?).collect::<Result<Vec<_>, _>>() {
        Ok(chain) if chain.is_empty() => Err(unusable(path, "it holds no PEM certificate")),
        chain => chain.map_err(|error| unusable(path, error)),
    }
}

fn read_key(path: &Path, by: &CryptoProvider) -> Result<PrivateKeyDer<'static>, ServerError> {
    let file = read(path)?;
    let holds = |mark: &str| String::from_utf8_lossy(&file).contains(mark);
    match PrivateKeyDer::from_pem_slice(&file) {
        Ok(key) if by.key_provider.load_private_key(key.clone_key()).is_ok() => Ok(key),
        _ if ENCRYPTION_MARKS.into_iter().any(holds) => Err(unusable(path, ENCRYPTED)),
        Err(pem::Error::NoItemsFound) if !holds("PRIVATE KEY") => {
            Err(unusable(path, "it holds no PEM private key"))
        }
        _ => Err(unusable(path, UNSUPPORTED)),
    }
}

fn read(path: &Path) -> Result<Vec<u8>, ServerError> {
    std::fs::read(path).map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied => {
            unusable(path, "this user may not read it, so give the server a copy of its own")
        }
        _ => unusable(path, error),
    })
}

fn unusable(path: &Path, cause: impl Display) -> ServerError {
    ServerError::Setting(format!("{} cannot be used for TLS: {cause}", printable_path(path)))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    #[ignore = "needs openssl"]
    fn the_file_at_fault_is_named_with_its_cause() {
        let folder = tempfile::tempdir().unwrap();
        for command in [
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
             -keyout key -out chain",
            "pkey -in key -aes128 -passout pass:sesame -out locked",
            "pkey -in key -aes128 -passout pass:sesame -traditional -out locked-of-old",
            "pkey -in locked -passin pass:sesame -out unlocked",
            "genpkey -algorithm ed448 -out ed448",
            "genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-521 -out p521",
            "genpkey -algorithm rsa -pkeyopt rsa_keygen_bits:1024 -out short",
            "genpkey -algorithm ed25519 -out other",
        ] {
            let mut openssl = Command::new("openssl");
            openssl.args(command.split_whitespace()).current_dir(&folder);
            assert!(openssl.output().unwrap().status.success(), "{command}");
        }
        let load = |chain, key| tls_config(&folder.path().join(chain), &folder.path().join(key));
        assert!(load("chain", "key").is_ok() && load("chain", "unlocked").is_ok());
        for (chain, key, blamed, cause) in [
            ("chain", "locked", "locked", ENCRYPTED),
            ("chain", "locked-of-old", "locked-of-old", ENCRYPTED),
            ("chain", "ed448", "ed448", UNSUPPORTED),
            ("chain", "p521", "p521", UNSUPPORTED),
            ("chain", "short", "short", UNSUPPORTED),
            ("chain", "other", "other", "it is not the key of "),
            ("chain", "chain", "chain", "it holds no PEM private key"),
            ("key", "chain", "key", "it holds no PEM certificate"),
        ] {
            let error = load(chain, key).unwrap_err().to_string();
            assert!(
                error.contains(&format!("{blamed} cannot be used for TLS: {cause}")),
                "{error}"
            );
        }
    }
}
