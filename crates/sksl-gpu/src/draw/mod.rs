//! Drawing through wgpu.
