//! Charts as inline SVG or HTML. `canvas`, `axis`, `ratio_scale`, `bars` and `plot` know no
//! catalog; each other file is one kind of chart.

mod axis;
mod bars;
mod canvas;
pub mod comparison;
pub mod effects;
pub mod heat_map;
mod plot;
mod ratio_scale;
pub mod roofline;
pub mod shapes;
pub mod speedups;
pub mod sweep;
pub mod waterfall;
