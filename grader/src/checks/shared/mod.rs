//! Runs and lookups that several kinds of check share.

pub mod answer;
pub mod diagnosis;
pub mod given_input;
pub mod luck;
pub mod races;
mod reread;
pub mod rivals;
pub mod source;
pub mod strict;
pub mod timing;
