//! The questions beyond one unit's attacks. Each always shows its answer, and opens onto the rest.

mod adviser;
mod fight;
mod focus;
mod frame;
mod odds;
mod purchases;

pub use adviser::{Adviser, BestBuy};
pub use fight::WholeFight;
pub use focus::FocusFire;
pub use odds::TableOdds;
