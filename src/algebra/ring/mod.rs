//! Quotients, towers and fraction fields, presented over a flat polynomial ring.
