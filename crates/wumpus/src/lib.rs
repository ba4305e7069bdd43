//! Hunt the Wumpus.
