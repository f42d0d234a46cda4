//! Tools from conda-forge: the compilers that packages are built with, whichever Rust the machine has.
//!
//! Invariant: each environment is a folder in `target/tools`, and nothing is installed anywhere else.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::checkout::{shell, target_dir};
use crate::packages;

/// The release of Rust that builds the packages.
const RUST: &str = "1.96.0";
pub const WASM: &str = "wasm32-unknown-unknown";

/// The folder of an environment with these `packages`, which are installed unless that is done.
pub fn environment(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let (sh, prefix) = (shell()?, target_dir()?.join("tools").join(name));
    let (record, wanted) = (prefix.join("installed.txt"), packages.join("\n"));
    if !sh.read_file(&record).is_ok_and(|installed| installed == wanted) {
        packages::ensure(&[packages::MICROMAMBA])?;
        sh.remove_path(&prefix)?;
        let from = ["--override-channels", "--channel", "conda-forge"];
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} {from...} {packages...}").run()?;
        sh.write_file(record, wanted)?;
    }
    Ok(prefix)
}

/// A shell whose `cargo` is that of an environment, and builds in a folder of its own.
pub struct Toolchain {
    pub sh: Shell,
    pub build_dir: PathBuf,
}

impl Toolchain {
    pub fn new(name: &str, packages: &[&str]) -> Result<Self> {
        let (sh, prefix) = (shell()?, environment(name, packages)?);
        let own = [prefix.join("bin"), prefix.join("Library").join("bin"), prefix.join("Scripts")];
        let path = env::var_os("PATH").unwrap_or_default();
        sh.set_var("PATH", env::join_paths(own.into_iter().chain(env::split_paths(&path)))?);
        let build_dir = target_dir()?.join(name);
        sh.set_var("CARGO_TARGET_DIR", &build_dir);
        // maturin would start the cargo that has started this program.
        sh.set_var("CARGO", "cargo");
        if cfg!(target_os = "linux") {
            use_own_c_compiler(&sh, &prefix);
        }
        Ok(Self { sh, build_dir })
    }

    /// Rust for this machine and for WebAssembly, and maturin. On Linux it links to glibc 2.17.
    pub fn for_packages() -> Result<Self> {
        let (rust, wasm) = (format!("rust={RUST}"), format!("rust-std-{WASM}={RUST}"));
        let mut packages = vec![&*rust, &wasm, "maturin"];
        let sysroot = if cfg!(target_arch = "aarch64") {
            "sysroot_linux-aarch64=2.17"
        } else {
            "sysroot_linux-64=2.17"
        };
        packages.extend(cfg!(target_os = "linux").then_some(sysroot));
        Self::new("packaging", &packages)
    }

    /// The same Rust with the standard libraries of `targets`, and actionlint.
    pub fn for_checking(targets: &[&str]) -> Result<Self> {
        let libraries = targets.iter().map(|target| format!("rust-std-{target}={RUST}"));
        let packages = Vec::from_iter(libraries.chain([format!("rust={RUST}"), "actionlint".to_owned()]));
        Self::new("cross", &Vec::from_iter(packages.iter().map(String::as_str)))
    }
}

/// The machine's own would link to the machine's glibc.
fn use_own_c_compiler(sh: &Shell, prefix: &Path) {
    let architecture = env::consts::ARCH;
    let compiler = prefix.join("bin").join(format!("{architecture}-conda-linux-gnu-cc"));
    sh.set_var(format!("CC_{architecture}_unknown_linux_gnu"), &compiler);
    sh.set_var(format!("CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_LINKER", architecture.to_uppercase()), &compiler);
}
