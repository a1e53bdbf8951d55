//! Properties that hold in every kind of ring.
