//! Runs and lookups that several kinds of check share.

pub mod answer;
pub mod diagnosis;
mod fixed_output;
pub mod given_input;
mod marked_solutions;
mod other_sizes;
pub mod rivals;
pub mod source;
pub mod strict;
pub mod timing;
mod tiny_boards;
mod unearned;
