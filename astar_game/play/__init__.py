"""The whole game without a screen: editing, undo, the NPC, playback and comparison."""
