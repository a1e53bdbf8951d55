//! Factors of polynomials.

use super::element::pair;
use crate::algebra::ring::Element;
use crate::lang::prelude::*;

fn gcd(cx: &Cx, f: Element, g: Element) -> Result<Element> {
    let (f, g) = pair(cx, f, g)?;
    Ok(f.gcd(&g, &cx.control)?)
}

builtins! {
    fn "gcd"(cx, f: Element, g: Element as RING_ELEMENT | NUMBER) -> Element { gcd(cx, f, g)? }
    fn "gcd"(cx, f: Element as NUMBER, g: Element) -> Element { gcd(cx, f, g)? }
    internal "irreducibleFactors"(cx, f: Element) -> (Vec<(Element, u32)>, Element) { f.factor(&cx.control)? }
}
