//! Kernels and eliminations that use the structure of their input.
