//! Turns the files of Tiled, LDtk and Godot into scenes.
