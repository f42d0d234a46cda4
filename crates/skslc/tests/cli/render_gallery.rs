//! The pictures in docs/gallery are what docs/gallery/pictures.txt draws. `SKSL_BLESS=1` draws them again.

use std::fs;
use std::path::Path;

use super::Png;
use crate::support::{Folder, Run};

/// Drivers round differently, which noise and ray marching magnify, so only the mean is compared.
const MAX_MEAN_DIFFERENCE: f64 = 4.0;

#[test]
fn the_gallery_is_up_to_date_and_has_every_effect() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), Folder::with(&[]));
    let list = fs::read_to_string(root.join("docs/gallery/pictures.txt")).unwrap();
    for line in list.lines().filter(|line| !line.starts_with('#')) {
        let (arguments, name) = line.split_once(" -o ").expect("a line ends with its output");
        let mut command = folder.command(&format!("render {arguments} -Werror -o"));
        Run::of(command.arg(folder.path("new.png")).current_dir(&root)).exits(0);
        if std::env::var_os("SKSL_BLESS").is_some_and(|value| value == "1") {
            fs::write(root.join(name), folder.read("new.png")).unwrap();
        }
        let [new, old] =
            [folder.read("new.png"), fs::read(root.join(name)).unwrap()].map(|bytes| Png::decode(&bytes));
        assert_eq!(
            (new.size, new.frames.len(), new.delay),
            (old.size, old.frames.len(), old.delay),
            "{name}"
        );
        let [new, old] = [new, old].map(|png| png.frames.concat().into_flattened());
        let mean =
            new.iter().zip(&old).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / new.len() as f64;
        assert!(mean <= MAX_MEAN_DIFFERENCE, "{name} differs by {mean:.1}/255; run with SKSL_BLESS=1");
    }
    for entry in fs::read_dir(root.join("shaders")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let is_effect = [".rts", ".rtcf", ".rtb", ".agsl"].iter().any(|suffix| name.ends_with(suffix));
        assert!(!is_effect || list.contains(&format!("\nshaders/{name} ")), "{name} has no picture");
    }
}
