//! A launch while the input is being read.

use std::rc::Rc;

use super::Launch;
use super::number::{Decimal, GROUP_FACTOR};
use crate::analysis::lexicon::Name;

/// A launch's place among the drafts of one input.
pub type LaunchIndex = usize;

#[derive(Default)]
pub struct Draft {
    pub id: Option<u64>,
    pub name: Rc<str>,
    pub architecture: Option<Rc<str>>,
    pub device: Option<Rc<str>>,
    pub process: Option<Rc<str>>,
    pub first_line: usize,
    pub readings: Vec<Reading>,
    /// Of known metrics, with or without a value.
    pub cell_count: usize,
    pub nan_count: usize,
    pub lacks_duration: bool,
    pub is_partial: bool,
    pub is_dropped: bool,
}

/// One metric's value, in base units. A large export has millions, so it is kept to 16 bytes.
pub struct Reading {
    pub metric: u32,
    pub rank: u16,
    /// The mark of an ambiguous number, which `value` takes to group digits.
    pub ambiguous_mark: Option<Decimal>,
    pub value: f64,
}

/// Where each metric is among the readings of the launch that was added to last.
pub struct Positions {
    launch: Option<LaunchIndex>,
    by_metric: Vec<Option<usize>>,
}

impl Draft {
    pub fn new(name: Rc<str>, first_line: usize) -> Self {
        Self { name, first_line, ..Self::default() }
    }

    /// Its duration is no number, or over a third of its cells are `nan`.
    pub fn has_failed(&self) -> bool {
        self.lacks_duration || self.nan_count * 3 > self.cell_count
    }

    /// `decimal` is the file's decimal mark, if it is known.
    pub fn into_launch(self, position: u64, decimal: Option<Decimal>) -> Launch {
        let failed = self.has_failed();
        let settled = |reading: Reading| {
            let has_decimals = decimal.is_some() && reading.ambiguous_mark == decimal;
            (reading.metric, reading.value / if has_decimals { GROUP_FACTOR } else { 1.0 })
        };
        Launch {
            id: self.id.unwrap_or(position),
            name: self.name,
            architecture: self.architecture,
            device: self.device,
            process: self.process,
            failed,
            is_partial: self.is_partial,
            measured: self.readings.into_iter().map(settled).collect(),
            compiled: None,
            source: None,
        }
    }
}

impl Reading {
    pub fn new(name: Name, value: f64) -> Self {
        let rank = u16::try_from(name.rank).unwrap_or(u16::MAX);
        Self { metric: name.metric as u32, rank, ambiguous_mark: None, value }
    }
}

impl Positions {
    pub fn new(metric_count: usize) -> Self {
        Self { launch: None, by_metric: vec![None; metric_count] }
    }

    /// Of two readings of one metric, the one whose name has the lower rank stays.
    pub fn add(&mut self, drafts: &mut [Draft], launch: LaunchIndex, reading: Reading) {
        let readings = &mut drafts[launch].readings;
        if self.launch != Some(launch) {
            self.launch = Some(launch);
            self.by_metric.fill(None);
            for (position, reading) in readings.iter().enumerate() {
                self.by_metric[reading.metric as usize] = Some(position);
            }
        }
        match &mut self.by_metric[reading.metric as usize] {
            Some(position) if reading.rank < readings[*position].rank => {
                readings[*position] = reading;
            }
            Some(_) => {}
            unset => {
                *unset = Some(readings.len());
                readings.push(reading);
            }
        }
    }
}
