//! What Macaulay2 has and cialg lacks, so that using it is an error that says so.

use super::INDEX;
use crate::lang::Error;

/// The packages whose main functions are in the library.
const PACKAGES: &str = "GraphicalModels GraphicalModelsMLE StatGraphs Graphs Binomials FourTiTwo Elimination \
    PrimaryDecomposition MinimalPrimes Saturation Classic EigenSolver Complexes OldChainComplexes Truncations \
    JSON Core Macaulay2Doc SimpleDoc Text";

/// Macaulay2's functions, types and settings that the library does not define.
const NAMES: &str = include_str!("uncovered.txt");

/// What to use instead.
const SUBSTITUTES: &[(&str, &str)] = &[
    ("Proj Spec sheaf variety", "work with the homogeneous ideal or the graded module"),
    ("run openInOut", "write a file with `<<`, and run the other program on it"),
    ("schedule createTask taskResult allowableThreads", "parallelApply runs a function on all threads"),
    ("installPackage uninstallPackage", "needsPackage reads a package of your own from its file"),
    ("displayGraph showTikZ", "texMath and toJSON write values for other programs"),
    ("infoHelp examples about", "use help or apropos"),
    (
        "NumericalAlgebraicGeometry Bertini PHCpack Msolve RealRoots",
        "solutions(I, CC) solves a zero-dimensional ideal",
    ),
    ("Markov", "GraphicalModels has its functions"),
    ("Normaliz gfanInterface", "toricMarkov, toricGroebner and toricGraver compute bases of lattice ideals"),
];

/// The options of rings that ask for a kind of ring that is out of scope.
const RING_OPTIONS: [(&str, &str); 5] = [
    ("SkewCommutative", "exterior algebras"),
    ("WeylAlgebra", "Weyl algebras"),
    ("Inverses", "Laurent polynomial rings"),
    ("Local", "local rings"),
    ("Global", "local orders"),
];

pub fn missing_option(name: &str) -> Option<Error> {
    let (_, rings) = RING_OPTIONS.iter().find(|(option, _)| *option == name)?;
    Some(Error::new(format!("cialg does not cover {rings}")))
}

pub fn covers_package(name: &str) -> bool {
    PACKAGES.split(' ').any(|package| package == name)
}

pub fn covers_name(name: &str) -> bool {
    INDEX.get(name).is_some_and(super::Entry::is_public)
}

fn with_substitute(error: Error, name: &str) -> Error {
    match SUBSTITUTES.iter().find(|(names, _)| names.split(' ').any(|known| known == name)) {
        Some((_, advice)) => error.hint(*advice),
        None => error,
    }
}

pub fn missing_package(name: &str) -> Error {
    let message = format!(
        "cialg does not cover the package {name}, and there is no file {name}.m2 or {name}.ci to load"
    );
    with_substitute(Error::new(message), name)
}

/// The error for a name that has a value in Macaulay2 and none here.
pub fn missing_name(name: &str) -> Option<Error> {
    let is_blank = |text: &str| text.is_empty() || text.starts_with(char::is_whitespace);
    let listed = name.len() > 1
        && NAMES
            .match_indices(name)
            .any(|(i, _)| is_blank(&NAMES[i + name.len()..]) && (i == 0 || is_blank(&NAMES[i - 1..])));
    (listed && !covers_name(name))
        .then(|| with_substitute(Error::new(format!("cialg does not cover Macaulay2's {name}")), name))
}
