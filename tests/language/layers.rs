//! Imports point only towards the foundations.

use std::{fs, path::Path};

use libtest_mimic::Trial;

/// Each module may use itself and those before it.
const CRATE: &[&str] = &["control", "algebra", "stats", "lang", "shell"];
const ALGEBRA: &[&str] = &[
    "arith",
    "monomial",
    "poly",
    "linalg",
    "lp",
    "lattice",
    "factor",
    "groebner",
    "binomial",
    "ideal",
    "decompose",
    "implicit",
    "solve",
    "ring",
    "presented",
    "homology",
];

pub fn trials() -> Vec<Trial> {
    named!("layers": the_crate_is_layered, the_algebra_is_layered)
}

fn the_crate_is_layered() {
    assert_layered("src", CRATE);
}

fn the_algebra_is_layered() {
    assert_layered("src/algebra", ALGEBRA);
}

fn assert_layered(folder: &str, layers: &[&str]) {
    for (i, layer) in layers.iter().enumerate() {
        let later = layers[i + 1..].join("|");
        let path =
            fancy_regex::Regex::new(&format!(r"\b(crate|algebra)::(\{{[^;]*?\b)?({later})\b(::|[,;}}])"))
                .unwrap();
        let module = Path::new(folder).join(layer);
        visit(&if module.is_dir() { module } else { module.with_extension("rs") }, &|file, code| {
            let found = path.find(code).unwrap().filter(|_| !later.is_empty());
            assert!(found.is_none(), "{} reaches up: {}", file.display(), found.unwrap().as_str());
        });
    }
}

fn visit(path: &Path, check: &dyn Fn(&Path, &str)) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| visit(&entry.unwrap().path(), check));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        check(path, &fs::read_to_string(path).unwrap());
    }
}
