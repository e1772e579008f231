//! Taking samples, and printing them.

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Error, Result};
use serde_json::{Map, Value, json};

pub const SAMPLES: usize = 5;

pub type Samples = Vec<f64>;

/// The work's result, and the milliseconds that it took.
pub fn timed<T>(work: impl FnOnce() -> pyssel::Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    let result = work()?;
    Ok((result, start.elapsed().as_secs_f64() * 1e3))
}

/// Runs `work` once to warm up and then once for each sample. It measures `N` metrics.
pub fn sample<const N: usize>(mut work: impl FnMut() -> Result<[f64; N]>) -> Result<Vec<Samples>> {
    work()?;
    let runs = (0..SAMPLES).map(|_| work()).collect::<Result<Vec<_>>>()?;
    Ok((0..N).map(|metric| runs.iter().map(|run| run[metric]).collect()).collect())
}

#[derive(Default)]
pub struct Report(Map<String, Value>);

impl Report {
    pub fn add(&mut self, metric: &str, samples: Result<&Samples, &Error>) {
        let unit = ["bytes", "mb", "percent", "ms", "us", "ns", "times", "threads"]
            .into_iter()
            .find(|unit| metric.split('_').any(|word| word == *unit));
        let entry = match samples {
            Ok(samples) => {
                let mut sorted = samples.clone();
                sorted.sort_by(f64::total_cmp);
                let [min, median, max] = [0, sorted.len() / 2, sorted.len() - 1]
                    .map(|index| (sorted[index] * 1e3).round() / 1e3);
                json!({ "median": median, "min": min, "max": max, "unit": unit })
            }
            Err(error) => json!({ "error": format!("{error:#}"), "unit": unit }),
        };
        self.0.insert(metric.into(), entry);
    }

    /// Fails if any job did.
    pub fn print(self) -> ExitCode {
        let failed = self.0.values().any(|entry| entry.get("error").is_some());
        println!("{:#}", Value::Object(self.0));
        ExitCode::from(u8::from(failed))
    }
}
