//! The rules of Essex MUD1.
