//! Transitions, the loading scene, timelines and the multiplex layer.
