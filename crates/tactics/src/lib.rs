//! The questions that take more than one calculation. Internal to Plaguetally.

pub mod advice;
mod budget;
pub mod fight;
pub mod focus;
pub mod odds;
mod ordering;
pub mod traits;
