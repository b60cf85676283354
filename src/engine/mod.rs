//! The stencil silhouette engine.
