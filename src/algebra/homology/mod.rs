//! Modules and resolutions.
