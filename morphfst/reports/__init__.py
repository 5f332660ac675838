"""The name under which the first release documented `morphfst.workbench.evaluation`."""
