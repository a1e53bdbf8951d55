//! Linear structural equation models.
