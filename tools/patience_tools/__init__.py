"""The PC side of Pocket Patience: command line, simulator, installer, solver and benchmark."""
