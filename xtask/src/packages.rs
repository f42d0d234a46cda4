//! The system packages that tasks need, and their installation.
//!
//! Invariant: the package manager runs only when something is missing, and only for what is
//! missing. Whenever that does not help, the error names what to install by hand.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::vulkan;

/// Something that a task needs from the system, with its package's name in each manager.
pub struct Need {
    what: &'static str,
    is_met: fn() -> bool,
    apt: &'static str,
    dnf: &'static str,
    pacman: &'static str,
    brew: &'static str,
}

pub const SPIRV_TOOLS: Need = Need {
    what: "SPIRV-Tools, with `spirv-val` and `spirv-as` on PATH (part of the Vulkan SDK)",
    is_met: || runs("spirv-val") && runs("spirv-as"),
    apt: "spirv-tools",
    dnf: "spirv-tools",
    pacman: "spirv-tools",
    brew: "spirv-tools",
};

pub const VULKAN_LOADER: Need = Need {
    what: "the Vulkan loader (part of the Vulkan SDK)",
    is_met: vulkan::has_loader,
    apt: "libvulkan1",
    dnf: "vulkan-loader",
    pacman: "vulkan-icd-loader",
    brew: "vulkan-loader",
};

pub const VULKAN_DRIVER: Need = Need {
    what: "lavapipe, Mesa's software Vulkan driver (or set VK_DRIVER_FILES to any driver's manifest)",
    is_met: vulkan::has_driver,
    apt: "mesa-vulkan-drivers",
    dnf: "mesa-vulkan-drivers",
    pacman: "vulkan-swrast",
    brew: "mesa",
};

pub const VALIDATION_LAYERS: Need = Need {
    what: "Vulkan's validation layers (part of the Vulkan SDK)",
    is_met: vulkan::has_validation_layers,
    apt: "vulkan-validationlayers",
    dnf: "vulkan-validation-layers",
    pacman: "vulkan-validation-layers",
    brew: "vulkan-validationlayers",
};

pub const GLSLANG: Need = Need {
    what: "glslang, with `glslangValidator` on PATH (part of the Vulkan SDK)",
    is_met: || runs("glslangValidator"),
    apt: "glslang-tools",
    dnf: "glslang",
    pacman: "glslang",
    brew: "glslang",
};

pub const MAKE: Need = Need {
    what: "GNU Make, as `make` on PATH, to read depfiles",
    is_met: || cfg!(windows) || runs("make"),
    apt: "make",
    dnf: "make",
    pacman: "make",
    brew: "make",
};

pub const GNU_TIME: Need = Need {
    what: "GNU time, as `time` or `gtime` on PATH",
    // Windows has none, and the benchmark leaves out the memory of whole processes there.
    is_met: || cfg!(windows) || runs("gtime") || runs("time"),
    apt: "time",
    dnf: "time",
    pacman: "time",
    brew: "gnu-time",
};

pub const VALGRIND: Need = Need {
    what: "valgrind",
    is_met: || runs("valgrind"),
    apt: "valgrind",
    dnf: "valgrind",
    pacman: "valgrind",
    brew: "valgrind",
};

pub const CXX: Need = Need {
    what: "a C++ compiler, as `c++` on PATH, to build libFuzzer",
    is_met: || runs("c++"),
    apt: "g++",
    dnf: "gcc-c++",
    pacman: "gcc",
    brew: "gcc",
};

pub const PYTHON: Need = Need {
    what: "Python 3.10 or later with `venv`, as `python3` on PATH",
    is_met: || python_runs("import ensurepip, venv"),
    apt: "python3-venv",
    dnf: "python3",
    pacman: "python",
    brew: "python",
};

pub const EGL: Need = Need {
    what: "libEGL, which skia-python links to",
    is_met: || has_linux_library("libEGL.so.1"),
    apt: "libegl1",
    dnf: "libglvnd-egl",
    pacman: "libglvnd",
    brew: "mesa",
};

pub const GL: Need = Need {
    what: "libGL, which skia-python links to",
    is_met: || has_linux_library("libGL.so.1"),
    apt: "libgl1",
    dnf: "libglvnd-glx",
    pacman: "libglvnd",
    brew: "mesa",
};

pub const FONTCONFIG: Need = Need {
    what: "Fontconfig, which skia-python links to",
    is_met: || has_linux_library("libfontconfig.so.1"),
    apt: "libfontconfig1",
    dnf: "fontconfig",
    pacman: "fontconfig",
    brew: "fontconfig",
};

pub const NEOVIM: Need = Need {
    what: "Neovim 0.7 or later, as `nvim` on PATH",
    is_met: || runs("nvim"),
    apt: "neovim",
    dnf: "neovim",
    pacman: "neovim",
    brew: "neovim",
};

pub const MICROMAMBA: Need = Need {
    what: "micromamba, which installs tools from conda-forge, as `micromamba` on PATH",
    is_met: || runs("micromamba"),
    apt: "micromamba",
    dnf: "micromamba",
    pacman: "micromamba",
    brew: "micromamba",
};

const CHROMIUM: Need = Need {
    what: "Chromium, as `chromium` on PATH (or set CHROMIUM to its path)",
    is_met: || find_chromium().is_some(),
    apt: "chromium",
    dnf: "chromium",
    pacman: "chromium",
    brew: "chromium",
};

/// The path of Chromium, which is installed if it is missing.
pub fn chromium() -> Result<PathBuf> {
    ensure(&[CHROMIUM])?;
    find_chromium().context("Chromium is gone")
}

fn find_chromium() -> Option<PathBuf> {
    env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| {
        let names = ["chromium", "chromium-browser", "google-chrome"];
        let path = env::var_os("PATH")?;
        env::split_paths(&path)
            .flat_map(|folder| names.map(|name| folder.join(name)))
            .find(|file| file.is_file())
    })
}

/// The name by which npm is started.
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub const NODE: Need = Need {
    what: "Node.js 20 or later, with `node` and `npm` on PATH",
    is_met: || runs(NPM) && node_runs("process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)"),
    apt: "npm",
    dnf: "npm",
    pacman: "npm",
    brew: "node",
};

/// Installs whichever of `needs` are missing.
pub fn ensure(needs: &[Need]) -> Result<()> {
    let missing = unmet(needs);
    if missing.is_empty() {
        return Ok(());
    }
    let Some(manager) = Manager::detect() else {
        bail!("found none of apt-get, dnf, pacman and brew. Please install:{}", list(&missing));
    };
    let packages: Vec<&str> = missing.iter().map(|need| manager.package(need)).collect();
    manager.install(&packages).with_context(|| {
        let command = [&[manager.program()], manager.install_args(), &packages].concat().join(" ");
        let user = if manager.needs_root() { " as root" } else { "" };
        format!("could not install what is missing; please run `{command}`{user}")
    })?;

    let missing = unmet(needs);
    if !missing.is_empty() {
        bail!("{} did not provide everything. Please install:{}", manager.program(), list(&missing));
    }
    Ok(())
}

fn unmet(needs: &[Need]) -> Vec<&Need> {
    needs.iter().filter(|need| !(need.is_met)()).collect()
}

fn list(needs: &[&Need]) -> String {
    needs.iter().flat_map(|need| ["\n  - ", need.what]).collect()
}

/// Whether `program` is on the path and answers `--version`.
fn runs(program: &str) -> bool {
    let status = Command::new(program).arg("--version").stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

fn node_runs(code: &str) -> bool {
    Command::new("node").args(["--eval", code]).status().is_ok_and(|status| status.success())
}

fn python_runs(code: &str) -> bool {
    let status = Command::new("python3").args(["-c", code]).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

/// Whether Python can load a library that is needed only on Linux.
fn has_linux_library(name: &str) -> bool {
    !cfg!(target_os = "linux") || python_runs(&format!("import ctypes; ctypes.CDLL('{name}')"))
}

#[derive(Clone, Copy, PartialEq)]
enum Manager {
    Apt,
    Dnf,
    Pacman,
    Brew,
}

impl Manager {
    fn detect() -> Option<Self> {
        [Self::Apt, Self::Dnf, Self::Pacman, Self::Brew].into_iter().find(|manager| runs(manager.program()))
    }

    fn program(self) -> &'static str {
        match self {
            Self::Apt => "apt-get",
            Self::Dnf => "dnf",
            Self::Pacman => "pacman",
            Self::Brew => "brew",
        }
    }

    fn install_args(self) -> &'static [&'static str] {
        match self {
            Self::Apt => &["install", "--yes", "--no-install-recommends"],
            Self::Dnf => &["install", "--assumeyes"],
            Self::Pacman => &["--sync", "--needed", "--noconfirm"],
            Self::Brew => &["install"],
        }
    }

    fn package(self, need: &Need) -> &'static str {
        match self {
            Self::Apt => need.apt,
            Self::Dnf => need.dnf,
            Self::Pacman => need.pacman,
            Self::Brew => need.brew,
        }
    }

    /// Homebrew refuses to run as root.
    fn needs_root(self) -> bool {
        self != Self::Brew
    }

    fn install(self, packages: &[&str]) -> Result<()> {
        let sh = Shell::new()?;
        let sudo = self.needs_root() && cmd!(sh, "id -u").read()? != "0";
        let program = self.program();
        let manager = || if sudo { cmd!(sh, "sudo {program}") } else { cmd!(sh, "{program}") };

        if self == Self::Apt {
            sh.set_var("DEBIAN_FRONTEND", "noninteractive");
            // One unreachable source fails the update, though the others may have the packages.
            manager().arg("update").ignore_status().run()?;
        }
        Ok(manager().args(self.install_args()).args(packages).run()?)
    }
}
