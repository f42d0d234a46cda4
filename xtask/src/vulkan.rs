//! Finds the Vulkan loader and lavapipe, and points the tests at them.
//!
//! The tests run on the software driver even where there is a GPU, so that they compute the same
//! numbers on every machine. A driver that the user chose is left alone.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The variables that choose a driver: the present name, and the one that older loaders read.
const DRIVER_VARIABLES: [&str; 2] = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"];

/// Where systems and Homebrew install packages.
const PREFIXES: [&str; 4] = ["/usr", "/usr/local", "/opt/homebrew", "/home/linuxbrew/.linuxbrew"];

/// The loader's file name, and the variable that lists further folders to search for it.
const LOADER: (&str, &str) = if cfg!(windows) {
    ("vulkan-1.dll", "PATH")
} else if cfg!(target_os = "macos") {
    ("libvulkan.1.dylib", "DYLD_FALLBACK_LIBRARY_PATH")
} else {
    ("libvulkan.so.1", "LD_LIBRARY_PATH")
};

/// Without these, vk-graph ends or halts the process at the first error of the validation layers.
pub const SURVIVE_VALIDATION: [(&str, &str); 2] =
    [("RUST_LOG", "warn"), ("VK_GRAPH_SKIP_VALIDATION_PARK", "1")];

pub fn has_loader() -> bool {
    loader_is_on_search_path() || loader_folder().is_some()
}

pub fn has_driver() -> bool {
    user_chose_driver() || lavapipe().is_some()
}

pub fn has_validation_layers() -> bool {
    env::var_os("VULKAN_SDK").is_some()
        || manifest(&["explicit_layer.d/VkLayer_khronos_validation.json"]).is_some()
}

/// The variables to set for a process that should run on lavapipe.
pub fn environment() -> Vec<(&'static str, OsString)> {
    let mut variables = Vec::new();
    if !user_chose_driver()
        && let Some(manifest) = lavapipe()
    {
        variables.extend(DRIVER_VARIABLES.map(|name| (name, manifest.clone().into())));
    }
    // The dynamic linker does not search Homebrew's folder by itself.
    if !loader_is_on_search_path()
        && let Some(folder) = loader_folder()
        && let Ok(path) = env::join_paths(folders_in(LOADER.1).into_iter().chain([folder]))
    {
        variables.push((LOADER.1, path));
    }
    variables
}

fn user_chose_driver() -> bool {
    DRIVER_VARIABLES.iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()))
}

/// The path of lavapipe's manifest for this architecture.
fn lavapipe() -> Option<PathBuf> {
    manifest(&[&format!("icd.d/lvp_icd.{}.json", env::consts::ARCH), "icd.d/lvp_icd.json"])
}

/// The first of these files that the loader would find.
fn manifest(names: &[&str]) -> Option<PathBuf> {
    let shared = PREFIXES.iter().map(|prefix| Path::new(prefix).join("share"));
    let folders = folders_in("XDG_DATA_DIRS").into_iter().chain(shared);
    folders
        .flat_map(|folder| names.iter().map(move |name| folder.join("vulkan").join(name)))
        .find(|manifest| manifest.is_file())
}

fn loader_is_on_search_path() -> bool {
    let (file, variable) = LOADER;
    let cache = Command::new("/sbin/ldconfig").arg("-p").output();
    cache.is_ok_and(|cache| String::from_utf8_lossy(&cache.stdout).contains(file))
        || folders_in(variable).iter().any(|folder| folder.join(file).is_file())
}

fn loader_folder() -> Option<PathBuf> {
    let mut folders = PREFIXES.iter().map(|prefix| Path::new(prefix).join("lib"));
    folders.find(|folder| folder.join(LOADER.0).is_file())
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    env::var_os(variable).map(|list| env::split_paths(&list).collect()).unwrap_or_default()
}
