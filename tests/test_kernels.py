from importlib import import_module


def test_every_kernel_runs_in_the_form_that_was_asked_for(kernel_names, pytestconfig):
    sources = [name for name in kernel_names if import_module(name).__file__.endswith(".py")]
    assert kernel_names
    assert sources == (kernel_names if pytestconfig.getoption("--uncompiled") else [])
