//! An X server for the jobs that open a window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Server {
    process: Child,
    display: String,
}

impl Server {
    /// Runs a command on it, and returns what that printed.
    pub fn run(&self, command: &mut Command) -> Result<Vec<u8>> {
        let output =
            command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    }

    pub fn start() -> Result<Self> {
        let mut process = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("windows are timed under Xvfb, which tests/run installs")?;
        let mut number = String::new();
        BufReader::new(process.stdout.as_mut().expect("it is piped")).read_line(&mut number)?;
        Ok(Self { process, display: format!(":{}", number.trim()) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
