//! A quantity against a swept parameter, beside what the experiment's cost models predict.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::axis::Spacing;
use super::plot::{self, Line, Origin, Plot, Point};
use crate::analysis::findings::Record;
use crate::analysis::placeholder::Quantity;
use crate::analysis::sweep::Series;
use crate::catalog::Catalog;
use crate::catalog::format::metric::Unit;
use crate::publish::markdown::{
    NOT_MEASURED, Writer, blocks, joined, provenance, side_by_side, table, text,
};
use crate::support::figure;

const NS_PER_MICROSECOND: f64 = 1e3;

/// One device's part of a sweep.
struct DeviceSweep<'a> {
    record: Record<'a>,
    series: Vec<Series<'a>>,
    predictions: Vec<Prediction<'a>>,
}

/// What one cost model expects.
struct Prediction<'a> {
    model: &'a str,
    times: Vec<PredictedTime>,
    least: PredictedTime,
}

#[derive(Clone, Copy)]
struct PredictedTime {
    param_value: i64,
    ns: f64,
}

pub fn render(
    writer: Writer,
    record: Record,
    shape: &str,
    param: &str,
    quantity: Quantity,
) -> String {
    let mut sweeps = Vec::new();
    for record in record.on_every_device() {
        let series = record.sweep(shape, param);
        let mut points = series.iter().flat_map(|series| &series.points);
        if points.any(|&(_, reading)| quantity.value(reading).is_some()) {
            // A cost model predicts nothing but time.
            let predictions = match quantity {
                Quantity::Time => predictions(record, &series, param),
                _ => Vec::new(),
            };
            sweeps.push(DeviceSweep { record, series, predictions });
        }
    }
    if sweeps.is_empty() {
        return NOT_MEASURED.into();
    }
    let records: Vec<_> = sweeps.iter().map(|sweep| sweep.record).collect();
    let plots: Vec<_> = sweeps.iter().map(|sweep| device_plot(sweep, param, quantity)).collect();
    let language = record.experiment.spec.language;
    let workload = writer.catalog.workload_of(&record.experiment.id);
    let caption = format!(
        "{} ({language}): {}.{}",
        text(workload.map_or("", |workload| &workload.title)),
        text(&record.labeller().shape(shape)),
        predicted_minima(&sweeps, param)
    );
    let figures = figures(writer, &sweeps, param, quantity);
    blocks([
        provenance::warnings(writer, &records),
        side_by_side::charts(writer, plot::on_common_axes(&plots, Spacing::BySpan)),
        writer.span("caption", caption),
        provenance::folded_figures(writer, figures, &records),
    ])
}

/// What each cost model expects, over the range of the first series.
fn predictions<'a>(record: Record<'a>, series: &[Series], param: &str) -> Vec<Prediction<'a>> {
    let Some(first) = series.first() else { return Vec::new() };
    let mut predictions = Vec::new();
    for (model, formula) in &record.experiment.spec.models {
        let times = first.predicted(param, formula).into_iter();
        let times: Vec<_> =
            times.map(|(param_value, ns)| PredictedTime { param_value, ns }).collect();
        if let Some(&least) = times.iter().min_by(|a, b| a.ns.total_cmp(&b.ns)) {
            predictions.push(Prediction { model, times, least });
        }
    }
    predictions
}

/// A sentence for each model, on where it is least within the range that was measured.
fn predicted_minima(sweeps: &[DeviceSweep], param: &str) -> String {
    let mut minima: IndexMap<&str, IndexMap<i64, Vec<Record>>> = IndexMap::new();
    for sweep in sweeps {
        for Prediction { model, least, .. } in &sweep.predictions {
            let devices_by_place = minima.entry(model).or_default();
            devices_by_place.entry(least.param_value).or_default().push(sweep.record);
        }
    }
    let mut sentences = String::new();
    for (model, devices_by_place) in minima {
        let places = devices_by_place.iter().map(|(value, records)| {
            let place = format!("{} = {value}", text(&records[0].labeller().param(param)));
            if records.len() == sweeps.len() {
                return place;
            }
            format!("{place} on {}", side_by_side::device_names(records))
        });
        let places = joined(places, ", and at ");
        sentences += &format!(" In this range, the model “{}” is least at {places}.", text(model));
    }
    sentences
}

fn device_plot(sweep: &DeviceSweep, param: &str, quantity: Quantity) -> Plot {
    let unit = AxisUnit::of(sweep.record.catalog, quantity);
    let point =
        |param_value: i64, value: f64| Point { x: param_value as f64, y: value / unit.size };
    let mut lines = Vec::new();
    for series in &sweep.series {
        let points = series.points.iter().filter_map(|&(param_value, reading)| {
            Some(point(param_value, quantity.value(reading)?))
        });
        lines.push(Line {
            label: series_label(series, param).unwrap_or_else(|| series.label.clone()),
            points: points.collect(),
            origin: Origin::Measured,
            marked: None,
        });
    }
    for Prediction { model, times, least } in &sweep.predictions {
        lines.push(Line {
            label: format!("model: {model}"),
            points: times.iter().map(|time| point(time.param_value, time.ns)).collect(),
            origin: Origin::Computed,
            marked: Some(point(least.param_value, least.ns)),
        });
    }
    Plot {
        description: "A quantity against a parameter; the table below holds the figures",
        title: sweep.record.device.model.clone(),
        x_title: x_title(sweep, param),
        y_title: unit.title,
        x_values: param_values(&sweep.series).into_iter().map(|value| value as f64).collect(),
        lines,
    }
}

/// `None` if its variants have no label.
fn series_label(series: &Series, param: &str) -> Option<String> {
    let (_, first) = series.points.first()?;
    let label = first.record.labeller().series(&first.timed.name, param)?;
    Some(if label.is_empty() { "measured".to_owned() } else { label })
}

/// A series with no label goes by a name with `N` in it, which the axis explains.
fn x_title(sweep: &DeviceSweep, param: &str) -> String {
    let title = sweep.record.labeller().param(param);
    let all_have_labels = sweep.series.iter().all(|series| series_label(series, param).is_some());
    if all_have_labels { title } else { format!("N = {title}") }
}

fn param_values<'a>(series: impl IntoIterator<Item = &'a Series<'a>>) -> BTreeSet<i64> {
    series.into_iter().flat_map(|series| &series.points).map(|(value, _)| *value).collect()
}

/// A column for each series and device, with the devices next to each other.
fn figures(writer: Writer, sweeps: &[DeviceSweep], param: &str, quantity: Quantity) -> String {
    let Some(first) = sweeps.first() else { return String::new() };
    let mut header = vec![writer.labelled(&x_title(first, param), param)];
    let mut columns: Vec<&Series> = Vec::new();
    let most_series = sweeps.iter().map(|sweep| sweep.series.len()).max().unwrap_or(0);
    for index in 0..most_series {
        for sweep in sweeps {
            let Some(series) = sweep.series.get(index) else { continue };
            let device = side_by_side::device_title(writer, sweep.record);
            let label = series_label(series, param).unwrap_or_else(|| series.label.clone());
            header.push(format!(">{}", writer.above(text(&label), [device])));
            columns.push(series);
        }
    }
    let mut rows = Vec::new();
    for param_value in param_values(columns.iter().copied()) {
        let mut row = vec![param_value.to_string()];
        for series in &columns {
            let point = series.points.iter().find(|(value, _)| *value == param_value);
            let cell = point.and_then(|&(_, reading)| quantity.figure(reading));
            row.push(cell.unwrap_or(figure::MISSING.into()));
        }
        rows.push(row);
    }
    table(&header, rows)
}

/// The unit in which a quantity is plotted.
struct AxisUnit {
    /// What to divide [`Quantity::value`] by.
    size: f64,
    title: String,
}

impl AxisUnit {
    fn of(catalog: &Catalog, quantity: Quantity) -> Self {
        let (size, title) = match quantity {
            Quantity::Time => (NS_PER_MICROSECOND, "time, µs"),
            Quantity::FlopRate => (1e12, "TFLOP/s"),
            Quantity::ByteRate => (1e9, "GB/s"),
            Quantity::RooflineShare => (0.01, "share of the roofline, %"),
            Quantity::PeerRatio => (1.0, "the peer's time over ours"),
            Quantity::Metric(id) => match catalog.metric(id) {
                Some(metric) => return Self::of_metric(&metric.title, metric.unit),
                None => (1.0, id),
            },
            Quantity::Timeline(id) => {
                match catalog.timeline.as_ref().and_then(|vocabulary| vocabulary.describe(id)) {
                    Some((title, unit)) => return Self::of_metric(&title, unit),
                    None => (1.0, id),
                }
            }
        };
        Self { size, title: title.to_owned() }
    }

    fn of_metric(title: &str, unit: Unit) -> Self {
        let (size, suffix) = match unit {
            Unit::Percent => (1.0, ", %"),
            Unit::Bytes => (1e6, ", MB"),
            Unit::Kibibytes => (1024.0, ", KiB"),
            Unit::Nanoseconds => (NS_PER_MICROSECOND, ", µs"),
            Unit::Hertz => (1e6, ", MHz"),
            Unit::Error => (1e-6, ", in millionths"),
            Unit::Count | Unit::Ratio => (1.0, ""),
        };
        Self { size, title: format!("{}{suffix}", title) }
    }
}
