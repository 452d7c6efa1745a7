//! Pencil puzzles on the kit's [board](whittle_kit::board), each in one file.
//!
//! A puzzle of the genre `G` is a [`Pencil<G>`](whittle_kit::board::Pencil), which parses from its
//! text form or from a puzz.link address.
//!
//! ```
//! use whittle_kit::prelude::*;
//! use whittle_puzzles::genres::Nurikabe;
//!
//! let puzzle: Pencil<Nurikabe> = "https://puzz.link/p?nurikabe/3/3/j1j".parse()?;
//! assert_eq!(Workbench::default().count(&puzzle)?, Count::Exact(1));
//! # Ok::<(), whittle_kit::Error>(())
//! ```

mod akari;
mod blame;
mod common;
mod country_road;
mod double_choco;
mod fillomino;
mod firefly;
mod galaxies;
mod hashi;
mod heyawake;
mod kurodoko;
mod lits;
mod masyu;
mod norinori;
mod numberlink;
mod nurikabe;
mod nurimaze;
mod nurimisaki;
mod sashigane;
mod setting;
mod shakashaka;
mod shikaku;
mod tapa;
mod taut;
mod yajilin;

pub use akari::Akari;
pub use country_road::CountryRoad;
pub use double_choco::DoubleChoco;
pub use fillomino::Fillomino;
pub use firefly::Firefly;
pub use galaxies::Galaxies;
pub use hashi::Hashi;
pub use heyawake::Heyawake;
pub use kurodoko::Kurodoko;
pub use lits::Lits;
pub use masyu::Masyu;
pub use norinori::Norinori;
pub use numberlink::Numberlink;
pub use nurikabe::Nurikabe;
pub use nurimaze::Nurimaze;
pub use nurimisaki::Nurimisaki;
pub use sashigane::Sashigane;
pub use shakashaka::Shakashaka;
pub use shikaku::Shikaku;
pub use tapa::Tapa;
pub use yajilin::Yajilin;
