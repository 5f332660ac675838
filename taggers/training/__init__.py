"""The one way through training: candidates, each kind of evidence in turn, one fit, one calibration."""
