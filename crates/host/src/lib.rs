//! What lies between a game and its players: sessions, storage and network protocols.

#[doc(hidden)]
pub mod telnet;
